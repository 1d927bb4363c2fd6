"""Which inputs are under the thumb, which are on the sheet, and how each stands."""

from collections.abc import Collection
from itertools import cycle
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.page.controls import Control, Section, control_of, sections_of
from rules_explorer.page.refusal import Refusal
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import PHONE_VIEWS
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import (
    Choice,
    DiceInput,
    Input,
    Layer,
    Number,
    Side,
    Switch,
    Value,
)
from rules_explorer.words import rolls_in

_MOST_AT_HAND = 6


def harmed(calculator: AnyCalculator) -> Number | None:
    """The input that damage changes, if this question has it."""
    numbers = (each for each in calculator.inputs if isinstance(each, Number))
    return next((each for each in numbers if each.harm), None)


def at_hand(calculator: AnyCalculator) -> list[Input]:
    """What changes from blow to blow, besides the wounds."""
    if calculator.at_hand:
        return [calculator.input(name) for name in calculator.at_hand]
    main = [calculator.input(name) for name in calculator.main_inputs]
    changing = [each for each in main if each.side in (Side.FOE, Side.SITUATION)] or main
    return sorted(changing[:_MOST_AT_HAND], key=lambda each: not isinstance(each, Choice))


class Placement:
    def __init__(self, setup: Setup, refusal: Refusal | None) -> None:
        self._setup, self._given = setup, setup.given()
        self._refusal = refusal or Refusal({}, "", "")
        is_all_on_the_sheet = setup.view_name in PHONE_VIEWS
        self._at_hand = [] if is_all_on_the_sheet else at_hand(setup.calculator)
        self._harmed = None if is_all_on_the_sheet else harmed(setup.calculator)

    def chips(self) -> list["Chip"]:
        return chips_of(self._setup, without=[e.name for e in (*self._at_hand, self._harmed) if e])

    def at_hand(self) -> list[Control]:
        return list(map(self._in_short, self._at_hand))

    def _in_short(self, declared: Input) -> Control:
        control = self.control(declared)
        short = declared.short_choices if isinstance(declared, Choice) else {}
        return control._replace(
            label=declared.short or declared.label, choices={**control.choices, **short}
        )

    def wounds(self) -> Control | None:
        return self.control(self._harmed) if self._harmed else None

    def sheet(self) -> list[Section]:
        setup = self._setup
        return sections_of(setup.calculator, [*self._at_hand, self._harmed])

    def control(self, declared: Input) -> Control:
        name, refusal = declared.name, self._refusal
        control = control_of(declared, refusal.edits.get(name, self._given[name]), self._given)
        if isinstance(declared, DiceInput) and name not in refusal.edits:
            control = control._replace(note=declared.reading(control.value))
        return control._replace(is_refused=name == refusal.at_fault)


class Chip(NamedTuple):
    """Something that changes the advice, and has no control in view."""

    text: str
    clears: str
    """The input that a tap puts back to its default, if it can be."""


def chip_of(declared: Input, value: Value) -> Chip:
    is_on = isinstance(declared, Switch) and value
    return Chip(
        declared.label if is_on else f"{declared.label}: {declared.show(value)}", declared.name
    )


def chips_of(setup: Setup, without: Collection[str]) -> list[Chip]:
    """The state, the blow and the table, where they are off their defaults and bear on it."""
    given, inputs = setup.given(), setup.game.inputs
    bearing = {
        each.name: given[each.name]
        for each in setup.calculator.inputs
        if given[each.name] != each.in_the_text
    }
    bearing |= {
        each.name: setup.values[each.name]
        for each in setup.asked.caveats.left_out
        if each.name in setup.game.off_default(setup.values)
    }
    of_allies = setup.game.as_ally.values()  # their number stands for all their numbers
    return [
        chip_of(inputs[name], value)
        for name, value in bearing.items()
        if name not in without and inputs[name].layer is not Layer.SHEET and name not in of_allies
    ]


def marked(headline: str) -> Markup:
    """With what the dice must show standing out."""
    marks = cycle((Markup("{}"), Markup("<mark>{}</mark>")))
    return Markup().join(next(marks).format(piece) for piece in rolls_in(headline))
