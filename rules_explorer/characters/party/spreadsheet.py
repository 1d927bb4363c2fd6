"""CSV for spreadsheets, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from rules_explorer.question.inputs import Value, as_text

# A formula, or what a spreadsheet would turn into a number, a date, a time or a truth value.
_CONVERTED = re.compile(r"[-=+@].*|\.?[0-9][-+0-9 .,/:e]*|true|false", re.IGNORECASE | re.DOTALL)


def csv_bytes(rows: Iterable[Sequence[Value]]) -> bytes:
    """UTF-8 with the mark without which Excel reads it as Windows-1252."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(
        [_guarded(value) if isinstance(value, str) else as_text(value) for value in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def unguarded(cell: str) -> str:
    """The text that a cell stands for. An apostrophe that guards nothing is part of it."""
    cell = cell.lstrip()
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell.rstrip()


def _guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    # Looking past apostrophes gives `'=x` a second one, which tells it from a guarded `=x`.
    bare = text.lstrip("'")
    return bare != bare.strip() or bool(
        _CONVERTED.fullmatch(normalize("NFKC", bare[:1]) + bare[1:])
    )
