"""Who is fighting whom: presets, the party's characters, and a player's own."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import ipywidgets

from rules_explorer.characters.character import Character, Report
from rules_explorer.page.html import render
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Choice, Side, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, html

NOBODY = ""


class Cast:
    def __init__(self, picked: Callable[[str, Value], None]) -> None:
        self.characters: dict[tuple[str, str], Character] = {}
        self._weapons: dict[str, str] = {}
        self._controls, self._lists = Controls(picked), list[Choice]()
        self._pickers, self._report = box("rx-pickers"), html("rx-report")
        self.widget: ipywidgets.Box = box("rx-cast", self._pickers, self._report)

    def add(self, characters: Iterable[Character]) -> None:
        for character in characters:
            self.characters[character.game, character.name] = character
            self._weapons.pop(character.name, None)

    def remember(self, setup: Setup, *, even_a_preset: bool = False) -> None:
        """Keep the edits to a character. One that came in a link is made from its inputs."""
        key = setup.game.name, setup.character
        known = self.characters.get(key)
        if known or (
            setup.character and (even_a_preset or setup.character not in setup.game.heroes)
        ):
            character = known or Character(setup.character, setup.game.name, {})
            others = {
                n: v for n, v in character.inputs.items() if setup.game.inputs[n].side != Side.YOU
            }
            self.characters[key] = replace(
                character, inputs={**setup.values_of(Side.YOU), **others}
            )

    def pick(self, setup: Setup, what: str, name: str) -> tuple[Setup, list[str]]:
        game = setup.game
        if what == "foe":
            return replace(setup, foe=name).filled(
                game.foes.get(name, {}), Side.FOE, Side.SITUATION
            )
        if what == "held":
            self._weapons[setup.character] = name
            armed = self.characters[game.name, setup.character].with_weapon(name)
            return setup.filled(armed.inputs, Side.YOU)
        character = self.characters.get((game.name, name))
        inputs = character.inputs if character else game.heroes.get(name, {})
        return replace(setup, character=name).filled(inputs, Side.YOU)

    def show(self, setup: Setup) -> None:
        game, character = setup.game, self.characters.get((setup.game.name, setup.character))
        own = {name: name for of, name in self.characters if of == game.name}
        heroes = {name: f"{name} (example)" for name in game.heroes if name not in own}
        foes = {name: f"{name} (example)" for name in game.foes}
        lists = [
            Choice("character", "Character", NOBODY, {NOBODY: "Custom", **own, **heroes}),
            Choice("foe", "Foe or situation", NOBODY, {NOBODY: "Custom", **foes}),
        ] * bool(game.heroes)
        values: dict[str, Value] = {"character": setup.character, "foe": setup.foe}
        if character and len(weapons := character.weapons) > 1:
            lists.append(Choice("held", "Weapon", next(iter(weapons)), {w: w for w in weapons}))
            values["held"] = self._weapons.get(setup.character, next(iter(weapons)))
        if [each.choices for each in lists] != [each.choices for each in self._lists]:
            self._controls.close()
            self._lists, self._pickers.children = lists, self._controls.row(lists, values)
        self._controls.show(values)
        self._report.value = render("report", report=character.report if character else Report())
