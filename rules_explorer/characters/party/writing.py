"""Characters written as a party file, of format 4. It has a row for each weapon of a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.characters.gaps import may_lack
from rules_explorer.characters.party.columns import (
    FORMAT,
    GAME,
    NAME,
    NAME_HEADINGS,
    NEWEST_FORMAT,
    NOTE_MARK,
    ROLE,
    SOMETHING_ELSE_ON_A_SHEET,
    UNKNOWN,
    WEAPON,
    WEAPON_LABEL,
    clues_by_spelling,
    input_headed,
    lines_headed,
    meaning_of,
    near_miss,
    spelling,
)
from rules_explorer.characters.party.delimited import csv_bytes
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Value
from rules_explorer.words import sentence_start

_BLANK_ROWS = 6


def party_csv(characters: Iterable[Character]) -> bytes:
    characters = list(characters)
    for (_, name), count in Counter((each.game, each.name) for each in characters).items():
        if count > 1:
            raise BadInput(f"{count} characters of one game are named {shown(name)}. Rename one.")
    rows = [row for each in characters for row in _rows_of(each)]
    notes = dict.fromkeys(_note_heading(heading) for each in characters for heading in each.notes)
    own = [NAME, GAME, ROLE, *([WEAPON_LABEL] if any(each.weapons for each in characters) else [])]
    inputs = [heading for row in rows for heading in row if heading not in notes]
    headings = list(dict.fromkeys([*own, *inputs, *notes]))
    lines = ([*(_cell(row.get(each, "")) for each in headings), NEWEST_FORMAT] for row in rows)
    return csv_bytes([[*headings, FORMAT], *lines])


def blank_party_file(game: Game) -> bytes:
    """A table for the heroes and one for the foes, headed in the words of the game's sheet."""
    rows: list[list[str]] = []
    for title, is_foe in ("Heroes", False), ("Foes", True):
        lines = (line for line in game.lines if line.input_for(is_foe=is_foe))
        headings = ["Name", *(sentence_start(line.called) for line in lines)]
        rows += [[title], headings, *[[""] * len(headings)] * _BLANK_ROWS]
    return csv_bytes(rows)


def _rows_of(character: Character) -> Iterator[dict[str, Value]]:
    """Its own row names the weapon in hand, whose numbers stand in that weapon's row alone."""

    def row(role: str, label: str, inputs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
        headed = {_heading(GAMES[character.game], name): value for name, value in inputs}
        labeled = {WEAPON_LABEL: label} if label else {}
        return {NAME: character.name, GAME: character.game, ROLE: role, **labeled, **headed}

    held = next(iter(character.weapons), "")
    unarmed = [
        (n, v) for n, v in character.inputs.items() if n not in character.weapons.get(held, ())
    ]
    game = GAMES[character.game]
    known = {**character.inputs, **character.lacks}
    if not known.keys().isdisjoint(game.sheet.counts):
        known |= dict.fromkeys(game.sheet.counts, 1)
    # An empty cell would say that he is without it.
    unarmed += [(name, UNKNOWN) for name in may_lack(game, character.role) if name not in known]
    notes = {_note_heading(heading): text for heading, text in character.notes.items()}
    yield row(character.role, held, unarmed) | notes
    for label, inputs in character.weapons.items():
        yield row(WEAPON, label, inputs.items())


def _heading(game: Game, name: str) -> str:
    is_sure = name not in SOMETHING_ELSE_ON_A_SHEET and meaning_of(name, game)
    return name if is_sure else game.inputs[name].label


def _note_heading(heading: str) -> str:
    is_taken = (
        spelling(heading) in (*NAME_HEADINGS, GAME, ROLE, FORMAT, spelling(WEAPON_LABEL))
        or heading.lower().endswith(NOTE_MARK)
        or input_headed(heading)
        or any(_may_be_guessed_at(heading, game) for game in GAMES.values())
    )
    return heading + NOTE_MARK if is_taken else heading


def _may_be_guessed_at(heading: str, game: Game) -> bool:
    is_a_line = any(lines_headed(part, game) for part in (heading, *heading.split("/")))
    return (
        is_a_line or spelling(heading) in clues_by_spelling(game) or bool(near_miss(heading, game))
    )


def _cell(value: Value) -> Value:
    # Excel would save true and false again in its own language.
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value
