"""The characters that a page knows: those that the user saved, those lent to it, and examples."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import FOE, Character
from rules_explorer.characters.roles import examples_for
from rules_explorer.lazy import lazy
from rules_explorer.page.report import Column, columns_in, filled_in
from rules_explorer.question.caveats import Assumed
from rules_explorer.words import LONGEST_NAME

Roster = Mapping[tuple[str, str], Character]
"""By game and name."""


def roster_of(characters: Iterable[Character]) -> Roster:
    return {(each.game, each.name): each for each in characters}


@dataclass(frozen=True)
class Party:
    saved: Roster = field(default_factory=dict)
    lent: Roster = field(default_factory=dict)
    """From the game master's files or a cell. They come anew each time, and so are not stored."""

    @property
    def members(self) -> Roster:
        return {**self.lent, **self.saved}

    def find(self, game: Game, role: str, name: str) -> Character | None:
        key = game.name, name
        return self.saved.get(key) or self.lent.get(key) or examples_for(game, role).get(name)

    def offered(self, game: Game, role: str) -> list[str]:
        """A sheet can take either side. In a game of duels, so can any hero."""
        of_game = self.of_game(game)
        if role == FOE and game.either_side:
            return [each.name for each in sorted(of_game, key=lambda each: each.role != FOE)]
        return [each.name for each in of_game if each.role == role or each.weapons]

    def with_saved(self, character: Character) -> "Party":
        return replace(self, saved={**self.saved, **roster_of([character])})

    def without(self, game: Game, name: str) -> "Party":
        return replace(self, saved={k: v for k, v in self.saved.items() if k != (game.name, name)})

    def of_game(self, game: Game) -> list[Character]:
        return [each for each in self.members.values() if each.game == game.name]

    # These two are kept, since a page shows them again after each move of a slider.

    @lazy
    def columns(self) -> Callable[[Game], list[Column]]:
        return cache(lambda game: columns_in(game, self.of_game(game)))

    @lazy
    def filled_in(self) -> Callable[[Game, str, str], tuple[Assumed, ...]]:
        """Given a game, a role and a name."""

        def of(game: Game, role: str, name: str) -> tuple[Assumed, ...]:
            character = self.find(game, role, name)
            return filled_in(role, character) if character else ()

        return cache(of)

    def clashes_with(self, characters: Sequence[Character]) -> list[Character]:
        """Those who could join only under a new number."""
        members, (_, joined) = self.members, self.joined_by(characters)
        return [
            character
            for character, as_joined in zip(characters, joined, strict=True)
            if (character.game, character.name) in members
            and (as_joined.game, as_joined.name) not in members
        ]

    def joined_by(self, characters: Sequence[Character]) -> tuple["Party", list[Character]]:
        """Nobody is replaced: a different character of a name that is taken gets a number."""
        party, joined = self, []
        for character in characters:
            stem, members = character.name[: LONGEST_NAME - len(" (999)")], party.members
            for copy in count(2):
                known = members.get((character.game, character.name))
                if known is None or _are_the_same(known, character):
                    break
                character = replace(character, name=f"{stem} ({copy})")
            if known is None or len(character.notes) > len(known.notes):
                party = party.with_saved(character)
            joined.append(character)
        return party, joined


def _are_the_same(known: Character, other: Character) -> bool:
    """A players' copy has no notes, and is still the same character."""

    def numbers(character: Character) -> object:
        apart = GAMES[character.game].taken_apart
        weapons = {label: apart(inputs) for label, inputs in character.weapons.items()}
        inputs = apart({**character.lacks, **character.inputs})
        return character.role, inputs, weapons, character.score_to_spend

    fuller, barer = sorted((known, other), key=lambda each: -len(each.notes))
    notes_agree = barer.notes in (fuller.notes, fuller.for_players().notes)
    return numbers(known) == numbers(other) and notes_agree
