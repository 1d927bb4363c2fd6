"""You, your foes and your allies, in the parts that the rules read."""

from collections.abc import Mapping
from math import floor

from rules_explorer.games.gurps.damage import (
    ABBREVIATIONS, GREATEST_DIVISOR, LEAST_DIVISOR, TYPE_LABELS, DamageInput,
)  # fmt: skip
from rules_explorer.rules import (
    Given, Layer, Line, Side, Value, as_in, choice, declared, like, number, record, switch,
)  # fmt: skip

HEAVIEST = 10
_YES = {"yes": 1, "y": 1}
_LOADS = {"none": 0, "light": 1, "medium": 2, "heavy": 3, "extra_heavy": 4, "x_heavy": 4}
_ATTACKS = {
    "melee": "Melee weapon",
    "unarmed": "Unarmed",
    "flail": "Flail",
    "thrown": "Thrown weapon",
    "small_thrown": "Small thrown weapon",
    "missile": "Arrow or sling",
    "bullet": "Bullet",
}

_SHORT_ATTACKS = {"melee": "Melee", "thrown": "Thrown", "small_thrown": "Small thrown"}

ARMS, LOAD, SKILLS = "Weapon and shield", "Speed, load and armor", "Advantages and skills"
BODY, FOOTING, SO_FAR = "Attributes and wounds", "Position and footing", "So far this round"
HIS_ATTACK, HIS_GUARD, HIS_BODY = "His attack", "His defenses", "His health and armor"
_TOO = like()
"""For a fact that the foe has too, just as you do."""


def _counts_hp(question: str, facts: Given) -> object:
    return question in ("gurps.duel", "gurps.survival") or facts.hp_lost or facts.fp_lost


def _can_be_knocked_back(_: str, facts: Given) -> bool:
    return facts.damage_type in ("crushing", "cutting")


def _counts_st(question: str, facts: Given) -> bool:
    return question == "gurps.survival" or _can_be_knocked_back(question, facts)


@record(Side.YOU, fold=BODY, foes_fold=HIS_BODY)
class Health:
    hp: int = number("Hit Points", 12, 1, 100, foe=_TOO, line=Line("HP", matters=_counts_hp))
    hp_lost: int = number("HP lost", 0, 0, 600, at_most=(6, "hp"), layer=Layer.STATE, harm=1)
    fp: int = number("Fatigue Points", 10, 1, 100, line=Line("FP", matters=lambda _, f: f.fp_lost))
    fp_lost: int = number("FP lost", 0, 0, 300, at_most=(3, "fp"), layer=Layer.STATE)


@record(Side.YOU, fold=LOAD, foes_fold=HIS_GUARD)
class Dodger:
    """All that goes into a Dodge and a Move."""

    speed: float = number(
        "Basic Speed",
        5.5,
        1,
        14,
        step=0.25,
        foe=_TOO,
        line=Line("Basic Speed", "spd, bs"),
    )
    shield_skill: int = number(
        "Shield skill", 12, 0, 30, help="0: no shield.", fold=ARMS, foe=_TOO,
        line=Line(
            "Shield skill", "", lambda q, f: q != "gurps.survival" or f.shield_db,
            lacking=0, told={0: "no shield"},
        ),
    )  # fmt: skip
    shield_db: int = number(
        "Shield's Defense Bonus", 0, 0, 6, help="Fourth edition only.", fold=ARMS,
        foe=like(label="Foe's shield's Defense Bonus"), line=Line("shield DB", "db, defense bonus"),
    )  # fmt: skip
    bonus: int = number(
        "Bonus to all defenses", 0, 0, 4, help="Combat Reflexes is 1.", synonyms=_YES, fold=SKILLS,
        foe=like(label="Foe's bonus to all defenses"), line=Line("Combat Reflexes", "cr"),
    )  # fmt: skip
    enhanced_dodge: int = number("Enhanced Dodge", 0, -4, 6, fold=SKILLS, foe=_TOO)
    encumbrance: int = number(
        "Encumbrance level", 0, 0, 4, synonyms=_LOADS,
        foe=like(label="Foe's encumbrance level"), line=Line("encumbrance", "enc"),
    )  # fmt: skip
    move: int = number(
        "Move", 5, 0, 30, line=Line("Move", "mv", lambda q, _: q == "gurps.survival")
    )
    health: Health


