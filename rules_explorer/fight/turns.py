"""One fighter's turn: whose it is, what it may know, and what it comes to."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules_explorer.rolls.tree import NOTHING, Node, Outcome

Condition = TypeVar("Condition", bound=Hashable)
"""All that a fight remembers besides its pools and counters, such as a Wound or a lost turn."""


class Whose(NamedTuple):
    """Whose turn it is. On your side you are at place 0, and your allies follow."""

    is_foe: bool
    place: int = 0


YOU, FIRST_FOE = Whose(False), Whose(True)


class View(NamedTuple):
    """What a turn may know, besides the condition."""

    actor: Any
    """The sheet of the one whose turn it is."""
    you: Any
    your_band: int
    target: Any
    """The nearest foe's sheet."""
    target_band: int
    is_nearest: bool = False
    alike: int = 1
    """How many foes like the one who acts are still to act, with him."""
    is_last: bool = True
    """Whether no foe acts after this one."""


class Change(NamedTuple, Generic[Condition]):
    """What a turn comes to. You may regain points only by spending from a counter."""

    condition: Condition
    taken: int = 0
    dealt: int = 0
    spills: bool = False


class Turn(NamedTuple, Generic[Condition]):
    title: str
    tree: Node
    change: Callable[[Outcome], Change[Condition]]
    """Turns in which this is equal share the work of tabling them."""
    covers: int = 1
    """How many foes act in it, as a mob does."""


@dataclass(frozen=True)
class Becomes(Generic[Condition]):
    """The change of a turn in which nothing is rolled."""

    change: Change[Condition]

    def __call__(self, _: Outcome) -> Change[Condition]:
        return self.change


def passes(title: str, condition: Condition, *, taken: int = 0, covers: int = 1) -> Turn[Condition]:
    return Turn(title, NOTHING, Becomes(Change(condition, taken)), covers)


class Play(NamedTuple):
    """Limits on your policy. Within them it is the best."""

    without: frozenset[str] = frozenset()
    always: tuple[str, ...] = ()
    """Where any of these actions is allowed, you take the first that is."""


class Handover(NamedTuple):
    """Who comes after a turn."""

    whose: Whose
    ends_round: bool = False
    next_fight: bool = False
