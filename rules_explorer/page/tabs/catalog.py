"""Every tab, and which of them a question has."""

from rules_explorer.page.tabs import (
    best_play,
    compare,
    distribution,
    examples,
    formula,
    house_rule,
    map,
    odds,
    rules,
    sweep,
    working,
)
from rules_explorer.page.tabs.tab import Tab
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Input

_TABS = (
    odds.TAB,
    sweep.TAB,
    map.TAB,
    best_play.TAB,
    distribution.TAB,
    house_rule.TAB,
    working.TAB,
    formula.TAB,
    examples.TAB,
    rules.TAB,
    compare.TAB,
)


def tabs_of(calculator: AnyCalculator) -> dict[str, Tab]:
    return {view.name: view for view in _TABS if view.suits(calculator)}


def settings_of(calculator: AnyCalculator, view: Tab) -> list[Input]:
    aims = {aim.name: f"To {aim.label}" for aim in calculator.aims}
    return [Choice("aim", "Aim", calculator.aim().name, aims), *view.settings(calculator)]
