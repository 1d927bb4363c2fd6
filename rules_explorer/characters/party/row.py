"""One row's cells as inputs and notes. A row describes its own character, hero or foe."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.migrations import may_have_been_a_note, upgraded
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.cells import (
    NOW_OF_FULL,
    is_dash,
    is_legal,
    looks_like,
    note_of,
    terms_of,
    text_of,
    value_of,
)
from rules_explorer.characters.party.columns import (
    NOTE_MARK,
    SOMETHING_ELSE_ON_A_SHEET,
    UNKNOWN,
    Meaning,
    inputs_by_name,
    is_a_value,
    lines_headed,
    meaning_of,
    near_miss,
    spelling,
    words_of,
)
from rules_explorer.characters.party.header import Header
from rules_explorer.characters.party.table import Cell, Row
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.checking import check_all
from rules_explorer.question.inputs import Choice, DiceInput, Input, Number, Side, Value
from rules_explorer.words import listed, one_line

_SHORTEST_TYPO = 5
_QUARTERS = ("25", "5", "50", "75")
_POOLS = ("hp", "fp", "endurance")
_ALSO_A_SCORE = ("phy",)
"""A sheet has PHY 13, where the input is its modifier."""
_SAYS_IT_IS_A_SUM = re.compile(r"shield|total|[0-9]\s*\(?\+\s*[0-9]", re.IGNORECASE)


class Entry(NamedTuple):
    """What one cell says of one input."""

    column: int
    declared: Input
    cell: Cell


def input_columns(header: Header, game: Game, rows: Sequence[Row]) -> dict[int, Meaning]:
    """A column is an input only when its heading and its values both say so."""
    columns = {}
    ours = header.spelled_as_ours()
    for column, heading in header.headings.items():
        filled = [row for row in rows if column in row.cells]
        cells = [row.cells[column] for row in filled]
        if not (meaning := meaning_of(heading, game)):
            continue
        if spelling(heading) in SOMETHING_ELSE_ON_A_SHEET:
            is_input = column in ours and all(
                row.cells.get(header.game or 0) == game.name
                and is_legal(row.cells[column], meaning.declared)
                for row in filled
            )
        else:
            is_input = any(looks_like(c, meaning.declared) for c in cells) or all(
                map(is_dash, cells)
            )
        if is_input:
            columns[column] = meaning
    return columns


def gives_an_input(header: Header, column: int, cell: Cell) -> bool:
    """In any game. A row's number, a `?` and a box that is not ticked say nothing of anyone."""
    heading, text = header.headings.get(column, ""), note_of(cell).strip().lower()
    if column == header.game or text in (UNKNOWN, "false"):
        return False
    for game in GAMES.values():
        lines = (line for line in lines_headed(heading, game) if line.foe != COUNT)
        inputs = [inputs_by_name(game)[line.hero or line.foe] for line in lines]
        inputs += [meaning.declared] if (meaning := meaning_of(heading, game)) else []
        if any(looks_like(cell, declared) for declared in inputs):
            return True
    return False


