"""A character: a name, a game and the inputs that a file gave."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_explorer.errors import unknown
from rules_explorer.question.inputs import Value

LONGEST_NAME = 200
HERO, FOE = "hero", "foe"


@dataclass(frozen=True)
class Report:
    """What became of a file, in short sentences for a player."""

    read: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()

    @property
    def caveats(self) -> tuple[str, ...]:
        return *self.assumed, *(f"Left out: {line}" for line in self.ignored)


@dataclass(frozen=True)
class Character:
    name: str
    game: str
    inputs: Mapping[str, Value]
    """Only legal values, named as in its role. The rest keep their defaults."""
    report: Report = Report()
    weapons: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """The inputs that each weapon sets. The first is the default, and is already in `inputs`."""
    role: str = HERO
    notes: Mapping[str, str] = field(default_factory=dict)
    """The cells of a party file that are no input, by heading. A download keeps them."""
    is_sheet: bool = False
    """Whether it was read from a GCS sheet, so that its report tells of itself alone."""

    def for_players(self) -> Character:
        """Without its notes, and without a party file's report, which names them."""
        return replace(self, notes={}, report=self.report if self.is_sheet else Report())

    def caveats(self, weapon: str = "") -> list[str]:
        """Without those that are about a weapon that is not in hand."""
        held = weapon or next(iter(self.weapons), "")
        items = {label.partition(" (")[0] for label in self.weapons} - {held.partition(" (")[0]}
        sheathed = tuple(f"{item}{then}" for item in items for then in (":", " is ", " parries "))
        return [
            line
            for line in self.report.caveats
            if not line.removeprefix("Left out: ").startswith(sheathed)
        ]

    def with_weapon(self, label: str) -> Character:
        if label not in self.weapons:
            raise unknown("weapon", label, self.weapons)
        of_weapons = {name for inputs in self.weapons.values() for name in inputs}
        unarmed = {name: value for name, value in self.inputs.items() if name not in of_weapons}
        return replace(self, inputs={**unarmed, **self.weapons[label]})
