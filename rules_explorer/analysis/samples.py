"""Figures at other inputs than the current ones. Fights are rounded here."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import BadInput, TooLarge
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Aim, Figure
from rules_explorer.question.inputs import Given, Input, Number, Value, check_caps
from rules_explorer.question.odds import Odds
from rules_explorer.question.ranking import ranks


class Sample(NamedTuple):
    """Some figures of some options. It is empty where the inputs have no answer."""

    values: Mapping[str, Mapping[str, Fraction]]
    too_large: bool = False

    def of(self, option: str, figure: str) -> Fraction | None:
        return self.values[option][figure] if option in self.values else None

    def leaders(self, figure: Figure) -> list[str]:
        """The options that are best on one figure."""
        return next(ranks(list(self.values), [figure], lambda o, f: self.values[o][f.name]), [])


def measured(odds: Odds, figures: Sequence[str]) -> Sample:
    wanted = [odds.calculator.figure(name) for name in figures]
    return Sample({name: {f.name: f.of(p) for f in wanted} for name, p in odds.prospects.items()})


@lru_cache(maxsize=1024)
def sample(
    calculator: AnyCalculator, given: Given, figures: tuple[str, ...], only: tuple[str, ...] = ()
) -> Sample:
    """Of the options in play, or `only` of those named."""
    try:
        return measured(_odds(calculator, given, only), figures)
    except BadInput as error:
        return Sample({}, too_large=isinstance(error, TooLarge))


@lru_cache(maxsize=1024)
def best_options(calculator: AnyCalculator, given: Given, aim: Aim) -> tuple[str, ...]:
    try:
        return tuple(option.name for option in _odds(calculator, given).best(aim))
    except BadInput:
        return ()


def headline_value(calculator: AnyCalculator, given: Given, figure: Figure) -> Fraction | None:
    """The figure of the option that the verdict would be about."""
    featured = calculator.voice.featured
    only = (featured(calculator.facts(given)),) if featured else ()
    found = sample(calculator, given, (figure.name,), only)
    best = found.leaders(figure)
    return found.of(best[0], figure.name) if best else None


def spread(declared: Input, given: Given, most: int) -> Sequence[Value]:
    """At most `most` values of an input, evenly spaced, with the current one among them."""
    values, now = declared.values(given), given[declared.name]
    if not isinstance(declared, Number):
        return values
    values = sorted({*values, now})
    stride = -(-len(values) // most)
    return values[values.index(now) % stride :: stride]


def _odds(calculator: AnyCalculator, given: Given, only: Sequence[str] = ()) -> Odds:
    options = [o for o in calculator.options if o.name in only] or calculator.in_play(given)
    check_caps(calculator.inputs, given)
    return Odds(calculator, given, options, exact=False)
