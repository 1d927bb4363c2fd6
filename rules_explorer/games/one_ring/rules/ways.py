"""The ways to take a hit: the book's knockback, and the two versions of the house rule."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.games.one_ring.dials import AbsorbDials, HitDials, KnockbackDials
from rules_explorer.games.one_ring.rules.dice import HopefulCases
from rules_explorer.games.one_ring.rules.hit import (
    FREE,
    HALVED,
    LOSE_A_TURN,
    MAY_BREAK,
    MAY_LOSE_A_TURN,
    OFF_BALANCE,
    Hit,
    athletics_test,
    under,
)
from rules_explorer.games.one_ring.rules.protection import (
    PROTECTION_NOTE,
    protection_test,
)
from rules_explorer.games.one_ring.rules.version_10 import (
    ABSORB_NOTES,
    KNOCKBACK_NOTES,
    absorb,
    knockback,
    knockback_price,
)
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node


def stand(hit: Hit) -> Node:
    return NOTHING


BOOK_NOTE = Note(
    Origin.BASE,
    "The book's knockback",
    "Halve the loss, rounding up, with no roll, and lose your next turn.",
    under("book"),
)


def book(hit: Hit) -> Node:
    return HALVED + OFF_BALANCE


VERSION_09_NOTE = Note(
    Origin.TEXT,
    "Knockback, v0.9",
    "Roll Athletics or Protection against the Injury. A success halves the loss, rounding up."
    " Succeed or fail, you are off balance, unless the success has a T.",
    under("v09"),
)


def version_09(test: HopefulCases) -> Node:
    return (
        test.case("great success", lambda roll: roll.great, HALVED)
        .case("success", lambda roll: roll.met, HALVED + OFF_BALANCE)
        .otherwise("failure", OFF_BALANCE)
    )


def athletics_v09(hit: Hit) -> Node:
    return version_09(athletics_test(hit, Score("Injury", hit.threat.injury)))


def protection_v09(hit: Hit) -> Node:
    return version_09(protection_test(hit.protection))


class Way(NamedTuple):
    label: str
    order: str
    rule: Callable[[Hit], Node]
    rule_set: str
    price: str
    dials: type | None = None
    """The kind that its rule reads."""


WAYS = {
    "stand": Way("Stand", "stand and take it", stand, rule_set="", price=""),
    "book": Way("Book knockback", "take the knockback", book, "book", LOSE_A_TURN),
    "athletics_v09": Way(
        "Athletics (v0.9)", "roll Athletics", athletics_v09, "v09", MAY_LOSE_A_TURN
    ),
    "protection_v09": Way(
        "Protection (v0.9)", "roll Protection", protection_v09, "v09", MAY_LOSE_A_TURN
    ),
    "knockback": Way(
        "Knockback", "roll for knockback", knockback, "v10", LOSE_A_TURN, KnockbackDials
    ),
    "absorb": Way("Absorb", "absorb it", absorb, "v10", MAY_BREAK, AbsorbDials),
}


def ways_of(rule_set: str) -> tuple[str, ...]:
    return tuple(name for name, way in WAYS.items() if way.rule_set in ("", rule_set))


def order_of(way: str, dials: HitDials) -> str:
    """The way as a command, with the turn that it costs."""
    cost = {LOSE_A_TURN: " and lose a turn", MAY_BREAK: "", FREE: "", "": ""}
    return WAYS[way].order + cost.get(price_of(way, dials), " and risk a turn")


def price_of(way: str, dials: HitDials) -> str:
    if way == "knockback":
        return knockback_price(dials)
    return "" if way == "absorb" and dials.armor_breaks_on == "never" else WAYS[way].price


def share_of(way: str, dials: HitDials) -> str:
    return {"knockback": dials.knockback_saves, "absorb": dials.absorb_saves}.get(way, "half")


@lru_cache(maxsize=1024)
def attempt(way: str, hit: Hit) -> Node:
    return WAYS[way].rule(hit)


NOTES = (
    BOOK_NOTE,
    PROTECTION_NOTE,
    VERSION_09_NOTE,
    *KNOCKBACK_NOTES,
    *ABSORB_NOTES,
    Note(
        Origin.TEXT,
        "Off balance",
        "You spend the next round recovering, and cannot change stance. Foes attack you as usual.",
    ),
    Note(Origin.RULING, "One try", "You pick one way to take each hit, with no second try."),
)
