"""What became of a party's file, with what matters first."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules_explorer.battles.lineup import fight_of
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.characters.revising import can_be
from rules_explorer.characters.roles import gaps_of, inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.question.caveats import Assumed
from rules_explorer.words import sentence, sentence_start

_MOST_COLUMNS, _MOST_SHOWN = 60, 3


def filled_in(role: str, character: Character) -> tuple[Assumed, ...]:
    """What a whole fight takes for the gaps in his file."""
    game = GAMES[character.game]
    with suppress(BadInput):  # a fight may not take all that a file may hold
        if gaps := gaps_of(role, character):
            return game.caveats(fight_of(game), inputs_as(role, character), [gaps]).assumed
    return ()


def assumed_of(character: Character, gaps: Sequence[Assumed] | None = None) -> list[str]:
    """The gaps in his file, and then how the rest of it was taken."""
    gaps = filled_in(character.role, character) if gaps is None else gaps
    told = [sentence(", ".join(each.what for each in gaps))] if gaps else []
    return [*told, *character.report.assumed]


def unread_in(characters: Sequence[Character]) -> list[str]:
    return list(dict.fromkeys(heading for each in characters for heading in each.unread))


class Column(NamedTuple):
    """One that was kept as a note."""

    heading: str
    samples: list[str]
    could_be: dict[int, str]
    """By their places in the game's sheet."""
    has_numbers: bool


def columns_in(game: Game, characters: Sequence[Character]) -> list[Column]:
    """Those that could be read as something."""
    unread, columns = unread_in(characters), []
    headings = dict.fromkeys((*unread, *(heading for c in characters for heading in c.notes)))
    for heading in list(headings)[:_MOST_COLUMNS]:
        by_cell = {(c.notes[heading], c.role): c for c in characters if heading in c.notes}
        lines = {
            place: sentence_start(line.called)
            for place, line in enumerate(game.lines)
            if can_be(heading, line, list(by_cell.values()))
        }
        samples = list(dict.fromkeys(text for text, _ in by_cell))[:_MOST_SHOWN]
        if lines or heading in unread:
            columns.append(Column(heading, samples, lines, heading in unread))
    return columns
