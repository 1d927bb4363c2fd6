"""Characters written as a party file, of format 2: it has a `role` column."""

from collections import Counter
from collections.abc import Iterable

from rules_explorer.characters.character import Character
from rules_explorer.characters.party.columns import GAME, NAME, ROLE
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Value


def party_csv(characters: Iterable[Character]) -> bytes:
    characters = list(characters)
    for (_, name), count in Counter((each.game, each.name) for each in characters).items():
        if count > 1:
            raise BadInput(f"{count} characters of one game are named {shown(name)}. Rename one.")
    inputs = list(dict.fromkeys(name for each in characters for name in each.inputs))
    notes = list(dict.fromkeys(heading for each in characters for heading in each.notes))
    rows = [
        [
            each.name,
            each.game,
            each.role,
            *(_cell(each.inputs.get(name, "")) for name in inputs),
            *(each.notes.get(heading, "") for heading in notes),
        ]
        for each in characters
    ]
    return csv_bytes([[NAME, GAME, ROLE, *inputs, *notes], *rows])


def _cell(value: Value) -> Value:
    # Excel would save true and false again in its own language.
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value
