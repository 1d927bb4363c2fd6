"""What a hero's sheet and an adversary's entry call things."""

import re
from collections.abc import Iterable

from rules_explorer.rules import NUMBER, Line, Sheet

_ABILITY_HEADINGS = re.compile(r"(special)?(abilit(y|ies))?|specials|traits|powers")


def _unmodeled(heading: str, text: str) -> Iterable[str]:
    """No adversary's Hate is spent, and none of its abilities is used."""
    if heading in ("hate", "hatepoints"):
        return ["Hate"]
    return re.split(r"\s*[,;]\s*", text) if heading and _ABILITY_HEADINGS.fullmatch(heading) else ()


SHEET = Sheet(
    (
        NUMBER,
        Line("Attribute level", foe="attribute_level", also="attribute, attr level, attr lvl, al"),
        Line("Endurance", "endurance", "foe_endurance", "end, endur, starting endurance"),
        Line("Fatigue", "fatigue", also="fat, total fatigue, fatigue total, fatigue threshold"),
        Line("Parry", "parry", "foe_parry", "parry rating, base parry"),
        Line(
            "shield",
            "parry",
            "foe_parry",
            "shield bonus, shield parry",
            adds={"buckler": 1, "shield": 2, "great_shield": 3},
        ),
        Line("armor", "armor", "foe_armor", "protection, prot, armor rating, body armor"),
        Line("helm", "helm", also="headgear, helmet"),
        Line("weapon skill", "skill", "foe_skill", "rank, weapon rank, attack skill, attack"),
        Line("favored", foe="foe_favored", also="fav, favored skill, skill favored"),
        Line("Damage", "weapon_damage", "damage", "dmg, dam"),
        Line("Edge", "weapon_edge", "edge"),
        Line("Injury", "weapon_injury", "injury", "inj"),
        Line("Body", "body", also="damage bonus"),
        Line("Athletics", "athletics", also="ath, athl"),
        Line("stance", "stance", also="usual stance, default stance", matters=lambda *_: False),
        Line("Hope to spend", "hope_points"),
    ),
    to_spend=("Hope", "hope_points"),
    unmodeled=_unmodeled,
)
