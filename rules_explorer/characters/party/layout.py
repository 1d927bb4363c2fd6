"""Where a file's characters stand: its tables, each under a header, along rows or down columns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile, zip_longest

from rules_explorer.characters.party.cells import looks_like, note_of, text_of
from rules_explorer.characters.party.columns import (
    GAME,
    HEADER_WITHIN,
    NAME,
    NAME_HEADINGS,
    OUR_HEADINGS,
    ROLE,
    ROLE_HEADINGS,
    ROLES,
    UNSURE_ROLES,
    header_strength,
    input_headed,
    is_a_value,
    is_about_things,
    name_column,
    role_in_title,
    spelling,
)
from rules_explorer.characters.party.table import Row, Table
from rules_explorer.characters.text import KINDS
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.catalog import GAMES
from rules_explorer.question.inputs import Number
from rules_explorer.words import sentence_start

_SUMS = ("total", "totals", "sum", "average", "mean")


class Header:
    """One table of characters. `title` stands above it, or else is its worksheet's."""

    def __init__(self, table: Table, row: Row, name: int, title: str) -> None:
        self.table, self.row, self.name, self.title = table, row, name, title or table.title
        self.rows: list[Row] = []
        self.headings: dict[int, str] = {}
        self._columns: dict[str, int] = {}
        for column, cell in row.cells.items():
            with self.blaming(row, column):
                self.headings[column] = text_of(cell)
        for column, heading in self.headings.items():
            first = self._columns.setdefault(key := spelling(heading), column)
            if first != column and key in (*NAME_HEADINGS, GAME, ROLE):
                self.refuse_a_second_table(column)
                with self.blaming(row, column):
                    raise BadInput(f"this repeats {table.line(first)}. Keep one of them.")
        self.game = self.column(GAME)

    def column(self, heading: str) -> int | None:
        return self._columns.get(spelling(heading))

    def words_in(self, column: int) -> set[str]:
        return {spelling(row.cells[column]) for row in self.rows if column in row.cells}

    def role_column(self) -> int | None:
        """A group's own column of roles, such as Scout and Healer, is only a note."""
        columns = (c for c in map(self.column, ROLE_HEADINGS) if c is not None)
        return next((c for c in columns if self.words_in(c) & {*ROLES, *UNSURE_ROLES}), None)

    def role(self, *, is_alone: bool) -> str:
        """What its title, or the heading of its names, makes of its rows. Nothing, if neither."""
        by_heading = ROLES.get(spelling(self.headings.get(self.name, "")))
        return by_heading or role_in_title(self.title, loosely=not is_alone)

    def spelled_as_ours(self) -> set[int]:
        """The columns that are headed as in a download: by code names, from the first on."""
        ours = {*OUR_HEADINGS, *(name for game in GAMES.values() for name in game.inputs)}
        is_ours = list(self.headings.values())[:2] == [NAME, GAME]
        return set(takewhile(lambda c: is_ours and self.headings[c] in ours, self.headings))

    def refuse_a_second_table(self, column: int) -> None:
        """If inputs follow these other names, they may be theirs."""
        if any(input_headed(text) for later, text in self.headings.items() if later > column):
            with self.blaming(self.row, column):
                raise BadInput(
                    "a second table seems to start here, beside the first. Put it below the"
                    " first, or else move this to the end."
                )

    @contextmanager
    def blaming(self, row: Row, column: int) -> Iterator[None]:
        """Puts the row and the column in front of an error."""
        try:
            yield
        except BadInput as error:
            place = sentence_start(f"{self.table.place(row)}, {self.table.line(column)}")
            heading = f" ({shown(self.headings[column])})" if column in self.headings else ""
            raise BadInput(f"{place}{heading}: {error}", error.name) from None


def layout_of(tables: Sequence[Table]) -> tuple[list[Header], list[str]]:
    """The tables of characters, and a line about each other part of the file."""
    headers: list[Header] = []
    unread: list[str] = []
    for table in (each for each in tables if each.rows or each.is_hidden):
        if turned := _right_way_up(table):
            headers += _headers_in(turned, unread)
        else:
            reason = "it is hidden" if table.is_hidden else "it has no header of names and inputs"
            unread.append(f"Sheet {shown(table.title)}: {reason}.")
    if not headers:
        raise BadInput(
            f"No row has the headings 'name' and 'game', or 'name' and a game's inputs. {KINDS}"
        )
    headers, wanted = [header for header in headers if header.rows], []
    for header in headers:
        if doubt := _doubt_about(header, headers):
            unread.append(f"The table in {header.table.place(header.row)}: {doubt}")
            continue
        if header.column(ROLE) not in header.spelled_as_ours():  # a download has one table
            _refuse_tables_side_by_side(header)
        wanted.append(header)
    return wanted, unread


