"""Find a table's header, along a row or down a column, and check it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rules_explorer.characters.party.cells import text_of
from rules_explorer.characters.party.columns import (
    GAME,
    HEADER_WITHIN,
    NAME_HEADINGS,
    ROLE,
    ROLES,
    games_that_fit,
    header_strength,
    spelling,
)
from rules_explorer.characters.party.table import Row, Table
from rules_explorer.characters.text import KINDS
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.game import Game
from rules_explorer.words import listed, sentence_start


class Header:
    def __init__(self, table: Table, row: Row) -> None:
        self.table, self.row = table, row
        self.headings: dict[int, str] = {}
        columns: dict[str, int] = {}
        for column, cell in row.cells.items():
            with self.blaming(row, column):
                self.headings[column] = text_of(cell)
                key = spelling(self.headings[column])
                first = columns.setdefault(key, column)
                if first != column and key in (*NAME_HEADINGS, GAME, ROLE):
                    raise BadInput(f"this repeats {table.line(first)}. Keep one of them.")
        self.name = next(columns[key] for key in NAME_HEADINGS if key in columns)
        self.game = columns.get(GAME)
        # A group's own column of roles, such as Scout and Healer, is only a note.
        self.role = columns.get(ROLE)
        if self.role is not None:
            words = {spelling(r.cells[self.role]) for r in self.rows() if self.role in r.cells}
            if words and words.isdisjoint([*ROLES, "npc"]):
                self.headings[self.role], self.role = (
                    f"{self.headings[self.role]} in the party",
                    None,
                )

    def rows(self) -> Iterator[Row]:
        for row in self.table.rows:
            # Above a header stands a title, but to the left of one there may be characters.
            is_beside = self.table.is_transposed and self.name in row.cells
            is_repeat = row.cells == self.row.cells  # as in files that were joined
            if (row.number > self.row.number or is_beside) and not is_repeat:
                yield row

    def only_game_that_fits(self) -> Game:
        game, *others = games = games_that_fit(self.headings.values())
        if others:
            raise BadInput(
                f"The header in {self.table.place(self.row)} has no column 'game', and fits"
                f" {listed(each.title for each in games)} equally. Add one, with"
                f" {listed((each.name for each in games), 'or')}."
            )
        return game

    @contextmanager
    def blaming(self, row: Row, column: int) -> Iterator[None]:
        """Puts the row and the column in front of an error."""
        try:
            yield
        except BadInput as error:
            place = sentence_start(f"{self.table.place(row)}, {self.table.line(column)}")
            heading = f" ({shown(self.headings[column])})" if column in self.headings else ""
            raise BadInput(f"{place}{heading}: {error}", error.name) from None


def headers_in(tables: Sequence[Table]) -> list[Header]:
    """A worksheet is someone's notes if it has no header, or names no game while another does."""
    found = [header for table in tables if (header := _header_of(table))]
    if not found:
        raise BadInput(
            f"No row has the headings 'name' and 'game', or 'name' and a game's inputs. {KINDS}"
        )
    return [header for header in found if header.game is not None] or found


def _header_of(table: Table) -> Header | None:
    best, most_inputs = None, 0
    for turned in table, table.transposed():
        for row in turned.rows[:HEADER_WITHIN]:
            has_names, has_games, inputs = header_strength(row.cells.values())
            if has_names and has_games:
                return Header(turned, row)
            if has_names and inputs > most_inputs:
                best, most_inputs = (turned, row), inputs
    return Header(*best) if best else None