def weight_ratio(attacking: float, parrying: float) -> float | None:
    """None if either is not known. Rounded down, since each rule asks if it reaches a number."""
    if not (attacking and parrying):
        return None
    return min(max(1, floor(round(100 * attacking / parrying, 6)) / 100), HEAVIEST)


def _from_the_weights(given: Mapping[str, Value]) -> Value | None:
    return weight_ratio(*(float(given.get(n, 0)) for n in ("foe_weapon_weight", "weapon_weight")))


@record(Side.YOU, fold=SKILLS, foes_fold=HIS_GUARD)
class Defender(Dodger):
    weapon: str = choice(
        "Parrying with",
        "ordinary",
        {
            "ordinary": "An ordinary weapon",
            "knife": "A knife",
            "staff": "A quarterstaff",
            "fencing": "A fencing weapon",
            "karate": "Karate or Judo",
            "boxing": "Boxing",
            "wrestling": "Wrestling or Sumo",
            "none": "Nothing",
        },
        synonyms={
            "judo": "karate",
            "sumo": "wrestling",
            "sumo_wrestling": "wrestling",
            "quarterstaff": "staff",
            **dict.fromkeys(("rapier", "saber", "sabre", "smallsword", "main_gauche"), "fencing"),
            **dict.fromkeys(("dagger", "large_knife", "small_knife"), "knife"),
        },
        fold=ARMS,
        foe=like(label="Foe parries with"),
        line=Line("weapon", told={"ordinary": "an ordinary weapon's Parry"}),
    )
    weapon_skill: int = number(
        "Weapon skill", 14, 3, 30, fold=ARMS,
        line=Line("weapon skill", "skill, skill level, melee skill, to hit"),
        foe=like("attack_skill", "Attacker's skill", fold=HIS_ATTACK),
        ally=like("ally_skill", "Each ally's weapon skill"),
    )  # fmt: skip
    enhanced_parry: int = number("Enhanced Parry", 0, -4, 6, foe=_TOO)
    enhanced_block: int = number("Enhanced Block", 0, -4, 6, foe=_TOO)
    weapon_weight: float = number(
        "Your weapon's weight", 0, 0, 500, step=0.5, between_steps=True, swept_to=0, fold=ARMS,
        help="In pounds; 0 if unknown. With both weights, their ratio follows until you set it.",
        foe=like(label="Its weight", fold=HIS_ATTACK),
    )  # fmt: skip
    unbalanced: bool = switch(
        "Unbalanced weapon", False, help="An axe, say: no Parry in a turn that it attacks.",
        fold=ARMS, foe=like(label="Foe's weapon is unbalanced"), line=Line("unbalanced"),
    )  # fmt: skip
    has_attacked: bool = switch(
        "You attacked this turn",
        False,
        layer=Layer.STATE,
        help="For an unbalanced weapon.",
        fold=SO_FAR,
    )
    acrobatics: int = number(
        "Acrobatics", 0, 0, 25, help="0: untrained.", foe=_TOO, line=Line("Acrobatics")
    )
    hearing: int = number("Hearing", 10, 3, 25, line=Line("Hearing", matters=lambda _, f: f.unseen))
    riding: int = number("Riding", 12, 3, 25, line=Line("Riding", matters=lambda _, f: f.mounted))


@record(Side.YOU, fold=BODY)
class Strength:
    st: int = number("ST", 10, 1, 40, line=Line("ST", "strength", _counts_st))


def _extra_dr(kind: str) -> int:
    told = "Added to DR. Mail of DR 4/2 has −2 against crushing." if kind == "crushing" else ""
    return number(
        f"Extra DR against {kind}", 0, -100, 100, help=told, adjusts="dr", fold="DR by damage type",
        foe=like(label=f"Foe's extra DR against {kind}", fold="His DR by damage type"),
    )  # fmt: skip


