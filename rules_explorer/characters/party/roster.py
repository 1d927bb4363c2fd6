"""The tables of a party file as characters: whose each row is, and in which game."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, Character, Report
from rules_explorer.characters.counts import Counted, count_in_a_name, may_be_a_name
from rules_explorer.characters.party.cells import is_dash, name_of, note_of, text_of
from rules_explorer.characters.party.columns import (
    WEAPON,
    WEAPON_LABEL,
    game_named,
    games_that_fit,
    inputs_by_name,
    role_in,
    spelling,
)
from rules_explorer.characters.party.guessing import with_guesses, with_inputs
from rules_explorer.characters.party.header import Header
from rules_explorer.characters.party.layout import layout_of
from rules_explorer.characters.party.row import RowReader, gives_an_input, input_columns
from rules_explorer.characters.party.sides import Sides
from rules_explorer.characters.party.table import PartyTable, Row
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.inputs import Value
from rules_explorer.words import listed, sentence_start

MAX_CHARACTERS = 500
_A_SENTENCE = re.compile(r":\s|[!?]$|(\S+\s+){6}")


def read_roster(tables: Sequence[PartyTable], assumed: tuple[str, ...] = ()) -> list[Character]:
    headers, unread = layout_of(tables)
    for header in headers:
        unread += _take_out_remarks(header)
    headers = [header for header in headers if header.rows]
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


def _take_out_remarks(header: Header) -> list[str]:
    """A row with no input is someone only if it has a game, and a name that is no sentence."""

    def is_a_remark(row: Row) -> bool:
        name = note_of(row.cells.get(header.name, ""))
        cells = {c: cell for c, cell in row.cells.items() if c != header.name and not is_dash(cell)}
        if header.is_downloaded(row) or any(gives_an_input(header, c, v) for c, v in cells.items()):
            return False
        return header.game not in cells or bool(_A_SENTENCE.search(name))

    remarks = {row.number: row for row in header.rows if is_a_remark(row)}
    header.rows = [row for row in header.rows if row.number not in remarks]
    return [
        f"{sentence_start(header.table.place(row))}: it has no values, so it is no character."
        for row in remarks.values()
    ]


class _TableReader:
    def __init__(self, header: Header, headers: Sequence[Header]) -> None:
        self._header, self._sides = header, Sides(header, is_alone=len(headers) == 1)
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
            if self._label is not None and spelling(self._sides.text_of(row)) == WEAPON:
                self._weapon_rows.setdefault((self._game(row), self._name(row)), []).append(row)
            else:
                self.character_rows.append(row)
        self._counts = self._counts_in_names()

    def character(self, row: Row, of_the_file: Report) -> Character:
        header, game, name = self._header, self._game(row), self._name(row)
        role, because = self._sides.of(row)
        weapon_rows = self._weapon_rows.pop((game, name), [])
        is_used = role_in(self._sides.text_of(row))
        used = [self._sides.column if is_used else None, self._label if weapon_rows else None]
        found = self._read(row, role, used)
        read = [f"From {header.table.place(row)}."]
        if header.game is None:
            read.append(f"There is no game column, and {game.title} fits the others best.")
        side = [f"It is read as a {role}, because {because}."] * bool(because)
        report = Report(
            (*read, *side * (role == FOE), *found.read),
            (*of_the_file.assumed, *side * (role != FOE), *found.assumed),
            (*found.ignored, *of_the_file.ignored),
        )
        character = Character(name, game.name, {}, report, role=role, notes=found.notes)
        if header.is_downloaded(row):
            character = replace(character, inputs=found.values)
        else:
            character = with_inputs(character, found.values)
        if weapon_rows:
            character = self._armed(character, row, weapon_rows)
        if header.is_an_earlier_download:
            return character
        with header.blaming(row, header.name):
            character = with_guesses(character, found.unsure, found.has, found.sums)
            count = self._counts.get(row.number)
            return _counted(character, count) if count else character

    def refuse_weapons_of_nobody(self) -> None:
        for (_, name), (row, *_) in self._weapon_rows.items():
            with self._header.blaming(row, self._header.name):
                raise BadInput(f"this weapon's owner, {shown(name)}, has no row in its table.")

    def _counts_in_names(self) -> dict[int, Counted]:
        """By row. `Orc (1)` and `Orc (2)` are two orcs."""
        header, counts = self._header, {}
        for row in self.character_rows:
            if self._sides.of(row).role == FOE and not header.is_downloaded(row):
                name = self._name(row)
                with header.blaming(row, header.name):
                    if count := count_in_a_name(name):
                        counts[row.number] = count
        rows = {row.number: row for row in self.character_rows}
        names = Counter(counts[n].name if n in counts else self._name(r) for n, r in rows.items())
        return {
            number: count if names[count.name] == 1 else count._replace(name=name)
            for number, count in counts.items()
            for name in [self._name(rows[number])]
            if names[count.name] == 1 or not re.search(r"\([0-9]+\)$", name)
        }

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
            found = self._read(row, character.role, [self._sides.column, self._label])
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
            header,
            row,
            game,
            role,
            self._columns[game],
            [header.name, header.game, header.format, *used],
        )

    def _game(self, row: Row) -> Game:
        return self._games[row.number]

    def _name(self, row: Row) -> str:
        with self._header.blaming(row, self._header.name):
            return name_of(row.cells.get(self._header.name, ""))


def _counted(foe: Character, count: Counted) -> Character:
    is_unsure = may_be_a_name(foe.name, count)
    if is_unsure and foe.inputs.get(COUNT) == 1:
        return foe
    number = inputs_by_name(GAMES[foe.game])[COUNT].check(count.number)
    if foe.inputs.get(COUNT, number) != number or not number:
        raise BadInput(
            f"{shown(foe.name)} says {number}, and the row's number is {foe.inputs.get(COUNT)}."
            " Give one count, of 1 or more."
        )
    told = f"{shown(foe.name)} is read as {number} of {shown(count.name)}."
    if is_unsure and COUNT not in foe.inputs:
        told += " If that is one foe's name, give its row a Number of 1."
        report = replace(foe.report, assumed=(told, *foe.report.assumed))
    else:
        report = replace(foe.report, read=(*foe.report.read, told))
    return replace(with_inputs(foe, {COUNT: number}), name=count.name, report=report)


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