class RowReader:
    """`used` are the columns that say whose row it is."""

    def __init__(
        self,
        header: Header,
        row: Row,
        game: Game,
        role: str,
        columns: Mapping[int, Meaning],
        used: Collection[int | None],
    ) -> None:
        self._header, self._row, self._game, self._role = header, row, game, role
        self.notes: dict[str, str] = {}
        self.unsure: list[str] = []
        """The headings of the notes that may yet be inputs, by a sheet's own words for them."""
        self.has: list[str] = []
        """The inputs that it has, with no number."""
        self.sums: list[str] = []
        """The inputs that hold all of their parts, as Parry with a shield does."""
        self.read: list[str] = []
        self.assumed: list[str] = []
        self.ignored: list[str] = []
        meanings, entries = {}, []
        for column in (each for each in row.cells if each not in used):
            with header.blaming(row, column):
                if meaning := self._meaning(column, columns):
                    meanings[column] = meaning
                elif entry := self._of_a_former_input(column):
                    entries.append(entry)
                else:
                    self._keep_as_a_note(column)
        entries = sorted((*entries, *self._entries(meanings)), key=lambda entry: entry.column)
        self.values = self._checked(self._for_its_role(entries))

    def _meaning(self, column: int, columns: Mapping[int, Meaning]) -> Meaning | None:
        cell, meaning = self._row.cells[column], columns.get(column)
        if column not in self._header.headings:
            if self._row.width <= self._header.row.width:
                return None
            raise BadInput(
                f"{shown(text_of(cell))} has no heading. Name the column or empty the"
                " cell, and put quotes around a value that has a comma."
            )
        if meaning is None:
            heading = self._header.headings[column]
            is_a_foes_save = self._role == FOE and spelling(heading) == "save"
            return meaning_of(heading, self._game) if is_a_foes_save else None
        declared = meaning.declared
        if declared.name == "weapon" and isinstance(declared, Choice):  # a Broadsword is no kind
            return meaning if is_dash(cell) or looks_like(cell, declared) else None
        of_the_situation = declared.side is Side.SITUATION and isinstance(declared, Number)
        is_newer = may_have_been_a_note(self._game, declared.name)
        if is_newer and self._was_downloaded_as_a_note(column, declared):
            return None
        may_be_a_note = of_the_situation or is_newer or declared.name in _ALSO_A_SCORE
        return None if may_be_a_note and not is_legal(cell, declared) else meaning

    def _was_downloaded_as_a_note(self, column: int, declared: Input | None = None) -> bool:
        """A download heads an input by its name, and guards a number only where it is text."""
        cell, heading = self._row.cells[column], self._header.heading_of(column)
        if declared and heading == declared.name and not isinstance(declared, Number):
            return False
        is_guarded = isinstance(cell, str) and cell.startswith("'")
        is_named = declared is not None and heading == declared.name
        return is_guarded or (self._header.is_an_earlier_download and not is_named)

    def _of_a_former_input(self, column: int) -> Entry | None:
        heading = self._header.heading_of(column)
        name, value = upgraded(self._game, heading, note_of(self._row.cells[column]))
        return None if name == heading else Entry(column, self._game.inputs[name], value)

    def _keep_as_a_note(self, column: int, reason: str = "") -> None:
        cell, heading = self._row.cells[column], self._header.heading_of(column)
        reason = reason or self._why_it_is_a_note(heading, cell)
        if heading.lower().endswith(NOTE_MARK):
            heading = heading[: -len(NOTE_MARK)]
        elif not (self._was_downloaded_as_a_note(column) or self._header.numbers_its_rows(column)):
            self.unsure += [heading] * (heading not in self.unsure)
        text = note_of(cell)
        self.notes[heading] = f"{self.notes[heading]}; {text}" if heading in self.notes else text
        self.ignored.append(f"{one_line(heading)}: {reason}")

    def _why_it_is_a_note(self, heading: str, cell: Cell) -> str:
        game = self._game
        if spelling(heading) == spelling(game.sheet.to_spend[0]):
            return "a score, so a fight asks how much of it will be spent."
        if meaning := meaning_of(heading, game):
            declared = meaning.declared
            if other := SOMETHING_ELSE_ON_A_SHEET.get(spelling(heading)):
                return f"read as {other}, and kept as a note. The input is “{declared.label}”."
        if meaning or lines_headed(heading, game):
            return f"{shown(note_of(cell))} is kept as a note."
        meant = near_miss(heading, game)
        is_in_words = isinstance(meant, Number) and len(words_of(note_of(cell))) > 1
        if not (meant and looks_like(cell, meant)) or (is_in_words and not is_a_value(cell)):
            return f"no input of {game.title}."
        hint = f"Did you mean {meant.name!r}?"
        if not may_have_been_a_note(game, meant.name) and len(spelling(heading)) >= _SHORTEST_TYPO:
            raise BadInput(f"{game.title} has no such input. {hint} Correct it or rename it.")
        return f"no input of {game.title}. {hint}"

    def _entries(self, meanings: Mapping[int, Meaning]) -> Iterator[Entry]:
        """A cell may give two inputs, and a pool may stand in two cells."""
        pools: dict[str, dict[str, Entry]] = {}
        for column, (declared, part) in meanings.items():
            entry = Entry(column, declared, self._row.cells[column])
            with self._header.blaming(self._row, column):
                text = text_of(entry.cell).strip()
                if declared.name in _POOLS:
                    parts = {part: entry}
                    if both := NOW_OF_FULL.fullmatch(text):
                        parts = {
                            "now": entry._replace(cell=both[1]),
                            "full": entry._replace(cell=both[2]),
                        }
                    pool = pools.setdefault(declared.name, {})
                    for repeated in parts.keys() & pool.keys():
                        raise self._repeats(pool[repeated].column)
                    pool |= parts
                elif terms := terms_of(text, declared.name):
                    yield from self._terms(entry, terms)
                else:
                    yield entry
        for pool in pools.values():
            yield from self._pool(pool)

    def _terms(self, entry: Entry, terms: Mapping[str, Value]) -> list[Entry]:
        inputs = inputs_by_name(self._game)
        if len(terms) > 1:
            told = listed(f"“{inputs[name].label}” {value}" for name, value in terms.items())
            self.assumed.append(f"{shown(entry.cell)} is read as {told}.")
        return [Entry(entry.column, inputs[name], value) for name, value in terms.items()]

    def _pool(self, parts: dict[str, Entry]) -> list[Entry]:
        """Beside Max HP, plain HP is what is left, and beside Current HP it is the full score."""
        if len(parts) > 1 and "" in parts:
            if len(parts) > 2:
                with self._header.blaming(self._row, parts[""].column):
                    raise self._repeats(parts["full"].column)
            plain = parts.pop("")
            parts["now" if "full" in parts else "full"] = plain
        now, full = parts.get("now"), parts.get("full")
        if now is None or is_dash(now.cell):
            return [parts.get("") or full or parts["now"]]
        name, label = now.declared.name, now.declared.label
        lost = inputs_by_name(self._game).get(f"{name}_lost")
        if full is None:
            if lost:
                self._keep_as_a_note(now.column, f"it needs a column {name!r} for the full score.")
            return [] if lost else [now]
        left, whole = self._whole_number(now), self._whole_number(full)
        if left > whole:
            with self._header.blaming(self._row, now.column):
                way_out = f", or use the two columns {name!r} and {lost.name!r}" if lost else ""
                raise BadInput(
                    f"{left} left of {whole} is not allowed: give what is left, and then the full"
                    f" score{way_out}."
                )
        self.read.append(f"{label}: {left} left of {whole}.")
        return [full, Entry(now.column, lost, whole - left)] if lost else [now]

    def _whole_number(self, entry: Entry) -> int:
        assert isinstance(entry.declared, Number)
        with self._header.blaming(self._row, entry.column):
            return int(value_of(entry.cell, replace(entry.declared, low=-999, high=999)) or 0)

    def _for_its_role(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        """Damage is the row's own character's, under whichever side's name that is."""
        game, names = self._game, {entry.declared.name for entry in entries}
        renames: Mapping[str, str] = {n: game.inputs[n].of for n in game.sheet.own_in_a_heros_row}
        if self._role == FOE:
            renames = game.as_foe
        elif any({own, foe} <= names for foe, own in renames.items()):
            renames = {}  # it gives both sides' weapons, so each is as it is named
        for column, declared, cell in entries:
            heading = one_line(self._header.headings[column])
            if declared.name in renames:
                declared = inputs_by_name(game)[renames[declared.name]]
            elif self._role == HERO and declared.side is Side.FOE:
                self.assumed.append(f"{heading} is read as the foe's: “{declared.label}”.")
            elif self._role == HERO and declared.side is Side.SITUATION:
                self.assumed.append(f"{heading} is read as the situation's: “{declared.label}”.")
            elif self._role == FOE and declared.side is Side.YOU:
                self.read.append(f"{heading}: no question asks for a foe's “{declared.label}”.")
            elif declared.name in SOMETHING_ELSE_ON_A_SHEET and spelling(heading) == declared.name:
                self.assumed.append(f"{heading} is read as “{declared.label}”.")
            yield Entry(column, declared, cell)

    def _checked(self, entries: Iterator[Entry]) -> dict[str, Value]:
        header, row = self._header, self._row
        values: dict[str, Value] = {}
        columns: dict[str, int] = {}
        for column, declared, cell in entries:
            with header.blaming(row, column):
                self._refuse_split_decimal(column, declared)
                if (value := self._value(declared, cell)) is None:
                    self.has += [declared.name] * (text_of(cell).strip() == UNKNOWN)
                    continue
                if _SAYS_IT_IS_A_SUM.search(f"{header.headings[column]} {row.cells[column]}"):
                    self.sums.append(declared.name)
                if values.setdefault(declared.name, value) != value:
                    raise self._repeats(columns[declared.name])
                columns[declared.name] = column
        every_input = inputs_by_name(self._game)
        try:
            check_all(every_input.values(), values)
        except BadInput as error:
            with header.blaming(row, columns[error.name]):
                raise
        return self._game.taken_apart(values)

    def _value(self, declared: Input, cell: Cell) -> Value | None:
        game = self._game
        if self._header.is_an_earlier_download and isinstance(declared, DiceInput):
            _, cell = upgraded(game, declared.name, text_of(cell))
        try:
            return value_of(cell, declared)
        except BadInput as error:
            as_a_foe = inputs_by_name(game).get(game.as_foe.get(declared.name, ""))
            if self._role == HERO and as_a_foe and is_legal(cell, as_a_foe):
                way_out = "If this is a foe, say so in a column 'role', or in a title above it."
                raise BadInput(f"{error} {way_out}", error.name) from None
            raise

    def _repeats(self, column: int) -> BadInput:
        return BadInput(f"this repeats {self._header.table.line(column)}. Keep one of them.")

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
