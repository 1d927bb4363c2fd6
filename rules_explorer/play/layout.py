"""Which inputs are under the thumb, which are on the sheet, and how each stands."""

from rules_explorer.games.game import Game
from rules_explorer.page.controls import Control, Section, control_of, sections_of
from rules_explorer.page.refusal import Refusal
from rules_explorer.page.setup import Setup
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, DiceInput, Input, Number, Side

_MOST_AT_HAND = 6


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


class Placement:
    def __init__(self, setup: Setup, refusal: Refusal | None) -> None:
        self._setup, self._given = setup, setup.given()
        self._refusal = refusal or Refusal({}, "", "")
        self._at_hand = at_hand(setup.game, setup.calculator)
        self._harmed = harmed(setup.game, setup.calculator)

    def at_hand(self) -> list[Control]:
        table = self._setup.game.at_the_table
        return [
            control._replace(
                label=table.short_labels.get(control.name, control.label),
                choices={**control.choices, **table.short_choices.get(control.name, {})},
            )
            for control in map(self.control, self._at_hand)
        ]

    def wounds(self) -> Control | None:
        return self.control(self._harmed) if self._harmed else None

    def sheet(self) -> list[Section]:
        setup = self._setup
        return sections_of(setup.calculator, setup.game.topics, [*self._at_hand, self._harmed])

    def control(self, declared: Input) -> Control:
        name, refusal = declared.name, self._refusal
        control = control_of(declared, refusal.edits.get(name, self._given[name]), self._given)
        if isinstance(declared, DiceInput) and name not in refusal.edits:
            control = control._replace(note=declared.reading(control.value))
        return control._replace(is_refused=name == refusal.at_fault)
