"""The public functions. Jupyter, Altair and pandas are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rules_explorer.answer import Answer
from rules_explorer.games.catalog import CALCULATORS, calculator_named
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import AnyCalculator, Calculator
from rules_explorer.question.inputs import check_all
from rules_explorer.question.odds import Odds

if TYPE_CHECKING:
    from ipywidgets import Widget
    from pandas import DataFrame


def calculators() -> dict[str, str]:
    """Each calculator's name, and the question that it answers."""
    return {name: calculator.question for name, calculator in CALCULATORS.items()}


def calculate(name: str | AnyCalculator, **inputs: object) -> Answer:
    """The exact figures of every option. Raises BadInput, which is a ValueError."""
    calculator = calculator_named(name)
    odds = Odds(calculator, check_all(calculator.inputs, inputs))
    if isinstance(name, Calculator):
        audit(odds)
    return Answer(odds)


def sweep(
    name: str | AnyCalculator,
    *,
    exact: bool = False,
    options: Iterable[str] | None = None,
    **inputs: object,
) -> DataFrame:
    """A long table of figures. An input that is given as a list or a range is swept.

    It has a column for each swept input, then `option`, `figure` and `value`. Values are floats,
    or fractions with `exact=True`. `options` names those wanted; a forbidden one has no rows.
    """
    from rules_explorer.analysis.sweep_request import checked_request
    from rules_explorer.export.meter import meter

    request = checked_request(calculator_named(name), inputs, options, exact)
    if isinstance(name, Calculator):
        audit(request.odds(request.given))
    with meter("Sweeping"):
        return request.table()


def explore(name: str | AnyCalculator, **inputs: object) -> Widget:
    """The explorer for a notebook, opened on these inputs."""
    from rules_explorer.page.setup import Setup
    from rules_explorer.widgets.page import Page

    calculator = calculator_named(name)
    given = check_all(calculator.inputs, inputs)
    if isinstance(name, Calculator):
        audit(Odds(calculator, given))
    return Page(Setup(calculator, {key: given[key] for key in inputs}))


def start() -> Widget:
    """The start page: the list of questions in the app, and an explorer in JupyterLab."""
    from rules_explorer.page.setup import Setup
    from rules_explorer.widgets.page import Page

    return Page(Setup(calculator_named("one_ring.hit")), has_home=True)


def lesson(name: str) -> Widget:
    """The guess and the chart of one of the lessons."""
    from rules_explorer.lessons.catalog import lesson_named
    from rules_explorer.widgets.quiz import Quiz

    return Quiz(lesson_named(name))
