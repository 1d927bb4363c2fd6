"""The rows of a party file as characters."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from rules_explorer.characters.character import Character, Report
from rules_explorer.characters.party.cells import name_of, text_of, value_of
from rules_explorer.characters.party.columns import (
    GAME,
    HEADER_WITHIN,
    NAME,
    game_named,
    header_marks,
    meanings,
    not_in_game,
    spelling,
)
from rules_explorer.characters.party.table import Row, Table, column_letters
from rules_explorer.characters.text import KINDS
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Input, Number, Value, check_all
from rules_explorer.words import counted

MAX_CHARACTERS = 500
_QUARTERS = ("25", "5", "50", "75")


def read_roster(tables: Iterable[Table], assumed: tuple[str, ...] = ()) -> list[Character]:
    characters: list[Character] = []
    places: dict[tuple[str, str], str] = {}
    for roster in _rosters(list(tables)):
        for row in roster.rows():
            if len(characters) == MAX_CHARACTERS:
                raise BadInput(f"The limit is {MAX_CHARACTERS} characters in one file.")
            character = roster.character(row, assumed)
            if earlier := places.get((character.game, character.name)):
                with roster.blaming(row, roster.columns[NAME]):
                    raise BadInput(
                        f"{shown(character.name)} is already in {earlier}. Give each character"
                        " of a game its own name."
                    )
            places[character.game, character.name] = roster.table.place(row)
            characters.append(character)
    if not characters:
        raise BadInput("There are no characters. Add a row for each below the header.")
    return characters


class _Roster:
    """A table whose header has been found and checked."""

    def __init__(self, table: Table, header: Row) -> None:
        self.table, self.header = table, header
        self.headings: dict[int, str] = {}
        self.columns: dict[str, int] = {}
        self.inputs: dict[int, Mapping[str, Input]] = {}
        for column, cell in header.cells.items():
            with self.blaming(header, column):
                self._add_column(column, text_of(cell))

    def _add_column(self, column: int, heading: str) -> None:
        self.headings[column] = heading
        keys = [spelling(heading)]
        if keys[0] not in (NAME, GAME):
            self.inputs[column] = meanings(heading)
            keys = [f"{game}.{declared.name}" for game, declared in self.inputs[column].items()]
        for key in keys:
            if (first := self.columns.setdefault(key, column)) != column:
                raise BadInput(f"this repeats column {column_letters(first)}. Keep one of them.")

    def rows(self) -> Iterator[Row]:
        for row in self.table.rows:
            # Files that were joined repeat their header.
            if row.number > self.header.number and row.cells != self.header.cells:
                yield row

    def character(self, row: Row, assumed: tuple[str, ...]) -> Character:
        with self.blaming(row, self.columns[NAME]):
            name = name_of(row.cells.get(self.columns[NAME], ""))
        with self.blaming(row, self.columns[GAME]):
            game = game_named(text_of(row.cells.get(self.columns[GAME], "")))
        inputs = self._values(row, game)
        read = f"{counted(len(inputs), 'value')} from {self.table.place(row)}."
        return Character(name, game.name, inputs, Report((read,), assumed))

    def _values(self, row: Row, game: Game) -> dict[str, Value]:
        values: dict[str, Value] = {}
        declared = dict(game.inputs)
        for column, cell in row.cells.items():
            with self.blaming(row, column):
                if column not in self.headings:
                    raise BadInput(
                        f"{shown(text_of(cell))} has no heading. Name the column or empty the"
                        " cell, and put quotes around a value that has a comma."
                    )
                if column not in self.inputs:
                    continue
                if (meant := self.inputs[column].get(game.name)) is None:
                    raise not_in_game(self.headings[column], text_of(cell), game)
                self._refuse_split_decimal(row, column, meant)
                declared[meant.name], values[meant.name] = meant, value_of(cell, meant)
        try:
            check_all(declared.values(), values)
        except BadInput as error:
            with self.blaming(row, self.columns[f"{game.name}.{error.name}"]):
                raise
        return values

    def _refuse_split_decimal(self, row: Row, column: int, meant: Input) -> None:
        """Between commas, a bare 5,25 is two cells, and moves the rest of its row along."""
        whole, rest = str(row.cells[column]), row.cells.get(column + 1)
        fractional = isinstance(meant, Number) and meant.step != 1
        too_wide = self.table.delimiter == "," and row.width > self.header.width
        if fractional and too_wide and whole.isdigit() and rest in _QUARTERS:
            raise BadInput(
                f"{shown(f'{whole},{rest}')} could be one number or two, and the row is longer"
                " than the header. Write a decimal point, or take out the extra comma."
            )

    @contextmanager
    def blaming(self, row: Row, column: int) -> Iterator[None]:
        """Puts the row and the column in front of an error."""
        try:
            yield
        except BadInput as error:
            place = f"{self.table.place(row)}, column {column_letters(column)}"
            heading = f" ({shown(self.headings[column])})" if column in self.headings else ""
            raise BadInput(f"{place[0].upper()}{place[1:]}{heading}: {error}", error.name) from None


def _rosters(tables: list[Table]) -> list[_Roster]:
    """A worksheet without a header is someone's notes, and is passed over."""
    rosters, lacking = [], ""
    for table in tables:
        for row in table.rows[:HEADER_WITHIN]:
            marks = header_marks(row.cells.values())
            if len(marks) == 2:
                rosters.append(_Roster(table, row))
                break
            if marks and not lacking:
                lacking = f"The header in {table.place(row)} has no column "
                lacking += "'name'." if GAME in marks else "'game' (one_ring, gurps or kloane)."
    if not rosters:
        raise BadInput(lacking or f"No row has the headings 'name' and 'game'. {KINDS}")
    return rosters
