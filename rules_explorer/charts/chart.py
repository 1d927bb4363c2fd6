"""What all the charts share."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt

Spec = dict[str, Any]
Row = Mapping[str, Any]

INK = "currentColor"  # the page's text color, so that one spec suits both themes
FONT = "system-ui, sans-serif"
HEIGHT = 250
TOOLTIP = alt.Tooltip("tip:N")


class Key(NamedTuple):
    """An entry of the legend. The page draws it, because Vega's legends do not wrap."""

    label: str
    color: str
    glyph: str = "■"


class Chart(NamedTuple):
    spec: Spec
    data: Mapping[str, Sequence[Row]]
    legend: Sequence[Key]
    description: str


def source(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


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
