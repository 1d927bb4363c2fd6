"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Hashable, Iterator
from math import gcd, prod
from typing import Generic, TypeVar

Account = TypeVar("Account", bound=Hashable)


class Ledger(Generic[Account]):
    """Lists of numerators. When the denominator grows, a list catches up as it is next read."""

    def __init__(self) -> None:
        self.denominator = 1
        self._accounts: dict[Account, tuple[list[int], int]] = {}
        """Each with the number of growths that it has caught up with."""
        self._growths: list[int] = []
        self._growth_since: dict[int, int] = {}
        self._shortfalls: dict[int, int] = {}

    def __contains__(self, account: Account) -> bool:
        return account in self._accounts

    def __iter__(self) -> Iterator[Account]:
        return iter(list(self._accounts))

    def __getitem__(self, account: Account) -> list[int]:
        numerators, era = self._accounts[account]
        if era < len(self._growths):
            if era not in self._growth_since:
                self._growth_since[era] = prod(self._growths[era:])
            factor = self._growth_since[era]
            numerators[:] = [numerator * factor for numerator in numerators]
            self[account] = numerators
        return numerators

    def __setitem__(self, account: Account, numerators: list[int]) -> None:
        self._accounts[account] = numerators, len(self._growths)

    def __delitem__(self, account: Account) -> None:
        del self._accounts[account]

    def get(self, account: Account, otherwise: list[int]) -> list[int]:
        return self[account] if account in self._accounts else otherwise

    def forget_from(self, account: Account, place: int) -> None:
        numerators, _ = self._accounts[account]
        numerators[place:] = [0] * (len(numerators) - place)

    def divide(self, account: Account, place: int, divisor: int) -> None:
        """Exactly: where there would be a remainder, the denominator grows until there is none."""
        numerators = self[account]
        quotient, remainder = divmod(numerators[place], divisor)
        if remainder:
            # Growing ahead of need keeps this rare.
            power = self._shortfalls[divisor] = self._shortfalls.get(divisor, 1) * 9 // 8 + 1
            self._growths.append((divisor // gcd(remainder, divisor)) ** power)
            self._growth_since.clear()
            self.denominator *= self._growths[-1]
            quotient = self[account][place] // divisor
        numerators[place] = quotient
