"""One table of a party file: its headings, and what they say of its rows as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise, takewhile

from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.cells import note_of, text_of
from rules_explorer.characters.party.columns import (
    FORMAT,
    GAME,
    NAME,
    NAME_HEADINGS,
    NEWEST_FORMAT,
    OUR_HEADINGS,
    ROLE,
    ROLE_HEADINGS,
    ROLES,
    SOMETHING_ELSE_ON_A_SHEET,
    UNSURE_ROLES,
    WEAPON,
    input_headed,
    is_a_value,
    role_in,
    role_in_title,
    spelling,
)
from rules_explorer.characters.party.delimited import is_as_we_write_text
from rules_explorer.characters.party.table import PartyTable, Row
from rules_explorer.errors import BadInput, shown
from rules_explorer.lazy import lazy
from rules_explorer.words import sentence_start


class Header:
    """One table of characters. `title` stands above it, or else is its worksheet's."""

    def __init__(self, table: PartyTable, row: Row, name: int, title: str) -> None:
        self.table, self.row, self.name = table, row, name
        self.title = title or table.above or table.title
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

    def heading_of(self, column: int) -> str:
        return self.headings.get(column) or sentence_start(self.table.line(column))

    def texts_in(self, column: int) -> list[str]:
        return [note_of(row.cells[column]) for row in self.rows if column in row.cells]

    def role_column(self) -> int | None:
        """It may have no heading. A group's own roles, such as Scout and Healer, are notes."""
        headed = (c for c in map(self.column, ROLE_HEADINGS) if c is not None)
        bare = sorted({c for row in self.rows for c in row.cells} - {self.name, *self.headings})
        for column in (*headed, *bare):
            texts = self.texts_in(column)
            if any(role_in(text) or spelling(text) in UNSURE_ROLES for text in texts):
                return column
        return None

    def role(self, *, is_alone: bool) -> str:
        """What its title, or the heading of its names, makes of its rows. Nothing, if neither."""
        by_heading = ROLES.get(spelling(self.headings.get(self.name, "")))
        return by_heading or role_in_title(self.title, loosely=not is_alone)

    def spelled_as_ours(self) -> set[int]:
        """The columns that are headed as in a download: by code names, from the first on."""
        ours = {*OUR_HEADINGS, *(name for game in GAMES.values() for name in game.inputs)}
        is_ours = list(self.headings.values())[:2] == [NAME, GAME]
        return set(takewhile(lambda c: is_ours and self.headings[c] in ours, self.headings))

    @lazy
    def format(self) -> int | None:
        """The column that a download has from format 4 on."""
        column = self.column(FORMAT)
        versions = set() if column is None else set(self.texts_in(column))
        return column if versions == {str(NEWEST_FORMAT)} else None

    @lazy
    def is_an_earlier_download(self) -> bool:
        """Whether it is just as formats 1 to 3 were written. In those, every gap is the default."""
        if not (self.table.is_marked and self.table.delimiter == "," and self.spelled_as_ours()):
            return False
        return self.format is None and all(map(self._is_as_it_was_written, self.rows))

    def _is_as_it_was_written(self, row: Row) -> bool:
        """With bare numbers only under our own headings, and a foe's under the foe's names."""
        cells = {self.heading_of(column): str(cell) for column, cell in row.cells.items()}
        if cells.get(GAME) not in GAMES or cells.get(ROLE, HERO) not in (HERO, FOE, WEAPON):
            return False
        game = GAMES[cells[GAME]]
        labels = (e.label for name, e in game.inputs.items() if name in SOMETHING_ELSE_ON_A_SHEET)
        ours = {*game.inputs, *labels} - {*(game.as_foe if cells.get(ROLE) == FOE else ())}
        return all(
            is_as_we_write_text(cell) or (heading in ours and is_a_value(cell))
            for heading, cell in cells.items()
        )

    def numbers_its_rows(self, column: int) -> bool:
        """Whether it is a No. before the names that only rises, and so counts no foes."""
        return column in self._running_numbers

    @lazy
    def _running_numbers(self) -> set[int]:
        def only_rises(column: int) -> bool:
            below = (r.cells for r in self.table.rows if r.number > self.row.number)
            texts = (note_of(each[column]) for each in below if column in each and len(each) > 1)
            numbers = [int(text[:9]) for text in takewhile(str.isdecimal, texts)]
            return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))

        unclear = (self.column(heading) for heading in ("number", "no", "num"))
        return {c for c in unclear if c is not None and c < self.name and only_rises(c)}

    def is_downloaded(self, row: Row) -> bool:
        return self.is_an_earlier_download or self.format in row.cells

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
