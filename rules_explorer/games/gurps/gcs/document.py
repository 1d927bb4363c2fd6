"""A sheet's JSON, in which a field that is missing or of an unknown form counts as empty."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules_explorer.games.gurps.gcs.foreign import SAVE_AGAIN, TOO_OLD, what_json_is
from rules_explorer.rules import BadInput
from rules_explorer.rules.words import one_line, shown

_MAX_ENTRIES = 50_000
_MAX_DEPTH = 50
_LARGEST = 10**19  # GCS stores a level that cannot be rolled as its lowest 64-bit number
_NUMERAL = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")


@dataclass(frozen=True)
class SheetPart:
    fields: dict[str, Any]
    path: str = ""

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if isinstance(value, dict):  # from GCS 5.43, a name is a test: {"compare": "is", ...}
            value = value.get("qualifier")
        return one_line(str(value)) if type(value) in (str, int, float) else ""

    def texts(self, key: str) -> list[str]:
        return [value for value in self._list(key) if isinstance(value, str)]

    def flag(self, key: str) -> bool:
        return self.fields.get(key) is True

    def number(self, key: str) -> float | None:
        value = self.fields.get(key)
        if isinstance(value, str) and _NUMERAL.fullmatch(value):
            value = float(value)
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        return float(value) if value is not None and is_number and abs(value) < _LARGEST else None

    def needed_number(self, key: str) -> float | None:
        """It may be missing, but to pass over one that is there would be a misreading."""
        number, value = self.number(key), self.fields.get(key)
        if number is None and value not in (None, ""):
            place = one_line(self.path + key)
            raise BadInput(f"The sheet is damaged: {place} is {shown(value)}, not a number.")
        return number

    def part(self, key: str) -> SheetPart:
        value = self.fields.get(key)
        return SheetPart(value if isinstance(value, dict) else {}, f"{self.path}{key}.")

    def parts(self, key: str) -> list[SheetPart]:
        entries = enumerate(self._list(key))
        return [
            SheetPart(e, f"{self.path}{key}[{at}].") for at, e in entries if isinstance(e, dict)
        ]

    def walk(self, key: str, depth: int = 0) -> Iterator[tuple[SheetPart, int]]:
        """The entries of a list and all their children, each with how deep it lies."""
        if depth > _MAX_DEPTH:
            raise BadInput(f"The sheet has containers more than {_MAX_DEPTH} deep.")
        for entry in self.parts(key):
            yield entry, depth
            yield from entry.walk("children", depth + 1)

    def _list(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        return value if isinstance(value, list) else []


def open_sheet(text: str) -> SheetPart | None:
    """None for JSON of another kind."""
    if text.count("{") + text.count("[") > _MAX_ENTRIES:
        raise BadInput(f"The limit for a GCS sheet is {_MAX_ENTRIES:,} entries.")
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"The sheet is damaged or cut short at {place}. {SAVE_AGAIN}") from None
    except (RecursionError, ValueError):
        raise BadInput(f"The sheet has a huge number or is nested too deep. {SAVE_AGAIN}") from None
    sheet = SheetPart(fields if isinstance(fields, dict) else {})
    if foreign := what_json_is(sheet.fields):
        raise BadInput(foreign)
    version = sheet.number("version")
    is_character = sheet.text("type") == "character" or (
        not sheet.text("type") and "attributes" in sheet.fields
    )
    if version is None or not is_character:
        return None
    if version < 2 or not any(each.part("calc").fields for each in sheet.parts("attributes")):
        raise BadInput(TOO_OLD)
    return sheet
