"""The files that the page offers: the open view's rows or its chart, and a house rule."""

import json
from collections.abc import Collection, Sequence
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
from rules_explorer.page.tabs.improve import AGAINST, EVERY_FOE
from rules_explorer.page.tabs.share import proposal
from rules_explorer.page.tabs.tab import Scene
from rules_explorer.page.tabs.workshop import picked, trial_of
from rules_explorer.question.fights import FIRST
from rules_explorer.question.inputs import Given, Side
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
    inputs, settings = inputs_told(changed), Given(setup.settings_in_force())
    if setup.view.is_workshop and (trial := trial_of(setup.calculator)):
        lineup = picked(setup.benches, settings)
        names = {"heroes": listed(lineup[HERO]), "foes": listed(lineup[FOE])}
        played = (each.label for each in trial.circumstances if settings[each.name])
        on_screen = [role for role in lineup if ON_SCREEN[role] in lineup[role]]
        inputs = "; ".join([*played, _inputs_used(setup, on_screen)])
    elif vars(settings).get(AGAINST.name) == EVERY_FOE:
        names[ARGUMENTS[FOE]], inputs = (
            listed(setup.benches[FOE].usual),
            _inputs_used(setup, [HERO]),
        )
    if setup.lineup is not None:
        names, question = (
            {"battle": telling.lineup_told(setup.game, setup.lineup)},
            telling.QUESTION,
        )
        inputs = inputs_told(telling.settings_told(setup.scenario))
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


def _inputs_used(setup: Setup, on_screen: Collection[str]) -> str:
    """For a view that brings its own fighters, but for those of these roles."""
    sides = {Side.YOU: HERO, Side.FOE: FOE, Side.SITUATION: FOE}
    used = {
        name: value
        for name, value in setup.values.items()
        if name == FIRST or sides.get(setup.game.inputs[name].side) in (None, *on_screen)
    }
    changed = replace(setup, values=used).changed_inputs()
    return "; ".join([*changed, "each named fighter has his own numbers"])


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
