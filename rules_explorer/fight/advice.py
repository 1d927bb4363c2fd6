"""Best play as a map that a player can read at the table."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.fight.model import State
from rules_explorer.fight.solver import Solution
from rules_explorer.question.inputs import Given, Input


class Tip(NamedTuple):
    """The best choice in one state, and what the second best would cost."""

    choice: str
    value: Fraction
    second: str
    cost: Fraction


class Advice(NamedTuple):
    across: str
    down: str
    tips: Mapping[tuple[str, str], Tip]
    """By column and row."""
    labels: Mapping[str, tuple[str, int]]
    """Each choice's label and hue."""
    rule_of_thumb: str
    worth: str
    """How much of best play's gain the rule of thumb keeps."""


class Advisor(NamedTuple):
    inputs: tuple[Input, ...]
    """The moment of the fight that the map is drawn for. They change no figure."""
    advise: Callable[[Given], Advice]


def tip_for(solution: Solution, state: State) -> Tip:
    choice, others = solution.choice(state), solution.choices(state)
    value = others.pop(choice)
    second = max(others, key=others.__getitem__, default="")
    return Tip(choice, value, second, value - others.get(second, value))
