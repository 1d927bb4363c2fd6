"""The rows of a party file as characters. A row describes its own character, hero or foe."""

from collections.abc import Mapping, Sequence

from rules_explorer.characters.character import FOE, HERO, Character, Report
from rules_explorer.characters.party.cells import name_of, note_of, text_of, value_of
from rules_explorer.characters.party.columns import (
    ROLES,
    game_named,
    inputs_by_name,
    inputs_by_spelling,
    is_long_enough_to_be_a_typo,
    near_miss,
    spelling,
)
from rules_explorer.characters.party.header import Header, headers_in
from rules_explorer.characters.party.table import Cell, Row, Table
from rules_explorer.characters.text import one_line
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Input, Number, Side, Value, check_all
from rules_explorer.words import counted

MAX_CHARACTERS = 500
_QUARTERS = ("25", "5", "50", "75")


def read_roster(tables: Sequence[Table], assumed: tuple[str, ...] = ()) -> list[Character]:
    characters: list[Character] = []
    places: dict[tuple[str, str], str] = {}
    for header in headers_in(tables):
        for row in header.rows():
            if len(characters) == MAX_CHARACTERS:
                raise BadInput(f"The limit is {MAX_CHARACTERS} characters in one file.")
            character = _RowReader(header, row).character(assumed)
            if earlier := places.get((character.game, character.name)):
                with header.blaming(row, header.name):
                    raise BadInput(
                        f"{shown(character.name)} is already in {earlier}. Give each character"
                        " of a game its own name."
                    )
            places[character.game, character.name] = header.table.place(row)
            characters.append(character)
    if not characters:
        raise BadInput("There are no characters. Add a row for each below the header.")
    return characters


