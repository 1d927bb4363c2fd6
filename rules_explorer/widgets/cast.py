"""The lists that say who is fighting whom: examples, the party's characters, and their weapons."""

from collections.abc import Callable, Iterable

import ipywidgets
from markupsafe import Markup

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.page.html import render
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, html

NOBODY = ""


class Cast:
    def __init__(self, party: Party, picked: Callable[[str, Value], None]) -> None:
        self._party = party
        self._controls, self._lists = Controls(picked), list[Choice]()
        self._pickers, self._report = box("rx-pickers"), html("rx-report")
        self.widget: ipywidgets.Box = box("rx-cast", self._pickers, self._report)

    def show(self, setup: Setup) -> None:
        character = self._party.playing(setup)
        lists = self._who(setup) if setup.game.heroes else []
        values: dict[str, Value] = {"character": setup.character, "foe": setup.foe}
        if character and len(weapons := character.weapons) > 1:
            usual = next(iter(weapons))
            lists.append(Choice("held", "Your weapon", usual, {label: label for label in weapons}))
            values["held"] = self._party.weapons_held.get(setup.character, usual)
        if [each.choices for each in lists] != [each.choices for each in self._lists]:
            self._controls.close()
            self._lists, self._pickers.children = lists, self._controls.row(lists, values)
        self._controls.show(values)
        foe = self._party.characters.get((setup.game.name, setup.foe))
        self._report.value = Markup().join(
            render("report", character=each) for each in (character, foe) if each
        )

    def _who(self, setup: Setup) -> list[Choice]:
        heroes = self._names(setup, HERO, setup.game.heroes, setup.character)
        foes = self._names(setup, FOE, setup.game.foes, setup.foe)
        return [
            Choice("character", "Character", NOBODY, heroes),
            Choice("foe", "Foe or situation", NOBODY, foes),
        ]

    def _names(self, setup: Setup, role: str, examples: Iterable[str], now: str) -> dict[str, str]:
        names = {NOBODY: "Custom", **{name: name for name in self._party.offered(setup.game, role)}}
        for name in examples:
            names.setdefault(name, f"{name} (example)")
        names.setdefault(now, now)  # a link may name someone whom this page does not know
        return names
