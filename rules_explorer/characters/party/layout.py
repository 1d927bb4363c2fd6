"""Where a file's characters stand: its tables, each under a header, along rows or down columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile, zip_longest

from rules_explorer.characters.party.cells import looks_like, note_of
from rules_explorer.characters.party.columns import (
    GAME,
    HEADER_WITHIN,
    ROLE,
    ROLE_HEADINGS,
    ROLES,
    UNSURE_ROLES,
    header_strength,
    input_headed,
    is_a_value,
    is_about_things,
    name_column,
    other_words_among,
    role_in,
    role_in_title,
    spelling,
)
from rules_explorer.characters.party.header import Header
from rules_explorer.characters.party.table import Cell, PartyTable, Row
from rules_explorer.characters.text import KINDS
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.inputs import Number
from rules_explorer.words import sentence_start

_ONLY_OF_FOES = re.compile(r"(monster|creature|foe|opponent|villain)s?|adversar(y|ies)")
"""Unlike Enemies and Companion, these head nothing on a hero's own sheet."""
_SUMS = ("total", "totals", "sum", "average", "mean")


def layout_of(tables: Sequence[PartyTable]) -> tuple[list[Header], list[str]]:
    """The tables of characters, and a line about each other part of the file."""
    headers: list[Header] = []
    unread: list[str] = []
    for table in (each for each in tables if each.rows or each.is_hidden):
        if found := _headers_either_way(table, unread):
            headers += found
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


def _headers_either_way(table: PartyTable, unread: list[str]) -> list[Header]:
    for any_corner in False, True:
        if turned := _right_way_up(table, any_corner):
            if not turned.is_transposed:
                return _headers_in(turned, unread, any_corner)
            parts = (part.transposed() for part in _stacked(table))
            return [header for part in parts for header in _headers_in(part, unread, True)]
    return []


def _stacked(table: PartyTable) -> Iterator[PartyTable]:
    """With characters in columns, another table starts after a gap if it repeats a heading."""
    rows = table.rows
    starts = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    parts: list[list[Row]] = []
    seen: set[str] = set()
    for start, end in pairwise([0, *starts, len(rows)]):
        firsts = (note_of(next(iter(row.cells.values()))) for row in rows[start:end])
        headings = {spelling(each) for each in firsts if input_headed(each)}
        if not parts or headings & seen:
            titles = list(takewhile(_is_a_title, reversed(parts[-1]))) if parts else []
            parts = [*parts[:-1], *(part[: len(part) - len(titles)] for part in parts[-1:])]
            parts.append(titles[::-1])
            seen.clear()
        parts[-1] += rows[start:end]
        seen |= headings
    for part in parts:
        titles = list(takewhile(_is_a_title, part))
        yield replace(table, rows=part[len(titles) :], above="\n".join(map(_lone_text, titles)))


def _is_a_title(row: Row) -> bool:
    text = _lone_text(row) if 0 in row.cells else ""
    return bool(text and (role_in(text) or not any(header_strength([text]))))


def _right_way_up(table: PartyTable, any_corner: bool) -> PartyTable | None:
    """As it is or transposed, whichever has the better header."""
    found = [
        (header_strength(row.cells.values()), turned)
        for turned in (table, table.transposed())
        for row, below in zip_longest(turned.rows[:HEADER_WITHIN], turned.rows[1:HEADER_WITHIN])
        if _names_under(row, below, any_corner) is not None
    ]
    return max(found, key=lambda each: each[0])[1] if found else None


def _names_under(row: Row, below: Row | None, any_corner: bool) -> int | None:
    """If this row is a header: its column of names, which may have no heading.

    With `any_corner`, it may also have one such as Stat or Who.
    """
    named = name_column(row.cells)
    others = [cell for at, cell in row.cells.items() if at != named]
    (_, has_games, inputs), (has_names, _, _) = map(header_strength, (others, row.cells.values()))
    if any_corner or has_names:
        in_other_words = other_words_among(others)
        inputs += in_other_words if any_corner or in_other_words > 1 else 0
    if inputs + has_games <= sum(map(is_a_value, row.cells.values())):
        return None
    if named is not None or not below or inputs + has_games < 2:
        return named
    known = (c for c, cell in row.cells.items() if any(header_strength([cell])))
    first = min(known, default=max(row.cells))
    words = [c for c, cell in below.cells.items() if c < first and _may_be_a_name(cell)]
    blank = (column for column in words if column not in row.cells)
    titled = (column for column in words if any_corner and _may_head_names(row.cells.get(column)))
    return next(blank, next(titled, None))


def _may_be_a_name(cell: Cell) -> bool:
    return not (is_a_value(cell) or role_in(note_of(cell)))


def _may_head_names(heading: object) -> bool:
    return not (spelling(heading) in (*ROLE_HEADINGS, "player") or is_about_things(str(heading)))


def _headers_in(table: PartyTable, unread: list[str], any_corner: bool) -> list[Header]:
    rows, headers, strays = table.rows, list[Header](), list[list[Row]]()
    names = [_names_under(row, below, any_corner) for row, below in zip_longest(rows, rows[1:])]
    above_a_header = [False] * len(rows)
    for at in reversed(range(1, len(rows))):  # a title may have several lines
        is_a_title = above_a_header[at] and bool(_lone_text(rows[at]))
        above_a_header[at - 1] = names[at] is not None or is_a_title
    header, title = None, ""
    for at, row in enumerate(rows):
        lone, first = _lone_text(row), note_of(next(iter(row.cells.values())))
        is_above_a_header = above_a_header[at]
        if (name := names[at]) is not None:
            is_repeat = header and not title and row.cells == header.row.cells
            if not is_repeat:
                headers.append(header := Header(table, row, name, title))
            title = ""
        elif lone and (header is None or is_above_a_header):
            title = f"{title}\n{lone}".strip()
        elif is_above_a_header and spelling(first) in ROLES and not _has_values(row):
            title = first
        elif header and header.game not in row.cells and spelling(first) in _SUMS:
            unread.append(f"{sentence_start(table.place(row))}: it sums up the others.")
        elif header and (role_in_title(lone, loosely=False) or spelling(lone) in UNSURE_ROLES):
            headers.append(header := Header(table, header.row, header.name, lone))
        elif header and not _starts_something_else(header, rows[at : at + 2]):
            header.rows.append(row)
        else:
            if header or not strays:
                strays.append([])
            header = None
            strays[-1].append(row)
    # Above a header stands a title, but to the left of one there may be characters.
    if table.is_transposed and headers and strays and strays[0][0].number < headers[0].row.number:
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
    if any(spelling(line) in UNSURE_ROLES for line in header.title.splitlines()):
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
        key, later = spelling(heading), (h for c, h in header.headings.items() if c > column)
        repeats = any((header.column(each) or 0) < column for each in later)
        heads_names = _ONLY_OF_FOES.fullmatch(key) or (key in ROLES and repeats)
        if heads_names or (after_a_gap and not is_a_remark):
            header.refuse_a_second_table(column)
