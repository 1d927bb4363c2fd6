"""All that the explorer shows, as one value."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules_explorer.errors import BadInput
from rules_explorer.games.catalog import game_of
from rules_explorer.games.game import Game
from rules_explorer.page.pin import MAX_PINS, Pin
from rules_explorer.page.tabs.catalog import settings_of, tabs_of
from rules_explorer.page.tabs.tab import Scene, Tab
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Aim
from rules_explorer.question.inputs import Given, Side, Value, overlaid
from rules_explorer.question.legal import given_for, legal_values
from rules_explorer.question.odds import Odds


@dataclass(frozen=True)
class Setup:
    calculator: AnyCalculator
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
        return tabs_of(self.calculator)[self.view_name or self.calculator.pictures.opens_on]

    @property
    def aim(self) -> Aim:
        return self.calculator.aim(str(self.settings.get("aim", "")))

    def given(self) -> Given:
        return given_for(self.calculator, self.values)

    def scene(self, odds: Odds) -> Scene:
        declared = settings_of(self.calculator, self.view)
        settings = {each.name: self.settings.get(each.name, each.default) for each in declared}
        return Scene(odds, self.aim, Given(settings), self.pins)

    def asking(self, calculator: AnyCalculator) -> tuple[Setup, list[str]]:
        """Another question, and what was dropped because it does not fit there."""
        is_untouched = self.values == opening(self.calculator).values and not self.pins
        if game_of(calculator) is not self.game or is_untouched:
            return opening(calculator), []
        values, problems = legal_values(calculator, self.values)
        return replace(
            self, calculator=calculator, values=values, view_name="", settings={}
        ), problems

    def setting(self, changes: Mapping[str, Value]) -> Setup:
        return replace(self, values=overlaid(self.calculator.inputs, self.values, changes))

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


def opening(calculator: AnyCalculator) -> Setup:
    """On the examples that make its choice a real one."""
    game, hero, foe = game_of(calculator), calculator.pictures.hero, calculator.pictures.foe
    values = {**game.heroes.get(hero, {}), **game.foes.get(foe, {})}
    return Setup(calculator, values, character=hero, foe=foe)
