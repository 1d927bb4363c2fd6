"""A cached property with no lock. On Python 3.11, functools' holds one lock for all instances."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Kept = TypeVar("Kept")


class lazy(Generic[Kept]):  # noqa: N801
    """Worked out when first read, so that one page's long fight never holds up another's."""

    def __init__(self, work: Callable[[Any], Kept]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> Kept:
        if owner is None:
            return self  # type: ignore[return-value]
        value = vars(owner)[self._work.__name__] = self._work(owner)
        return value
