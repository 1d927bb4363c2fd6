"""CSV: read with whatever delimiter it was saved with, and written so that text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from unicodedata import normalize

from rules_explorer.characters.party.columns import HEADER_WITHIN, header_strength
from rules_explorer.characters.party.table import Allowance, PartyTable, filled_rows
from rules_explorer.errors import BadInput
from rules_explorer.question.inputs import Value, as_text

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_SAMPLE = 100_000


def read_delimited(text: str, *, is_marked: bool) -> PartyTable:
    # A `sep=` line may be out of date, so it only adds a candidate. It is then read as a title.
    declared = _DECLARED.match(text)
    candidates = (declared[1] if declared else "") + _DELIMITERS
    marks = {delimiter: _best_header(text[:_SAMPLE], delimiter) for delimiter in candidates}
    delimiter = max(marks, key=marks.__getitem__)
    if not any(marks[delimiter]):
        return PartyTable([])
    return PartyTable(
        filled_rows(_lines(text, delimiter)), delimiter=delimiter, is_marked=is_marked
    )


def _best_header(sample: str, delimiter: str) -> tuple[int, ...]:
    """Only the right delimiter splits headings off, along a row or at the start of many."""
    strengths = [(False, False, 0)]
    lines = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        strengths.extend(map(header_strength, islice(lines, HEADER_WITHIN)))
    return *max(strengths), sum(map(sum, strengths))


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    allowance, number = Allowance(), 1
    source = io.StringIO(text, newline="")
    try:
        for line in csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True):
            allowance.spend(rows=1, cells=len(line))
            yield line
            number += 1
    except csv.Error:
        raise BadInput(
            f"Row {number}: a cell is far too long, or its quotation marks do not pair up. Put"
            ' such a cell in quotes and double those inside it: "Al ""the Bold""".'
        ) from None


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


def is_as_we_write_text(cell: str) -> bool:
    return _guarded(unguarded(cell)) == cell


def _guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    # Looking past apostrophes gives `'=x` a second one, which tells it from a guarded `=x`.
    bare = text.lstrip("'")
    return bare != bare.strip() or bool(
        _CONVERTED.fullmatch(normalize("NFKC", bare[:1]) + bare[1:])
    )
