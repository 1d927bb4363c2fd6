"""Stacked bars: what can come of each option."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.charts import alt, palette, shared
from rules_explorer.charts.chart import Chart, Datum, Key, Portable, Spec
from rules_explorer.words import percent

_GAP = 0.03


class Bar(NamedTuple):
    label: str
    parts: Sequence[tuple[Key, Fraction]]
    reason: str = ""
    """Why it has no parts."""


def bars(shown: Sequence[Sequence[Bar]], legend: Sequence[Key], description: str) -> Chart:
    """Each line holds one bar, or several side by side."""
    rows: list[Datum] = []
    for line in shown:
        width = (1 - _GAP * (len(line) - 1)) / len(line)
        for place, bar in enumerate(line):
            name = f"{line[0].label} {bar.label}" if place else bar.label
            start = place * (width + _GAP)
            parts = bar.parts or [(Key(bar.reason, palette.BLANK), Fraction(1))]
            for order, (key, chance) in enumerate(parts):
                short = percent(chance) if bar.parts else bar.reason
                long = f"{key.label} {short}" if bar.parts else short
                rows.append(
                    {
                        "bar": line[0].label,
                        "title": "" if order else bar.label,
                        "start": start,
                        "end": (start := start + width * float(chance)),
                        "color": key.color,
                        "ink": palette.ink(key.color),
                        "long": long,
                        "short": short,
                        "tip": f"{name}: {long}",
                    }
                )
    return Chart(
        _spec(),
        {"rows": shared.placed(rows)},
        legend,
        description,
        partial(_portable, shown, legend),
    )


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
            start, x2="end:Q", color=shared.as_given("color"), tooltip=shared.tooltip()
        ),
        rows.transform_calculate(caption=caption)
        .mark_text(align="left", dx=6, dy=10, fontSize=12, limit=alt.ExprRef("width - 12"))
        .encode(start, text="caption:N", color=shared.as_given("ink"), tooltip=shared.tooltip()),
        rows.transform_filter("datum.title")
        .mark_text(align="left", dy=-11, fontSize=13, fontWeight=600, color=shared.INK)
        .encode(start, text="title:N"),
        height=alt.Step(46),
    )


def _portable(shown: Sequence[Sequence[Bar]], legend: Sequence[Key]) -> Portable:
    rows = [
        (bar.label.replace("…", line[0].label), key.label, float(chance), order)
        for line in shown
        for bar in line
        for order, (key, chance) in enumerate(bar.parts)
    ]
    table = shared.table(rows, columns=["option", "result", "chance", "order"])
    chart: alt.Chart = (
        alt.Chart(table, width=shared.OWN_WIDTH, height=alt.Step(30))
        .mark_bar()
        .encode(
            x=alt.X("chance:Q", title="Chance", axis=alt.Axis(format="%")).scale(domain=[0, 1]),
            y=alt.Y("option:N", title=None, sort=None, axis=alt.Axis(labelLimit=0)),
            color=shared.colored("result", legend),
            order="order:Q",
            tooltip=["option:N", "result:N", alt.Tooltip("chance:Q", format=".1%")],
        )
    )
    return chart
