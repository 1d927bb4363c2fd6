"""The tables of a party file as characters: whose each row is, and in which game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules_explorer.characters.character import FOE, HERO, Character, Report
from rules_explorer.characters.party.cells import name_of, note_of, text_of
from rules_explorer.characters.party.columns import (
    ROLES,
    UNSURE_ROLES,
    WEAPON,
    WEAPON_LABEL,
    game_named,
    games_that_fit,
    spelling,
    words_of,
)
from rules_explorer.characters.party.layout import Header, layout_of
from rules_explorer.characters.party.row import RowReader, input_columns
from rules_explorer.characters.party.table import Row, Table
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Number, Side, Value
from rules_explorer.words import counted, listed

MAX_CHARACTERS = 500


def read_roster(tables: Sequence[Table], assumed: tuple[str, ...] = ()) -> list[Character]:
    headers, unread = layout_of(tables)
    characters: dict[tuple[str, str], Character] = {}
    places: dict[tuple[str, str], str] = {}
    for header in headers:
        table = _TableReader(header, headers)
        for row in table.character_rows:
            if len(characters) == MAX_CHARACTERS:
                raise BadInput(f"The limit is {MAX_CHARACTERS} characters in one file.")
            character = table.character(row, Report((), assumed, tuple(unread)))
            if (key := (character.game, character.name)) in places:
                with header.blaming(row, header.name):
                    raise BadInput(
                        f"{shown(character.name)} is already in {places[key]}. Give each"
                        " character of a game its own name."
                    )
            characters[key], places[key] = character, header.table.place(row)
        table.refuse_weapons_of_nobody()
    if not characters:
        told = ("There are no characters. Add a row for each below the header.", *unread[:1])
        raise BadInput(" ".join(told))
    return list(characters.values())


class _TableReader:
    def __init__(self, header: Header, headers: Sequence[Header]) -> None:
        self._header, self._role_column = header, header.role_column()
        self._role = header.role(is_alone=len(headers) == 1)
        self._role_words = (
            set() if self._role_column is None else header.words_in(self._role_column)
        )
        self._label = header.column(WEAPON_LABEL)
        guessed = _game_that_fits(header, headers) if header.game is None else None
        self._games = {row.number: guessed or _game_in(header, row) for row in header.rows}
        self._columns = {
            game: input_columns(header, game, [r for r in header.rows if self._game(r) is game])
            for game in set(self._games.values())
        }
        self.character_rows: list[Row] = []
        self._weapon_rows: dict[tuple[Game, str], list[Row]] = {}
        for row in header.rows:
            if self._label is not None and spelling(self._role_text(row)) == WEAPON:
                self._weapon_rows.setdefault((self._game(row), self._name(row)), []).append(row)
            else:
                self.character_rows.append(row)

    def character(self, row: Row, of_the_file: Report) -> Character:
        header, game, name = self._header, self._game(row), self._name(row)
        assumed, role = list(of_the_file.assumed), self._role_of(row)
        if header.game is None:
            if len(row.cells) == 1:
                with header.blaming(row, header.name):
                    raise BadInput(f"{shown(name)} has no values. Fill some in, or delete it.")
            assumed.append(f"There is no game column, and {game.title} fits the others best.")
        told = spelling(self._role_text(row))
        if told not in ROLES and (told or role == FOE):
            because = f"{shown(self._role_text(row))} names no side" if told else "of its table"
            assumed.append(f"It is read as a {role}, because {because}.")
        weapon_rows = self._weapon_rows.pop((game, name), [])
        used = [self._role_column] if told in ROLES else []
        found = self._read(row, role, [*used, self._label] if weapon_rows else used)
        report = Report(
            (f"{counted(len(found.values), 'value')} from {header.table.place(row)}.",),
            (*assumed, *found.assumed, *(self._empty_cells(row) if role == HERO else ())),
            (*found.ignored, *of_the_file.ignored),
        )
        character = Character(name, game.name, found.values, report, role=role, notes=found.notes)
        return self._armed(character, row, weapon_rows) if weapon_rows else character

    def refuse_weapons_of_nobody(self) -> None:
        for (_, name), (row, *_) in self._weapon_rows.items():
            with self._header.blaming(row, self._header.name):
                raise BadInput(f"this weapon's owner, {shown(name)}, has no row in its table.")

    def _empty_cells(self, row: Row) -> Iterator[str]:
        """Those that could pass for none, such as a Shield skill. A download means the default."""
        ours = self._header.spelled_as_ours()
        for column, (declared, part) in self._columns[self._game(row)].items():
            can_be_none = isinstance(declared, Number) and declared.low == 0 < int(declared.default)
            is_empty = column not in row.cells and column not in ours and not part
            if is_empty and can_be_none and declared.side is Side.YOU:
                told = f"“{declared.label}” is empty, so it is {declared.default}."
                yield f"{told} For none, write -."

    def _armed(self, character: Character, own: Row, weapon_rows: Sequence[Row]) -> Character:
        """The weapon that its own row names is the default, or else the first."""
        assert self._label is not None
        weapons, ignored = dict[str, Mapping[str, Value]](), list(character.report.ignored)
        for row in weapon_rows:
            with self._header.blaming(row, self._label):
                if (label := name_of(row.cells.get(self._label, ""))) in weapons:
                    raise BadInput(
                        f"{shown(label)} is given twice. Give each weapon its own label."
                    )
            found = self._read(row, character.role, [self._role_column, self._label])
            weapons[label] = found.values
            ignored += [f"{label}: {line}" for line in found.ignored]
        with self._header.blaming(own, self._label):
            held = text_of(own.cells.get(self._label, "")) or next(iter(weapons))
            if held not in weapons:
                raise unknown("weapon", held, weapons)
        return replace(
            character,
            inputs={**character.inputs, **weapons[held]},
            weapons={held: weapons[held], **weapons},
            report=replace(character.report, ignored=tuple(ignored)),
        )

    def _read(self, row: Row, role: str, used: Sequence[int | None]) -> RowReader:
        header, game = self._header, self._game(row)
        return RowReader(
            header, row, game, role, self._columns[game], [header.name, header.game, *used]
        )

    def _game(self, row: Row) -> Game:
        return self._games[row.number]

    def _name(self, row: Row) -> str:
        with self._header.blaming(row, self._header.name):
            return name_of(row.cells.get(self._header.name, ""))

    def _role_text(self, row: Row) -> str:
        return "" if self._role_column is None else note_of(row.cells.get(self._role_column, ""))

    def _role_of(self, row: Row) -> str:
        """Where only foes are marked, a Scout is a hero. Beside marked heroes, he may not be."""
        text, unmarked = self._role_text(row), self._role or HERO
        if self._role_column is None or not text.strip() or spelling(text) in ROLES:
            return ROLES.get(spelling(text), unmarked)
        marks_heroes = any(ROLES.get(word) == HERO for word in self._role_words)
        if marks_heroes or words_of(text) & {*ROLES, *UNSURE_ROLES}:
            with self._header.blaming(row, self._role_column):
                raise BadInput(f"{shown(text)} is not allowed: give {HERO} or {FOE}.")
        return unmarked


def _game_in(header: Header, row: Row) -> Game:
    assert header.game is not None
    with header.blaming(row, header.game):
        return game_named(text_of(row.cells.get(header.game, "")))


def _game_that_fits(header: Header, headers: Sequence[Header]) -> Game:
    """Where its own headings fit several, the file's other tables may decide."""
    games, of_the_file = games_that_fit(header.headings.values()), set[Game]()
    for other in headers:
        if other.game is not None:
            of_the_file.update(_game_in(other, row) for row in other.rows)
        elif len(fitting := games_that_fit(other.headings.values())) == 1:
            of_the_file.update(fitting)
    game, *others = [each for each in games if each in of_the_file] or games
    if others:
        raise BadInput(
            f"The header in {header.table.place(header.row)} has no column 'game', and fits"
            f" {listed(each.title for each in games)} equally. Add one, with"
            f" {listed((each.name for each in games), 'or')}."
        )
    return game
