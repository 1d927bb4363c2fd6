"""A chart as a PNG or SVG file, with its title and legend."""

import json
from typing import Literal

import altair as alt
import vl_convert

from rules_explorer.charts.chart import Chart
from rules_explorer.charts.shared import INK, as_given, source

WIDTH = 640
PAPER_INK = "#1c2330"


def picture(chart: Chart, title: str, kind: Literal["png", "svg"]) -> bytes:
    page_only = ("$schema", "config", "autosize", "padding", "background")
    body = {part: value for part, value in chart.spec.items() if part not in page_only}
    keys = source("legend").encode(y=alt.Y("label:N", sort=None, axis=None))
    legend = alt.layer(
        keys.mark_text(x=6, fontSize=14).encode(text="glyph:N", color=as_given("color")),
        keys.mark_text(x=18, align="left", fontSize=12, color=INK).encode(text="label:N"),
    ).to_dict()
    spec = {
        "title": {"text": title, "subtitle": chart.description, "anchor": "start", "fontSize": 16},
        "vconcat": [
            {**body, "width": WIDTH},
            {"layer": legend["layer"], "data": {"name": "legend"}},
        ],
        "datasets": {**chart.data, "legend": [key._asdict() for key in chart.legend]},
        "config": {**chart.spec["config"], "font": "sans-serif"},
        "background": "white",
        "padding": 16,
    }
    text = json.dumps(spec).replace(json.dumps(INK), json.dumps(PAPER_INK))
    if kind == "png":
        return vl_convert.vegalite_to_png(text, scale=2)
    return vl_convert.vegalite_to_svg(text).encode()
