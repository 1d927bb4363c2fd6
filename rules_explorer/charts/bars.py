"""Stacked bars: what can come of each option."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import altair as alt

from rules_explorer.charts import palette, shared
from rules_explorer.charts.chart import Chart, Datum, Key, Spec
from rules_explorer.words import percent


class Bar(NamedTuple):
    label: str
    parts: Sequence[tuple[Key, Fraction]]
    reason: str = ""
    """Why it has no parts."""


def bars(shown: Sequence[Bar], legend: Sequence[Key], description: str) -> Chart:
    rows: list[Datum] = []
    for bar in shown:
        start = 0.0
        for key, chance in bar.parts or [(Key(bar.reason, palette.BLANK), Fraction(1))]:
            short = percent(chance) if bar.parts else bar.reason
            long = f"{key.label} {short}" if bar.parts else short
            rows.append(
                {
                    "bar": bar.label,
                    "start": start,
                    "end": start + float(chance),
                    "color": key.color,
                    "ink": palette.ink(key.color),
                    "first": not start,
                    "long": long,
                    "short": short,
                    "tip": f"{bar.label}: {long}",
                }
            )
            start += float(chance)
    return Chart(_spec(), {"rows": shared.placed(rows)}, legend, description)


@lru_cache(maxsize=1)
def _spec() -> Spec:
    rows = shared.source("rows").encode(y=alt.Y("bar:N", sort=shared.in_row_order(), axis=None))
    start = alt.X("start:Q", axis=None, scale=alt.Scale(domain=[0, 1]))
    room = "(datum.end - datum.start) * width"
    caption = (
        f"{room} > length(datum.long) * 7 + 12 ? datum.long"
        f" : {room} > min(60, length(datum.short) * 7 + 10) ? datum.short : ''"
    )
    return shared.finished(
        rows.mark_bar(height=22, yOffset=9, cornerRadius=3, x2Offset=-1).encode(
            start, x2="end:Q", color=shared.as_given("color"), tooltip=shared.TOOLTIP
        ),
        rows.transform_calculate(caption=caption)
        .mark_text(align="left", dx=6, dy=10, fontSize=12, limit=alt.ExprRef("width - 12"))
        .encode(start, text="caption:N", color=shared.as_given("ink"), tooltip=shared.TOOLTIP),
        rows.transform_filter("datum.first")
        .mark_text(align="left", dy=-11, fontSize=13, fontWeight=600, color=shared.INK)
        .encode(start, text="bar:N"),
        height=alt.Step(46),
    )
