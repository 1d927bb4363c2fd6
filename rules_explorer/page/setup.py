"""All that the explorer shows, as one value."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_explorer.errors import BadInput
from rules_explorer.games.catalog import game_of
from rules_explorer.games.game import Game
from rules_explorer.page.pin import MAX_PINS, Pin
from rules_explorer.page.tabs import best_play as advice_view
from rules_explorer.page.tabs import compare as compare_view
from rules_explorer.page.tabs import distribution as distribution_view
from rules_explorer.page.tabs import examples as roll_view
from rules_explorer.page.tabs import formula as formula_view
from rules_explorer.page.tabs import house_rule as trial_view
from rules_explorer.page.tabs import map as map_view
from rules_explorer.page.tabs import odds as odds_view
from rules_explorer.page.tabs import rules as rules_view
from rules_explorer.page.tabs import sweep as sweep_view
from rules_explorer.page.tabs import working as working_view
from rules_explorer.page.tabs.tab import Scene, Tab
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.figures import Aim
from rules_explorer.question.inputs import Choice, Given, Input, Side, Value
from rules_explorer.question.legal import given_for, legal_values
from rules_explorer.question.odds import Odds

_TABS = [
    module.TAB
    for module in (
        *(odds_view, sweep_view, map_view, advice_view, distribution_view, trial_view),
        *(working_view, formula_view, roll_view, rules_view, compare_view),
    )
]


def tabs_of(calculator: Calculator) -> dict[str, Tab]:
    return {view.name: view for view in _TABS if view.suits(calculator)}


def settings_of(calculator: Calculator, view: Tab) -> list[Input]:
    aims = {aim.name: f"To {aim.label}" for aim in calculator.aims}
    return [Choice("aim", "Aim", calculator.aim().name, aims), *view.settings(calculator)]


@dataclass(frozen=True)
class Setup:
    calculator: Calculator
    values: Mapping[str, Value] = field(default_factory=dict)
    """The inputs that were set. They serve the whole game, so a character outlasts a question."""
    view_name: str = ""
    settings: Mapping[str, Value] = field(default_factory=dict)
    character: str = ""
    foe: str = ""
    pins: tuple[Pin, ...] = ()

    @property
    def game(self) -> Game:
        return game_of(self.calculator)

    @property
    def view(self) -> Tab:
        return tabs_of(self.calculator)[self.view_name or self.calculator.opening.view]

    @property
    def aim(self) -> Aim:
        return self.calculator.aim(str(self.settings.get("aim", "")))

    def given(self) -> Given:
        return given_for(self.calculator, self.values)

    def scene(self, odds: Odds) -> Scene:
        declared = settings_of(self.calculator, self.view)
        settings = {each.name: self.settings.get(each.name, each.default) for each in declared}
        return Scene(odds, self.aim, Given(settings), self.pins)

    def asking(self, calculator: Calculator) -> tuple[Setup, list[str]]:
        """Another question, and what was dropped because it does not fit there."""
        if game_of(calculator) is not self.game:
            return Setup(calculator), []
        values, problems = legal_values(calculator, self.values)
        return replace(
            self, calculator=calculator, values=values, view_name="", settings={}
        ), problems

    def pinned(self) -> Setup:
        if len(self.pins) == MAX_PINS:
            raise BadInput(f"There are {MAX_PINS} pins already. Remove one under Compare first.")
        letter = next(c for c in "ABCD" if not any(pin.name.startswith(c) for pin in self.pins))
        name = ", ".join(filter(None, (self.character, self.foe)))
        pin = Pin(f"{letter}: {name}" if name else letter, self.values)
        return replace(self, pins=(*self.pins, pin), view_name="compare")

    def unpinned(self, place: int) -> Setup:
        return replace(self, pins=self.pins[:place] + self.pins[place + 1 :])

    def values_of(self, *sides: Side) -> dict[str, Value]:
        return {n: v for n, v in self.values.items() if self.game.inputs[n].side in sides}

    def filled(self, preset: Mapping[str, Value], *sides: Side) -> tuple[Setup, list[str]]:
        """These sides' inputs as in `preset`, and at their defaults where it is silent."""
        others = self.values_of(*(side for side in Side if side not in sides))
        values, problems = legal_values(self.calculator, {**others, **preset})
        return replace(self, values=values), problems
