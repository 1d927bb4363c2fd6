"""Characters written as a party file."""

from collections import Counter
from collections.abc import Iterable

from rules_explorer.characters.character import Character
from rules_explorer.characters.party.columns import GAME, NAME
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Value


def party_csv(characters: Iterable[Character]) -> bytes:
    characters = list(characters)
    for (_, name), count in Counter((each.game, each.name) for each in characters).items():
        if count > 1:
            raise BadInput(f"{count} characters of one game are named {shown(name)}. Rename one.")
    columns = list(dict.fromkeys(name for each in characters for name in each.inputs))
    rows = [
        [each.name, each.game, *(_cell(each.inputs.get(column, "")) for column in columns)]
        for each in characters
    ]
    return csv_bytes([[NAME, GAME, *columns], *rows])


def _cell(value: Value) -> Value:
    # Excel would save true and false again in its own language.
    return ("yes" if value else "no") if isinstance(value, bool) else value
