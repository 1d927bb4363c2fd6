"""What a lesson declares: a guess, and curves that a slider or two can move."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.analysis.samples import sample
from rules_explorer.games.catalog import CALCULATORS
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.legal import given_for

Height = Callable[[Given], Fraction | None]


class Curve(NamedTuple):
    label: str
    hue: int
    height: Height


class Lesson(NamedTuple):
    guesses: tuple[str, ...]
    answer: str
    sliders: tuple[Input, ...]
    """The first runs along the chart."""
    up: str
    curves: tuple[Curve, ...]
    chances: bool = True
    slow: bool = False

    def at(self, given: Given) -> list[Fraction | None]:
        return [curve.height(given) for curve in self.curves]


def figure(name: str, option: str, of: str, **fixed: Value) -> Height:
    """A calculator's figure, at the sliders' values and the `fixed` inputs."""
    calculator = CALCULATORS[name]

    def height(sliders: Given) -> Fraction | None:
        given = given_for(calculator, {**vars(sliders), **fixed})
        return sample(calculator, given, (of,), (option,)).of(option, of)

    return height
