"""The worksheets of an .xlsx file, as tables."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rules_explorer.characters.party.table import (
    Allowance,
    Cell,
    PartyTable,
    Unreadable,
    filled_rows,
)
from rules_explorer.characters.text import KINDS
from rules_explorer.errors import BadInput, shown

MAX_UNPACKED_BYTES = 5_000_000
_MAX_PARTS = 500
_MAX_SHEETS = 50
_MAX_TAGS = 200_000
_MAX_OTHER_TAGS = 30_000  # openpyxl is far slower on styles and the like than on cells
_TOO_LARGE = (
    f"The workbook is too large: the limit is {MAX_UNPACKED_BYTES // 10**6} MB unpacked,"
    f" {_MAX_SHEETS} sheets and about 50,000 cells. Save the party's sheet alone, or as CSV."
)
_OTHER_TAG = re.compile(rb"<(?!/|(?:\w{1,9}:)?(?:row|c|v|f|is|si|t)\b)")
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})""")


def read_workbook(content: bytes) -> list[PartyTable]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _tables(_unpacked(content))
    except BadInput:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part happens to raise
        raise BadInput(f"This is not an .xlsx workbook, or it is damaged. {KINDS}") from None


def _unpacked(content: bytes) -> io.BytesIO:
    """A copy without pictures or compression, so that no size in it can be a lie."""
    copy, size, tags, other_tags = io.BytesIO(), 0, 0, 0
    if content.count(b"PK\x01\x02") > _MAX_PARTS:
        raise BadInput(_TOO_LARGE)
    with ZipFile(io.BytesIO(content)) as packed, ZipFile(copy, "w") as plain:
        for part in packed.infolist():
            if not part.filename.endswith((".xml", ".rels")):
                continue
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("other methods unpack without a bound")
            with packed.open(part) as stream:
                xml = stream.read(MAX_UNPACKED_BYTES + 1)
            size += len(xml)
            tags += xml.count(b"<")
            other_tags += len(_OTHER_TAG.findall(xml))
            if size > MAX_UNPACKED_BYTES or tags > _MAX_TAGS or other_tags > _MAX_OTHER_TAGS:
                raise BadInput(_TOO_LARGE)
            plain.writestr(part.filename, xml)
    return copy


def _tables(archive: io.BytesIO) -> list[PartyTable]:
    from openpyxl import load_workbook
    from openpyxl.reader.excel import ExcelReader

    # One reading has the formulas' results, and the other shows which cells are formulas.
    reader = ExcelReader(archive, read_only=True, data_only=True, keep_links=False)
    reader.read()
    results = reader.wb.worksheets
    typed = load_workbook(archive, read_only=True, keep_links=False).worksheets
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    if len(results) > _MAX_SHEETS:
        raise BadInput(_TOO_LARGE)
    allowance, tables = Allowance(), []
    are_several = sum(sheet.sheet_state == "visible" for sheet in results) > 1
    for sheet, formulas in zip(results, typed, strict=True):
        if sheet.sheet_state != "visible":
            tables.append(PartyTable([], sheet.title, is_hidden=True))
            continue
        lines = list(_lines(sheet, formulas, allowance))
        _mark_merged(reader.archive.read(parts[sheet.title]), lines, allowance)
        tables.append(PartyTable(filled_rows(lines), sheet.title, are_several))
    return tables


def _lines(sheet: Any, formulas: Any, allowance: Allowance) -> Iterator[list[Cell]]:
    # Some programs state a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    formulas.reset_dimensions()
    for results, typed in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True):
        allowance.spend(rows=1, cells=len(results))
        yield [_cell(*pair) for pair in zip(results, typed, strict=True)]


def _cell(result: Any, typed: Any) -> Cell:
    value = result.value
    if value is None:
        if typed.data_type == "f" and result.data_type != "str":
            return Unreadable(
                f"the formula {shown(typed.value)} has no saved result. Open the file in a"
                " spreadsheet and save it again, or type the value.",
                str(typed.value),
            )
        return ""
    if result.data_type == "e":
        return Unreadable(f"the cell shows the error {shown(value)}. Type the value.", value)
    if isinstance(value, Cell):
        return value
    return Unreadable(
        f"the spreadsheet has made this a date or a time ({value}). Format the cell as text and"
        " type the value again.",
        str(value).removesuffix(" 00:00:00"),
    )


def _mark_merged(xml: bytes, lines: list[list[Cell]], allowance: Allowance) -> None:
    """All but the first of merged cells are stored as empty, which would pass for the default."""
    from openpyxl.worksheet.cell_range import CellRange

    # A read-only sheet does not list its merged cells.
    for span in (CellRange(span.decode()) for span in _MERGED.findall(xml)):
        covered = lines[span.min_row - 1 : span.max_row]
        allowance.spend(rows=0, cells=len(covered) * span.max_col)
        for line in covered:
            line.extend([""] * (span.max_col - len(line)))
        if covered and (first := covered[0][span.min_col - 1]) != "":
            merged = Unreadable(f"the cells {span} are merged. Unmerge them and fill in each.")
            for line in covered:
                line[span.min_col - 1 : span.max_col] = [merged] * span.size["columns"]
            covered[0][span.min_col - 1] = first
