"""A ranked list of gains and losses, as bars from a line at 0."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial

from rules_explorer.charts import alt, palette, shared
from rules_explorer.charts.chart import Chart, Portable, Spec
from rules_explorer.question.figures import Tone


def ranking(gains: Mapping[str, Fraction], measure: str) -> Chart:
    """In percentage points, by label, and in the order given."""
    rows = [
        {
            "label": label,
            "gain": 100 * float(gain),
            "color": palette.TONES[Tone.GOOD if gain >= 0 else Tone.BAD],
            "tip": f"{label}: {100 * float(gain):+.2f}",
        }
        for label, gain in gains.items()
    ]
    portable = partial(_portable, gains, measure)
    return Chart(_spec(measure), {"rows": shared.placed(rows)}, [], measure, portable)


@lru_cache(maxsize=8)
def _spec(measure: str) -> Spec:
    axis = alt.Axis(title=None, ticks=False, domain=False, labelLimit=170, labelPadding=6)
    rows = shared.source("rows").encode(
        x=alt.X("gain:Q", title=measure, axis=alt.Axis(tickCount=5)),
        y=alt.Y("label:N", sort=shared.in_row_order(), axis=axis),
        color=shared.as_given("color"),
        tooltip=shared.tooltip(),
    )
    return shared.finished(rows.mark_bar(height=14, cornerRadius=2), height=alt.Step(21))


def _portable(gains: Mapping[str, Fraction], measure: str) -> Portable:
    rows = [(label, 100 * float(gain)) for label, gain in gains.items()]
    chart: alt.Chart = (
        alt.Chart(shared.table(rows, columns=["change", "gain"]), width=shared.OWN_WIDTH)
        .mark_bar()
        .encode(x=alt.X("gain:Q", title=measure), y=alt.Y("change:N", title=None, sort=None))
    )
    return chart
