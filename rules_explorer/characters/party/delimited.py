"""CSV with whatever delimiter it was saved with."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules_explorer.characters.party.columns import HEADER_WITHIN, header_strength
from rules_explorer.characters.party.table import Allowance, Table, filled_rows
from rules_explorer.errors import BadInput

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*[\r\n]', re.IGNORECASE)
_SAMPLE = 100_000


def read_delimited(text: str) -> Table:
    # A `sep=` line may be out of date, so it only adds a candidate. It is then read as a title.
    declared = _DECLARED.match(text)
    candidates = (declared[1] if declared else "") + _DELIMITERS
    marks = {delimiter: _best_header(text[:_SAMPLE], delimiter) for delimiter in candidates}
    delimiter = max(marks, key=marks.__getitem__)
    if not any(marks[delimiter]):
        return Table([])
    return Table(filled_rows(_lines(text, delimiter)), delimiter=delimiter)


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
