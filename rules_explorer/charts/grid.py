"""A grid of colored tiles, each with its value written in where there is room."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import altair as alt

from rules_explorer.charts import palette, shared
from rules_explorer.charts.chart import Chart, Key, Spec


class Tile(NamedTuple):
    column: str
    row: str
    color: str
    text: str
    short: str
    """For when the tile is too narrow for its text."""
    meaning: str
    current: bool = False


def grid(tiles: Sequence[Tile], across: str, down: str, legend: Sequence[Key], about: str) -> Chart:
    columns = len({tile.column for tile in tiles})
    rows = [
        {
            **tile._asdict(),
            "columns": columns,
            "ink": palette.ink(tile.color),
            "tip": f"{across} {tile.column}, {down} {tile.row}: {tile.meaning}",
        }
        for tile in tiles
    ]
    many_rows = len(tiles) > 5 * columns
    if any(tile.current for tile in tiles):
        legend = [*legend, Key("Now", shared.INK, "□")]
    return Chart(
        _spec(across, down, 30 if many_rows else 38), {"rows": shared.placed(rows)}, legend, about
    )


@lru_cache(maxsize=32)
def _spec(across: str, down: str, row_height: int) -> Spec:
    x_axis = alt.Axis(
        orient="top",
        labelAngle=0,
        ticks=False,
        domain=False,
        labelPadding=5,
        labelOverlap=True,
        # Long names take two lines, so that none is dropped on a phone.
        labelExpr=(
            "width < 110 * length(domain('x'))"
            " ? split(replace(datum.label, ' ', '|'), '|') : datum.label"
        ),
    )
    two_lines = "indexof(datum.label, ' / ') < 0 ? 0 : -6"
    y_axis = alt.Axis(
        labelOffset=alt.ExprRef(two_lines),
        ticks=False,
        domain=False,
        labelPadding=6,
        labelLimit=150,
        labelLineHeight=12,
        labelBaseline="middle",
        labelExpr="split(datum.label, ' / ')",
    )
    rows = shared.source("rows").encode(
        x=alt.X(
            "column:O",
            sort=shared.in_row_order(),
            title=across or None,
            axis=x_axis,
            scale=alt.Scale(paddingInner=0.05),
        ),
        y=alt.Y(
            "row:O",
            sort=shared.in_row_order(),
            title=down or None,
            axis=y_axis,
            scale=alt.Scale(paddingInner=0.08),
        ),
        tooltip=shared.TOOLTIP,
    )
    room = "width / datum.columns"
    caption = (
        f"{room} > length(datum.text) * 7 + 3 ? datum.text"
        f" : {room} > length(datum.short) * 7 ? datum.short : ''"
    )
    return shared.finished(
        rows.mark_rect(cornerRadius=3).encode(color=shared.as_given("color")),
        rows.transform_filter("datum.current").mark_rect(
            filled=False, stroke=shared.INK, strokeWidth=2, cornerRadius=3
        ),
        rows.transform_calculate(caption=caption)
        .mark_text(fontSize=12)
        .encode(text="caption:N", color=shared.as_given("ink")),
        height=alt.Step(row_height),
    )
