"""What a hero's sheet and an adversary's entry call things."""

import re
from collections.abc import Iterable

from rules_explorer.rules import Line
from rules_explorer.rules import SheetLayout

_ABILITY_HEADINGS = re.compile(r"(special)?(abilit(y|ies))?|specials|traits|powers")


def _unmodeled(heading: str, text: str) -> Iterable[str]:
    """No adversary's Hate is spent, and none of its abilities is used."""
    if heading in ("hate", "hatepoints"):
        return ["Hate"]
    return re.split(r"\s*[,;]\s*", text) if heading and _ABILITY_HEADINGS.fullmatch(heading) else ()


_SHIELDS = {"buckler": 1, "shield": 2, "great_shield": 3}

SHEET = SheetLayout(
    parts={"parry": Line("shield", "shield bonus, shield parry", adds=_SHIELDS)},
    own_in_a_heros_row=("damage", "edge", "injury"),
    to_spend=("Hope", "hope_points"),
    unmodeled=_unmodeled,
)
