"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul

from rules_explorer.errors import RuleError

Matrix = tuple[tuple[int, ...], ...]


class Ledger(dict[int, int]):
    """Numerators by state number. One that was never set is 0."""

    def __init__(self) -> None:
        super().__init__()
        self.denominator = 1
        self._shortfalls: dict[int, int] = {}
        # Entries from before the denominator last grew catch up only if they are read again.
        self._outdated: dict[int, tuple[int, int]] = {}
        self._denominators: list[int] = []
        self._growth_since: dict[int, int] = {}

    def __missing__(self, place: int) -> int:
        if place not in self._outdated:
            return 0
        numerator, era = self._outdated[place]
        if era not in self._growth_since:
            self._growth_since[era] = self.denominator // self._denominators[era]
        numerator = self[place] = numerator * self._growth_since[era]
        return numerator

    def fraction(self, place: int) -> Fraction:
        return Fraction(self[place], self.denominator)

    def divided(self, amount: int, divisor: int) -> int:
        """The exact quotient. If there is none, the denominator grows until there is."""
        quotient, remainder = divmod(amount, divisor)
        if not remainder:
            return quotient
        # Growing ahead of need keeps this rare.
        power = self._shortfalls[divisor] = self._shortfalls.get(divisor, 1) * 5 // 4 + 1
        factor: int = (divisor // gcd(remainder, divisor)) ** power
        era = len(self._denominators)
        self._outdated.update((place, (numerator, era)) for place, numerator in self.items())
        self._denominators.append(self.denominator)
        self.denominator *= factor
        self._growth_since.clear()
        self.clear()
        return amount * factor // divisor

    def solve(self, places: Sequence[int], matrix: Matrix) -> None:
        """Replace the entries b at `places` by the x for which matrix · x = b."""
        inverse, divisor = _inverted(matrix)
        known = [self[place] for place in places]
        for place, row in zip(places, inverse, strict=True):
            self[place] = sum(map(mul, row, known))
        for place in places:
            self[place] = self.divided(self[place], divisor)


@lru_cache(maxsize=256)
def _inverted(matrix: Matrix) -> tuple[Matrix, int]:
    """Gauss-Jordan, as whole numbers and their divisor. A fight has few different cycles."""
    size = len(matrix)
    rows = [
        [*map(Fraction, row), *(Fraction(i == j) for j in range(size))]
        for i, row in enumerate(matrix)
    ]
    for column in range(size):
        pivot = rows[column][column]  # in a matrix of chances, 0 only if there is no way out
        if not pivot:
            raise RuleError("This fight can go on forever: a cycle of states has no way out.")
        lead = [entry / pivot for entry in rows[column]]
        rows = [[a - row[column] * b for a, b in zip(row, lead, strict=True)] for row in rows]
        rows[column] = lead
    divisor = lcm(*(entry.denominator for row in rows for entry in row[size:]))
    return tuple(tuple(int(entry * divisor) for entry in row[size:]) for row in rows), divisor
