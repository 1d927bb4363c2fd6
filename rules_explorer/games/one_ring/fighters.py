"""The hero, his foes and his allies, in the parts that the rules read."""

from typing import Any

from rules_explorer.rules import Layer, Line, Side, as_in, choice, like, number, record, switch

MOST_ENDURANCE, MOST_FOE_ENDURANCE, MOST_FOES = 45, 150, 8
STANCES = {name: name.title() for name in ("forward", "open", "defensive", "rearward")}

ARMOR, WEAPON, CONDITION = "Armor and stance", "Weapon", "Condition and Hope"
ATTACK, DEFENSES = "Its attack", "Its defenses"
MOMENT, TERMS = "This moment of the fight", "The fight's terms"

_WEIGHTLESS = "This leaves Fatigue as it is. In a fight, Sweep and Improve count the weight."
_ICONS = dict.fromkeys(("g", "gandalf", "rune", "eye", "sauron"), 11)
_AS_DICE = {f"{count}{die}": count for count in range(7) for die in ("d", "d6")}


def _dice(label: str, default: int, line: Line, **more: Any) -> int:
    return number(label, default, 0, 6, synonyms=_AS_DICE, line=line, **more)


def _of_a_weapon(name: str, default: int, low: int, high: int, foes: int, **more: Any) -> int:
    """In a foe's entry it has the plain name."""
    label = name.title()
    return number(
        f"Your weapon's {label}", default, low, high, name=f"weapon_{name}", **more,
        foe=like(name, f"Weapon's {label}", default=foes),
        ally=like(f"ally_{name}", f"Each ally's weapon's {label}"),
    )  # fmt: skip


@record(Side.YOU, fold=ARMOR, foes_fold=DEFENSES)
class Defenses:
    """What a hit is taken with."""

    athletics: int = _dice("Athletics", 2, Line("Athletics", "ath, athl"))
    armor: int = _dice(
        "Armor dice",
        3,
        Line("armor", "protection, prot, armor rating, body armor"),
        foe=like(label="Foe's armor dice", default=2, help=""),
        help=_WEIGHTLESS,
    )
    helm: int = number(
        "Helm",
        0,
        0,
        6,
        synonyms={"cap": 1, "helm": 4},
        line=Line("helm", "headgear, helmet"),
        help=_WEIGHTLESS,
    )


@record(Side.YOU, fold=CONDITION)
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


@record(Side.YOU, Layer.STATE, fold=CONDITION)
class HeroState:
    """What has happened to the hero, besides his Endurance."""

    wounded: bool = switch("You are Wounded already", False, short="Already Wounded")
    armor_damaged: bool = switch("Armor already damaged", False, fold=ARMOR)
    recovering: bool = switch("Recovering from knockback", False)
    turns_owed: int = switch(
        "Your next turn is lost already",
        False,
        name="turn_owed",
        fold=MOMENT,
        help="You were knocked back since your last turn, so you are recovering too.",
    )

    @property
    def is_recovering(self) -> bool:
        return self.recovering or self.turns_owed > 0


@record(Side.YOU, fold=ARMOR, foes_fold=DEFENSES)
class Posture:
    stance: str = choice(
        "Stance", "open", STANCES, ally=like(label="Each ally's stance"),
        line=Line("stance", "usual stance, default stance", lambda *_: False),
    )  # fmt: skip
    parry: int = number(
        "Parry, with shield", 5, 0, 14, line=Line("Parry", "parry rating, base parry"),
        foe=like(label="Foe's Parry", default=6),
    )  # fmt: skip


@record(Side.FOE, fold=WEAPON, foes_fold=ATTACK)
class Threat:
    """What makes a blow hard to take."""

    injury: int = _of_a_weapon("injury", 16, 10, 24, foes=14, line=Line("Injury", "inj"))
    attribute: int = number(
        "Body (damage bonus)", 5, 0, 12, name="body", line=Line("Body", "damage bonus"),
        ally=like(),
        foe=like(
            "attribute_level", "Attribute level", default=4, low=1,
            line=Line("Attribute level", "attribute, attr level, attr lvl, al"),
        ),
    )  # fmt: skip


