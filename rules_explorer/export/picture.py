"""A chart as a PNG or SVG file, with its title and legend."""

import json
from collections.abc import Sequence
from textwrap import wrap
from typing import Literal

import vl_convert

from rules_explorer.charts import alt
from rules_explorer.charts.chart import Chart
from rules_explorer.charts.shared import INK, as_given, placed, source

WIDTH, LINE_LENGTH = 640, 105
PAPER_INK = "#1c2330"


def picture(
    chart: Chart, title: str, kind: Literal["png", "svg"], about: Sequence[str] = ()
) -> bytes:
    subtitle = [line for text in (chart.description, *about) for line in wrap(text, LINE_LENGTH)]
    under_the_chart = alt.ExprRef("height + 56 + 18 * datum.place")
    keys = source("legend")
    legend = alt.layer(
        keys.mark_text(x=6, y=under_the_chart, fontSize=14).encode(
            text="glyph:N", color=as_given("color")
        ),
        keys.mark_text(x=18, y=under_the_chart, align="left", fontSize=12, color=INK).encode(
            text="label:N"
        ),
    )
    spec = {
        **chart.spec,
        "title": {"text": title, "subtitle": subtitle, "anchor": "start", "fontSize": 16},
        "layer": [
            *chart.spec["layer"],
            {"data": {"name": "legend"}, "layer": legend.to_dict()["layer"]},
        ],
        "datasets": {**chart.data, "legend": placed([key._asdict() for key in chart.legend])},
        "config": {**chart.spec["config"], "font": "sans-serif"},
        **{"width": WIDTH, "autosize": "pad", "background": "white", "padding": 16},
    }
    text = json.dumps(spec).replace(json.dumps(INK), json.dumps(PAPER_INK))
    if kind == "png":
        return vl_convert.vegalite_to_png(text, scale=2)
    return vl_convert.vegalite_to_svg(text).encode()
