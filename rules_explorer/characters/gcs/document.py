"""A sheet's JSON, in which any field may be missing but none may be of the wrong type."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules_explorer.characters.text import KINDS, one_line
from rules_explorer.errors import BadInput, shown

SAVE_AGAIN = "Open it in a current version of GCS and save it again."
TOO_OLD = f"This sheet is in an old GCS format, which stores no skill levels. {SAVE_AGAIN}"

_MAX_ENTRIES = 50_000
_MAX_DEPTH = 50
_LARGEST = 10**19  # GCS stores a level that cannot be rolled as its lowest 64-bit number
_NUMERAL = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")


@dataclass(frozen=True)
class Entry:
    fields: dict[str, Any]
    path: str = ""

    def text(self, key: str) -> str:
        value = self._get(key, (str, int, float), "text")
        return "" if value is None else one_line(str(value))

    def flag(self, key: str) -> bool:
        return bool(self._get(key, (bool,), "true or false"))

    def number(self, key: str) -> float | None:
        value = self._get(key, (int, float, str), "a number")
        if value is None or value == "":
            return None
        if isinstance(value, str) and _NUMERAL.fullmatch(value):
            value = float(value)
        if isinstance(value, str) or not abs(value) < _LARGEST:
            raise self._damaged(key, "a number")
        return float(value)

    def part(self, key: str) -> Entry:
        return Entry(self._get(key, (dict,), "an object") or {}, f"{self.path}{key}.")

    def parts(self, key: str) -> list[Entry]:
        entries = self._get(key, (list,), "a list") or []
        if not all(isinstance(entry, dict) for entry in entries):
            raise self._damaged(key, "a list of objects")
        return [Entry(entry, f"{self.path}{key}[{at}].") for at, entry in enumerate(entries)]

    def walk(self, key: str, depth: int = 0) -> Iterator[tuple[Entry, int]]:
        """The entries of a list and all their children, each with how deep it lies."""
        if depth > _MAX_DEPTH:
            raise BadInput(f"The sheet has containers more than {_MAX_DEPTH} deep.")
        for entry in self.parts(key):
            yield entry, depth
            yield from entry.walk("children", depth + 1)

    def _get(self, key: str, types: tuple[type, ...], wanted: str) -> Any:
        value = self.fields.get(key)
        if value is not None and type(value) not in types:
            raise self._damaged(key, wanted)
        return value

    def _damaged(self, key: str, wanted: str) -> BadInput:
        place, value = one_line(self.path + key), shown(self.fields[key])
        return BadInput(f"The sheet is damaged: {place} is {value}, not {wanted}. {SAVE_AGAIN}")


def open_sheet(text: str) -> Entry:
    if text.count("{") + text.count("[") > _MAX_ENTRIES:
        raise BadInput(f"The limit for a GCS sheet is {_MAX_ENTRIES:,} entries.")
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"The sheet is damaged or cut short at {place}. {SAVE_AGAIN}") from None
    except (RecursionError, ValueError):
        raise BadInput(f"The sheet has a huge number or is nested too deep. {SAVE_AGAIN}") from None
    sheet = Entry(fields if isinstance(fields, dict) else {})
    version = sheet.number("version")
    is_character = sheet.text("type") == "character" or (
        not sheet.text("type") and "attributes" in sheet.fields
    )
    if version is None or not is_character:
        raise BadInput(f"This is JSON, but not a GCS character sheet. {KINDS}")
    if version < 2 or not any(each.part("calc").fields for each in sheet.parts("attributes")):
        raise BadInput(TOO_OLD)
    return sheet
