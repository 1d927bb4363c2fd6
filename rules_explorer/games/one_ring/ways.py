"""The ways to take a hit: the book's knockback, and the two versions of the house rule."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import Forbidden
from rules_explorer.games.one_ring.dice import HopefulCases, feat_roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

HALVED = Outcome(halved=True)
OFF_BALANCE = Outcome(off_balance=True)


class Hit(NamedTuple):
    """The hero and the blow, apart from its size. The fields are named as the inputs are."""

    athletics: int
    armor: int
    helm: int
    attribute_level: int
    injury: int
    great_keeps_balance: bool
    weary: bool = False
    recovering: bool = False
    armor_damaged: bool = False
    hope: int = 0


def protection_test(hit: Hit, name: str = "Protection", symbol: str = "p") -> HopefulCases:
    return feat_roll(
        name,
        hit.armor,
        Score("Injury", hit.injury),
        symbol=symbol,
        bonus=("helm", hit.helm),
        weary=hit.weary or hit.armor_damaged,
        hope=hit.hope,
    )


def athletics_test(hit: Hit, tn: Score) -> HopefulCases:
    return feat_roll("Athletics", hit.athletics, tn, symbol="k", weary=hit.weary, hope=hit.hope)


def stand(hit: Hit) -> Node:
    return NOTHING


def book(hit: Hit) -> Node:
    return HALVED + OFF_BALANCE


def version_09(test: HopefulCases) -> Node:
    return (
        test.case("great success", lambda roll: roll.great, HALVED)
        .case("success", lambda roll: roll.met, HALVED + OFF_BALANCE)
        .otherwise("failure", OFF_BALANCE)
    )


def athletics_v09(hit: Hit) -> Node:
    return version_09(athletics_test(hit, Score("Injury", hit.injury)))


def protection_v09(hit: Hit) -> Node:
    return version_09(protection_test(hit))


def knockback(hit: Hit) -> Node:
    test = athletics_test(hit, Score("TN", 10).plus("Attribute level", hit.attribute_level))
    if hit.great_keeps_balance:
        test = test.case("great success", lambda roll: roll.great, HALVED)
    elif hit.recovering:
        test = test.case("great success", lambda roll: roll.great, HALVED + OFF_BALANCE)
    if hit.recovering:
        return test.otherwise("anything less", OFF_BALANCE)
    return test.case("success", lambda roll: roll.met, HALVED + OFF_BALANCE).otherwise(
        "failure", OFF_BALANCE
    )


def absorb(hit: Hit) -> Node:
    if hit.armor_damaged:
        raise Forbidden("Damaged armor cannot absorb.")
    if not hit.armor:
        raise Forbidden("Absorbing needs at least one armor die.")
    breaks = Outcome(armor_breaks=True)
    return (
        protection_test(hit)
        .case("great success", lambda roll: roll.great, HALVED)
        .case("failure with the Eye", lambda roll: roll.eye and not roll.met, breaks)
        .otherwise("no effect")
    )


class Way(NamedTuple):
    label: str
    order: str
    rule: Callable[[Hit], Node]
    rule_set: str
    price: str


_LOSE_A_TURN = "You are off balance: you lose your next turn, and cannot change stance."
_MAY_LOSE_A_TURN = "Without a great success you lose your next turn, and cannot change stance."
_MAY_BREAK = "If it breaks, the armor cannot absorb again, and every Protection test is Weary."

WAYS = {
    "stand": Way("Stand", "stand and take it", stand, "", ""),
    "book": Way("Book knockback", "be knocked back", book, "book", _LOSE_A_TURN),
    "athletics_v09": Way(
        "Athletics (v0.9)", "roll Athletics", athletics_v09, "v09", _MAY_LOSE_A_TURN
    ),
    "protection_v09": Way(
        "Protection (v0.9)", "roll Protection", protection_v09, "v09", _MAY_LOSE_A_TURN
    ),
    "knockback": Way("Knockback", "roll for knockback", knockback, "v10", _LOSE_A_TURN),
    "absorb": Way("Absorb", "absorb it", absorb, "v10", _MAY_BREAK),
}


def ways_of(rule_set: str) -> tuple[str, ...]:
    return tuple(name for name, way in WAYS.items() if way.rule_set in ("", rule_set))


@lru_cache(maxsize=1024)
def attempt(way: str, hit: Hit) -> Node:
    return WAYS[way].rule(hit)


def endurance_lost(loss: int, outcome: Outcome) -> Outcome:
    return Outcome(loss=(loss + 1) // 2 if outcome["halved"] else loss)


def _under(rule_set: str) -> Callable[..., bool]:
    return lambda given: given.rules == rule_set


NOTES = (
    Note(
        Origin.BASE,
        "The book's knockback",
        "Halve the loss, rounding up, with no roll, and lose your next turn.",
        _under("book"),
    ),
    Note(
        Origin.BASE,
        "Protection test",
        "The Feat die, the armor dice and the helm, against the weapon's Injury. Weary applies.",
    ),
    Note(
        Origin.TEXT,
        "Knockback, v0.9",
        "Roll Athletics or Protection against the Injury. A success halves the loss, rounding up."
        " Succeed or fail, you are off balance, unless the success has a T.",
        _under("v09"),
    ),
    Note(
        Origin.TEXT,
        "Knockback, v1.0",
        "Roll Athletics against 10 + the foe's Attribute level. A success halves the loss, rounding"
        " up; while you are recovering it also needs a T. Succeed or fail, you are off balance.",
        _under("v10"),
    ),
    Note(
        Origin.RULING,
        "A great knockback",
        "Version 1.0 leaves out v0.9's line about a T keeping your balance, so it no longer does.",
        _under("v10"),
        switch="great_keeps_balance",
    ),
    Note(
        Origin.TEXT,
        "Absorb, v1.0",
        "A Protection test that succeeds with a T halves the loss. One that fails with the Eye"
        " damages the armor: it cannot absorb again, and every Protection test is Weary.",
        _under("v10"),
    ),
    Note(
        Origin.RULING,
        "Absorb's details",
        "It needs an armor die, counts the helm, rounds up, and is no harder while recovering.",
        _under("v10"),
    ),
    Note(
        Origin.TEXT,
        "Off balance",
        "You spend the next round recovering, and cannot change stance. Foes attack you as usual.",
    ),
    Note(Origin.RULING, "One try", "You pick one way to take each hit, with no second try."),
)
