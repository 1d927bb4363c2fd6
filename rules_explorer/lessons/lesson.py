"""What a lesson declares: a guess, and curves that a slider or two can move."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.odds import Odds

Height = Callable[[Given], Fraction | str]
"""At the sliders' values. Text is the reason why there is no figure."""


class Example(NamedTuple):
    """A question, at the inputs that a lesson's sliders stand for."""

    name: str
    inputs: Callable[[Given], Mapping[str, Value]] = vars

    @property
    def calculator(self) -> AnyCalculator:
        return CALCULATORS[self.name]

    def given(self, sliders: Given, **fixed: Value) -> Given:
        return given_for(self.calculator, {**self.inputs(sliders), **fixed})

    def figure(self, option: str, of: str, **fixed: Value) -> Height:
        return lambda sliders: _figure(self.calculator, self.given(sliders, **fixed), option, of)


class Curve(NamedTuple):
    label: str
    hue: int
    height: Height


class Plot(NamedTuple):
    up: str
    curves: tuple[Curve, ...]
    chances: bool = True
    slow: bool = False

    def at(self, sliders: Given) -> list[Fraction | str]:
        return [curve.height(sliders) for curve in self.curves]


class Lesson(NamedTuple):
    guesses: tuple[str, ...]
    answer: str
    sliders: tuple[Input, ...]
    """The first runs along the chart."""
    plots: tuple[Plot, ...]
    example: Example
    """What “Try your own numbers” opens."""

    @property
    def start(self) -> Given:
        return Given({each.name: each.default for each in self.sliders})


@lru_cache(maxsize=1024)
def _figure(calculator: AnyCalculator, given: Given, option: str, of: str) -> Fraction | str:
    odds = Odds(calculator, given, [calculator.option(option)], exact=False)
    return odds.unavailable.get(option) or odds.value(option, calculator.figure(of))
