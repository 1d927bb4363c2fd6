"""What a user's rules remember from turn to turn: whole numbers, by name."""

from collections.abc import Callable, Iterator
from traceback import FrameSummary
from typing import NamedTuple

from rules_explorer.errors import RuleError
from rules_explorer.rolls.tree import Outcome
from rules_explorer.words import spaced

MOST_REMEMBERED = 100
_NO_FOE, _FOES = -1, "foe's "

Memory = tuple[tuple[str, int, int], ...]
"""Each name that is not 0, with the place of the foe that it is about, and its amount."""


class Kept(NamedTuple):
    name: str
    is_of_a_foe: bool = False
    line: Callable[[], FrameSummary | None] = lambda: None
    """The user's, where it is changed."""


def foes_own(name: str) -> str:
    """A foe's own count, where the hero has one of this name too."""
    return f"{_FOES}{name}"


def recalled(kept: tuple[Kept, ...], memory: Memory, foe: int) -> dict[str, int]:
    """As the turn of this foe, or an attack on him, reads it."""
    amounts = {(name, place): amount for name, place, amount in memory}
    return {e.name: amounts.get((e.name, foe if e.is_of_a_foe else _NO_FOE), 0) for e in kept}


def in_words(memory: Memory, nearest: int) -> Iterator[str]:
    for name, place, amount in memory:
        if place == _NO_FOE or place >= nearest:
            whose = "" if place == _NO_FOE else f"foe {place - nearest + 1} "
            yield f"{whose}{spaced(name.removeprefix(_FOES))}{'' if amount == 1 else f' {amount}'}"


def after(
    outcome: Outcome, kept: tuple[Kept, ...], memory: Memory, foe: int, nearest: int
) -> Memory:
    """With whatever a turn's outcome adds. Fallen foes are forgotten."""
    amounts = {(name, at): amount for name, at, amount in memory if not 0 <= at < nearest}
    for name, is_of_a_foe, line in kept:
        key = name, foe if is_of_a_foe else _NO_FOE
        amounts[key] = amounts.get(key, 0) + outcome[name]
        if abs(amounts[key]) > MOST_REMEMBERED:
            raise RuleError(
                f"What is remembered as {name!r} grows without bound: it passes"
                f" {MOST_REMEMBERED}. Add nothing to it once it is at its most.",
                line(),
            )
    return tuple(sorted((*key, amount) for key, amount in amounts.items() if amount))
