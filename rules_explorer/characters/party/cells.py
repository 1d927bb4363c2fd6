"""One cell of a party file as a name or as an input's value."""

import re
from decimal import Decimal

from rules_explorer.characters.character import LONGEST_NAME
from rules_explorer.characters.party.spreadsheet import unguarded
from rules_explorer.characters.party.table import Cell, Unreadable
from rules_explorer.characters.text import UNPRINTABLE
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Input, Number, Switch, Value, as_text

_LONGEST_VALUE = 200
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[-+−]?[0-9]*,[0-9]+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]+)?[eE][-+][0-9]{1,2}")
_PLAIN_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)} | {ord("–"): "-"}


def text_of(cell: Cell) -> str:
    if isinstance(cell, Unreadable):
        raise BadInput(cell.reason)
    if isinstance(cell, float):
        return f"{cell:.12g}"  # as a spreadsheet shows it, without a formula's rounding error
    return unguarded(cell) if isinstance(cell, str) else as_text(cell)


def name_of(cell: Cell) -> str:
    name = text_of(cell)
    if not name.strip():
        raise BadInput("the cell is empty. Give the character a name.")
    if len(name) > LONGEST_NAME or UNPRINTABLE.search(name):
        raise BadInput(
            f"{shown(name)} is not allowed: give a name of up to {LONGEST_NAME} characters,"
            " without control codes."
        )
    return name


def value_of(cell: Cell, declared: Input) -> Value:
    text = text_of(cell).strip()
    if len(text) > _LONGEST_VALUE:
        raise declared.refusal(text)
    if isinstance(declared, Switch):
        return declared.read(re.sub(r"^([01])[.,]0+$", r"\1", text))
    if isinstance(declared, Number) and isinstance(cell, str):
        text = text.translate(_PLAIN_DIGITS)
        if _THOUSANDS_OR_DECIMAL.fullmatch(text):
            raise BadInput(
                f"{shown(text)} could be a decimal or thousands. Give {declared.allowed},"
                " with no more than two decimals."
            )
        if _DECIMAL_COMMA.fullmatch(text):
            text = text.replace(",", ".")
        elif _SCIENTIFIC.fullmatch(text):
            text = format(Decimal(text.replace(",", ".")), "f")
    return declared.read(text)
