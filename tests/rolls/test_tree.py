from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_explorer import calculate
from rules_explorer.errors import TooLarge
from rules_explorer.rules import (
    Aim,
    Calculator,
    Chance,
    Number,
    Option,
    Outcome,
    RuleError,
    amount,
    roll,
)

STAB = (
    roll("Stab", "1d4")
    .case("hit", lambda face: face >= 3, amount("Damage", "1d3", lambda n: Outcome(damage=n)))
    .otherwise("miss")
)
STABS = [0] * 6 + [1, 2, 3] * 2


def test_repeats_and_sums_match_counting():
    totals = Counter(map(sum, product(STABS, repeat=3)))
    for three in (STAB.times(3), STAB + STAB.times(2)):
        assert three.distribution("damage").chances() == {
            t: Fraction(n, 12**3) for t, n in totals.items()
        }
        assert (three.mean("damage"), three.chance("damage")) == (3, Fraction(7, 8))
        assert three.outcomes()[Outcome(damage=9)] == Fraction(1, 216)


def test_then_sees_everything_so_far():
    killing = STAB.times(2).then(lambda so_far: Outcome(kills=so_far["damage"] >= 5))
    assert killing.chance("kills") == Fraction(3, 36)
    assert killing.mean("damage") == 2


def test_a_distribution_that_is_too_large_is_refused():
    with pytest.raises(TooLarge, match="limit"):
        amount("Damage", "100d6", lambda n: Outcome(damage=n)).times(30).distribution("damage")


def calculator(rule=lambda given: STAB, **parts):
    usual = {"inputs": [Number("skill", "Skill", 3, 1, 6)], "figures": [Chance("damage", "Hurts")]}
    return Calculator("mine", "Does it hurt?", options=[Option("go", "Go", rule)], **usual | parts)


def test_cases_that_cover_everything_need_no_otherwise():
    def rule(given):
        return (
            roll("R", "1d6")
            .case("low", lambda n: n <= given.skill, Outcome(damage=1))
            .case("high", lambda n: n > 3)
        )

    assert calculate(calculator(rule)).figures == {"go": {"damage": Fraction(1, 2)}}
    with pytest.raises(RuleError, match="'R' has no case for 2, 3"):
        calculate(calculator(rule), skill=1)


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: Number("skill", "Skill", 30, 3, 18), "default of skill=30 .* 3 to 18"),
        (lambda: Number("my skill", "Skill", 3, 3, 18), "one word"),
        (lambda: roll("R", "3q"), "cannot use the dice"),
        (lambda: roll("R", "1d6").case("a", bool).case("a", bool), "two cases"),
        (lambda: roll("R", "1d6").otherwise("a", True), "must end in a roll or an Outcome"),
        (lambda: calculate(calculator(lambda given: None)), "must end in a roll or an Outcome"),
        (lambda: calculator(figures=[]), "figures must be"),
        (lambda: calculator(aims=[Aim("a", "win", "wins")]), "needs a figure 'wins'"),
        (lambda: Chance("a", "A", better="more"), "'higher', 'lower'"),
        (lambda: calculate(calculator(lambda given: Outcome(damage=0.5))), "damage=0.5"),
        (
            lambda: calculate(calculator(lambda given: STAB + Outcome(damag=1))),
            "Did you mean 'damage'",
        ),
    ],
)
def test_a_mistake_in_a_rule_is_explained(mistake, told):
    with pytest.raises(RuleError, match=told):
        mistake()
