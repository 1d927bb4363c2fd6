"""Which side each row of a table is on."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.party.cells import note_of
from rules_explorer.characters.party.columns import (
    ROLES,
    UNSURE_ROLES,
    WEAPON,
    is_collective,
    role_in,
    spelling,
    words_of,
)
from rules_explorer.characters.party.header import Header
from rules_explorer.characters.party.table import Row, Unreadable
from rules_explorer.errors import BadInput, shown


class Placed(NamedTuple):
    role: str
    because: str = ""
    """Where its own row does not say so."""


class Sides:
    def __init__(self, header: Header, *, is_alone: bool) -> None:
        self._header, self.column = header, header.role_column()
        self._of_the_table = header.role(is_alone=is_alone)
        self._marks = [mark for row in header.rows if role_in(mark := self.text_of(row))]
        self._blocks = dict(self._marked_above())

    def text_of(self, row: Row) -> str:
        return "" if self.column is None else note_of(row.cells.get(self.column, "")).strip()

    def of(self, row: Row) -> Placed:
        """Where only foes are marked, a Scout is a hero. Beside marked heroes, he may not be."""
        text, unmarked = self.text_of(row), self._of_the_table or HERO
        if role := role_in(text):
            return Placed(role)
        if mark := self._blocks.get(row.number):
            return Placed(role_in(mark), f"it stands under {shown(mark)}")
        if not text:
            return Placed(unmarked, "of its table" * (unmarked == FOE))
        if self._heroes_are_marked or words_of(text) & {*ROLES, *UNSURE_ROLES}:
            assert self.column is not None
            with self._header.blaming(row, self.column):
                raise BadInput(f"{shown(text)} is not allowed: give {HERO} or {FOE}.")
        return Placed(unmarked, f"{shown(text)} names no side")

    @property
    def _heroes_are_marked(self) -> bool:
        """With no foe among them, Companion and Dwarf are kinds of hero. PC and Undead are not."""
        roles = set(map(role_in, self._marks))
        heading = self._header.headings.get(self.column) if self.column is not None else None
        if heading is None:
            return False
        if roles == {HERO} and spelling(heading) in ("type", "kind"):
            return any(spelling(mark).startswith(("pc", "player")) for mark in self._marks)
        return HERO in roles

    def _marked_above(self) -> Iterator[tuple[int, str]]:
        """A role may be written once for a block: in a plural, a merged cell, or once for each."""
        rows, roles = self._header.rows, list(map(role_in, self._marks))
        is_once_each = sorted(roles) == [FOE, HERO] and bool(role_in(self.text_of(rows[0])))
        mark = ""
        for row in rows:
            if (text := self.text_of(row)) and spelling(text) != WEAPON:
                mark = text * bool(role_in(text))
            elif mark and self.column is not None:
                is_merged = isinstance(row.cells.get(self.column), Unreadable)
                if is_collective(mark) or is_merged or is_once_each:
                    yield row.number, mark
