"""A turn is one fighter acting on another: what it may know, and what it comes to."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules_explorer.fight.pools import Reach
from rules_explorer.rolls.tree import NOTHING, Decision, Effect, Node, Outcome


class Whose(NamedTuple):
    """Whose turn it is. On your side the steps of your own turn come first, then your allies."""

    is_foe: bool
    place: int = 0
    step: int = 0
    """Of a foe's turn, where that has several."""


YOU, FIRST_FOE = Whose(False), Whose(True)


class Order(NamedTuple):
    """Where the one who acts stands in the round."""

    step: int = 0
    """Of his turn, where that has several."""
    is_nearest: bool = False
    alike: int = 1
    """How many foes like this one are still to act, with him."""
    is_last: bool = True
    """Whether this is the last step of your turn, or the last foe."""
    standing: int = 1
    """How many foes are."""
    counters: tuple[tuple[int, int], ...] = ()
    """The least and the most that each can have left."""
    may_be_hurt: bool = False
    """Whether a foe who is not the nearest can be, as one who has come from a fallen hero."""
    is_guarded: bool = False
    """Whether a friend may step in. The attack then has `unless_guarded` where he would."""
    at_the_table: bool = False
    """Whether the fight is being followed, so that the turn should have its calls."""


class Call(Decision):
    """A choice that the solver settles by a ruling, and that a table makes for itself.

    Its likeliest action is first. The chance to win goes by the one that is `assumed`.
    """

    __slots__ = ("assumed", "is_the_foes")

    def __init__(
        self,
        question: str,
        actions: Mapping[str, Node | Callable[[], Node]],
        assumed: str,
        *,
        is_the_foes: bool = False,
    ) -> None:
        super().__init__(question, actions)
        self.assumed, self.is_the_foes = assumed, is_the_foes


STEP_IN, STEPPED_IN = "Does a friend step in?", Effect("stepped_in")


def unless_guarded(blow: Node) -> Decision:
    """The guard's own turn settles it: the blow goes no further if that has STEPPED_IN."""
    return Decision(STEP_IN, {"no": blow, "yes": NOTHING})


class Guarding(NamedTuple):
    friend: int
    """His place in the battle, from 0."""
    how: Any
    """For the game's `guards_turn`."""


class Change(NamedTuple):
    """What a turn comes to, for the one who acts and the one whom he acts on."""

    by: Any
    on: Any
    """Each one's condition."""
    dealt: int = 0
    taken: int = 0
    """By the one who acts. You may regain points only by spending from a counter."""
    reach: Reach = Reach.ONE


class Turn(NamedTuple):
    does: str
    """To follow who acts, as in 'attacks'."""
    tree: Node
    change: Callable[[Outcome, Any, Any], Change]
    """It is told the outcome and both conditions. Give it more with `bound`."""
    covers: int = 1
    """How many foes act in it, as a mob does."""
    who: str = ""
    """If it is not 'you', 'a foe' or 'an ally'."""
    is_one_way: bool = False
    """For a foe's turn that never changes his own condition. All foes then share its table."""


bound: Callable[..., Callable[[Outcome, Any, Any], Change]] = lru_cache(maxsize=2048)(partial)
"""A change with its first arguments. Equal ones are one object, so their turns share a table."""


def passes(does: str, then: Any, *, taken: int = 0, covers: int = 1, who: str = "") -> Turn:
    """A turn with no roll, which leaves the one who acts in this condition."""
    return Turn(does, NOTHING, bound(_becomes, then, taken), covers, who)


def _becomes(then: Any, taken: int, _: Outcome, by: Any, on: Any) -> Change:
    return Change(then, on, taken=taken)


class Play(NamedTuple):
    """Limits on your policy. Within them it is the best."""

    without: frozenset[str] = frozenset()
    always: tuple[str, ...] = ()
    """Where any of these actions is allowed, you take the first that is."""
    plainly: bool = False
    """Whether you take, at every choice, the first action that spends nothing."""


class Handover(NamedTuple):
    """Who comes after a turn."""

    whose: Whose
    ends_round: bool = False
    next_fight: bool = False
