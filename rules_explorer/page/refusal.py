"""Edits that a question does not accept wait here, while the others go through."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules_explorer.errors import BadInput
from rules_explorer.page.controls import in_labels
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Input, Value

_DECIMAL_COMMA = re.compile(r"\s*[-−+]?\d*,\d{1,2}\s*")


class Refusal(NamedTuple):
    edits: Mapping[str, Value]
    """As they stand on screen. A change to another input may yet make them legal."""
    at_fault: str
    reason: str


def as_meant(declared: Input, value: Value) -> Value:
    """A control's value, or else what was typed into it."""
    if not isinstance(value, str):
        return declared.check(value)
    return declared.read(value.replace(",", ".") if _DECIMAL_COMMA.fullmatch(value) else value)


def sorted_out(setup: Setup, edits: Mapping[str, Value]) -> tuple[dict[str, Value], Refusal | None]:
    """The edits that are legal together, checked; and the rest."""
    waiting, legal = dict(edits), dict[str, Value]()
    while waiting:
        # Two may be legal only together, such as fewer Hit Points and fewer of them lost.
        for names in (list(waiting), *([name] for name in waiting)):
            found = _tried(setup, legal | {name: waiting[name] for name in names})
            if not isinstance(found, BadInput):
                legal, waiting = found, {n: v for n, v in waiting.items() if n not in names}
                break
        else:
            assert isinstance(found, BadInput)
            return legal, Refusal(waiting, found.name, in_labels(found, setup.calculator.inputs))
    return legal, None


def _tried(setup: Setup, edits: Mapping[str, Value]) -> dict[str, Value] | BadInput:
    try:
        checked = {n: as_meant(setup.calculator.input(n), value) for n, value in edits.items()}
        setup.setting(checked).given()
    except BadInput as error:
        return error
    return checked