class _RowReader:
    def __init__(self, header: Header, row: Row) -> None:
        self._header, self._row = header, row
        with header.blaming(row, header.name):
            self._name = name_of(row.cells.get(header.name, ""))
        self._notes: dict[str, str] = {}
        self._assumed: list[str] = []
        self._ignored: list[str] = []
        self._game, self._role = self._read_game(), self._read_role()

    def character(self, assumed: tuple[str, ...]) -> Character:
        inputs = self._values(self._for_its_role(self._meanings()))
        read = f"{counted(len(inputs), 'value')} from {self._header.table.place(self._row)}."
        report = Report((read,), (*assumed, *self._assumed), tuple(self._ignored))
        game, role = self._game.name, self._role
        return Character(self._name, game, inputs, report, role=role, notes=self._notes)

    def _read_game(self) -> Game:
        header = self._header
        if header.game is None and len(self._row.cells) == 1:
            with header.blaming(self._row, header.name):
                raise BadInput(f"{shown(self._name)} has no values. Fill some in, or delete it.")
        if header.game is None:
            game = header.only_game_that_fits()
            self._assumed.append(f"There is no game column, and {game.title} fits the others best.")
            return game
        with header.blaming(self._row, header.game):
            return game_named(text_of(self._row.cells.get(header.game, "")))

    def _read_role(self) -> str:
        column = self._header.role
        if column is None or column not in self._row.cells:
            return HERO
        with self._header.blaming(self._row, column):
            text = text_of(self._row.cells[column])
            if spelling(text) not in ROLES:
                raise BadInput(f"{shown(text)} is not allowed: give {HERO} or {FOE}.")
        return ROLES[spelling(text)]

    def _meanings(self) -> dict[int, Input]:
        """The input that each filled column is headed by. The others become notes."""
        header, meanings = self._header, {}
        for column, cell in self._row.cells.items():
            if column in (header.name, header.game, header.role):
                continue
            with header.blaming(self._row, column):
                if column not in header.headings:
                    raise BadInput(
                        f"{shown(text_of(cell))} has no heading. Name the column or empty the"
                        " cell, and put quotes around a value that has a comma."
                    )
                declared = inputs_by_spelling(self._game).get(spelling(header.headings[column]))
                if declared and not _means_something_else(cell, declared, self._game):
                    meanings[column] = declared
                else:
                    self._keep_as_a_note(header.headings[column], note_of(cell))
        return meanings

    def _keep_as_a_note(self, heading: str, text: str) -> None:
        meant = near_miss(heading, self._game)
        hint = f" Did you mean {meant.name!r}?" if meant else ""
        if (
            meant
            and meant.name not in self._game.once_notes
            and is_long_enough_to_be_a_typo(heading)
        ):
            raise BadInput(f"{self._game.title} has no such input.{hint} Correct it or rename it.")
        self._notes[heading] = f"{self._notes[heading]}; {text}" if heading in self._notes else text
        self._ignored.append(f"{one_line(heading)}: no input of {self._game.title}.{hint}")

    def _for_its_role(self, meanings: Mapping[int, Input]) -> dict[int, Input]:
        """Damage is the row's own character's, under whichever side's name that is."""
        game, names = self._game, {declared.name for declared in meanings.values()}
        if self._role == FOE:
            renames, whose = game.as_foe, "the foe's"
        elif any({own, foe} <= names for foe, own in game.own_in_a_heros_row.items()):
            renames, whose = {}, ""  # it gives both sides' weapons, so each is as it is named
        else:
            renames, whose = game.own_in_a_heros_row, "this character's own"
        cast = {}
        for column, declared in meanings.items():
            heading = one_line(self._header.headings[column])
            if declared.name in renames:
                declared = inputs_by_name(game)[renames[declared.name]]
                self._assumed.append(f"{heading} is read as {whose}: “{declared.label}”.")
            elif self._role == HERO and declared.side is Side.FOE:
                self._assumed.append(f"{heading} is read as the foe's: “{declared.label}”.")
            elif self._role == HERO and declared.side is Side.SITUATION:
                self._assumed.append(f"{heading} is read as the situation's: “{declared.label}”.")
            elif self._role == FOE and declared.side is Side.YOU:
                self._ignored.append(f"{heading}: no question asks for a foe's.")
            cast[column] = declared
        return cast

    def _values(self, meanings: Mapping[int, Input]) -> dict[str, Value]:
        header, row = self._header, self._row
        values: dict[str, Value] = {}
        columns: dict[str, int] = {}
        for column, declared in meanings.items():
            with header.blaming(row, column):
                if (first := columns.setdefault(declared.name, column)) != column:
                    raise BadInput(f"this repeats {header.table.line(first)}. Keep one of them.")
                self._refuse_split_decimal(column, declared)
                if (value := value_of(row.cells[column], declared)) is not None:
                    values[declared.name] = value
        every_input = inputs_by_name(self._game)
        try:
            check_all(every_input.values(), values)
        except BadInput as error:
            with header.blaming(row, columns[error.name]):
                raise
        parts = (every_input[name].parts(value) for name, value in values.items())
        return {name: value for each in parts for name, value in each.items()}

    def _refuse_split_decimal(self, column: int, meant: Input) -> None:
        """Between commas, a bare 5,25 is two cells, and moves the rest of its row along."""
        row, table = self._row, self._header.table
        whole, rest = str(row.cells[column]), row.cells.get(column + 1)
        fractional = isinstance(meant, Number) and meant.step != 1
        too_wide = table.delimiter == "," and row.width > self._header.row.width
        if fractional and too_wide and whole.isdigit() and rest in _QUARTERS:
            raise BadInput(
                f"{shown(f'{whole},{rest}')} could be one number or two, and the row is longer"
                " than the header. Write a decimal point, or take out the extra comma."
            )


def _means_something_else(cell: Cell, declared: Input, game: Game) -> bool:
    """A Height of 5'10" describes the character, and is no number of the situation."""
    of_the_situation = declared.side is Side.SITUATION and isinstance(declared, Number)
    if of_the_situation or declared.name in game.once_notes:
        try:
            value_of(cell, declared)
        except BadInput:
            return True
    return False