@record(Side.YOU, fold=WEAPON, foes_fold=ATTACK)
class Weapon:
    skill: int = _dice(
        "Weapon skill",
        3,
        Line("weapon skill", "rank, weapon rank, attack skill, attack"),
        foe=like(label="Foe's weapon skill"),
        ally=like(label="Each ally's weapon skill"),
    )
    favored: bool = switch(
        "Foe's skill is favored", False, name="foe_favored", side=Side.FOE,
        line=Line("favored", "fav, favored skill, skill favored"),
    )  # fmt: skip
    weary: bool = switch(
        "Foe is Weary", False, name="foe_weary", of="weary", side=Side.FOE, layer=Layer.STATE
    )
    damage: int = _of_a_weapon("damage", 5, 0, 14, foes=5, line=Line("Damage", "dmg, dam"))
    edge: int = _of_a_weapon(
        "edge", 10, 6, 11, foes=10, synonyms=_ICONS, line=Line("Edge"),
        help="The lowest Feat die that pierces. At 11 only the icon does.",
    )  # fmt: skip
    threat: Threat


@record(Side.YOU, fold=CONDITION, foes_fold=DEFENSES)
class Stamina:
    endurance: int = number(
        "Endurance", 26, 1, MOST_ENDURANCE, harm=-1,
        line=Line("Endurance", "end, endur, starting endurance"),
        foe=like(label="Each foe's Endurance", default=16, high=MOST_FOE_ENDURANCE),
    )  # fmt: skip
    fatigue: int = number(
        "Fatigue", 16, 0, 45, help="You are Weary at this Endurance or less.",
        line=Line("Fatigue", "fat, total fatigue, fatigue total, fatigue threshold"),
    )  # fmt: skip

    @property
    def is_weary(self) -> bool:
        return self.endurance <= self.fatigue


@record(Side.YOU, fold=ARMOR)
class Shield:
    shield: int = number(
        "Shield's part of Parry", 0, 0, 3,
        help="Parry has it already. It tells Improve what you would lose with your shield.",
    )  # fmt: skip


@record(Side.YOU, fold=CONDITION)
class Tactics:
    hope_points: int = number(
        "Hope points to spend", 0, 0, 20, swept_to=8, layer=Layer.STATE, line=Line("Hope to spend")
    )
    change_stance: bool = switch("You change stance as the fight goes", False, fold=ARMOR)


@record(layer=Layer.TABLE, fold=TERMS)
class Day:
    fights: int = number("Fights in the day", 1, 1, 4, help="You must come through them all.")
    rest: int = number("Endurance regained between fights", 0, 0, MOST_ENDURANCE)


@record(Side.FOE, Layer.BLOW, fold=ATTACK)
class Impact:
    loss: int = number("Endurance that the blow costs", 7, 1, 40, short="I am hit for")


@record(Side.FOE, fold=DEFENSES)
class Warband:
    count: int = number("Foes", 1, 1, MOST_FOES, name="foes", swept_to=4)
    endurance: int = as_in(Stamina, "endurance")


@record(Side.FOE, fold=DEFENSES)
class OneRingSheet:
    """Hero, foe and ally alike."""

    weapon: Weapon
    defenses: Defenses
    posture: Posture
    great_size: bool = switch(
        "Great Size",
        False,
        help="It stays up until two Wounds, or one Wound and 0 Endurance.",
        line=Line("Great Size", matters=lambda *_: False),
    )
    stances: tuple[str, ...] = ()
    """Those that a hero may attack in, with the one that he starts in first."""
    hope: int = 0
    """What a point adds, for a hero who has any."""

    def spirit(self, is_weary: bool) -> Spirit:
        return Thrifty(weary=is_weary, hope=self.hope) if self.hope else Spirit(weary=is_weary)