def _right_way_up(table: Table) -> Table | None:
    """As it is or transposed, whichever has the better header."""
    found = [
        (header_strength(row.cells.values()), turned)
        for turned in (table, table.transposed())
        for row, below in zip_longest(turned.rows[:HEADER_WITHIN], turned.rows[1:HEADER_WITHIN])
        if _names_under(row, below) is not None
    ]
    return max(found, key=lambda each: each[0])[1] if found else None


def _names_under(row: Row, below: Row | None) -> int | None:
    """If this row is a header: its column of names, which may have no heading."""
    named = name_column(row.cells)
    _, has_games, inputs = header_strength(c for at, c in row.cells.items() if at != named)
    if inputs + has_games <= sum(map(is_a_value, row.cells.values())):
        return None
    if named is not None or not below or inputs + has_games < 2:
        return named
    first = min(column for column, cell in row.cells.items() if any(header_strength([cell])))
    return max((c for c in below.cells if c < first and c not in row.cells), default=None)


def _headers_in(table: Table, unread: list[str]) -> list[Header]:
    rows, headers, strays = table.rows, list[Header](), list[list[Row]]()
    names = [_names_under(row, below) for row, below in zip_longest(rows, rows[1:])]
    header, title = None, ""
    for at, row in enumerate(rows):
        lone, first = _lone_text(row), note_of(next(iter(row.cells.values())))
        is_above_a_header = at + 1 < len(rows) and names[at + 1] is not None
        if (name := names[at]) is not None:
            is_repeat = header and not title and row.cells == header.row.cells
            if not is_repeat:
                headers.append(header := Header(table, row, name, title))
            title = ""
        elif lone and (header is None or is_above_a_header):
            title = lone
        elif is_above_a_header and spelling(first) in ROLES and not _has_values(row):
            title = first
        elif header and header.game not in row.cells and spelling(first) in _SUMS:
            unread.append(f"{sentence_start(table.place(row))}: it sums up the others.")
        elif header and spelling(lone) in (*ROLES, *UNSURE_ROLES):
            headers.append(header := Header(table, header.row, header.name, lone))
        elif header and not _starts_something_else(header, rows[at : at + 2]):
            header.rows.append(row)
        else:
            if header or not strays:
                strays.append([])
            header = None
            strays[-1].append(row)
    # Above a header stands a title, but to the left of one there may be characters.
    if table.is_transposed and strays and strays[0][0].number < headers[0].row.number:
        headers[0].rows[:0] = [row for row in strays[0] if headers[0].name in row.cells]
        strays[0] = [row for row in strays[0] if headers[0].name not in row.cells]
    unread += [
        f"The table in {table.place(first)}: it has no header of names and inputs."
        for first, *_ in filter(None, strays)
    ]
    return headers


def _lone_text(row: Row) -> str:
    """The text of a row that holds nothing else, though it may be merged across the table."""
    texts = [text for cell in row.cells.values() if (text := note_of(cell))]
    return texts[0] if len(texts) == 1 else ""


def _has_values(row: Row) -> bool:
    return any(map(is_a_value, row.cells.values()))


def _starts_something_else(header: Header, next_rows: Sequence[Row]) -> bool:
    """After a gap, words stand where the table has numbers: as `Item, Worth` does."""
    if not header.rows or next_rows[0].number == header.rows[-1].number + 1:
        return False
    row = next_rows[-1] if _lone_text(next_rows[0]) else next_rows[0]
    if _has_values(row):
        return False
    for column, cell in row.cells.items():
        declared = input_headed(header.headings.get(column, ""))
        is_numeric = isinstance(declared, Number) and any(
            looks_like(above.cells[column], declared)
            for above in header.rows
            if column in above.cells
        )
        if column == header.game or (declared and is_numeric and not looks_like(cell, declared)):
            return True
    return False


def _doubt_about(header: Header, headers: Sequence[Header]) -> str:
    """Why a table with a header may yet be someone's notes."""
    is_alone = len(headers) == 1
    if header.role_column() is not None or header.role(is_alone=is_alone) or is_alone:
        return ""
    if spelling(header.title) in UNSURE_ROLES:
        return "these may be heroes or foes. To read them, add a column 'role'."
    names_no_game = header.game is None and any(each.game is not None for each in headers)
    if names_no_game or (header.game is None and is_about_things(header.title)):
        return "these may not be characters. To read them, add a column 'game' or 'role'."
    return ""


def _refuse_tables_side_by_side(header: Header) -> None:
    """A second column of names gives one away, or a column of words after an empty one."""
    for column, heading in header.headings.items():
        cells = [row.cells[column] for row in header.rows if column in row.cells]
        is_known = input_headed(heading) or spelling(heading) in (GAME, *ROLE_HEADINGS)
        if column <= header.name or is_known or not cells or any(map(is_a_value, cells)):
            continue
        after_a_gap = column - 1 not in header.headings and column - 1 > header.name
        is_a_remark = spelling(heading).startswith(("note", "comment", "player"))
        if name_column({column: heading}) is not None or (after_a_gap and not is_a_remark):
            header.refuse_a_second_table(column)
