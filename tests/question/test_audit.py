"""A mistake in a user's rule is an error at the user's line, and a right rule still runs."""

from fractions import Fraction

import pytest

from rules_explorer import calculate
from rules_explorer.rules import (
    Calculator,
    Chance,
    Number,
    Option,
    Outcome,
    RuleError,
    Score,
    Switch,
    attack_roll,
    feat_roll,
    roll,
    strike_roll,
    success_roll,
)

LANDS = Outcome(lands=True)


def chance(rule, **inputs):
    declared = [
        Number("skill", "Skill", 10, 3, 18),
        Switch("a", "A", False),
        Switch("b", "B", False),
    ]
    options, figures = [Option("go", "Go", rule)], [Chance("lands", "Lands")]
    own = Calculator("own", "Own?", inputs=declared, options=options, figures=figures)
    return calculate(own, **inputs).figures["go"]["lands"]


def near_miss(given):
    hit = Outcome(landed=True)
    return attack_roll("Attack", Score("skill", given.skill), critical=LANDS, hit=hit)


def never_named(given):
    return Outcome(hits=True)


def no_test(given):
    return roll("Attack", "3d6").case("hit", LANDS).otherwise("miss")


def bare_number(given):
    return success_roll("Attack", given.skill, LANDS)


def endless(given):
    return roll("Attack", "1d6").case("hit", lambda n: n > 3, LANDS).otherwise("on", endless(given))


@pytest.mark.parametrize(
    ("rule", "told", "line"),
    [
        (near_miss, "Did you mean 'lands'", "hit = Outcome(landed=True)"),
        (never_named, "No Outcome names the figure 'lands'", "def never_named"),
        (no_test, "The case 'hit' has no test", '.case("hit", LANDS)'),
        (bare_number, "10 is not a Score", "given.skill, LANDS"),
        (endless, "never ends", "endless(given))"),
    ],
)
def test_a_mistake_is_told_at_its_line(rule, told, line):
    with pytest.raises(RuleError, match=told) as caught:
        chance(rule)
    assert "test_audit.py, line" in str(caught.value)
    assert line in str(caught.value)


def test_a_shadowed_case_only_warns():
    def rule(given):
        hits = roll("Attack", "1d6").case("hit", lambda n: n > 3, LANDS)
        return hits.case("critical", lambda n: n == 6, LANDS).otherwise("miss")

    with pytest.warns(UserWarning, match="every throw of 'critical'") as warned:
        assert chance(rule) == Fraction(1, 2)
    assert [each.filename for each in warned] == [__file__]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda given: LANDS if given.skill == 18 else Outcome(), 0),
        (lambda given: LANDS if given.a and not given.b and given.skill == 3 else Outcome(), 0),
        (lambda given: Outcome(lands=given.skill == 7), 0),
        (lambda given: Outcome(landed=True).then(lambda so: Outcome(lands=so["landed"])), 1),
        (lambda given: Outcome(landed=True, lands=True, sparks=2), 1),
        (lambda given: Outcome(lands=12 // (given.skill - 3)), 1),
        (
            lambda given: (
                roll("R", "1d6").case("a", lambda n: n <= given.skill, LANDS).otherwise("b")
            ),
            1,
        ),
        (
            lambda given: (
                roll("R", "1d6")
                .case("a", lambda n: n <= given.skill)
                .case("b", lambda n: n > 3, LANDS)
            ),
            0,
        ),
    ],
)
def test_a_right_rule_still_runs(rule, expected):
    assert chance(rule) == expected


def test_the_games_dice_are_ready_made():
    def great(given):
        return (
            feat_roll("Feat", 1, Score("TN", 6)).case("T", lambda r: r.great, LANDS).otherwise("no")
        )

    def critical(given):
        return attack_roll("Attack", Score("skill", 16), critical=LANDS, hit=Outcome())

    assert chance(great) == Fraction(1, 6)
    assert chance(critical) == Fraction(20, 216)
    assert chance(lambda given: strike_roll("Strike", Score("AC", 25), hit=LANDS)) == Fraction(
        1, 20
    )
