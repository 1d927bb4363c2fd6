"""The hero and the foes, in the parts that the rules read."""

from rules_explorer.games.authoring import Layer, Side, choice, number, record, switch

MOST_ENDURANCE = 45

_EDGE_HELP = "The lowest Feat die that pierces. At 11 only the icon does."
_ICONS = dict.fromkeys(("g", "gandalf", "rune", "eye", "sauron"), 11)
_AS_DICE = {f"{count}{die}": count for count in range(7) for die in ("d", "d6")}


@record(Side.YOU)
class Defenses:
    """What the hero takes a hit with."""

    athletics: int = number("Athletics", 2, 0, 6, synonyms=_AS_DICE, skill=True)
    armor: int = number("Armor dice", 3, 0, 6, synonyms=_AS_DICE, skill=True)
    helm: int = number("Helm", 0, 0, 6, skill=True)


@record(Side.YOU)
class Spirit:
    """What bears on any roll that the hero makes."""

    weary: bool = switch("Weary", False, layer=Layer.STATE)
    hope: int = number("Attribute that Hope adds", 0, 0, 12, help="0 if you will not spend Hope.")

    def at(self, stamina: "Stamina") -> "Spirit":
        return Spirit(weary=self.weary or stamina.is_weary, hope=self.hope)


@record(Side.YOU, Layer.STATE)
class HeroState:
    """What has happened to the hero, besides his Endurance. It is a fight's condition too."""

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
    stance: str = choice(
        "Stance", "open", {"forward": "Forward", "open": "Open", "defensive": "Defensive"}
    )
    parry: int = number("Parry, with shield", 5, 0, 14, skill=True)


@record(Side.YOU)
class HeroWeapon:
    skill: int = number("Weapon skill", 3, 0, 6, synonyms=_AS_DICE, skill=True)
    body: int = number("Body (damage bonus)", 5, 0, 12, skill=True)
    damage: int = number("Your weapon's Damage", 5, 1, 14, name="weapon_damage")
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
    damage: int = number("Weapon's Damage", 5, 1, 14)
    edge: int = number("Weapon's Edge", 10, 6, 11, help=_EDGE_HELP, synonyms=_ICONS)


@record(Side.FOE)
class FoeDefenses:
    parry: int = number("Foe's Parry", 6, 0, 14, name="foe_parry")
    armor: int = number("Foe's armor dice", 2, 0, 6, synonyms=_AS_DICE, name="foe_armor")


@record(Side.FOE)
class Warband:
    count: int = number("Foes", 1, 1, 4, name="foes")
    endurance: int = number("Each foe's Endurance", 16, 1, 90, name="foe_endurance")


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
