"""A fact as it stands on a character sheet: what it is called there, and what a gap means."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.words import letters_of

if TYPE_CHECKING:
    from rules_explorer.question.inputs import Given, Value


class Line(NamedTuple):
    """Give one to a field as `line=`, and a party file can have a column for that fact.

    >>> Line("Parry", also="parry rating, base parry").headings
    ['parry', 'parryrating', 'baseparry']
    """

    called: str
    """Within a sentence. With a capital, it heads a column."""
    also: str = ""
    """Its other headings, with commas between them."""
    matters: Callable[[str, Given], object] = lambda *_: True
    """Whether a question that takes it makes any use of it, given all the facts of the game."""
    lacking: Value | None = None
    """For what one may be without: its value where a file does not give it."""
    told: Mapping[Value, str] = {}
    """The words for those values that are no number."""
    adds: Mapping[str, int] | None = None
    """For a part of a sum, as a shield is of Parry: what each word for it adds."""
    kept_in: str = ""
    """And the input that says how much of the sum it is."""
    hero: str = ""
    foe: str = ""
    """Its input on either side, if that side has one. The game fills these in."""

    @property
    def headings(self) -> list[str]:
        """By their letters."""
        return list(filter(None, map(letters_of, (self.called, *self.also.split(",")))))

    def input_for(self, *, is_foe: bool) -> str:
        return self.foe if is_foe else self.hero
