"""Characters written as a party file, of format 3: it has a row for each weapon of a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules_explorer.characters.character import Character
from rules_explorer.characters.party.columns import (
    GAME,
    NAME,
    NAME_HEADINGS,
    NOTE_MARK,
    ROLE,
    SOMETHING_ELSE_ON_A_SHEET,
    WEAPON,
    WEAPON_LABEL,
    input_headed,
    near_miss,
    spelling,
)
from rules_explorer.characters.party.delimited import csv_bytes
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.catalog import GAMES
from rules_explorer.question.inputs import Value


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
    return csv_bytes([headings, *([_cell(row.get(h, "")) for h in headings] for row in rows)])


def _rows_of(character: Character) -> Iterator[dict[str, Value]]:
    """Its own row names the weapon in hand, whose numbers stand in that weapon's row alone."""

    def row(role: str, label: str, inputs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
        declared = GAMES[character.game].inputs
        headed = {declared[n].label if n in SOMETHING_ELSE_ON_A_SHEET else n: v for n, v in inputs}
        labeled = {WEAPON_LABEL: label} if label else {}
        return {NAME: character.name, GAME: character.game, ROLE: role, **labeled, **headed}

    held = next(iter(character.weapons), "")
    unarmed = [
        (n, v) for n, v in character.inputs.items() if n not in character.weapons.get(held, ())
    ]
    notes = {_note_heading(heading): text for heading, text in character.notes.items()}
    yield row(character.role, held, unarmed) | notes
    for label, inputs in character.weapons.items():
        yield row(WEAPON, label, inputs.items())


def _note_heading(heading: str) -> str:
    is_taken = (
        spelling(heading) in (*NAME_HEADINGS, GAME, ROLE, spelling(WEAPON_LABEL))
        or heading.lower().endswith(NOTE_MARK)
        or input_headed(heading)
        or any(near_miss(heading, game) for game in GAMES.values())
    )
    return heading + NOTE_MARK if is_taken else heading


def _cell(value: Value) -> Value:
    # Excel would save true and false again in its own language.
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value
