"""Every view, and which of them a question has."""

from rules_explorer.page.tabs import (
    battle,
    best_play,
    compare,
    distribution,
    examples,
    find,
    formula,
    house_rule,
    improve,
    map,
    odds,
    option_worth,
    rounds,
    rules,
    share,
    sweep,
    working,
)
from rules_explorer.page.tabs.tab import FOLLOWING, OUTFITTING, Tab
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Input

GROUPS = {
    "The odds": (odds.TAB, distribution.TAB, rounds.TAB),
    "What if": (sweep.TAB, map.TAB, best_play.TAB, improve.TAB, compare.TAB),
    "Why": (working.TAB, formula.TAB, examples.TAB),
    "The rules": (rules.TAB, house_rule.TAB, option_worth.TAB, find.TAB, share.TAB),
}
"""The views, by what the user wants to know."""
_ON_A_PHONE = (
    odds.TAB._replace(name=FOLLOWING, suits=battle.has_battles),
    improve.TAB._replace(name=OUTFITTING),
)


def tabs_of(calculator: AnyCalculator) -> dict[str, Tab]:
    return {view.name: view for views in groups_of(calculator).values() for view in views}


def views_of(calculator: AnyCalculator) -> dict[str, Tab]:
    """Its own, and those of the battles and the phone's encounters that are made of its fights."""
    others = *battle.TABS, *_ON_A_PHONE
    return tabs_of(calculator) | {each.name: each for each in others if each.suits(calculator)}


def groups_of(calculator: AnyCalculator, *, of_a_battle: bool = False) -> dict[str, list[Tab]]:
    if of_a_battle:
        return {view.label: [view] for view in battle.TABS}
    groups = {name: [v for v in views if v.suits(calculator)] for name, views in GROUPS.items()}
    return {name: views for name, views in groups.items() if views}


def settings_of(calculator: AnyCalculator, view: Tab) -> list[Input]:
    aims = {aim.name: f"To {aim.label}" for aim in calculator.aims}
    return [Choice("aim", "Aim", calculator.aim().name, aims), *view.settings(calculator)]
