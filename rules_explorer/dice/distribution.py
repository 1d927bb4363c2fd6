"""An immutable distribution of whole numbers, counted in ways and never in floats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import comb, gcd, lcm
from types import MappingProxyType


class Distribution:
    """How many ways there are to get each value."""

    __slots__ = ("_total", "_ways")

    def __init__(self, ways: Mapping[int, int]) -> None:
        self._ways = {value: ways[value] for value in sorted(ways) if ways[value]}
        self._total = sum(self._ways.values())
        if not self._ways or min(self._ways.values()) < 0:
            raise ValueError("a distribution needs a value, and no negative count of ways")

    @classmethod
    def constant(cls, value: int) -> Distribution:
        return cls({value: 1})

    @classmethod
    def die(cls, sides: int) -> Distribution:
        return cls(dict.fromkeys(range(1, sides + 1), 1))

    @classmethod
    def mix(cls, parts: Iterable[tuple[int, Distribution]]) -> Distribution:
        """One of `parts`, picked in proportion to the number beside it."""
        parts = list(parts)
        common = lcm(*(part.total for _, part in parts))
        ways: dict[int, int] = defaultdict(int)
        for share, part in parts:
            scale = share * common // part.total
            for value, count in part.ways.items():
                ways[value] += count * scale
        return cls(ways).reduced()

    @property
    def ways(self) -> Mapping[int, int]:
        return MappingProxyType(self._ways)

    @property
    def total(self) -> int:
        return self._total

    @property
    def lowest(self) -> int:
        return next(iter(self._ways))

    @property
    def highest(self) -> int:
        return next(reversed(self._ways))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * count for value, count in self._ways.items()), self._total)

    def chances(self) -> dict[int, Fraction]:
        return {value: Fraction(count, self._total) for value, count in self._ways.items()}

    def reduced(self) -> Distribution:
        """The same chances, in the smallest counts."""
        common = gcd(*self._ways.values())
        return Distribution({value: count // common for value, count in self._ways.items()})

    def map(self, change: Callable[[int], int]) -> Distribution:
        ways: dict[int, int] = defaultdict(int)
        for value, count in self._ways.items():
            ways[change(value)] += count
        return Distribution(ways)

    def __add__(self, other: Distribution) -> Distribution:
        """The sum of two independent rolls: a convolution."""
        ways: dict[int, int] = defaultdict(int)
        for value, count in self._ways.items():
            for other_value, other_count in other._ways.items():
                ways[value + other_value] += count * other_count
        return Distribution(ways)

    def times(self, rolls: int) -> Distribution:
        """The sum of `rolls` independent rolls; no rolls sum to 0."""
        # J. C. P. Miller's recurrence for a polynomial's power does every convolution in one pass.
        lowest = self.lowest
        stride = gcd(*(value - lowest for value in self._ways)) or 1
        (_, first), *terms = [((value - lowest) // stride, n) for value, n in self._ways.items()]
        ways = [first**rolls]
        for place in range(1, rolls * (self.highest - lowest) // stride + 1):
            weighted = 0
            for step, count in terms:
                if step > place:
                    break
                weighted += (step * (rolls + 1) - place) * count * ways[place - step]
            ways.append(weighted // (place * first))
        return Distribution({rolls * lowest + stride * i: count for i, count in enumerate(ways)})

    def keep(self, kept: int, *, of: int, highest: bool) -> Distribution:
        """The sum of the `kept` highest, or lowest, among `of` rolls."""
        finished: dict[int, int] = defaultdict(int)
        # Deal the faces from best to worst. Until `kept` dice have one, track (dice, their sum).
        partial = {(0, 0): 1}
        worse = self._total
        for face in sorted(self._ways, reverse=highest):
            count = self._ways[face]
            worse -= count
            dealt: dict[tuple[int, int], int] = defaultdict(int)
            for (dice, subtotal), ways in partial.items():
                left, wanted = of - dice, kept - dice
                enough = (count + worse) ** left
                for showing in range(wanted):
                    here = comb(left, showing) * count**showing
                    dealt[dice + showing, subtotal + showing * face] += ways * here
                    enough -= here * worse ** (left - showing)
                finished[subtotal + wanted * face] += ways * enough
            partial = dealt
        return Distribution(finished)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.chances() == other.chances()

    def __hash__(self) -> int:
        return hash(tuple(self._ways))

    def __repr__(self) -> str:
        return f"<Distribution of {len(self._ways)} values, {self.lowest} to {self.highest}>"
