"""A sheet's traits, skills and equipment: the things that carry weapons and bonuses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules_explorer.characters.gcs.document import Entry

_SECTIONS = ("equipment", "traits", "advantages", "skills", "spells", "other_equipment")
_NOTHING = ("", "-", "no")


@dataclass(frozen=True, eq=False)
class Belonging:
    node: Entry
    is_equipment: bool
    in_use: bool

    @property
    def name(self) -> str:
        return self.node.text("description" if self.is_equipment else "name") or "Unnamed"

    def modes(self, defense: str) -> list[Entry]:
        """The ways of using it that can `parry`, or `block`."""
        modes = self.node.parts("weapons")
        return [mode for mode in modes if mode.text(defense).lower() not in _NOTHING]

    def bonuses(self) -> Counter[str]:
        """By attribute. A limited bonus has a key of its own, such as `st lifting_only`."""
        totals: Counter[str] = Counter()
        modifiers = [each for each, _ in self.node.walk("modifiers") if not each.flag("disabled")]
        for source in self.node, *modifiers:
            levels = source.number("levels") or source.number("level") or 0
            for feature in source.parts("features"):
                if feature.text("type") == "attribute_bonus":
                    limitation = feature.text("limitation").replace("none", "")
                    key = f"{feature.text('attribute')} {limitation}".strip().lower()
                    per_level = feature.flag("per_level") or feature.flag("leveled")
                    totals[key] += int(
                        (feature.number("amount") or 0) * (levels if per_level else 1)
                    )
        return totals


def belongings(sheet: Entry) -> Iterator[Belonging]:
    for section in _SECTIONS:
        is_equipment = section.endswith("equipment")
        # Whatever lies in a container that is out of use is out of use too.
        containers = [section != "other_equipment"]
        for node, depth in sheet.walk(section):
            if is_equipment:
                in_use = node.flag("equipped") and node.number("quantity") != 0
            else:
                in_use = not node.flag("disabled")
            containers[depth + 1 :] = [containers[depth] and in_use]
            yield Belonging(node, is_equipment, containers[-1])


def skills_named(mode: Entry) -> set[str]:
    """The skills that a mode is made for, as against those that it takes at a penalty."""
    return {
        default.text("name").lower()
        for default in mode.parts("defaults")
        if (default.number("modifier") or 0) >= 0
    }