@record(Side.YOU, fold=LOAD, foes_fold=HIS_BODY)
class Armor:
    dr: int = number(
        "Damage Resistance",
        2,
        0,
        100,
        foe=_TOO,
        line=Line("DR", "dr torso, torso dr, armor dr, armor"),
    )
    shield_dr: int = number(
        "Shield's DR", 0, 0, 10, help="House edition, from the front or its side.", fold=ARMS,
        foe=like(label="Foe's shield's DR"),
    )  # fmt: skip
    extra_dr_crushing: int = _extra_dr("crushing")
    extra_dr_cutting: int = _extra_dr("cutting")
    extra_dr_impaling: int = _extra_dr("impaling")
    extra_dr_piercing: int = _extra_dr("piercing")
    extra_dr_burning: int = _extra_dr("burning")

    def against(self, kind: str) -> int:
        """Without the shield's. Piercing of every size meets the same DR."""
        extra: int = getattr(self, f"extra_dr_{kind.rpartition('_')[2]}")
        return max(0, self.dr + extra)


@record(Side.YOU, fold=BODY)
class Build(Armor, Strength):
    """What a blow that lands has to get past."""

    dx: int = number(
        "Best of DX, Acrobatics, Judo",
        10,
        3,
        25,
        line=Line("DX", "dexterity", _can_be_knocked_back),
    )


@record(Side.YOU, fold=BODY, foes_fold=HIS_BODY)
class Grit:
    ht: int = number("HT", 11, 3, 25, foe=_TOO, line=Line("HT", "health"))
    will: int = number("Will", 10, 3, 25, line=Line("Will", matters=lambda _, f: f.fp_lost >= f.fp))


@record(Side.YOU, fold=SKILLS, foes_fold=HIS_BODY)
class Nerve(Grit):
    high_pain_threshold: bool = switch(
        "High Pain Threshold", False,
        foe=like(label="Foe has High Pain Threshold"), line=Line("High Pain Threshold", "hpt"),
    )  # fmt: skip


@record(Side.FOE, fold=ARMS, foes_fold=HIS_ATTACK)
class Incoming:
    """An attack, as its target meets it."""

    kind: str = choice(
        "Your kind of attack", "melee", _ATTACKS, name="weapon_attack",
        short_choices=_SHORT_ATTACKS, foe=like("attack", "Kind of attack"),
    )  # fmt: skip
    weight_ratio: float = number(
        "Its weight ÷ your weapon's", 1, 1, HEAVIEST, step=0.5, between_steps=True,
        follows=_from_the_weights,
    )  # fmt: skip
    weight: float = as_in(Defender, "weapon_weight")


@record(Side.FOE)
class Attacker:
    skill: int = as_in(Defender, "weapon_skill")


@record(Side.FOE, fold=ARMS, foes_fold=HIS_ATTACK)
class Damage:
    printed: str = declared(
        DamageInput, "Your weapon's damage", "2d+1", name="weapon_damage",
        type_input="weapon_type", divisor_input="weapon_divisor", line=Line("damage", "dmg, dam"),
        foe=like("damage", "Damage", type_input="damage_type", divisor_input="armor_divisor"),
        ally=like(
            "ally_damage", "Each ally's damage",
            type_input="ally_type", divisor_input="ally_divisor",
        ),
    )  # fmt: skip
    kind: str = choice(
        "Your weapon's damage type", "crushing", TYPE_LABELS, name="weapon_type",
        synonyms=ABBREVIATIONS, line=Line("damage type", told={"crushing": "crushing damage"}),
        foe=like("damage_type", "Damage type"), ally=like("ally_type", "Each ally's damage type"),
    )  # fmt: skip
    armor_divisor: float = number(
        "Your weapon's armor divisor", 1, LEAST_DIVISOR, GREATEST_DIVISOR, name="weapon_divisor",
        step=0.5, between_steps=True, swept_to=10, foe=like("armor_divisor", "Armor divisor"),
        ally=like("ally_divisor", "Each ally's armor divisor"),
    )  # fmt: skip
