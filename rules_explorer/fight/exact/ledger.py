"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Collection, Hashable, Iterator
from math import gcd, prod
from typing import Generic, TypeVar

Account = TypeVar("Account", bound=Hashable)
_MORE_EACH_TIME = 1 / 8


class Ledger(Generic[Account]):
    """Lists of numerators. When the denominator grows, a list catches up as it is next read."""

    def __init__(self) -> None:
        self.denominator = 1
        self._accounts: dict[Account, tuple[list[int], int]] = {}
        """Each with the number of growths that it has caught up with."""
        self._growths: list[int] = []
        self._growth_since: dict[int, int] = {}
        self._powers: dict[int, int] = {}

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
        numerators, era = self._accounts.get(account) or (otherwise, len(self._growths))
        return numerators if era == len(self._growths) else self[account]

    def keep_only(self, account: Account, places: Collection[int]) -> None:
        numerators, _ = self._accounts[account]
        numerators[:] = [n if place in places else 0 for place, n in enumerate(numerators)]

    def divide(self, account: Account, place: int, divisor: int) -> None:
        """Exactly: where there would be a remainder, the denominator grows until there is none."""
        numerators = self[account]
        quotient, remainder = divmod(numerators[place], divisor)
        if remainder:
            lacking = divisor // gcd(remainder, divisor)
            self._growths.append(lacking ** self._next_power(divisor))
            self._growth_since.clear()
            self.denominator *= self._growths[-1]
            quotient = self[account][place] // divisor
        numerators[place] = quotient

    def _next_power(self, divisor: int) -> int:
        """Each growth makes every list catch up, so a divisor that keeps falling short is given
        more than it needs: a little more each time, which wastes few digits at the end."""
        last = self._powers.get(divisor, 1)
        self._powers[divisor] = last + 1 + int(last * _MORE_EACH_TIME)
        return self._powers[divisor]
