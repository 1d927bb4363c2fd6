"""Lines: a figure against a number, with the current value and the crossings marked."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.charts import alt, palette, shared
from rules_explorer.charts.chart import Chart, Datum, Key, Portable, Spec
from rules_explorer.words import number, percent

MOST_MARKERS = 20
_COVERS = [0, 1, 2, 3]
_DASHES, _MARKER_SIZES = [[1, 0], [7, 5], [4, 8], [2, 10]], [76, 24, 16, 10]
"""By how many earlier lines a line lies on, so that those show through."""
_TOUCHING = 0.012
"""As a share of the chart's height."""


class ChartLine(NamedTuple):
    label: str
    hue: int
    points: Mapping[float, Fraction | float | None]
    """None leaves a gap."""


def lines(
    shown: Sequence[ChartLine],
    across: str,
    up: str,
    *,
    chances: bool,
    now: float | None = None,
    crossings: Sequence[tuple[float, Fraction]] = (),
) -> Chart:
    show = percent if chances else number
    rows, markers = [], []
    for line, covers in zip(shown, _lines_covered(shown), strict=True):
        every = -(-len(line.points) // MOST_MARKERS)
        for place, (x, y) in enumerate(line.points.items()):
            row = {"line": line.label, "color": palette.hue(line.hue), "x": x, "covers": covers}
            rows.append({**row, "y": None if y is None else float(y)})
            if y is not None and (not place % every or x == now):
                tip = f"{line.label} at {x:g}: {show(Fraction(y))}"
                markers.append({**rows[-1], "shape": palette.shape(line.hue), "tip": tip})
    data: dict[str, Sequence[Datum]] = {
        "rows": rows,
        "markers": markers,
        "now": [] if now is None else [{"x": now}],
        "crossings": [{"x": x, "y": float(y)} for x, y in crossings],
    }
    legend = [Key(line.label, palette.hue(line.hue), palette.glyph(line.hue)) for line in shown]
    if crossings:
        legend.append(Key("The lead changes", shared.INK, "○"))
    return Chart(
        _spec(across, up, chances),
        data,
        legend,
        f"{up}, against {across}",
        partial(_portable, shown, across, up, chances),
    )


def _lines_covered(shown: Sequence[ChartLine]) -> list[int]:
    """For each line, how many of the earlier ones it runs along for a fair part of its way."""
    heights = [{x: float(y) for x, y in line.points.items() if y is not None} for line in shown]
    near = _TOUCHING * max((abs(y) for line in heights for y in line.values()), default=0)

    def runs_along(upper: dict[float, float], lower: dict[float, float]) -> bool:
        touching = sum(abs(y - lower[x]) <= near for x, y in upper.items() if x in lower)
        return touching > max(1, len(upper) // 3)

    return [
        min(sum(runs_along(line, earlier) for earlier in heights[:place]), _COVERS[-1])
        for place, line in enumerate(heights)
    ]


@lru_cache(maxsize=32)
def _spec(across: str, up: str, chances: bool) -> Spec:
    x = alt.X(
        "x:Q",
        title=across,
        scale=alt.Scale(zero=False, nice=False, padding=10),
        axis=alt.Axis(tickMinStep=1, grid=False, format=",~r", labelOverlap=True),
    )
    y = alt.Y("y:Q", title=up, axis=alt.Axis(format="~%" if chances else ",~r", tickCount=5))
    dash = alt.StrokeDash("covers:O", legend=None).scale(domain=_COVERS, range=_DASHES)
    return shared.finished(
        shared.source("now").mark_rule(color=shared.INK, strokeDash=[4, 3], opacity=0.6).encode(x),
        shared.source("now").mark_text(text="now", color=shared.INK, fontSize=11, y=-7).encode(x),
        shared.source("rows")
        .mark_line(strokeWidth=2.5, invalid="break-paths-show-domains")
        .encode(x, y, color=shared.as_given("color"), detail="line:N", strokeDash=dash),
        shared.source("markers")
        .mark_point(filled=True, opacity=1)
        .encode(
            x,
            y,
            color=shared.as_given("color"),
            shape=alt.Shape("shape:N", scale=None),
            size=alt.Size("covers:O", legend=None).scale(domain=_COVERS, range=_MARKER_SIZES),
            tooltip=shared.tooltip(),
        ),
        shared.source("crossings")
        .mark_point(size=260, color=shared.INK, strokeWidth=1.5)
        .encode(x, y),
        height=shared.HEIGHT,
    )


def _portable(shown: Sequence[ChartLine], across: str, up: str, chances: bool) -> Portable:
    rows = [
        (line.label, at, None if value is None else float(value))
        for line in shown
        for at, value in line.points.items()
    ]
    legend = [Key(line.label, palette.hue(line.hue)) for line in shown]
    chart: alt.Chart = (
        alt.Chart(
            shared.table(rows, columns=["series", "at", "value"]),
            width=shared.OWN_WIDTH,
            height=shared.OWN_HEIGHT,
        )
        .mark_line(point=len(rows) <= 2 * MOST_MARKERS * len(shown))
        .encode(
            x=alt.X("at:Q", title=across).scale(zero=False, nice=False).axis(tickMinStep=1),
            y=alt.Y("value:Q", title=up, axis=alt.Axis(format="~%" if chances else ",~r")),
            color=shared.colored("series", legend),
            tooltip=["series:N", "at:Q", alt.Tooltip("value:Q", format=".1%" if chances else ".3")],
        )
    )
    return chart
