"""Columns over the values of a roll, side by side or stacked."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from rules_explorer.charts import alt, shared
from rules_explorer.charts.chart import Chart, Key, Portable, Spec
from rules_explorer.words import percent


def columns(
    series: Mapping[Key, Mapping[int | str, Fraction]],
    values: Sequence[int | str],
    across: str,
    up: str,
    *,
    stacked: bool,
) -> Chart:
    rows = []
    for value in values:
        floor = 0.0
        for key, chances in series.items():
            chance = chances.get(value, Fraction(0))
            rows.append(
                {
                    "x": str(value),
                    "slot": "" if stacked else key.label,
                    "color": key.color,
                    "floor": floor,
                    "top": floor + float(chance),
                    "tip": f"{value}, {key.label}: {percent(chance)}",
                }
            )
            if stacked:
                floor += float(chance)
    spec = _spec(across, up, shared.HEIGHT * 3 // 4 if stacked else shared.HEIGHT)
    return Chart(
        spec,
        {"rows": shared.placed(rows)},
        list(series),
        f"{up}, for each value of {across}",
        partial(_portable, series, values, across, up, stacked),
    )


@lru_cache(maxsize=32)
def _spec(across: str, up: str, height: int) -> Spec:
    axis = alt.Axis(
        labelAngle=0, labelOverlap="greedy", labelSeparation=5, ticks=False, labelPadding=5
    )
    return shared.finished(
        shared.source("rows")
        .mark_bar()
        .encode(
            x=alt.X("x:O", sort=shared.in_row_order(), title=across, axis=axis),
            xOffset=alt.XOffset("slot:N", sort=shared.in_row_order()),
            y=alt.Y("top:Q", title=up, axis=alt.Axis(format="~%", tickCount=5)),
            y2="floor:Q",
            color=shared.as_given("color"),
            tooltip=shared.tooltip(),
        ),
        height=height,
    )


def _portable(
    series: Mapping[Key, Mapping[int | str, Fraction]],
    values: Sequence[int | str],
    across: str,
    up: str,
    stacked: bool,
) -> Portable:
    is_worded = any(isinstance(value, str) for value in values)
    rows = [
        (key.label, str(value) if is_worded else value, float(chances.get(value, 0)))
        for value in values
        for key, chances in series.items()
    ]
    chart: alt.Chart = (
        alt.Chart(shared.table(rows, columns=["series", "value", "chance"]))
        .mark_bar()
        .encode(
            x=alt.X("value:O", title=across, sort=None).axis(labelAngle=0, labelOverlap="greedy"),
            y=alt.Y("chance:Q", title=up, axis=alt.Axis(format="~%")),
            color=shared.colored("series", list(series)),
            tooltip=["series:N", "value:O", alt.Tooltip("chance:Q", format=".1%")],
        )
        .properties(width=shared.OWN_WIDTH, height=shared.OWN_HEIGHT)
    )
    return chart if stacked else chart.encode(xOffset=alt.XOffset("series:N", sort=None))
