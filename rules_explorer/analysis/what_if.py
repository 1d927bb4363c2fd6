"""Figures at other inputs than the current ones, for sweeps, maps and comparisons."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.figures import Aim
from rules_explorer.question.inputs import Given, Input, Number, Value, check_caps
from rules_explorer.question.odds import Odds

TOO_LARGE = "A dash marks what the rules forbid, or what is too large to solve."


class Sample(NamedTuple):
    """Some figures of the options in play. It is empty where the inputs have no answer."""

    values: Mapping[str, Mapping[str, Fraction]]

    def of(self, option: str, figure: str) -> Fraction | None:
        return self.values[option][figure] if option in self.values else None


@lru_cache(maxsize=1024)
def sample(
    calculator: Calculator, given: Given, figures: tuple[str, ...], only: tuple[str, ...] = ()
) -> Sample:
    options = [o for o in calculator.options if (o.name in only if only else o.in_play(given))]
    try:
        check_caps(calculator.inputs, given)
        plays = Odds(calculator, given, options).plays
    except BadInput:
        return Sample({})
    wanted = [calculator.figure(name) for name in figures]
    return Sample({name: {f.name: f.of(play) for f in wanted} for name, play in plays.items()})


def leaders(calculator: Calculator, found: Sample, figure: str) -> list[str]:
    """The options that are best on one figure."""
    pick = min if calculator.figure(figure).sign < 0 else max
    best = pick((row[figure] for row in found.values.values()), default=None)
    return [name for name, row in found.values.items() if row[figure] == best]


def winners(calculator: Calculator, given: Given, aim: Aim) -> list[str]:
    """The best options for an aim. Its later figures are worked out only to break a tie."""
    best = leaders(calculator, sample(calculator, given, aim.figures[:1]), aim.figures[0])
    for figure in aim.figures[1:]:
        if len(best) > 1:
            best = leaders(calculator, sample(calculator, given, (figure,), tuple(best)), figure)
    return best


def headline_value(calculator: Calculator, given: Given, figure: str) -> Fraction | None:
    """The figure of the option that the verdict would be about."""
    only = (calculator.featured(given),) if calculator.featured else ()
    found = sample(calculator, given, (figure,), only)
    best = leaders(calculator, found, figure)
    return found.of(best[0], figure) if best else None


def spread(declared: Input, given: Given, most: int) -> Sequence[Value]:
    """At most `most` values of an input, evenly spaced, with the current one among them."""
    values, now = declared.values(given), given[declared.name]
    if not isinstance(declared, Number):
        return values
    values = sorted({*values, now})
    stride = -(-len(values) // most)
    return values[values.index(now) % stride :: stride]
