"""Exact values as whole numbers over one shared denominator, so that no step needs a gcd."""

from collections.abc import Collection, Hashable, Iterator
from math import gcd, prod
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
_MORE_EACH_TIME = 1 / 8


class Numerators(Generic[Key]):
    """Lists of numerators. When the denominator grows, a list catches up as it is next read."""

    def __init__(self) -> None:
        self.denominator = 1
        self._keys: dict[Key, tuple[list[int], int]] = {}
        """Each with the number of growths that it has caught up with."""
        self._growths: list[int] = []
        self._growth_since: dict[int, int] = {}
        self._powers: dict[int, int] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[Key]:
        return iter(list(self._keys))

    def __getitem__(self, key: Key) -> list[int]:
        numerators, era = self._keys[key]
        if era < len(self._growths):
            if era not in self._growth_since:
                self._growth_since[era] = prod(self._growths[era:])
            factor = self._growth_since[era]
            numerators[:] = [numerator * factor for numerator in numerators]
            self[key] = numerators
        return numerators

    def __setitem__(self, key: Key, numerators: list[int]) -> None:
        self._keys[key] = numerators, len(self._growths)

    def __delitem__(self, key: Key) -> None:
        del self._keys[key]

    def get(self, key: Key, otherwise: list[int]) -> list[int]:
        numerators, era = self._keys.get(key) or (otherwise, len(self._growths))
        return numerators if era == len(self._growths) else self[key]

    def keep_only(self, key: Key, places: Collection[int]) -> None:
        numerators, _ = self._keys[key]
        numerators[:] = [n if place in places else 0 for place, n in enumerate(numerators)]

    def divide(self, key: Key, place: int, divisor: int) -> None:
        """Exactly: where there would be a remainder, the denominator grows until there is none."""
        numerators = self[key]
        quotient, remainder = divmod(numerators[place], divisor)
        if remainder:
            lacking = divisor // gcd(remainder, divisor)
            self._growths.append(lacking ** self._next_power(divisor))
            self._growth_since.clear()
            self.denominator *= self._growths[-1]
            quotient = self[key][place] // divisor
        numerators[place] = quotient

    def _next_power(self, divisor: int) -> int:
        """Each growth makes every list catch up, so a divisor that keeps falling short is given
        more than it needs: a little more each time, which wastes few digits at the end."""
        last = self._powers.get(divisor, 1)
        self._powers[divisor] = last + 1 + int(last * _MORE_EACH_TIME)
        return self._powers[divisor]
