"""What runs down in a fight: each side's points, the counters and the rounds, and how they move."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any, Generic, NamedTuple, TypeVar

from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Effect

EVERYTHING = 10**9
"""A loss that puts a fighter out, whatever is left. Add the points that he really loses."""


Sheet = TypeVar("Sheet")
Condition = TypeVar("Condition")


class Fighter(NamedTuple, Generic[Sheet, Condition]):
    """Hero, foe or ally. A turn is given him with the condition and the band that he has by then.

    >>> hero = Fighter("a sheet", None, points=26, thresholds=(16,))
    >>> hero.band_at(17), hero.band_at(16)
    (0, 1)
    """

    sheet: Sheet
    condition: Condition
    """All that a fight remembers of him besides his points, such as a Wound or a lost turn."""
    points: int = 1
    """The most that he can have."""
    thresholds: tuple[int, ...] = ()
    """The rules read his points only by how many of these he is down to: his band."""
    below_zero: int = 0
    """How many of his points a sheet counts as below 0."""
    steps: int = 1
    """That his turn takes. Each finds the fight as the last one left it."""
    group: int = 0
    """Foes of two groups are never alike, whatever their sheets."""
    band: int = 0
    lost: int = 0
    """Of a foe's points, before the fight begins."""
    is_elsewhere: bool = False
    """For a foe who can be attacked, but fights someone else."""

    @property
    def left(self) -> int:
        return self.points - self.lost

    @property
    def kind(self) -> object:
        """What he has in common with those like him."""
        return self.sheet, self.points, self.group, self.is_elsewhere

    def band_at(self, points: int) -> int:
        return sum(points <= threshold for threshold in self.thresholds)

    @property
    def span(self) -> tuple[int, int]:
        """The fewest points and the most that he can have in his band."""
        return _span(self.band, self.thresholds, 1, self.points)

    @property
    def bands(self) -> list[int]:
        edges = (self.points, *self.thresholds)
        return sorted({self.band_at(points) for points in edges if 0 < points <= self.points})


AnyFighter = Fighter[Any, Any]


def _span(band: int, thresholds: tuple[int, ...], least: int, most: int) -> tuple[int, int]:
    edges = [most, *sorted(thresholds, reverse=True), least - 1]
    return max(least, edges[band + 1] + 1), min(most, edges[band])


class Reach(IntEnum):
    """How far a blow on the nearest foe goes."""

    ONE = 0
    """Spare damage is lost."""
    SPILLS = 1
    """Spare damage goes on to those like him."""
    SPARES = 2
    """It leaves him his last point. Deal none to one who is down to that: give it a threshold."""
    FINISHES = 3
    """It fells him if it would leave only that point."""


Floors = tuple[tuple[int, ...], tuple[int, ...]]


def _after(floors: Floors, points: int, loss: int, reach: Reach) -> int:
    left, floor = points - loss, floors[reach == Reach.SPILLS][points]
    if reach == Reach.SPARES and points > floor + 1:
        return max(left, floor + 1)
    return floor if left <= floor + (reach == Reach.FINISHES) else left


@dataclass(frozen=True)
class Pool:
    """The foes' points, end to end and the nearest first. Only the nearest is ever hurt."""

    fighters: tuple[AnyFighter, ...]

    @lazy
    def total(self) -> int:
        return sum(each.left for each in self.fighters)

    def place(self, points: int) -> int:
        """The nearest one's, among the fighters. It is also how many are down."""
        return self._places[points]

    def standing(self, points: int) -> int:
        return len(self.fighters) - self.place(points)

    def nearest(self, points: int) -> int:
        """What the nearest one has left."""
        return points - self._behind[self.place(points)]

    def alike(self, place: int) -> int:
        """How many like this one stand in a row, from him on."""
        return self._alike[place]

    def after(self, points: int, loss: int, reach: Reach = Reach.ONE) -> int:
        return _after(self.floors, points, loss, reach)

    @lazy
    def floors(self) -> Floors:
        """For each number of points, the least that one blow leaves: plain, and spilling."""
        places, behind = self._places[1:], self._behind
        plain, spilling = (
            (behind[p] for p in places),
            (behind[p + self.alike(p) - 1] for p in places),
        )
        return (0, *plain), (0, *spilling)

    @lazy
    def _alike(self) -> list[int]:
        runs = groupby(self.fighters, lambda each: each.kind)
        return [n for _, run in runs for n in range(len(list(run)), 0, -1)]

    @lazy
    def _behind(self) -> list[int]:
        return [self.total - upto for upto in accumulate(each.left for each in self.fighters)]

    @lazy
    def _places(self) -> list[int]:
        by_point = [place for place, each in enumerate(self.fighters) for _ in range(each.left)]
        return [len(self.fighters), *reversed(by_point)]


def pool_of(fighter: AnyFighter, count: int = 1) -> Pool:
    kind: type = type(fighter.condition)
    return _pool_of(fighter, count, kind)


@lru_cache(maxsize=64)
def _pool_of(fighter: AnyFighter, count: int, _: type) -> Pool:
    """The type keeps two games' conditions apart, which are equal tuples if their values agree."""
    return Pool((fighter,) * count)


class Counter(NamedTuple):
    """Something that only goes down, such as Hope. No action may spend more than is left."""

    spent: Effect
    start: int
    called: str = ""
    thresholds: tuple[int, ...] = ()
    """As a fighter's."""

    def band_at(self, left: int) -> int:
        return sum(left <= threshold for threshold in self.thresholds)

    @property
    def bands(self) -> list[int]:
        return sorted(set(map(self.band_at, range(self.start + 1))))

    def span(self, band: int) -> tuple[int, int]:
        return _span(band, self.thresholds, 0, self.start)


class Progress(NamedTuple):
    """What is left to get through. A fight that is won has no rounds and no foes left."""

    later_fights: int
    rounds: int
    """To hold out. In a fight to the finish it stays at 1."""
    foes: int


class Shift(NamedTuple):
    """What a transition does to the pools and the counters."""

    taken: int = 0
    dealt: int = 0
    reach: Reach = Reach.ONE
    spent: tuple[int, ...] = ()
    """From each counter, or nothing at all."""
    ends_round: bool = False
    """Only where there are rounds to hold out."""
    next_fight: bool = False


@dataclass(frozen=True, eq=False)
class Bounds:
    """How the pools move. Fights with the same bounds can share a grid."""

    you: int
    foes_total: int
    largest_foe: int
    floors: Floors
    rounds: int

    def you_after(self, points: int, taken: int) -> int:
        return points and max(0, min(points - taken, self.you))

    def ahead_after(self, ahead: Progress, shift: Shift) -> Progress:
        (later_fights, rounds, foes), (_, dealt, reach, _, ends_round, next_fight) = ahead, shift
        if next_fight and later_fights and not foes:
            return Progress(later_fights - 1, self.rounds, self.foes_total)
        rounds, foes = rounds - ends_round, _after(self.floors, foes, dealt, reach)
        return (
            _progress(later_fights, rounds, foes)
            if rounds > 0 and foes
            else _progress(later_fights, 0, 0)
        )


_progress = lru_cache(maxsize=8192)(Progress)

bounds_of = lru_cache(maxsize=256)(Bounds)


def counters_after(left: tuple[int, ...], spent: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(max(0, a - b) for a, b in zip(left, spent, strict=True)) if spent else left


def can_spend(left: tuple[int, ...], needs: tuple[int, ...]) -> bool:
    return all(a >= b for a, b in zip(left, needs, strict=False))
