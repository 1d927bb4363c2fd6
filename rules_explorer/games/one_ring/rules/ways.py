"""The ways to take a hit: the book's knockback, and the two versions of the house rule."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import forbid_if
from rules_explorer.games.one_ring.dials import HitDials, RuleSet
from rules_explorer.games.one_ring.fighters import Defenses, Readiness, Threat
from rules_explorer.games.one_ring.rules.dice import HopefulCases, feat_roll
from rules_explorer.games.one_ring.rules.protection import (
    PROTECTION_NOTE,
    Protection,
    protection_test,
)
from rules_explorer.question.records import record
from rules_explorer.rolls.notes import Note, Origin, When, when
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

HALVED = Outcome(halved=True)
OFF_BALANCE = Outcome(off_balance=True)


@record()
class Hit:
    """All that bears on how a hit can be taken, apart from its size."""

    hero: Defenses
    now: Readiness
    threat: Threat
    dials: HitDials

    @property
    def protection(self) -> Protection:
        """Damaged armor tests as if Weary."""
        return Protection(
            dice=self.hero.armor,
            injury=self.threat.injury,
            weary=self.now.weary or self.hero.armor_damaged,
            helm=self.hero.helm,
            hope=self.now.hope,
        )


def under(rule_set: str) -> When:
    return when(RuleSet, lambda played: played.name == rule_set)


def endurance_lost(loss: int, outcome: Outcome) -> Outcome:
    return Outcome(loss=(loss + 1) // 2 if outcome["halved"] else loss)


def athletics_test(hit: Hit, tn: Score) -> HopefulCases:
    now = hit.now
    return feat_roll(
        "Athletics", hit.hero.athletics, tn, symbol="k", weary=now.weary, hope=now.hope
    )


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


KNOCKBACK_TN = 10
KNOCKBACK_NOTES = (
    Note(
        Origin.TEXT,
        "Knockback, v1.0",
        f"Roll Athletics against {KNOCKBACK_TN} + the foe's Attribute level. A success halves the"
        " loss, rounding up; while you are recovering it also needs a T.",
        under("v10"),
    ),
    Note(
        Origin.RULING,
        "Balance after a knockback",
        "Succeed or fail, you are off balance. Version 1.0 leaves out v0.9's line about a T keeping"
        " your balance, so it no longer does.",
        under("v10"),
        switch="great_keeps_balance",
        otherwise="As in v0.9, a knockback that succeeds with a T keeps your balance, and costs"
        " no turn. After any other, you are off balance.",
    ),
)


def knockback(hit: Hit) -> Node:
    tn = Score("TN", KNOCKBACK_TN).plus("Attribute level", hit.threat.attribute_level)
    test = athletics_test(hit, tn)
    if hit.dials.great_keeps_balance:
        test = test.case("great success", lambda roll: roll.great, HALVED)
    elif hit.now.recovering:
        test = test.case("great success", lambda roll: roll.great, HALVED + OFF_BALANCE)
    if hit.now.recovering:
        return test.otherwise("anything less", OFF_BALANCE)
    test = test.case("success", lambda roll: roll.met, HALVED + OFF_BALANCE)
    return test.otherwise("failure", OFF_BALANCE)


ABSORB_NOTES = (
    Note(
        Origin.TEXT,
        "Absorb, v1.0",
        "A Protection test that succeeds with a T halves the loss. One that fails with the Eye"
        " damages the armor: it cannot absorb again, and every Protection test is Weary.",
        under("v10"),
    ),
    Note(
        Origin.RULING,
        "Absorb's details",
        "It needs an armor die, counts the helm, rounds up, and is no harder while recovering.",
        under("v10"),
    ),
)


def absorb(hit: Hit) -> Node:
    forbid_if(hit.hero.armor_damaged, "Damaged armor cannot absorb.")
    forbid_if(not hit.hero.armor, "Absorbing needs at least one armor die.")
    breaks = Outcome(armor_breaks=True)
    return (
        protection_test(hit.protection)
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
    "stand": Way("Stand", "stand and take it", stand, rule_set="", price=""),
    "book": Way("Book knockback", "take the knockback", book, "book", _LOSE_A_TURN),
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


def order_of(way: str, dials: HitDials) -> str:
    """The way as a command, with the turn that it costs."""
    cost = {_LOSE_A_TURN: " and lose a turn", _MAY_LOSE_A_TURN: " and risk a turn"}
    return WAYS[way].order + cost.get(price_of(way, dials), "")


def price_of(way: str, dials: HitDials) -> str:
    if way == "knockback" and dials.great_keeps_balance:
        return _MAY_LOSE_A_TURN
    return WAYS[way].price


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
