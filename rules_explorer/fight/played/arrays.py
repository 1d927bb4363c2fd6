"""What the play needs of NumPy: numbers for values, look-ups for many rows at once, and dice."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Item = TypeVar("Item", bound=Hashable)
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
BITS = 36
"""A chance is a whole number of parts in 2 to this power, so every machine draws alike."""

_SLOT_BITS = 16
_MULTIPLIERS: list[int] = (np.random.PCG64(0).random_raw(64).view(np.int64) | 1).tolist()
_SPLITMIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


class Numbered(Generic[Item]):
    """Gives each value a number when it is first met."""

    def __init__(self) -> None:
        self.values: list[Item] = []
        self._numbers: dict[Item, int] = {}

    def __call__(self, value: Item) -> int:
        if (number := self._numbers.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return number

    def find(self, value: Item) -> int:
        """−1 for one that has none."""
        return self._numbers.get(value, -1)


class Growing:
    """An array that is added to at its end. It has spare rows beyond those."""

    def __init__(self, dtype: type = np.int64, *width: int) -> None:
        self.array: NDArray[Any] = np.zeros((64, *width), dtype)
        self.size = 0

    def add(self, rows: ArrayLike) -> int:
        """Returns the place of the first."""
        first, more = self.size, np.asarray(rows)
        self.size += len(more)
        if self.size > len(self.array):
            larger = np.zeros((2 * self.size, *self.array.shape[1:]), self.array.dtype)
            larger[:first] = self.array[:first]
            self.array = larger
        self.array[first : self.size] = more
        return first


class Memo:
    """A function of whole numbers, asked of many rows at once and called once for each."""

    def __init__(self, work: Callable[..., int]) -> None:
        self._work, self._known = work, dict[int, int]()
        self._keys, self._results = np.zeros((2, 2**_SLOT_BITS), np.int64)

    def __call__(self, first: Ints, *others: Any) -> Ints:
        """Each of the others is an array, or one number for all rows."""
        keys, fixed = first * _MULTIPLIERS[0], _MULTIPLIERS[-1]
        for multiplier, column in zip(_MULTIPLIERS[1:], others, strict=False):
            if isinstance(column, np.ndarray):
                keys += column * multiplier
            else:
                fixed += multiplier * column
        keys += fixed % 2**64 - 2**63
        slots = (keys.view(np.uint64) >> 64 - _SLOT_BITS).view(np.int64)
        results: Ints = self._results.take(slots)
        if len(missed := (self._keys.take(slots) != keys).nonzero()[0]):
            new, examples, which = np.unique(keys[missed], return_index=True, return_inverse=True)
            for key, row in zip(new.tolist(), missed[examples].tolist(), strict=True):
                if key not in self._known:
                    asked = (
                        int(e[row] if isinstance(e, np.ndarray) else e) for e in (first, *others)
                    )
                    self._known[key] = self._work(*asked)
                self._keys[slots[row]], self._results[slots[row]] = key, self._known[key]
            results[missed] = np.array([self._known[key] for key in new.tolist()])[which]
        return results


def seeds(first: int, count: int) -> Ints:
    """One for each battle, by its number."""
    return np.random.PCG64(1).advance(first).random_raw(count).view(np.int64)


def thrown(seeds: Ints, occasion: tuple[int, ...]) -> Ints:
    """A battle has the same dice on the same occasion, whatever else has happened in it. So two
    lineups differ by less than either's margin."""
    mixed = (seeds ^ hash(occasion)).view(np.uint64)
    mixed *= _SPLITMIX[0]
    mixed ^= mixed >> np.uint64(32)
    mixed *= _SPLITMIX[1]
    return (mixed >> np.uint64(64 - BITS)).view(np.int64)
