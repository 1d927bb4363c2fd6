"""Figures along one input or several, and the best options over two."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, product
from typing import Generic, NamedTuple, TypeVar

from rules_explorer import progress
from rules_explorer.analysis.samples import Sample, spread
from rules_explorer.question.figures import Figure
from rules_explorer.question.inputs import Given, Input, Number, Value

Axes = Mapping[str, Sequence[Value]]
"""The inputs to sweep, each with its values."""


class SweepRow(NamedTuple):
    at: tuple[Value, ...]
    """The value of each swept input."""
    option: str
    figure: str
    value: Fraction


def points_of(given: Given, axes: Axes) -> list[Given]:
    """Every combination, with the last axis changing fastest."""
    return [given | dict(zip(axes, at, strict=True)) for at in product(*axes.values())]


def sweep_rows(
    given: Given, axes: Axes, sampled: Callable[[list[Given]], list[Sample]]
) -> list[SweepRow]:
    """An option has no rows where it is forbidden."""
    points = points_of(given, axes)
    return [
        SweepRow(tuple(point[name] for name in axes), option, figure, value)
        for point, found in zip(points, sampled(points), strict=True)
        for option, figures in found.values.items()
        for figure, value in figures.items()
    ]


def lead_changes(rows: Iterable[SweepRow], figure: Figure) -> list[SweepRow]:
    """The new leader's row, wherever none of those that have led so far is still among the best."""
    changes, leading = [], set[str]()
    for _, together in groupby(rows, lambda row: row.at):
        here = {row.option: row for row in together if row.figure == figure.name}
        best = Sample({name: {figure.name: row.value} for name, row in here.items()}).leaders(
            figure
        )
        if leading and leading.isdisjoint(best):
            changes.append(here[best[0]])
        leading = leading.intersection(best) or set(best)
    return changes


MOST_COLUMNS, MOST_ROWS = 9, 7

Finding = TypeVar("Finding")


class MapRow(NamedTuple, Generic[Finding]):
    across: Value
    down: Value
    found: Finding
    is_now: bool


def map_rows(
    given: Given, across: Input, down: Input, find: Callable[[Given], Finding]
) -> list[MapRow[Finding]]:
    """In reading order, so a number that runs down starts at its highest."""
    downs = spread(down, given, MOST_ROWS)
    axes = {
        down.name: downs[::-1] if isinstance(down, Number) else downs,
        across.name: spread(across, given, MOST_COLUMNS),
    }
    points = points_of(given, axes)
    return [
        MapRow(point[across.name], point[down.name], found, is_now=point == given)
        for point, found in zip(points, progress.in_stages(find, points), strict=True)
    ]
