"""The hero and the foes, in the parts that the rules read."""

from dataclasses import replace

from rules_explorer.rules import (
    ALLIES_HELP, Input, Layer, Number, Side, as_in, choice, mirror, number, record, switch,
)  # fmt: skip

MOST_ENDURANCE, MOST_FOE_ENDURANCE, MOST_FOES = 45, 150, 8
STANCES = {name: name.title() for name in ("forward", "open", "defensive", "rearward")}

_EDGE_HELP = "The lowest Feat die that pierces. At 11 only the icon does."
_ICONS = dict.fromkeys(("g", "gandalf", "rune", "eye", "sauron"), 11)
_AS_DICE = {f"{count}{die}": count for count in range(7) for die in ("d", "d6")}


@record(Side.YOU)
class Defenses:
    """What the hero takes a hit with."""

    athletics: int = number("Athletics", 2, 0, 6, synonyms=_AS_DICE, skill=True)
    armor: int = number("Armor dice", 3, 0, 6, synonyms=_AS_DICE, skill=True)
    helm: int = number("Helm", 0, 0, 6, synonyms={"cap": 1, "helm": 4}, skill=True)


@record(Side.YOU)
class Spirit:
    """What bears on any roll that the hero makes."""

    weary: bool = switch("Weary", False, layer=Layer.STATE)
    hope: int = number(
        "Attribute that Hope adds",
        0,
        0,
        12,
        help="On one roll or blow, 0 spends none. With Hope points in a fight, 0 adds Body.",
    )

    weighs_hope = False

    def at(self, stamina: "Stamina") -> "Spirit":
        return Spirit(weary=self.weary or stamina.is_weary, hope=self.hope)


@record()
class Thrifty(Spirit):
    """One who has only so many points of Hope, and so decides about each."""

    weighs_hope = True


@record(Side.YOU, Layer.STATE)
class HeroState:
    """What has happened to the hero, besides his Endurance."""

    wounded: bool = switch("You are Wounded already", False)
    armor_damaged: bool = switch("Armor already damaged", False)
    recovering: bool = switch("Recovering from knockback", False)
    turns_owed: int = switch(
        "Your next turn is lost already",
        False,
        name="turn_owed",
        help="You were knocked back since your last turn, so you are recovering too.",
    )

    @property
    def is_recovering(self) -> bool:
        return self.recovering or self.turns_owed > 0


@record(Side.YOU)
class Posture:
    stance: str = choice("Stance", "open", STANCES)
    parry: int = number("Parry, with shield", 5, 0, 14, skill=True)


@record(Side.YOU)
class HeroWeapon:
    skill: int = number("Weapon skill", 3, 0, 6, synonyms=_AS_DICE, skill=True)
    body: int = number("Body (damage bonus)", 5, 0, 12, skill=True)
    damage: int = number("Your weapon's Damage", 5, 0, 14, name="weapon_damage")
    edge: int = number(
        "Your weapon's Edge", 10, 6, 11, name="weapon_edge", help=_EDGE_HELP, synonyms=_ICONS
    )
    injury: int = number("Your weapon's Injury", 16, 10, 24, name="weapon_injury")


@record(Side.YOU)
class Stamina:
    endurance: int = number("Endurance", 26, 1, MOST_ENDURANCE, skill=True)
    fatigue: int = number("Fatigue", 16, 0, 45, help="You are Weary at this Endurance or less.")

    @property
    def is_weary(self) -> bool:
        return self.endurance <= self.fatigue


@record(Side.YOU)
class Tactics:
    hope_points: int = number("Hope points to spend", 0, 0, 20, swept_to=8, layer=Layer.STATE)
    change_stance: bool = switch("You change stance as the fight goes", False)


def _the_allys(own: Input) -> Input:
    label = own.label.replace("Your weapon's", "weapon's").replace("Weapon", "weapon")
    theirs = replace(
        own,
        name=f"ally_{own.name.removeprefix('weapon_')}",
        label=f"Each ally's {label.replace('Stance', 'stance')}",
        side=Side.SITUATION,
        layer=Layer.TABLE,
    )
    return replace(theirs, skill=False) if isinstance(theirs, Number) else theirs


@record()
class Attacker:
    weapon: HeroWeapon
    stance: str = as_in(Posture, "stance")


@record(layer=Layer.TABLE)
class Company:
    count: int = number("Allies", 0, 0, 5, name="allies", help=ALLIES_HELP)
    each: Attacker = mirror(Attacker, _the_allys)


@record(layer=Layer.TABLE)
class Day:
    fights: int = number("Fights in the day", 1, 1, 4, help="You must come through them all.")
    rest: int = number("Endurance regained between fights", 0, 0, MOST_ENDURANCE)


@record(Side.FOE)
class Threat:
    """What makes a foe's blow hard to take."""

    attribute_level: int = number("Attribute level", 4, 1, 12)
    injury: int = number("Weapon's Injury", 14, 10, 24)


@record(Side.FOE, Layer.BLOW)
class Impact:
    loss: int = number("Endurance that the blow costs", 7, 1, 40)


@record(Side.FOE)
class FoeWeapon:
    skill: int = number("Foe's weapon skill", 3, 0, 6, synonyms=_AS_DICE, name="foe_skill")
    favored: bool = switch("Foe's skill is favored", False, name="foe_favored")
    weary: bool = switch("Foe is Weary", False, name="foe_weary", layer=Layer.STATE)
    damage: int = number("Weapon's Damage", 5, 0, 14)
    edge: int = number("Weapon's Edge", 10, 6, 11, help=_EDGE_HELP, synonyms=_ICONS)


@record(Side.FOE)
class FoeDefenses:
    parry: int = number("Foe's Parry", 6, 0, 14, name="foe_parry")
    armor: int = number("Foe's armor dice", 2, 0, 6, synonyms=_AS_DICE, name="foe_armor")


@record(Side.FOE)
class Warband:
    count: int = number("Foes", 1, 1, MOST_FOES, name="foes", swept_to=4)
    endurance: int = number("Each foe's Endurance", 16, 1, MOST_FOE_ENDURANCE, name="foe_endurance")


@record()
class Hero:
    weapon: HeroWeapon
    defenses: Defenses
    posture: Posture


@record()
class Foe:
    weapon: FoeWeapon
    threat: Threat
    defenses: FoeDefenses
