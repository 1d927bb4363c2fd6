"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Hashable
from math import gcd
from typing import TypeVar

Account = TypeVar("Account", bound=Hashable)


class Ledger(dict[Account, list[int]]):
    """Lists of numerators. When the denominator grows, they all grow with it, in place."""

    def __init__(self) -> None:
        super().__init__()
        self.denominator = 1
        self._shortfalls: dict[int, int] = {}

    def divided(self, amount: int, divisor: int) -> int:
        """The exact quotient. If there is none, the denominator grows until there is."""
        quotient, remainder = divmod(amount, divisor)
        if not remainder:
            return quotient
        # Growing ahead of need keeps this rare.
        power = self._shortfalls[divisor] = self._shortfalls.get(divisor, 1) * 5 // 4 + 1
        factor: int = (divisor // gcd(remainder, divisor)) ** power
        self.denominator *= factor
        for numerators in self.values():
            numerators[:] = [numerator * factor for numerator in numerators]
        return amount * factor // divisor
