"""The characters that a page knows, and what picking or keeping one does to its set-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules_explorer.characters.character import FOE, HERO, LONGEST_NAME, Character
from rules_explorer.characters.files import characters_of_files
from rules_explorer.characters.roles import inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Game
from rules_explorer.page import hosting
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Side, Value
from rules_explorer.words import listed

_MOST_NAMES_TOLD = 6
_SIDES = {HERO: (Side.YOU,), FOE: (Side.FOE, Side.SITUATION)}

Change = tuple[Setup, list[str]]
"""A new set-up, and what to tell the user."""


class Party:
    def __init__(self) -> None:
        self.characters: dict[tuple[str, str], Character] = {}
        """By game and name."""
        self.weapons_held: dict[str, str] = {}
        self._loans: dict[tuple[str, str], dict[str, tuple[Value, Value | None]]] = {}
        """By game and role: what the picked row set beyond its side, and what stood before."""

    def load_the_groups(self) -> list[str]:
        """Add the game master's files. Returns what is wrong with them."""
        try:
            self.add(characters_of_files(hosting.party_files()))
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
        known = self.playing(setup)
        if known.role == HERO if known else is_new:
            self._store(setup)

    def offered(self, game: Game, role: str) -> list[str]:
        """A sheet can take either side."""
        of_game = [each for each in self.characters.values() if each.game == game.name]
        return [each.name for each in of_game if each.role == role or each.weapons]

    def pick_character(self, setup: Setup, name: str) -> Change:
        return self._pick(replace(setup, character=name), HERO, name)

    def pick_foe(self, setup: Setup, name: str) -> Change:
        return self._pick(replace(setup, foe=name), FOE, name)

    def _pick(
        self,
        setup: Setup,
        role: str,
        name: str,
    ) -> Change:
        """A row's table rulings and the like last only while that row is picked."""
        game = setup.game
        if name in self.offered(game, role):
            inputs = inputs_as(role, self.characters[game.name, name])
        else:
            inputs = dict((game.heroes if role == HERO else game.foes).get(name, {}))
        values = dict(setup.values)
        for lent, (value, before) in self._loans.get((game.name, role), {}).items():
            if values.get(lent) == value:  # unless the user has changed it since
                del values[lent]
                if before is not None:
                    values[lent] = before
        self.lend(game, role, inputs, values)
        return replace(setup, values=values).filled(inputs, *_SIDES[role])

    def lend(
        self, game: Game, role: str, inputs: Mapping[str, Value], before: Mapping[str, Value]
    ) -> None:
        """Note what a character sets beyond its own side, for the next pick to take back."""
        self._loans[game.name, role] = {
            name: (value, before.get(name))
            for name, value in inputs.items()
            if game.inputs[name].side not in _SIDES[role]
        }

    def pick_weapon(self, setup: Setup, label: str) -> Change:
        self.weapons_held[setup.character] = label
        armed = self.characters[setup.game.name, setup.character].with_weapon(label)
        own = {n: v for n, v in armed.inputs.items() if setup.game.inputs[n].side is Side.YOU}
        return setup.filled(own, Side.YOU)

    def welcome(self, setup: Setup, characters: Sequence[Character]) -> Change:
        """Add uploaded characters, and pick the first: of this game, if there is one."""
        self.add(characters)
        first = min(characters, key=lambda each: (each.game != setup.game.name, each.role == FOE))
        if first.game != setup.game.name:
            setup = Setup(GAMES[first.game].calculators[0])
        pick = self.pick_character if first.role == HERO else self.pick_foe
        setup, problems = pick(setup, first.name)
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
