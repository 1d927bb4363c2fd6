"""A sheet's traits, skills and equipment: the things that carry weapons and bonuses."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules_explorer.games.gurps.gcs.document import SheetPart
from rules_explorer.rules.words import one_line

_SECTIONS = ("equipment", "traits", "advantages", "skills", "spells", "other_equipment")
_NOTHING = ("", "-", "no")


@dataclass(frozen=True, eq=False)
class Belonging:
    entry: SheetPart
    is_equipment: bool
    in_use: bool

    @property
    def name(self) -> str:
        name = self.entry.text("description" if self.is_equipment else "name")
        return self.filled_in(name) or "Unnamed"

    @property
    def is_trait(self) -> bool:
        return self.entry.path.startswith(("traits", "advantages"))

    @property
    def modifiers(self) -> list[SheetPart]:
        return [each for each, _ in self.entry.walk("modifiers") if not each.flag("disabled")]

    def filled_in(self, text: str) -> str:
        """With the player's own words in place of each @blank@."""
        words = self.entry.part("replacements")
        return one_line(re.sub("@([^@]+)@", lambda blank: words.text(blank[1]) or blank[0], text))

    @property
    def melee_modes(self) -> list[SheetPart]:
        """The ways of using it hand to hand, other than those that its owner has hidden."""
        modes = [mode for mode in self.entry.parts("weapons") if not mode.flag("hide")]
        return [mode for mode in modes if not _is_ranged(mode)]

    def modes(self, defense: str) -> list[SheetPart]:
        """The ways of using it that can `parry`, or `block`."""
        return [mode for mode in self.melee_modes if mode.text(defense).lower() not in _NOTHING]

    def bonuses(self) -> Counter[str]:
        """By attribute. A limited bonus has a key of its own, such as `st lifting_only`."""
        totals: Counter[str] = Counter()
        for feature, amount in self.features("attribute_bonus"):
            limitation = feature.text("limitation").replace("none", "")
            totals[f"{feature.text('attribute')} {limitation}".strip().lower()] += amount
        return totals

    def features(self, kind: str) -> Iterator[tuple[SheetPart, int]]:
        """Its own and its modifiers' that are switched on, each with its amount."""
        for source in self.entry, *self.modifiers:
            levels = levels_of(self.entry if source.flag("use_level_from_trait") else source)
            for feature in source.parts("features"):
                is_on = any(each.flag("switched_on") for each in (feature, source, self.entry))
                if feature.text("type") == kind and (is_on or not feature.flag("switchable")):
                    per_level = feature.flag("per_level") or feature.flag("leveled")
                    amount = (feature.number("amount") or 0) * (levels if per_level else 1)
                    yield feature, int(amount)


def levels_of(entry: SheetPart) -> float:
    current = entry.part("calc").number("current_level")
    return current if current is not None else entry.number("levels") or entry.number("level") or 0


def _is_ranged(mode: SheetPart) -> bool:
    if mode.text("type"):
        return mode.text("type") == "ranged_weapon"
    return not mode.text("parry") and any(map(mode.text, ("range", "accuracy", "rate_of_fire")))


def belongings(sheet: SheetPart) -> Iterator[Belonging]:
    for section in _SECTIONS:
        is_equipment = section.endswith("equipment")
        # Whatever lies in a container that is out of use is out of use too.
        containers = [section != "other_equipment"]
        for entry, depth in sheet.walk(section):
            if is_equipment:
                in_use = entry.flag("equipped") and entry.number("quantity") != 0
            else:
                in_use = not entry.flag("disabled")
            containers[depth + 1 :] = [containers[depth] and in_use]
            yield Belonging(entry, is_equipment, containers[-1])


def skills_named(mode: SheetPart) -> set[str]:
    """The skills that a mode is made for, as against those that it takes at a penalty."""
    return {
        default.text("name").lower()
        for default in mode.parts("defaults")
        if (default.number("modifier") or 0) >= 0
    }
