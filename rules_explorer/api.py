"""The public functions. Jupyter and Altair are imported only when a widget is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_explorer.answer import Answer
from rules_explorer.games.catalog import CALCULATORS, calculator_named
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.inputs import check_all
from rules_explorer.question.odds import Odds

if TYPE_CHECKING:
    from ipywidgets import Widget


def calculators() -> dict[str, str]:
    """Each calculator's name, and the question that it answers."""
    return {name: calculator.question for name, calculator in CALCULATORS.items()}


def calculate(name: str | Calculator, **inputs: object) -> Answer:
    """The exact figures of every option. Raises BadInput, which is a ValueError."""
    calculator = calculator_named(name)
    odds = Odds(calculator, check_all(calculator.inputs, inputs))
    if isinstance(name, Calculator):
        audit(odds)
    return Answer(odds)


def explore(name: str | Calculator, **inputs: object) -> Widget:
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
