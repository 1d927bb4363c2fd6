"""A rule in words, with where it comes from."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum

from rules_explorer.question.inputs import Given


class Origin(Enum):
    TEXT = "text"
    BASE = "base game"
    RULING = "our ruling"


@dataclass(frozen=True)
class Note:
    origin: Origin
    title: str
    text: str
    when: Callable[[Given], object] = lambda _: True
    """Whether the rule is in play for these inputs."""
    _: KW_ONLY
    switch: str = ""
    """The input, with two values, that picks the other reading."""
    slip: bool = False
    """The text probably does not say what its author meant."""
