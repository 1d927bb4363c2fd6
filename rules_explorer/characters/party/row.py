"""One row's cells as inputs and notes. A row describes its own character, hero or foe."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.cells import (
    is_dash,
    is_legal,
    looks_like,
    note_of,
    text_of,
    value_of,
)
from rules_explorer.characters.party.columns import (
    NOTE_MARK,
    SOMETHING_ELSE_ON_A_SHEET,
    Meaning,
    inputs_by_name,
    meaning_of,
    near_miss,
    perhaps_meant,
    spelling,
)
from rules_explorer.characters.party.layout import Header
from rules_explorer.characters.party.table import Cell, Row
from rules_explorer.characters.text import one_line
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.game import Game
from rules_explorer.question.checking import check_all
from rules_explorer.question.inputs import Choice, Input, Number, Side, Value

_SHORTEST_TYPO = 5
_QUARTERS = ("25", "5", "50", "75")
_POOLS = ("hp", "fp", "endurance")
_WHOLE = r"[-−]?[0-9]{1,4}(?:\.0+)?"
_NOW_OF_FULL = re.compile(rf"({_WHOLE})\s*(?:/|of)\s*({_WHOLE})", re.IGNORECASE)
_TWO_TERMS = re.compile(r"([0-9]{1,2})\s*(d6?)?\s*\(?\+\s*([0-9]{1,2})\)?", re.IGNORECASE)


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
        may_be_a_note = of_the_situation or declared.name in self._game.once_notes
        return None if may_be_a_note and not is_legal(cell, declared) else meaning

    def _of_a_former_input(self, column: int) -> Entry | None:
        heading = self._header.headings[column]
        name, value = self._game.upgraded(heading, note_of(self._row.cells[column]))
        return None if name == heading else Entry(column, self._game.inputs[name], value)

    def _keep_as_a_note(self, column: int, reason: str = "") -> None:
        cell, heading = self._row.cells[column], self._header.headings[column]
        reason = reason or self._why_it_is_a_note(heading, cell)
        if heading.lower().endswith(NOTE_MARK):
            heading = heading[: -len(NOTE_MARK)]
        text = note_of(cell)
        self.notes[heading] = f"{self.notes[heading]}; {text}" if heading in self.notes else text
        self.ignored.append(f"{one_line(heading)}: {reason}")

    def _why_it_is_a_note(self, heading: str, cell: Cell) -> str:
        game = self._game
        if meaning := meaning_of(heading, game):
            declared = meaning.declared
            if other := SOMETHING_ELSE_ON_A_SHEET.get(spelling(heading)):
                return f"read as {other}, and kept as a note. The input is “{declared.label}”."
            default = f"“{declared.label}” keeps its default ({declared.show(declared.default)})"
            return f"{shown(note_of(cell))} is kept as a note, so {default}."
        if meant := perhaps_meant(heading, game):
            return f"kept as a note. For “{meant.label}”, head the column {meant.name!r}."
        meant = near_miss(heading, game)
        if not (meant and looks_like(cell, meant)):
            return f"no input of {game.title}."
        hint = f"Did you mean {meant.name!r}?"
        if meant.name not in game.once_notes and len(spelling(heading)) >= _SHORTEST_TYPO:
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
                    if both := _NOW_OF_FULL.fullmatch(text):
                        parts = {
                            "now": entry._replace(cell=both[1]),
                            "full": entry._replace(cell=both[2]),
                        }
                    pool = pools.setdefault(declared.name, {})
                    for repeated in parts.keys() & pool.keys():
                        raise self._repeats(pool[repeated].column)
                    pool |= parts
                elif declared.name in ("armor", "parry") and (terms := _TWO_TERMS.fullmatch(text)):
                    yield from self._two_terms(entry, terms)
                else:
                    yield entry
        for pool in pools.values():
            yield from self._pool(pool)

    def _two_terms(self, entry: Entry, terms: re.Match[str]) -> list[Entry]:
        """The One Ring's sheet has armor with its helm, and Parry with its shield."""
        first, dice, second = terms.groups()
        if entry.declared.name == "armor":
            self.assumed.append(
                f"{shown(terms[0])} is read as {first} armor dice and a helm of {second}."
            )
            helm = Entry(entry.column, self._game.inputs["helm"], second)
            if dice:
                return [entry._replace(cell=first), helm]
            raise BadInput(
                f"{shown(terms[0])} may be a sum, or dice and a helm. Write {first}d+{second}, or"
                " use the two columns 'armor' and 'helm'."
            )
        return [entry if dice else entry._replace(cell=int(first) + int(second))]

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
        self.assumed.append(f"{label}: {left} left of {whole}.")
        return [full, Entry(now.column, lost, whole - left)] if lost else [now]

    def _whole_number(self, entry: Entry) -> int:
        assert isinstance(entry.declared, Number)
        with self._header.blaming(self._row, entry.column):
            return int(value_of(entry.cell, replace(entry.declared, low=-999, high=999)) or 0)

    def _for_its_role(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        """Damage is the row's own character's, under whichever side's name that is."""
        game, names = self._game, {entry.declared.name for entry in entries}
        if self._role == FOE:
            renames, whose = game.as_foe, "the foe's"
        elif any({own, foe} <= names for foe, own in game.own_in_a_heros_row.items()):
            renames, whose = {}, ""  # it gives both sides' weapons, so each is as it is named
        else:
            renames, whose = game.own_in_a_heros_row, "this character's own"
        for column, declared, cell in entries:
            heading = one_line(self._header.headings[column])
            if declared.name in renames:
                declared = inputs_by_name(game)[renames[declared.name]]
                self.assumed.append(f"{heading} is read as {whose}: “{declared.label}”.")
            elif self._role == HERO and declared.side is Side.FOE:
                self.assumed.append(f"{heading} is read as the foe's: “{declared.label}”.")
            elif self._role == HERO and declared.side is Side.SITUATION:
                self.assumed.append(f"{heading} is read as the situation's: “{declared.label}”.")
            elif self._role == FOE and declared.side is Side.YOU:
                self.ignored.append(f"{heading}: no question asks for a foe's “{declared.label}”.")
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
                if (value := value_of(cell, declared)) is None:
                    continue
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
