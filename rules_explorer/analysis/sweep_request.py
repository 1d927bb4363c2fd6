"""A user's own sweep: checked and sized before it is worked out, and returned as a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard, TypeVar

from rules_explorer import progress
from rules_explorer.analysis.samples import Request, Sample, measured, with_their_fights
from rules_explorer.analysis.sweeps import Axes, points_of, sweep_rows
from rules_explorer.errors import BadInput, TooLarge, shown
from rules_explorer.fight.engine import seconds_for
from rules_explorer.question.calculator import AnyCalculator, AnyOption, given_for
from rules_explorer.question.checking import find, overlaid
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Given, Value
from rules_explorer.question.odds import Odds, problems_of
from rules_explorer.scalars import plain
from rules_explorer.words import printable

if TYPE_CHECKING:
    import pandas as pd

MAX_POINTS = 50_000
MAX_SWEEP_SECONDS = 600
COLUMNS = ("option", "figure", "value")
_FIGHTS_SIZED = 4
Part = TypeVar("Part")


class SweepRequest(NamedTuple):
    calculator: AnyCalculator
    beneath: Mapping[str, Value]
    """What the character and the foe give."""
    given: Given
    """Only the inputs that were named, with each swept one at its first value."""
    axes: Axes
    options: Sequence[AnyOption]
    figures: Sequence[str]
    exact: bool

    def checked(self, point: Given) -> Given:
        return given_for(
            self.calculator, overlaid(self.calculator.inputs, self.beneath, vars(point))
        )

    def table(self) -> pd.DataFrame:
        figures, names = self.figures, tuple(option.name for option in self.options)

        def measure(request: Request) -> Sample:
            odds = Odds(self.calculator, request.given, self.options, exact=self.exact)
            return measured(odds, figures)

        def sampled(points: list[Given]) -> list[Sample]:
            requests = [Request(self.checked(point), names) for point in points]
            if self.exact:
                return progress.in_stages(measure, requests)
            return with_their_fights(self.calculator, requests, figures, measure)

        found = sweep_rows(self.given, self.axes, sampled)
        rows = ((*row.at, row.option, row.figure, printable(row.value)) for row in found)
        return long_table(rows, self.axes, self.exact)


def long_table(rows: Iterable[Sequence[Any]], swept: Iterable[str], exact: bool) -> pd.DataFrame:
    import pandas as pd

    table = pd.DataFrame(list(rows), columns=[*swept, *COLUMNS])
    return table.astype({"value": object if exact else float})


def checked_request(
    calculator: AnyCalculator,
    beneath: Mapping[str, Value],
    inputs: Mapping[str, object],
    options: object,
    figures: object,
    exact: object,
) -> SweepRequest:
    if not isinstance(exact := plain(exact), bool):
        raise BadInput(f"exact={shown(exact)} is not allowed: give True or False.", "exact")
    values: dict[str, Value] = {}
    axes: dict[str, list[Value]] = {}
    for name, value in inputs.items():
        declared, value = find(calculator.inputs, name, value), plain(value)
        if _is_a_list(value):
            axes[name] = [declared.check(plain(each)) for each in _listed(name, value)]
            values[name] = axes[name][0]
        else:
            values[name] = declared.check(value)
    if clash := [name for name in axes if name in COLUMNS]:
        raise BadInput(f"An input named {clash[0]!r} cannot be swept: the table has that column.")
    if (count := prod(map(len, axes.values()))) > MAX_POINTS:
        raise TooLarge(
            f"This sweep has {count:,} combinations, and the limit is {MAX_POINTS:,}."
            " Sweep fewer inputs, or skip values: range(1, 40, 3)."
        )
    picked = _picked("options", options, calculator.option) or calculator.options
    wanted = _picked("figures", figures, calculator.figure) or calculator.figures
    request = SweepRequest(
        calculator, beneath, Given(values), axes, picked, [each.name for each in wanted], exact
    )
    points = points_of(request.given, axes)
    for point in points:
        request.checked(point)
    if isinstance(calculator, FightCalculator):
        _refuse_long_fights(request, points)
    return request


def _is_a_list(value: object) -> TypeGuard[Iterable[object]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _listed(name: str, values: Iterable[object]) -> list[object]:
    """A huge range is cut short, and then refused for a value or for its length."""
    listed = list(islice(values, MAX_POINTS + 1))
    if not listed:
        raise BadInput(f"{name}={shown(values)} is not allowed: give at least one value.", name)
    return listed


def _picked(argument: str, wanted: object, named: Callable[[str], Part]) -> list[Part]:
    if wanted is None:
        return []
    names = _listed(argument, wanted) if _is_a_list(wanted) else [wanted]
    return list(dict.fromkeys(named(plain(name)) for name in names))


def _refuse_long_fights(request: SweepRequest, points: Sequence[Given]) -> None:
    """Sizes some of the fights: evenly spaced ones, and those at the ends of each axis."""
    ends = {name: (values[0], values[-1]) for name, values in request.axes.items()}
    spaced = points[:: len(points) // _FIGHTS_SIZED + 1]
    seconds = []
    for point in (*spaced, *points_of(request.given, ends)[-_FIGHTS_SIZED:]):
        fights = problems_of(request.options, request.calculator.facts(request.checked(point)))
        seconds.append(seconds_for(fights, exact=request.exact))
    total = len(points) * sum(seconds[: len(spaced)]) / len(spaced)
    if total > MAX_SWEEP_SECONDS:
        rounded = ", or leave out exact=True" if request.exact else ""
        raise TooLarge(
            f"These {len(points):,} fights would take about {total / 60:,.0f} minutes, and the"
            f" limit is {MAX_SWEEP_SECONDS // 60}. Sweep fewer values, name fewer options{rounded}."
        )
