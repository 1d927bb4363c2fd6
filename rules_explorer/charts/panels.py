"""Stacked columns in panels side by side, each column adding up to the whole."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from rules_explorer.charts import alt, shared
from rules_explorer.charts.chart import Chart, Datum, Key, Portable, Spec
from rules_explorer.words import percent

Panels = Mapping[str, Sequence[Sequence[Fraction]]]
"""By title: for each column, counted from 1, the share of each key from the bottom up."""

_GAP = 0.06
"""Between two panels, as a share of one."""
_MOST_LABELS = 14


def panels(
    shown: Panels, keys: Sequence[Key], across: str, of: str = "option", step: int = 1
) -> Chart:
    """`of` is what each panel is of, as the portable chart's column. Columns count in `step`s."""
    rows: list[Datum] = []
    titles: list[Datum] = []
    ticks: list[Datum] = []
    most_labels = max(4, _MOST_LABELS // len(shown))
    for place, (title, columns) in enumerate(shown.items()):
        left, width = place * (1 + _GAP), 1 / len(columns)
        titles.append({"x": left + 0.5, "text": title, "of": len(shown)})
        every = next(n for n in (1, 2, 5, 10, 20) if len(columns) <= n * most_labels)
        for count, shares in enumerate(columns, start=1):
            middle, floor = left + (count - 0.5) * width, 0.0
            if not count % every:
                ticks.append({"x": middle, "text": str(count * step)})
            told = (f"{key.label}: {percent(s)}" for key, s in zip(keys, shares, strict=True))
            tip = f"{title}, {across.lower()} {count * step}. {', '.join(told)}"
            for key, share in zip(keys, shares, strict=True):
                edges = {"x": middle - 0.46 * width, "x2": middle + 0.46 * width, "floor": floor}
                floor += float(share)
                rows.append({**edges, "top": floor, "color": key.color, "tip": tip})
    return Chart(
        _spec(across),
        {"rows": rows, "titles": titles, "ticks": ticks},
        keys,
        f"How the fight stands {across.lower()} 1, 2 and so on",
        partial(_portable, shown, keys, across, of, step),
    )


@lru_cache(maxsize=4)
def _spec(across: str) -> Spec:
    bare = alt.Axis(labels=False, ticks=False, grid=False, domain=False, titlePadding=22)
    x = alt.X("x:Q", title=across, scale=alt.Scale(nice=False, zero=True), axis=bare)
    y = alt.Y("top:Q", title="Share of fights", axis=alt.Axis(format="~%", tickCount=5))
    return shared.finished(
        shared.source("rows")
        .mark_rect()
        .encode(
            x,
            y.scale(domain=[0, 1]),
            x2="x2:Q",
            y2="floor:Q",
            color=shared.as_given("color"),
            tooltip=shared.tooltip(),
        ),
        shared.source("titles")
        .mark_text(
            color=shared.INK,
            fontSize=13,
            fontWeight=600,
            y=-10,
            limit=alt.ExprRef("width / datum.of"),
        )
        .encode(x, text="text:N"),
        shared.source("ticks")
        .mark_text(color=shared.INK, fontSize=12, y=shared.HEIGHT + 11)
        .encode(x, text="text:N"),
        height=shared.HEIGHT,
    )


def _portable(shown: Panels, keys: Sequence[Key], across: str, of: str, step: int) -> Portable:
    rows = [
        (title, count * step, key.label, place, float(share))
        for title, columns in shown.items()
        for count, shares in enumerate(columns, start=1)
        for place, (key, share) in enumerate(zip(keys, shares, strict=True))
    ]
    chart: alt.Chart = (
        alt.Chart(shared.table(rows, columns=[of, "round", "standing", "place", "chance"]))
        .mark_bar()
        .encode(
            x=alt.X("round:O", title=across).axis(labelAngle=0, labelOverlap="greedy"),
            y=alt.Y("chance:Q", title="Share of fights", axis=alt.Axis(format="~%")),
            color=shared.colored("standing", keys),
            order="place:O",
            column=alt.Column(f"{of}:N", title=None, sort=list(shown)),
            tooltip=["standing:N", "round:O", alt.Tooltip("chance:Q", format=".1%")],
        )
        .properties(width=shared.OWN_WIDTH // len(shown), height=shared.OWN_HEIGHT)
    )
    return chart
