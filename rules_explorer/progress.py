"""How long work reports its progress, and is cancelled: the watcher may raise."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Done = TypeVar("Done")
Watcher = Callable[[float], None]

REPORT_SECONDS = 0.15
"""How often a page shows progress."""


class Superseded(BaseException):
    """A newer request came. Not an Exception, so that the work's error handling lets it by."""


_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Tell `watcher` the share of the work inside that is done, from 0 to 1."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def is_watched() -> bool:
    return _watcher.get() is not None


def report(share: float) -> None:
    if watcher := _watcher.get():
        watcher(share)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Count the work inside as this stretch of the whole."""
    outer = _watcher.get()
    if outer is None:
        yield
        return
    outer(start)
    with watched(lambda share: outer(start + share * (end - start))):
        yield


def in_stages(work: Callable[[Item], Done], items: Sequence[Item]) -> list[Done]:
    """Map `work` over the items, with an equal stage for each."""
    results = []
    for done, item in enumerate(items):
        with stage(done / len(items), (done + 1) / len(items)):
            results.append(work(item))
    return results
