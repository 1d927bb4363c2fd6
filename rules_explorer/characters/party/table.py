"""The filled cells of a CSV file or a worksheet."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Value

MAX_ROWS = 20_000
MAX_CELLS = 1_000_000


@dataclass(frozen=True)
class Unreadable:
    """A cell that is an error only if its value is needed."""

    reason: str
    text: str = ""
    """What it holds, for a column of notes."""


Cell = Value | Unreadable


@dataclass(frozen=True)
class Row:
    number: int
    cells: Mapping[int, Cell]
    """By column, from 0. Empty cells are left out."""
    width: int


@dataclass(frozen=True)
class PartyTable:
    rows: Sequence[Row]
    title: str = ""
    """The worksheet's."""
    is_one_of_several: bool = False
    is_hidden: bool = False
    delimiter: str = ""
    above: str = ""
    """The title of a table that has its characters in columns."""
    is_marked: bool = False
    """Whether it begins with UTF-8's byte order mark, as a download does."""
    is_transposed: bool = False
    """Its rows are the file's columns."""

    def place(self, row: Row) -> str:
        place = (
            f"column {column_letters(row.number - 1)}"
            if self.is_transposed
            else f"row {row.number}"
        )
        return f"sheet {shown(self.title)}, {place}" if self.is_one_of_several else place

    def line(self, column: int) -> str:
        """What the file calls the line of cells under one heading."""
        return f"row {column + 1}" if self.is_transposed else f"column {column_letters(column)}"

    def transposed(self) -> "PartyTable":
        columns: dict[int, dict[int, Cell]] = defaultdict(dict)
        for row in self.rows:
            for column, cell in row.cells.items():
                columns[column][row.number - 1] = cell
        rows = [Row(column + 1, columns[column], len(self.rows)) for column in sorted(columns)]
        return replace(self, rows=rows, delimiter="", is_transposed=True)


class Allowance:
    """Counts one file's rows and cells, empty ones too, so that a huge file is refused early."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def spend(self, rows: int, cells: int) -> None:
        self._rows += rows
        self._cells += cells
        if self._rows > MAX_ROWS or self._cells > MAX_CELLS:
            raise BadInput(
                f"The limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells, empty ones included."
                " Copy the characters alone to a new file."
            )


def filled_rows(lines: Iterable[Sequence[Cell]]) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, start=1):
        cells = {
            column: cell
            for column, cell in enumerate(line)
            if not isinstance(cell, str) or cell.strip()
        }
        if cells:
            rows.append(Row(number, cells, len(line)))
    return rows


def column_letters(column: int) -> str:
    """As a spreadsheet shows it: A for 0, AA for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
