"""The characters that a page knows, and what picking or keeping one does to its set-up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules_explorer.characters.character import LONGEST_NAME, Character
from rules_explorer.characters.files import load_characters
from rules_explorer.errors import BadInput
from rules_explorer.games.catalog import GAMES
from rules_explorer.page import hosting
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Side
from rules_explorer.words import listed

_MOST_NAMES_TOLD = 6

Change = tuple[Setup, list[str]]
"""A new set-up, and what to tell the user."""


class Party:
    def __init__(self) -> None:
        self.characters: dict[tuple[str, str], Character] = {}
        """By game and name."""
        self.weapons_held: dict[str, str] = {}

    def load_the_groups(self) -> list[str]:
        """Add the game master's file, if there is one. Returns what is wrong with it."""
        path = hosting.party_file()
        try:
            self.add(load_characters(path) if path else [])
        except BadInput as error:
            return [str(error)]
        return []

    def add(self, characters: Iterable[Character]) -> None:
        for character in characters:
            self.characters[character.game, character.name] = character
            self.weapons_held.pop(character.name, None)

    def playing(self, setup: Setup) -> Character | None:
        return self.characters.get((setup.game.name, setup.character))

    def remember(self, setup: Setup) -> None:
        """Keep the edits to a character. One that came in a link is made from its inputs."""
        is_new = setup.character and setup.character not in setup.game.heroes
        if is_new or self.playing(setup):
            self._store(setup)

    def pick_character(self, setup: Setup, name: str) -> Change:
        setup = replace(setup, character=name)
        character = self.playing(setup)
        return setup.filled(
            character.inputs if character else setup.game.heroes.get(name, {}), Side.YOU
        )

    def pick_foe(self, setup: Setup, name: str) -> Change:
        preset = setup.game.foes.get(name, {})
        return replace(setup, foe=name).filled(preset, Side.FOE, Side.SITUATION)

    def pick_weapon(self, setup: Setup, label: str) -> Change:
        self.weapons_held[setup.character] = label
        armed = self.characters[setup.game.name, setup.character].with_weapon(label)
        return setup.filled(armed.inputs, Side.YOU)

    def welcome(self, setup: Setup, characters: Sequence[Character]) -> Change:
        """Add uploaded characters, and pick the first: of this game, if there is one."""
        self.add(characters)
        first = next((each for each in characters if each.game == setup.game.name), characters[0])
        if first.game != setup.game.name:
            setup = Setup(GAMES[first.game].calculators[0])
        setup, problems = self.pick_character(setup, first.name)
        names = [each.name for each in characters]
        added = listed(names) if len(names) <= _MOST_NAMES_TOLD else f"{len(names)} characters"
        return setup, [f"Added {added}.", *problems]

    def keep_as(self, setup: Setup, typed: str) -> Change:
        name = " ".join(typed.split())[:LONGEST_NAME]
        named = replace(setup, character=name)
        if not name or (self.playing(named) and name != setup.character):
            raise BadInput("Give a name that no other character of this game has.")
        self._store(named)
        return named, [f"{name} is in the party. Download it to keep it for next time."]

    def _store(self, setup: Setup) -> None:
        game = setup.game
        character = self.playing(setup) or Character(setup.character, game.name, {})
        others = {n: v for n, v in character.inputs.items() if game.inputs[n].side != Side.YOU}
        inputs = {**setup.values_of(Side.YOU), **others}
        self.characters[game.name, setup.character] = replace(character, inputs=inputs)
