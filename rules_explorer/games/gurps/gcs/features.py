"""The bonuses that a sheet's traits and equipment give to the Parry or Block of some weapons."""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules_explorer.games.gurps.gcs.belongings import Belonging
from rules_explorer.games.gurps.gcs.document import SheetPart

_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}
_OPPOSITES = {
    "is_not": "is",
    "does_not_contain": "contains",
    "does_not_start_with": "starts_with",
    "does_not_end_with": "ends_with",
}


class Use(NamedTuple):
    """One way of using a weapon, as a bonus picks it out."""

    owner: Belonging | None
    skill: str
    specialization: str = ""
    usage: str = ""


class WeaponBonuses:
    def __init__(self, owned: Iterable[Belonging], defense: str) -> None:
        self._features = [
            (source, feature, amount)
            for source in owned
            if source.in_use
            for feature, amount in source.features(f"weapon_{defense}_bonus")
        ]

    def by_source(self, use: Use) -> list[tuple[Belonging, int]]:
        return [(s, amount) for s, feature, amount in self._features if _picks(s, feature, use)]


def _picks(source: Belonging, feature: SheetPart, use: Use) -> bool:
    def fits(key: str, texts: Sequence[str]) -> bool:
        test = feature.part(key)
        compare, wanted = test.text("compare"), source.filled_in(test.text("qualifier")).lower()
        if (holds := _COMPARISONS.get(_OPPOSITES.get(compare, compare))) is None:
            return True  # "any"
        return any(holds(text.lower(), wanted) for text in texts) != (compare in _OPPOSITES)

    selection = feature.text("selection_type")
    if selection == "this_weapon":
        return source is use.owner and fits("specialization", [use.usage])
    if not fits("tags", use.owner.entry.texts("tags") if use.owner else []):
        return False
    if selection == "weapons_with_name":
        name = use.owner.name if use.owner else ""
        return fits("name", [name]) and fits("specialization", [use.usage])
    return (
        fits("name", [use.skill])
        and fits("specialization", [use.specialization])
        and fits("usage", [use.usage])
    )
