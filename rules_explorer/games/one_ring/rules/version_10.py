"""Version 1.0 of the house rule, under its dials: knockback and absorbing."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules_explorer.games.one_ring.dials import BREAKS_ON, AbsorbDials, HitDials, KnockbackDials
from rules_explorer.games.one_ring.rules.hit import (
    ARMOR_BREAKS, LOSE_A_TURN, OFF_BALANCE, RISKS_A_TURN, Hit, Price, TableRules, athletics_test,
    saving_in_words, under,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.protection import protection_test
from rules_explorer.rules import NOTHING, Node, Note, Origin, Score, dialed, forbid_if, saves, when
from rules_explorer.rules.rolls import FeatReading
from rules_explorer.rules.words import listed, sentence_start, signed


def _knockback_in_words(dials: HitDials) -> str:
    told = (
        f"Roll Athletics against {dials.knockback_tn} + the foe's Attribute level. A success"
        f" {saving_in_words(dials.knockback_saves, 'the loss')}, and what remains rounds up;"
        " while you are"
        " recovering it also needs a T."
    )
    return (
        told if dials == _with_the_texts_balance(dials) else f"{told} {knockback_price(dials).told}"
    )


def _with_the_texts_balance(dials: HitDials) -> HitDials:
    return replace(dials, success_keeps_balance=False, failure_keeps_balance=False)


def knockback_price(dials: HitDials) -> Price:
    keeps = []
    if dials.success_keeps_balance:
        keeps.append("it works")
    elif dials.great_keeps_balance:
        keeps.append("it works with a T")
    if dials.failure_keeps_balance:
        keeps.append("it fails")
    if dials.success_keeps_balance and dials.failure_keeps_balance:
        return Price("It never costs you a turn.")
    if not keeps:
        return LOSE_A_TURN
    told = f"Unless {listed(keeps, 'or')}, you lose your next turn, and cannot change stance."
    return Price(told, RISKS_A_TURN)


KNOCKBACK_NOTES = (
    dialed(Origin.TEXT, "Knockback, v1.0", HitDials, _knockback_in_words, under("v10")),
    Note(
        Origin.RULING,
        "Balance after a knockback",
        "Succeed or fail, you are off balance. Version 1.0 leaves out v0.9's line about a T keeping"
        " your balance, so it no longer does.",
        when(
            TableRules,
            lambda table: (
                table.rule_set.name == "v10" and table.dials == _with_the_texts_balance(table.dials)
            ),
        ),
        switch="great_keeps_balance",
        otherwise="As in v0.9, a knockback that succeeds with a T keeps your balance, and costs"
        " no turn. After any other, you are off balance.",
    ),
)


def knockback(hit: Hit) -> Node:
    dials: KnockbackDials = hit.dials
    recovering = hit.recovering
    tn = Score("TN", dials.knockback_tn).plus("Attribute level", hit.threat.attribute)
    test, saved = athletics_test(hit, tn), saves(dials.knockback_saves)
    success = saved if dials.success_keeps_balance else saved + OFF_BALANCE
    great = saved if dials.great_keeps_balance else success
    failure = NOTHING if dials.failure_keeps_balance else OFF_BALANCE
    if recovering or great != success:
        test = test.case("great success", lambda roll: roll.great, great)
    if recovering:
        return test.otherwise("anything less", failure)
    return test.case("success", lambda roll: roll.met, success).otherwise("failure", failure)


_BREAKS: Mapping[str, tuple[str, Callable[[FeatReading], bool]]] = {
    "eye_and_failure": ("failure with the Eye", lambda roll: roll.eye and not roll.met),
    "eye": ("the Eye", lambda roll: roll.eye),
    "failure": ("failure", lambda roll: not roll.met),
    "never": ("never", lambda _: False),
}
_SUCCESSES = ("success", "great success", "extraordinary success")
WITH_ICONS = ("", " with a T", " with two Ts")


def _absorb_in_words(dials: HitDials) -> str:
    test = (
        f"A Protection test against Injury {signed(dials.absorb_tn)}"
        if dials.absorb_tn
        else "A Protection test"
    )
    does = saving_in_words(dials.absorb_saves, "the loss")
    works = f"{test} that succeeds{WITH_ICONS[dials.absorb_icons]} {does}."
    if dials.armor_breaks_on == "never":
        return f"{works} It never damages the armor."
    return (
        f"{works} {sentence_start(BREAKS_ON[dials.armor_breaks_on])} damages the armor: it cannot"
        " absorb again, and every Protection test is Weary."
    )


ABSORB_NOTES = (
    dialed(Origin.TEXT, "Absorb, v1.0", HitDials, _absorb_in_words, under("v10")),
    Note(
        Origin.RULING,
        "Absorb's details",
        "It needs an armor die, counts the helm, rounds up, and is no harder while recovering.",
        under("v10"),
    ),
)


def absorb_price(dials: HitDials) -> Price:
    if dials.armor_breaks_on == "never":
        return Price()
    return Price("If it breaks, the armor cannot absorb again, and every Protection test is Weary.")


def absorb(hit: Hit) -> Node:
    forbid_if(hit.armor_damaged, "Damaged armor cannot absorb.")
    forbid_if(not hit.hero.armor, "Absorbing needs at least one armor die.")
    dials: AbsorbDials = hit.dials
    (mishap, breaks), saved = _BREAKS[dials.armor_breaks_on], saves(dials.absorb_saves)
    success = _SUCCESSES[dials.absorb_icons]

    def works(roll: FeatReading) -> bool:
        return roll.met and roll.icons >= dials.absorb_icons

    return (
        protection_test(hit.protection, harder_by=dials.absorb_tn)
        .case(
            f"{success} with the Eye",
            lambda roll: works(roll) and breaks(roll),
            saved + ARMOR_BREAKS,
        )
        .case(success, works, saved)
        .case(mishap, breaks, ARMOR_BREAKS)
        .otherwise("no effect")
    )
