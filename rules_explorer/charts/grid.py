"""A grid of colored tiles, each with its value written in where there is room."""

from collections.abc import Sequence
from functools import lru_cache, partial
from textwrap import wrap
from typing import NamedTuple

from rules_explorer.charts import alt, palette, shared
from rules_explorer.charts.chart import Chart, Key, Portable, Spec

_ROOM_FOR_COLUMNS, _ROOM_FOR_A_ROW = 72, 18  # in letters
_LETTER_WIDTH, _LINE_HEIGHT = 6.4, 13
_LINES = r"split(datum.label, '\n')"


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
    columns = dict.fromkeys(tile.column for tile in tiles)
    headings = {name: _lines(name, _ROOM_FOR_COLUMNS // len(columns)) for name in columns}
    depth = max(map(len, headings.values()), default=1)
    rows = [
        {
            **tile._asdict(),
            # Lines are set from the first one down, so a short heading starts with empty ones.
            "x": "\n" * (depth - len(headings[tile.column])) + "\n".join(headings[tile.column]),
            "y": "\n".join(
                tile.row.split(" / ") if " / " in tile.row else _lines(tile.row, _ROOM_FOR_A_ROW)
            ),
            "columns": len(columns),
            "ink": palette.ink(tile.color),
            "tip": f"{across} {tile.column}, {down} {tile.row}: {tile.meaning}",
        }
        for tile in tiles
    ]
    many_rows = len(tiles) > 5 * len(columns)
    if any(tile.current for tile in tiles):
        legend = [*legend, Key("Now", shared.INK, "□")]
    is_worded = any(character.isalpha() for name in columns for character in name)
    longest = max(len(line) for lines in headings.values() for line in lines) if is_worded else 0
    spec = _spec(across, down, 30 if many_rows else 38, depth, longest)
    return Chart(
        spec,
        {"rows": shared.placed(rows)},
        legend,
        about,
        partial(_portable, tiles, across, down, legend),
    )


@lru_cache(maxsize=256)
def _lines(text: str, room: int) -> list[str]:
    return wrap(text, max(room, 1), break_long_words=False) or [text]


@lru_cache(maxsize=32)
def _spec(across: str, down: str, row_height: int, depth: int, longest: int) -> Spec:
    """Numbers may be thinned out. Words never are: where they do not fit, they slant."""
    fits = f"width > {longest * _LETTER_WIDTH} * length(domain('x'))"
    x_axis = alt.Axis(
        orient="top",
        ticks=False,
        domain=False,
        labelOverlap=not longest,
        labelSeparation=4,
        labelLimit=0,
        labelLineHeight=_LINE_HEIGHT,
        labelBaseline="bottom",
        labelAngle=alt.ExprRef(f"{fits} ? 0 : 310"),
        labelAlign=alt.ExprRef(f"{fits} ? 'center' : 'left'"),
        labelPadding=alt.ExprRef(f"{fits} ? {5 + _LINE_HEIGHT * (depth - 1)} : 3"),
        labelExpr=f"{fits} ? {_LINES} : trim(join({_LINES}, ' '))",
    )
    y_axis = alt.Axis(
        labelOffset=alt.ExprRef(f"-6 * (length({_LINES}) - 1)"),
        ticks=False,
        domain=False,
        labelPadding=6,
        labelLimit=0,
        labelLineHeight=12,
        labelBaseline="middle",
        labelExpr=_LINES,
    )
    rows = shared.source("rows").encode(
        x=alt.X(
            "x:O",
            sort=shared.in_row_order(),
            title=across or None,
            axis=x_axis,
            scale=alt.Scale(paddingInner=0.05),
        ),
        y=alt.Y(
            "y:O",
            sort=shared.in_row_order(),
            title=down or None,
            axis=y_axis,
            scale=alt.Scale(paddingInner=0.08),
        ),
        tooltip=shared.tooltip(),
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


def _portable(tiles: Sequence[Tile], across: str, down: str, legend: Sequence[Key]) -> Portable:
    """A shade between the legend's own goes by its color."""
    legend = [key for key in legend if key.color != shared.INK]
    names = {tile.color: tile.color for tile in tiles} | {key.color: key.label for key in legend}
    table = shared.table(
        [
            (t.column, t.row, t.short, t.meaning, names[t.color], palette.ink(t.color))
            for t in tiles
        ],
        columns=["column", "row", "text", "meaning", "shade", "ink"],
    )
    cells = alt.Chart(table).encode(
        x=alt.X("column:O", title=across, sort=None).axis(orient="top", labelAngle=0),
        y=alt.Y("row:O", title=down, sort=None, axis=alt.Axis(labelLimit=0)),
        tooltip=["column:O", "row:O", "meaning:N"],
    )
    shades = [Key(name, color) for color, name in names.items()]
    width = max(shared.OWN_WIDTH, 44 * table["column"].nunique())
    return alt.LayerChart(
        data=table,
        layer=[
            cells.mark_rect(stroke="white").encode(color=shared.colored("shade", shades, legend)),
            cells.mark_text().encode(text="text:N", color=alt.Color("ink:N", scale=None)),
        ],
        width=width,
        height=alt.Step(28),
    )
