"""A solved fight: what each position is worth, what to choose, and how the fight goes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_explorer.dice.distribution import Distribution
from rules_explorer.fight.model import Position
from rules_explorer.rolls.tree import Outcome

if TYPE_CHECKING:  # figures import this module, and a single blow needs no more of the engine
    from rules_explorer.fight.board import Board
    from rules_explorer.fight.tabling import Fork, Move

ROUNDS = "rounds"


class Course(NamedTuple):
    """How a fight goes, in whole numbers of ways. One that nobody can end is lost at that point."""

    endings: Mapping[Outcome, int]
    rounds: int
    """The mean number of rounds, times all the ways."""


class Dilemma(NamedTuple):
    """A position, and what its turn's roll showed: the moment at which you choose."""

    position: Position[Any]
    seen: Outcome


class Solution(ABC):
    def __init__(self, board: Board) -> None:
        self.board, self.fight = board, board.fight

    @abstractmethod
    def value(self, position: Position[Any]) -> Fraction:
        """The chance of the goal from here."""

    @abstractmethod
    def picks(self, position: Position[Any]) -> list[int]:
        """The place of the move that you take, at each fork of this position's turn."""

    @property
    @abstractmethod
    def course(self) -> Course: ...

    def tidied(self, figure: Fraction) -> Fraction:
        """A figure without the digits that this solution cannot vouch for."""
        return figure

    def fork(self, dilemma: Dilemma) -> Fork:
        return next(f for f in self.board.forks_at(dilemma.position) if f.seen == dilemma.seen)

    def choice(self, dilemma: Dilemma) -> str:
        forks = self.board.forks_at(dilemma.position)
        picked = zip(forks, self.picks(dilemma.position), strict=True)
        return next(fork.moves[pick].choice for fork, pick in picked if fork.seen == dilemma.seen)

    def worth(self, position: Position[Any], move: Move) -> Fraction:
        """The chance of the goal after this move, with the same play from then on."""
        values = (self.value(self.fight.after(position, effect)) for effect in move.effects)
        weighed = sum(ways * value for ways, value in zip(move.ways, values, strict=True))
        return self.tidied(Fraction(weighed) / move.total)

    def chance(self, name: str) -> Fraction:
        if name == self.fight.turns.goal:
            return self.tidied(self.value(self.fight.start))
        return self.tidied(self.distribution(name).map(bool).mean)

    def mean(self, name: str) -> Fraction:
        if name == ROUNDS:
            return self.tidied(Fraction(self.course.rounds, sum(self.course.endings.values())))
        return self.tidied(self.distribution(name).mean)

    def distribution(self, name: str) -> Distribution:
        ways: dict[int, int] = defaultdict(int)
        for ending, count in self.course.endings.items():
            ways[int(ending[name])] += count
        return Distribution(ways)

    def outcomes(self, only: frozenset[str]) -> dict[Outcome, Fraction]:
        ways: dict[Outcome, int] = defaultdict(int)
        for ending, count in self.course.endings.items():
            ways[ending.limited(only)] += count
        total = sum(ways.values())
        return {ending: self.tidied(Fraction(n, total)) for ending, n in ways.items() if n}
