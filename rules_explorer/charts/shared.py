"""The parts of a spec that every chart uses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules_explorer.charts import alt
from rules_explorer.charts.chart import Datum, Key, Spec

if TYPE_CHECKING:
    import pandas as pd

INK = "currentColor"  # the page's text color, so that one spec suits both themes
FONT = "system-ui, sans-serif"
HEIGHT = 200
OWN_WIDTH, OWN_HEIGHT = 520, 240
"""Of a portable chart, which has no page to fit."""


def tooltip() -> alt.Tooltip:
    return alt.Tooltip("tip:N")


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


def table(rows: Sequence[Sequence[object]], columns: list[str]) -> pd.DataFrame:
    import pandas as pd  # the page has no need of it

    return pd.DataFrame(rows, columns=columns)


def colored(field: str, keys: Iterable[Key], listed: Iterable[Key] | None = None) -> alt.Color:
    colors = {key.label: key.color for key in keys}
    labels = list(colors) if listed is None else [key.label for key in listed]
    return alt.Color(
        f"{field}:N",
        scale=alt.Scale(domain=list(colors), range=list(colors.values())),
        legend=alt.Legend(title=None, values=labels, labelLimit=0) if labels else None,
    )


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
