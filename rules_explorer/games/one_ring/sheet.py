"""What a hero's sheet and an adversary's entry call things."""

import re
from collections.abc import Iterable

from rules_explorer.games.one_ring.outfit import SHIELDS
from rules_explorer.rules import Line, SheetLayout, Value

_ABILITY_HEADINGS = re.compile(r"(special)?(abilit(y|ies))?|specials|traits|powers")


def _unmodeled(heading: str, text: str) -> Iterable[str]:
    """No adversary's Hate is spent, and no ability but Great Size is used."""
    if heading in ("hate", "hatepoints"):
        return ["Hate"]
    return re.split(r"\s*[,;]\s*", text) if heading and _ABILITY_HEADINGS.fullmatch(heading) else ()


def _abilities(text: str) -> dict[str, Value]:
    return {"great_size": True} if "great size" in re.split(r"\s*[,;.]\s*", text.lower()) else {}


_SHIELDS = {each.name.replace(" ", "_"): int(each.sets["shield"]) for each in SHIELDS.gear[1:]}

SHEET = SheetLayout(
    parts={"parry": Line("shield", "shield bonus, shield parry", adds=_SHIELDS, kept_in="shield")},
    own_in_a_heros_row=("damage", "edge", "injury"),
    clues={"abilities, ability, special abilities, special ability, special, specials": _abilities},
    to_spend=("Hope", "hope_points"),
    unmodeled=_unmodeled,
)
