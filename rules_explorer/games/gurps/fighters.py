"""The defender and the attacker, in the parts that the rules read."""

from collections.abc import Mapping
from math import floor

from rules_explorer.games.gurps.damage import (
    ABBREVIATIONS, GREATEST_DIVISOR, LEAST_DIVISOR, TYPE_LABELS, DamageInput,
)  # fmt: skip
from rules_explorer.rules import Layer, Side, Value, choice, declared, number, record, switch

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


@record(Side.YOU)
class Health:
    hp: int = number("Hit Points", 12, 1, 100, skill=True)
    hp_lost: int = number("HP lost", 0, 0, 600, at_most=(6, "hp"), layer=Layer.STATE)
    fp: int = number("Fatigue Points", 10, 1, 100, skill=True)
    fp_lost: int = number("FP lost", 0, 0, 300, at_most=(3, "fp"), layer=Layer.STATE)


@record(Side.YOU)
class Dodger:
    """All that goes into a Dodge and a Move."""

    speed: float = number("Basic Speed", 5.5, 1, 14, step=0.25, skill=True)
    shield_skill: int = number("Shield skill", 12, 0, 30, skill=True, help="0: no shield.")
    shield_db: int = number("Shield's Defense Bonus", 0, 0, 6, help="Fourth edition only.")
    bonus: int = number(
        "Bonus to all defenses", 0, 0, 4, skill=True, help="Combat Reflexes is 1.", synonyms=_YES
    )
    enhanced_dodge: int = number("Enhanced Dodge", 0, -4, 6, skill=True)
    encumbrance: int = number("Encumbrance level", 0, 0, 4, synonyms=_LOADS)
    move: int = number("Move", 5, 0, 30)
    health: Health


def _weight(label: str, name: str) -> float:
    told = "In pounds; 0 if unknown. With both weights, their ratio follows until you set it."
    return number(label, 0, 0, 500, name=name, step=0.5, between_steps=True, swept_to=0, help=told)


def _from_the_weights(given: Mapping[str, Value]) -> Value | None:
    yours, theirs = (float(given.get(name, 0)) for name in ("weapon_weight", "foe_weapon_weight"))
    if not (yours and theirs):
        return None
    # Rounded down, since every rule asks whether it reaches some number.
    return min(max(1, floor(round(100 * theirs / yours, 6)) / 100), HEAVIEST)


@record(Side.YOU)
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
    )
    weapon_skill: int = number("Weapon skill", 14, 3, 30, skill=True)
    enhanced_parry: int = number("Enhanced Parry", 0, -4, 6, skill=True)
    enhanced_block: int = number("Enhanced Block", 0, -4, 6, skill=True)
    weapon_weight: float = _weight("Your weapon's weight", "weapon_weight")
    unbalanced: bool = switch(
        "Unbalanced weapon",
        False,
        help="An axe, say: no Parry in a turn that it attacks.",
    )
    has_attacked: bool = switch(
        "You attacked this turn", False, layer=Layer.STATE, help="For an unbalanced weapon."
    )
    acrobatics: int = number("Acrobatics", 0, 0, 25, skill=True, help="0: untrained.")
    hearing: int = number("Hearing", 10, 3, 25, skill=True)
    riding: int = number("Riding", 12, 3, 25, skill=True)


@record(Side.YOU)
class Strength:
    st: int = number("ST", 10, 1, 40, skill=True)


def _extra_dr(kind: str) -> int:
    told = "Added to DR. Mail of DR 4/2 has −2 against crushing." if kind == "crushing" else ""
    return number(f"Extra DR against {kind}", 0, -100, 100, help=told, adjusts="dr")


@record(Side.YOU)
class Armor:
    dr: int = number("Damage Resistance", 2, 0, 100, skill=True)
    shield_dr: int = number(
        "Shield's DR", 0, 0, 10, help="House edition, from the front or its side."
    )
    extra_dr_crushing: int = _extra_dr("crushing")
    extra_dr_cutting: int = _extra_dr("cutting")
    extra_dr_impaling: int = _extra_dr("impaling")
    extra_dr_piercing: int = _extra_dr("piercing")
    extra_dr_burning: int = _extra_dr("burning")

    def against(self, kind: str) -> int:
        """Without the shield's. Piercing of every size meets the same DR."""
        extra: int = getattr(self, f"extra_dr_{kind.rpartition('_')[2]}")
        return max(0, self.dr + extra)


@record(Side.YOU)
class Build(Armor, Strength):
    """What a blow that lands has to get past."""

    dx: int = number("Best of DX, Acrobatics, Judo", 10, 3, 25, skill=True)


@record(Side.YOU)
class Grit:
    ht: int = number("HT", 11, 3, 25, skill=True)
    will: int = number("Will", 10, 3, 25, skill=True)


@record(Side.YOU)
class Nerve(Grit):
    high_pain_threshold: bool = switch("High Pain Threshold", False)


@record(Side.FOE)
class Incoming:
    """What is coming at you."""

    kind: str = choice("Kind of attack", "melee", _ATTACKS, name="attack")
    weight_ratio: float = number(
        "Its weight ÷ your weapon's",
        1,
        1,
        HEAVIEST,
        step=0.5,
        between_steps=True,
        follows=_from_the_weights,
    )
    weight: float = _weight("Its weight", "foe_weapon_weight")


@record(Side.FOE)
class Attacker:
    skill: int = number("Attacker's skill", 14, 3, 30, name="attack_skill")


def _divisor(label: str, name: str) -> float:
    low, high = LEAST_DIVISOR, GREATEST_DIVISOR
    return number(label, 1, low, high, name=name, step=0.5, between_steps=True, swept_to=10)


@record(Side.FOE)
class Damage:
    printed: str = declared(
        DamageInput,
        "Damage",
        "2d+1",
        name="damage",
        type_input="damage_type",
        divisor_input="armor_divisor",
    )
    kind: str = choice(
        "Damage type", "crushing", TYPE_LABELS, name="damage_type", synonyms=ABBREVIATIONS
    )
    armor_divisor: float = _divisor("Armor divisor", "armor_divisor")


@record(Side.YOU)
class OwnDamage:
    """A character's own blows."""

    printed: str = declared(
        DamageInput,
        "Your weapon's damage",
        "2d+1",
        name="weapon_damage",
        type_input="weapon_type",
        divisor_input="weapon_divisor",
    )
    kind: str = choice(
        "Your weapon's damage type",
        "crushing",
        TYPE_LABELS,
        name="weapon_type",
        synonyms=ABBREVIATIONS,
    )
    divisor: float = _divisor("Your weapon's armor divisor", "weapon_divisor")
    attack: str = choice("Your kind of attack", "melee", _ATTACKS, name="weapon_attack")
