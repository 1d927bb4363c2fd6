"""Every way that some dice can fall, and what a rule reads off them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from rules_explorer.dice.distribution import Distribution
from rules_explorer.dice.notation import parse

Reading = TypeVar("Reading", bound=Hashable)


class Throw(NamedTuple, Generic[Reading]):
    total: int | str
    """A word, where a face has no number."""
    reading: Reading
    ways: int


@dataclass(frozen=True, eq=False)
class Throws(Generic[Reading]):
    name: str
    readings: Mapping[Reading, int]
    """All that the odds need: the number of ways to get each reading."""
    each: Callable[[], Iterable[Throw[Reading]]]
    """The throws in detail, for pictures."""
    factors: tuple[tuple[Distribution, int], ...]
    """The dice that add up to the total, each with its count."""
    factors_note: str = ""
    recipe: Any = None
    """For dice that are read by more than their total: the game's own account of them."""
    once: Callable[[Random], tuple[str, Reading]] | None = None
    """One real throw, for an example: each die's face in words, and how that is read."""


@lru_cache(maxsize=64)
def throws_of(notation: str) -> Throws[int]:
    """Dice that are read by their total."""
    dice = parse(notation)
    ways = dice.distribution.ways

    def each() -> list[Throw[int]]:
        return [Throw(total, total, count) for total, count in ways.items()]

    return Throws(notation, ways, each, dice.factors, once=dice.thrown)


def throws_with(name: str, totals: Distribution) -> Throws[int]:
    """Dice of which only the totals are known."""

    def each() -> list[Throw[int]]:
        return [Throw(total, total, count) for total, count in totals.ways.items()]

    def once(random: Random) -> tuple[str, int]:
        left = random.randrange(sum(totals.ways.values()))
        total = next(total for total, ways in totals.ways.items() if (left := left - ways) < 0)
        return str(total), total

    return Throws(name, totals.ways, each, ((totals, 1),), once=once)
