"""Best play as a player can read it at the table: a tip for each decision state, on a map."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.model import DecisionState


class Cue(NamedTuple):
    """What a player can tell at a glance. It is asked of many states at once: join with & and |."""

    words: str
    holds: Callable[[DecisionState], Any]


class Tip(NamedTuple):
    """The best action in one decision state, and what the second best would cost."""

    action: str
    value: Fraction
    second: str
    cost: Fraction


def tip_for(action: str, values: Mapping[str, Fraction]) -> Tip:
    value = values[action]
    second = max((other for other in values if other != action), key=values.__getitem__, default="")
    return Tip(action, value, second, max(Fraction(0), value - values.get(second, value)))


class Advice(NamedTuple):
    across: str
    down: str
    tips: Mapping[tuple[str, str], Tip]
    """By column and row."""
    labels: Mapping[str, tuple[str, int]]
    """Each action's label and hue."""
    worth: str = ""
    """How much of best play's gain the rule of thumb keeps."""
    now: tuple[str, str] | None = None
    """The column and row of the moment that was asked about."""
    questions: Mapping[str, bool] = {}
    """The choices that have a map, and whether this is each one's."""
