"""A rule in words, with where it comes from."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple, TypeVar

Subject = TypeVar("Subject")


class Origin(Enum):
    TEXT = "text"
    BASE = "base game"
    RULING = "our ruling"
    DIALED = "your house rule"


class When(NamedTuple):
    record: type
    holds: Callable[[Any], object]


def when(record: type[Subject], holds: Callable[[Subject], object]) -> When:
    """A rule is in play when this holds of one of the question's records."""
    return When(record, holds)


class Wording(NamedTuple):
    record: type
    text: Callable[[Any], str]


class Note(NamedTuple):
    origin: Origin
    title: str
    text: str
    when: When | None = None
    switch: str = ""
    """The input, with two values, that picks the other reading."""
    slip: bool = False
    """The text probably does not say what its author meant."""
    otherwise: str = ""
    """The other reading, in full."""
    wording: Wording | None = None
    """Its text under any dials."""
    is_modeling: bool = False
    """It says how the odds are worked out, and is no rule for a table."""


def modeling(title: str, text: str, when: When | None = None) -> Note:
    return Note(Origin.RULING, title, text, when, is_modeling=True)


def dialed(
    origin: Origin,
    title: str,
    dials: type[Subject],
    text: Callable[[Subject], str],
    when: When | None = None,
) -> Note:
    """A rule whose words take their numbers from a record of dials."""
    return Note(origin, title, text(dials()), when, wording=Wording(dials, text))
