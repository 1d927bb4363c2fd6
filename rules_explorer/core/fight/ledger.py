"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import mul

from rules_explorer.core.errors import RuleError

Matrix = tuple[tuple[int, ...], ...]


class Ledger:
    def __init__(self, size: int) -> None:
        self.numerators = [0] * size
        self.denominator = 1
        self._shortfalls: dict[int, int] = {}

    def __getitem__(self, place: int) -> Fraction:
        return Fraction(self.numerators[place], self.denominator)

    def divided(self, amount: int, divisor: int) -> int:
        """The exact quotient. If there is none, every entry moves to a finer denominator first."""
        quotient, remainder = divmod(amount, divisor)
        if not remainder:
            return quotient
        # Growing ahead of need keeps these passes over the whole ledger rare.
        power = self._shortfalls[divisor] = self._shortfalls.get(divisor, 1) * 3 // 2 + 1
        factor: int = (divisor // gcd(remainder, divisor)) ** power
        self.denominator *= factor
        numerators = self.numerators
        for place, numerator in enumerate(numerators):
            if numerator:
                numerators[place] = numerator * factor
        return amount * factor // divisor

    def solve(self, places: Sequence[int], matrix: Matrix) -> None:
        """Replace the entries b at `places` by the x for which matrix · x = b."""
        inverse, divisor = _inverted(matrix)
        known = [self.numerators[place] for place in places]
        for place, row in zip(places, inverse, strict=True):
            self.numerators[place] = sum(map(mul, row, known))
        for place in places:
            self.numerators[place] = self.divided(self.numerators[place], divisor)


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
