"""A view as a page draws it, with no widgets."""

import json

from markupsafe import Markup

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import ON_SCREEN
from rules_explorer.page.workspace import Workspace

ON_SCREEN_ONLY = {"heroes": json.dumps([ON_SCREEN[HERO]]), "against": json.dumps([ON_SCREEN[FOE]])}


def on_page(name, view, settings=None, pins=(), party=(), **inputs):
    workspace = Workspace(CALCULATORS[name], Party(roster_of(party)))
    workspace.visit(Setup(CALCULATORS[name], inputs, view, settings or {}, pins=pins), "a link")
    return workspace.setup


def drawn(*arguments, **inputs):
    setup = on_page(*arguments, **inputs)
    return setup.view.draw(setup.scene(setup.odds()))


def text_of(panel):
    return Markup(f"{panel.lead}{panel.notes}".replace("<", " <")).striptags()
