"""A user's own search for a rule: checked, and returned as a table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING

from rules_explorer.analysis.search import (
    GOALS,
    MAX_DIALS,
    Search,
    TargetValue,
    best_settings,
    goals_of,
)
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Chance
from rules_explorer.question.inputs import Given, Value
from rules_explorer.scalars import plain

if TYPE_CHECKING:
    import pandas as pd

_MOST_VALUES = 100


def checked_dials(
    calculator: AnyCalculator, dials: object
) -> tuple[tuple[str, tuple[Value, ...]], ...]:
    """A dial that is only named is tried at all of its values."""
    dials = [dials] if isinstance(dials, str) else dials
    wanted = list(islice(dials, MAX_DIALS + 1)) if isinstance(dials, Iterable) else []
    if not 1 <= len(wanted) <= MAX_DIALS:
        raise BadInput(
            f"dials={shown(dials)} is not allowed: name 1 to {MAX_DIALS} dials.", "dials"
        )
    known, checked = {dial.name: dial for dial in calculator.dials}, {}
    for name in wanted:
        if not isinstance(name, str) or name not in known:
            raise unknown("dial", name, known)
        values = plain(dials[name]) if isinstance(dials, Mapping) else known[name].values(Given({}))
        if isinstance(values, str) or not isinstance(values, Iterable):
            values = [values]
        tried = [known[name].check(plain(value)) for value in islice(values, _MOST_VALUES)]
        if not tried:
            raise BadInput(f"{name}={shown(values)} is not allowed: give at least one value.", name)
        checked[name] = tuple(dict.fromkeys(tried))
    return tuple(checked.items())


def checked_goal(calculator: AnyCalculator, goal: object) -> tuple[str, TargetValue | None]:
    """A goal's name, or else an option, a figure and the value to bring it to."""
    if isinstance(goal, tuple | list) and len(goal) == len(TargetValue._fields):
        option, figure, value = (
            calculator.option(goal[0]),
            calculator.figure(goal[1]),
            plain(goal[2]),
        )
        is_number = isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)
        if not is_number or (isinstance(figure, Chance) and not 0 <= value <= 1):
            allowed = "a chance from 0 to 1" if isinstance(figure, Chance) else "a number"
            raise BadInput(f"{figure.name}={shown(value)} is not allowed: give {allowed}.", "goal")
        return "target", TargetValue(option.name, figure.name, Fraction(str(value)))
    named = [name for name in goals_of(calculator) if name != "target"]
    if not isinstance(goal, str) or goal not in named:
        allowed = "".join(f"{name!r}, " for name in named) + ("or " if named else "")
        raise BadInput(
            f"goal={shown(goal)} is not allowed for {calculator.name}: give {allowed}"
            "(option, figure, value).",
            "goal",
        )
    return goal, None


def search_table(search: Search, best: object) -> pd.DataFrame:
    import pandas as pd

    best = plain(best)
    if best is not None and (type(best) is not int or best < 1):
        raise BadInput(f"best={shown(best)} is not allowed: give a count, or None for all.", "best")
    measures = [GOALS[goal].measure for goal in search.goals]
    rows = [
        (*setting, change, *(float(found.get(name, "nan")) for name in measures))
        for setting, change, found in best_settings(search, best)
    ]
    return pd.DataFrame(rows, columns=[*(name for name, _ in search.dials), "change", *measures])
