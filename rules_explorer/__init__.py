"""Exact odds and best choices for tabletop combat rules."""

from rules_explorer.answer import Answer
from rules_explorer.api import (
    battle,
    calculate,
    calculators,
    explore,
    explore_battle,
    find_rule,
    improve,
    lesson,
    read_characters,
    start,
    sweep,
)
from rules_explorer.errors import BadInput
from rules_explorer.plain_dice import Dice

__all__ = [
    "Answer",
    "BadInput",
    "Dice",
    "battle",
    "calculate",
    "calculators",
    "explore",
    "explore_battle",
    "find_rule",
    "improve",
    "lesson",
    "read_characters",
    "start",
    "sweep",
]
