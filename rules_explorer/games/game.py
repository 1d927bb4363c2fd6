"""A game: its calculators, its presets and its credits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Input, Number, Side, Value

Presets = Mapping[str, Mapping[str, Value]]


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    credits: str
    calculators: tuple[AnyCalculator, ...]
    heroes: Presets
    """Each fills only inputs on the player's side."""
    foes: Presets
    """Each fills only the foe's and the situation's inputs."""
    handout: tuple[tuple[AnyCalculator, Presets], ...] = ()
    """The questions on a character's handout, each with its common situations."""

    @cached_property
    def inputs(self) -> Mapping[str, Input]:
        """Every input of the game. Where calculators differ, the first declaration stands."""
        inputs: dict[str, Input] = {}
        for calculator in self.calculators:
            for declared in calculator.inputs:
                inputs.setdefault(declared.name, declared)
        return inputs

    def number(self, name: str) -> Number:
        declared = self.inputs[name]
        assert isinstance(declared, Number)
        return declared

    @property
    def table_rulings(self) -> list[Input]:
        return [each for each in self.inputs.values() if each.side is Side.TABLE]
