"""The files that the page offers: the open view's rows or its chart, and a house rule."""

from typing import Literal, NamedTuple

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.errors import BadInput
from rules_explorer.export.picture import picture
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.proposal import proposal
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import Scene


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
    names = [setup.name_of(role) or "Custom" for role in (HERO, FOE)]
    changed = "; ".join(setup.changed_inputs())
    inputs = f"{changed}; all else at its default" if changed else "All inputs at their defaults"
    if kind == "csv":
        if frame.rows is None:
            raise BadInput("This view has no figures to download for these inputs.")
        headings, *rows = frame.rows()
        whose = [[*headings, "character", "foe", "inputs"], *([*r, *names, inputs] for r in rows)]
        return Download(filename, csv_bytes(whose))
    if frame.chart is None:
        raise BadInput("This view has no chart. Download its CSV, or open one that has.")
    about = [f"Character: {names[0]}. Foe: {names[1]}.", f"{inputs}."]
    form: Literal["png", "svg"] = "png" if kind == "png" else "svg"
    return Download(filename, picture(frame.chart, setup.calculator.question, form, about))
