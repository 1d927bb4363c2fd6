"""What a rule names and reads while it runs, for finding its mistakes. Mostly, nobody watches."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from traceback import FrameSummary
from typing import NamedTuple


class Case(NamedTuple):
    roll: str
    label: str


@dataclass
class Witness:
    named: dict[frozenset[str], FrameSummary | None] = field(default_factory=dict)
    """The names of each outcome, with the user's line that first made it."""
    read: set[str] = field(default_factory=set)
    asked_for: dict[str, FrameSummary | None] = field(default_factory=dict)
    """Those that are read by their names as text, which may be misspelled."""
    written: dict[Case, FrameSummary] = field(default_factory=dict)
    """The cases that the user wrote, and that fit some throw."""
    taken: set[Case] = field(default_factory=set)

    def line_that_names(self, name: str) -> FrameSummary | None:
        return next((line for names, line in self.named.items() if name in names and line), None)


WITNESS: ContextVar[Witness | None] = ContextVar("witness", default=None)


@contextmanager
def watching(witness: Witness) -> Iterator[None]:
    token = WITNESS.set(witness)
    try:
        yield
    finally:
        WITNESS.reset(token)
