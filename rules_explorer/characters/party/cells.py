"""One cell of a party file as a name or as an input's value."""

import re
from contextlib import suppress
from decimal import Decimal

from rules_explorer.characters.party.columns import UNKNOWN
from rules_explorer.characters.party.delimited import unguarded
from rules_explorer.characters.party.table import Cell, Unreadable
from rules_explorer.errors import BadInput, did_you_mean, shown
from rules_explorer.question.inputs import (
    Choice,
    DiceInput,
    Input,
    Layer,
    Number,
    Switch,
    Value,
    as_text,
)
from rules_explorer.words import LONGEST_NAME, UNPRINTABLE

_LONGEST_VALUE = 200
_THOUSANDS_OR_DECIMAL = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[-+−]?[0-9]*,[0-9]+")
_SCIENTIFIC = re.compile(r"[-+]?[0-9]([.,][0-9]+)?[eE][-+][0-9]{1,2}")
_STARTS_AS_A_NUMBER = re.compile(r"[=(+−–-]*\s*[.,]?\d|[#=]")
_STARTS_AS_DICE = re.compile(r"d[\d%{f]|(sw|swing|thr|thrust)\b", re.IGNORECASE)
_DASHES = ("-", "–", "—", "−", "no", "none", "n/a")
_TWO_TERMS = re.compile(r"([0-9]{1,2})\s*(d6?)?\s*\(?\+\s*([0-9]{1,2})\)?", re.IGNORECASE)
_SPLIT_DR = re.compile(r"([0-9]{1,2})\s*/\s*([0-9]{1,2})\s*\*?")
_WITH_ITS_FAVORED_SCORE = re.compile(r"([0-9]{1,2})\s*\([0-9]{1,2}\)")
_WHOLE = r"[-−]?[0-9]{1,4}(?:\.0+)?"
NOW_OF_FULL = re.compile(rf"({_WHOLE})\s*(?:/|of)\s*({_WHOLE})", re.IGNORECASE)
_WORDS = r"[^\W\d_]{3}[^0-9]*"
_ONE_NUMBER = r"([-+−]?[0-9]{1,3}(?:d6?)?)"
_AMONG_OTHER_THINGS = [
    re.compile(form)
    for form in (
        rf"{_WORDS}?[ (]{_ONE_NUMBER}\)?",  # Mail shirt (3d)
        rf"{_WORDS}-([0-9]{{1,2}})",  # Broadsword-15
        rf"{_ONE_NUMBER}\s*(?:[+*]|each)",  # 13+, 5 each
    )
]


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


def note_of(cell: Cell) -> str:
    return cell.text if isinstance(cell, Unreadable) else text_of(cell)


def looks_like(cell: Cell, declared: Input) -> bool:
    """Whether it is meant as this input's value, legal or not. Words over numbers are not."""
    if isinstance(cell, Unreadable):
        return True
    if is_legal(cell, declared):
        is_a_word = note_of(cell).strip().isalpha() and isinstance(declared, Switch | Choice)
        return is_a_word or not is_dash(cell)
    text = text_of(cell).strip()
    if isinstance(declared, Choice):
        return bool(did_you_mean(text[:_LONGEST_VALUE].lower(), declared.choices, likeness=0.8))
    is_dice = isinstance(declared, DiceInput) and _STARTS_AS_DICE.match(text)
    return bool(is_dice or _STARTS_AS_A_NUMBER.match(text))


def is_legal(cell: Cell, declared: Input) -> bool:
    with suppress(BadInput):
        value_of(cell, declared)
        return True
    return False


def is_dash(cell: Cell) -> bool:
    return note_of(cell).strip().lower() in _DASHES


def _none_of_it(declared: Input) -> Value | None:
    """A dash is no shield, no helm or no weapon. Where there cannot be none, it is left empty."""
    for nothing in (0, False, "none"):
        with suppress(BadInput):
            if not isinstance(declared, DiceInput):
                return declared.check(nothing)
    return None


def value_of(cell: Cell, declared: Input) -> Value | None:
    text = text_of(cell).strip()
    if text == UNKNOWN:
        return None
    if text.lower() in _DASHES:
        return _none_of_it(declared)
    if len(text) > _LONGEST_VALUE:
        raise declared.refusal(text)
    if isinstance(declared, Switch):
        return declared.read(re.sub(r"^([01])[.,]0+$", r"\1", text))
    if isinstance(declared, Number) and isinstance(cell, str):
        text = text.replace("–", "-")
        if declared.layer is Layer.SHEET:
            forms = (form.fullmatch(text.lower()) for form in _AMONG_OTHER_THINGS)
            text = next((found[1] for found in forms if found), text)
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


def terms_of(text: str, name: str) -> dict[str, Value]:
    """A cell with two numbers, by input. Nothing, if it is no such cell of this input's."""
    plus, split = _TWO_TERMS.fullmatch(text), _SPLIT_DR.fullmatch(text)
    match name.removeprefix("foe_"):
        case "armor" if plus and plus[2]:
            return {name: plus[1], "helm": plus[3]}
        case "armor" if plus:
            raise BadInput(
                f"{shown(text)} may be a sum, or dice and a helm. Write {plus[1]}d+{plus[3]}, or"
                " use the two columns 'armor' and 'helm'."
            )
        case "parry" if plus and not plus[2]:  # with a shield
            return {name: int(plus[1]) + int(plus[3])}
        case "body" if favored := _WITH_ITS_FAVORED_SCORE.fullmatch(text):
            return {name: favored[1]}
        case "dr" if split:
            extra = name.replace("dr", "extra_dr_crushing")
            return {name: split[1], extra: int(split[2]) - int(split[1])}
    return {}
