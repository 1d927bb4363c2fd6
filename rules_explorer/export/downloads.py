"""The files that the page offers: the open view's rows or its chart, and a house rule."""

import json
from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap
from typing import Literal, NamedTuple

import vl_convert

from rules_explorer.battles import telling
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.delimited import csv_bytes
from rules_explorer.characters.roles import ARGUMENTS
from rules_explorer.charts import alt
from rules_explorer.charts.chart import Chart
from rules_explorer.charts.shared import INK, as_given, placed, source
from rules_explorer.errors import BadInput
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.setup import Setup, inputs_told
from rules_explorer.page.state import ON_SCREEN
from rules_explorer.page.tabs.share import proposal
from rules_explorer.page.tabs.tab import Scene
from rules_explorer.page.tabs.workshop import picked, trial_of
from rules_explorer.question.inputs import Given
from rules_explorer.words import listed


class Download(NamedTuple):
    filename: str
    content: bytes


def rule_download(scene: Scene, kind: str, link: str) -> Download:
    proposed = proposal(scene)
    if kind == "md":
        return Download("house-rule.md", proposed.markdown(link).encode())
    return Download(
        "house-rule.html", render("printed_rule", proposal=proposed, link=link).encode()
    )


def view_download(setup: Setup, frame: Frame, kind: str) -> Download:
    """Each says whose numbers it holds."""
    view = "" if setup.view.name == "odds" else f"-{setup.view.name}"
    filename = f"{setup.calculator.name}{view}.{kind}"
    names = {ARGUMENTS[role]: setup.name_of(role) or "Custom" for role in (HERO, FOE)}
    question, changed = setup.calculator.question, setup.changed_inputs()
    if setup.view.is_workshop and trial_of(setup.calculator):
        lineup = picked(setup.benches, Given(setup.settings_in_force()))
        names = {"heroes": listed(lineup[HERO]), "foes": listed(lineup[FOE])}
        if set(ON_SCREEN.values()).isdisjoint((*lineup[HERO], *lineup[FOE])):
            changed = replace(setup, values=setup.rulings).changed_inputs()
    if setup.lineup is not None:
        names, question = (
            {"battle": telling.lineup_told(setup.game, setup.lineup)},
            telling.QUESTION,
        )
        changed = list(telling.settings_told(setup.scenario))
    inputs = inputs_told(changed)
    if kind == "csv":
        if frame.rows is None:
            raise BadInput("This view has no figures to download for these inputs.")
        headings, *rows = frame.rows()
        whose = [[*headings, *names, "inputs"], *([*r, *names.values(), inputs] for r in rows)]
        return Download(filename, csv_bytes(whose))
    if frame.chart is None:
        raise BadInput("This view has no chart. Download its CSV, or open one that has.")
    about = [" ".join(f"{role.title()}: {name}." for role, name in names.items()), f"{inputs}."]
    form: Literal["png", "svg"] = "png" if kind == "png" else "svg"
    return Download(
        filename, picture(frame.chart, question, form, [f"{setup.game.title}.", *about])
    )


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
