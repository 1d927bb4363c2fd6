"""A character: a name, a game and the inputs that a file gave."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_explorer.errors import unknown
from rules_explorer.question.inputs import Value

LONGEST_NAME = 200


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
    """Only legal values. An input that is left out keeps its default."""
    report: Report = Report()
    weapons: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """The inputs that each weapon sets. The first is the default, and is already in `inputs`."""

    def with_weapon(self, label: str) -> Character:
        if label not in self.weapons:
            raise unknown("weapon", label, self.weapons)
        return replace(self, inputs={**self.inputs, **self.weapons[label]})
