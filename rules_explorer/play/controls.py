"""Which inputs are under the thumb, which are on the sheet, and how each stands."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_explorer.games.game import Game
from rules_explorer.page.folds import folds_of
from rules_explorer.page.refusal import Refusal, is_typed
from rules_explorer.page.setup import Setup
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, DiceInput, Input, Number, Side, Switch, Value

_MOST_AT_HAND = 6


class Control(NamedTuple):
    kind: str
    name: str
    label: str
    value: Value
    shown: str = ""
    span: tuple[float, float, float] = (0, 0, 0)
    """A number's lowest value, highest value and step."""
    choices: Mapping[str, str] = {}
    note: str = ""
    is_refused: bool = False


class Section(NamedTuple):
    """One side of the sheet."""

    title: str
    main: list[Control]
    folds: list[tuple[str, list[Control]]]


def harmed(game: Game, calculator: AnyCalculator) -> Number | None:
    """The input that damage changes, if this question has it."""
    harm = game.at_the_table.harm
    numbers = (each for each in calculator.inputs if isinstance(each, Number))
    return next((each for each in numbers if harm and each.name == harm.input), None)


def at_hand(game: Game, calculator: AnyCalculator) -> list[Input]:
    """What changes from blow to blow, besides the wounds."""
    if names := game.at_the_table.at_hand.get(calculator.name):
        return [calculator.input(name) for name in names.split()]
    main = [calculator.input(name) for name in calculator.main_inputs]
    changing = [each for each in main if each.side in (Side.FOE, Side.SITUATION)] or main
    return sorted(changing[:_MOST_AT_HAND], key=lambda each: not isinstance(each, Choice))


class Controls:
    def __init__(self, setup: Setup, refusal: Refusal | None) -> None:
        self._setup, self._given = setup, setup.given()
        self._refusal = refusal or Refusal({}, "", "")
        self._at_hand = at_hand(setup.game, setup.calculator)
        self._harmed = harmed(setup.game, setup.calculator)

    def at_hand(self) -> list[Control]:
        short = self._setup.game.at_the_table.short_labels
        return [
            control._replace(
                label=short.get(control.label, control.label),
                choices={name: short.get(text, text) for name, text in control.choices.items()},
            )
            for control in map(self._control, self._at_hand)
        ]

    def wounds(self) -> Control | None:
        return self._control(self._harmed) if self._harmed else None

    def sheet(self) -> list[Section]:
        calculator, sections = self._setup.calculator, []
        rest = [e for e in calculator.inputs if e not in self._at_hand and e is not self._harmed]
        for side in Side:
            inputs = [each for each in rest if each.side is side]
            main = [each for each in inputs if each.name in calculator.main_inputs]
            folds = [
                (fold.heading(self._given), [self._control(each) for each in fold.inputs])
                for fold in folds_of([e for e in inputs if e not in main], self._setup.game.topics)
            ]
            if inputs:
                sections.append(Section(side.value, [self._control(e) for e in main], folds))
        return sections

    def _control(self, declared: Input) -> Control:
        name, refusal = declared.name, self._refusal
        value = refusal.edits.get(name, self._given[name])
        control = Control("text", name, declared.label, value, is_refused=name == refusal.at_fault)
        if isinstance(declared, Number) and not is_typed(declared):
            span = declared.low, declared.highest(self._given), declared.step
            return control._replace(kind="number", shown=declared.show(value), span=span)
        if isinstance(declared, Choice):
            return control._replace(kind="choice", choices=declared.choices)
        if isinstance(declared, Switch):
            return control._replace(kind="switch")
        if isinstance(declared, DiceInput) and name not in refusal.edits:
            return control._replace(note=declared.reading(value))
        return control
