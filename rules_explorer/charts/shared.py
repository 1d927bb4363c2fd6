"""The parts of a spec that every chart uses."""

from collections.abc import Sequence

import altair as alt

from rules_explorer.charts.chart import Datum, Spec

INK = "currentColor"  # the page's text color, so that one spec suits both themes
FONT = "system-ui, sans-serif"
HEIGHT = 200
TOOLTIP = alt.Tooltip("tip:N")


def source(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def in_row_order() -> alt.EncodingSortField:
    """Vega keeps a scale's old order when data is swapped, so each row carries its place."""
    return alt.EncodingSortField("place", op="min")


def placed(rows: Sequence[Datum]) -> list[Datum]:
    return [{**row, "place": place} for place, row in enumerate(rows)]


def as_given(field: str) -> alt.Color:
    """The row holds the color itself."""
    return alt.Color(f"{field}:N", scale=None)


def finished(*layers: alt.Chart, height: int | alt.Step) -> Spec:
    chart = alt.layer(*layers).properties(
        width="container",
        height=height,
        padding=4,
        background="transparent",
        autosize=alt.AutoSizeParams(type="fit-x", contains="padding"),
    )
    axis = {
        **dict.fromkeys(("labelColor", "titleColor"), INK),
        **dict.fromkeys(("gridColor", "tickColor", "domainColor"), "#8a8f9840"),
        **{"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 500, "titlePadding": 6},
    }
    # Validating takes longer than drawing; the tests do it for every spec.
    spec: Spec = chart.to_dict(validate=False)
    spec["config"] = {"font": FONT, "aria": False, "view": {"stroke": None}, "axis": axis}
    return spec
