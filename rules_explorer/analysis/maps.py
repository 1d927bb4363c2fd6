"""Two inputs at once: the best options at each pair of values, or a figure."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from rules_explorer import progress
from rules_explorer.analysis.samples import spread
from rules_explorer.analysis.sweeps import points_of
from rules_explorer.question.inputs import Given, Input, Number, Value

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
