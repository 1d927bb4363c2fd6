"""A set-up kept for comparison."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_explorer.question.inputs import Value

MAX_PINS = 4


class Pin(NamedTuple):
    name: str
    values: Mapping[str, Value]
