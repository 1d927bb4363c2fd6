"""Figures at other inputs than the current ones. Fights are rounded here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rules_explorer import progress
from rules_explorer.errors import BadInput, TooLarge
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.checking import check_caps
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import Aim, Figure, Outlook, ranks
from rules_explorer.question.inputs import Given, Input, Number, Value
from rules_explorer.question.odds import Odds, Problem, problems_of

Done = TypeVar("Done")
_FIGHTS_AT_ONCE = 100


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
    return Sample({name: {f.name: odds.value(name, f) for f in wanted} for name in odds.prospects})


class Request(NamedTuple):
    given: Given
    only: tuple[str, ...] = ()
    """The options wanted, if not those in play."""


@lru_cache(maxsize=4096)
def _kept(calculator: AnyCalculator, request: Request, figures: tuple[str, ...]) -> list[Sample]:
    """Empty until it is worked out."""
    return []


def samples(
    calculator: AnyCalculator, requests: Sequence[Request], figures: tuple[str, ...]
) -> list[Sample]:
    def work_out(request: Request) -> None:
        try:
            kept[request].append(measured(_odds(calculator, *request), figures))
        except BadInput as error:
            kept[request].append(Sample({}, too_large=isinstance(error, TooLarge)))

    kept = {request: _kept(calculator, request, figures) for request in requests}
    missing = [request for request in kept if not kept[request]]
    with_their_fights(calculator, missing, figures, work_out)
    return [kept[request][0] for request in requests]


def sample(
    calculator: AnyCalculator, given: Given, figures: tuple[str, ...], only: tuple[str, ...] = ()
) -> Sample:
    return samples(calculator, [Request(given, only)], figures)[0]


def with_their_fights(
    calculator: AnyCalculator,
    requests: Sequence[Request],
    figures: Sequence[str],
    work: Callable[[Request], Done],
) -> list[Done]:
    """Does the work on each, with the rounded fights of many solved together beforehand."""
    looks_ahead = any(isinstance(calculator.figure(name), Outlook) for name in figures)
    if not (isinstance(calculator, FightCalculator) or looks_ahead) or len(requests) < 2:
        return progress.in_stages(work, requests)
    from rules_explorer.fight.engine import solved_ahead

    def problems(request: Request) -> list[Problem]:
        with suppress(BadInput):
            check_caps(calculator.inputs, request.given)
            return problems_of(_options(calculator, *request), calculator.facts(request.given))
        return []

    def together(some: Sequence[Request]) -> list[Done]:
        with solved_ahead(list(map(problems, some))):
            return list(map(work, some))

    step = max(1, _FIGHTS_AT_ONCE // len(_options(calculator, *requests[0])))
    parts = [requests[start : start + step] for start in range(0, len(requests), step)]
    return [done for part in progress.in_stages(together, parts) for done in part]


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


def _options(calculator: AnyCalculator, given: Given, only: Sequence[str]) -> list[AnyOption]:
    return [o for o in calculator.options if o.name in only] or calculator.in_play(given)


def _odds(calculator: AnyCalculator, given: Given, only: Sequence[str] = ()) -> Odds:
    check_caps(calculator.inputs, given)
    return Odds(calculator, given, _options(calculator, given, only), exact=False)
