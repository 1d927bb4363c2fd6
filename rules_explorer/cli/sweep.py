"""`sweep`: many answers, as CSV."""

import re
import sys
from argparse import Namespace

from rules_explorer.api import sweep
from rules_explorer.catalog.games import calculator_named, game_of
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.delimited import csv_bytes
from rules_explorer.cli.casting import cast_of
from rules_explorer.cli.report import named_texts
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Input, Number, Value
from rules_explorer.words import exact

_BETWEEN_VALUES = re.compile(r",(?![^{]*\})")  # not those between the faces of a die


def run_sweep(arguments: Namespace) -> None:
    calculator = calculator_named(arguments.calculator)
    cast = cast_of(game_of(calculator), arguments)
    inputs = {
        declared.name: _read(declared, text)
        for declared, text in named_texts(calculator.inputs, arguments.inputs)
    }
    table = sweep(
        calculator.name,
        exact=arguments.exact,
        options=arguments.option or None,
        figures=arguments.figure or None,
        character=cast.get(HERO),
        foe=cast.get(FOE),
        **inputs,
    )
    outfit = game_of(calculator).outfit
    is_free = (
        any(each.name == outfit.load for each in calculator.inputs) and outfit.load not in table
    )
    if is_free and any(map(outfit.weighs, table.columns)):
        told = f"This sweep holds {outfit.load} still. `rules-explorer improve` counts the weight."
        print(told, file=sys.stderr)
    if arguments.exact:
        table["value"] = table["value"].map(exact)
    rows = [list(table.columns), *table.astype(object).to_numpy().tolist()]
    sys.stdout.write(csv_bytes(rows).decode("utf-8-sig").replace("\r\n", "\n"))


def _read(declared: Input, text: str) -> Value | list[Value]:
    parts = _BETWEEN_VALUES.split(text)
    if len(parts) == 1 and ".." not in text:
        return declared.read(text)
    return [value for part in parts for value in _values(declared, part)]


def _values(declared: Input, text: str) -> list[Value]:
    first, dots, last = text.partition("..")
    if not (dots and isinstance(declared, Number)):
        return [declared.read(text)]
    low, high = float(declared.read(first)), float(declared.read(last))
    if low > high:
        raise BadInput(f"{declared.name}={shown(text)} is not allowed: give the lower end first.")
    steps = range(int(round((high - low) / declared.step, 9)) + 1)
    return [declared.check(round(low + count * declared.step, 9)) for count in steps]
