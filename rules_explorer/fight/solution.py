"""A solved fight: the value of each state under its policy, and how the fight goes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.dice.distribution import Distribution
from rules_explorer.fight.model import State
from rules_explorer.rolls.tree import Outcome

if TYPE_CHECKING:  # figures import this module, and a single blow needs no more of the engine
    from rules_explorer.fight.space import StateSpace

ROUNDS = "rounds"


class Endings(NamedTuple):
    """The final states and the expected time, in whole numbers of ways.

    A fight that nobody can end is lost at the point where that becomes so.
    """

    ways: Mapping[Outcome, int]
    rounds: int
    """The mean number of rounds, times all the ways."""


class Onward(NamedTuple):
    """The recipe of a roll that stands for the rest of a fight."""

    solution: Solution
    state: State


class Solution(ABC):
    def __init__(self, space: StateSpace) -> None:
        self.space, self.fight = space, space.fight

    @abstractmethod
    def value(self, state: State) -> Fraction:
        """The chance of the goal from here."""

    @property
    @abstractmethod
    def endings(self) -> Endings: ...

    def tidied(self, figure: Fraction) -> Fraction:
        """A figure without the digits that this solution cannot vouch for."""
        return figure

    def chance(self, name: str) -> Fraction:
        if name == self.fight.rules.goal:
            return self.tidied(self.value(self.fight.start))
        return self.tidied(self.distribution(name).map(bool).mean)

    def mean(self, name: str) -> Fraction:
        if name == ROUNDS:
            return self.tidied(Fraction(self.endings.rounds, sum(self.endings.ways.values())))
        return self.tidied(self.distribution(name).mean)

    def distribution(self, name: str) -> Distribution:
        ways: dict[int, int] = defaultdict(int)
        for ending, count in self.endings.ways.items():
            ways[int(ending[name])] += count
        return Distribution(ways)

    def outcomes(self, only: frozenset[str]) -> dict[Outcome, Fraction]:
        ways: dict[Outcome, int] = defaultdict(int)
        for ending, count in self.endings.ways.items():
            ways[ending.limited(only)] += count
        total = sum(ways.values())
        return {ending: self.tidied(Fraction(n, total)) for ending, n in ways.items() if n}
