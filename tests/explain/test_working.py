import re
from math import sqrt
from random import Random

import pytest
import sympy

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.explain.story import running_means
from rules_explorer.explain.working import working
from rules_explorer.question.checking import check_all
from rules_explorer.question.odds import Odds
from tests.saying import says
from tests.seeded import SINGLE_BLOWS, seeded_inputs


def odds_of(name, **inputs):
    return Odds(CALCULATORS[name], check_all(CALCULATORS[name].inputs, inputs))


def by_hand(arithmetic):
    return sympy.sympify(arithmetic.replace("×", "*").replace("−", "-"))


@pytest.mark.parametrize("name", SINGLE_BLOWS)
def test_every_sum_can_be_checked_by_hand(name):
    checked = 0
    for inputs in (*seeded_inputs(name, 6), {}):  # seeded inputs may forbid every option
        odds = odds_of(name, **inputs)
        for option in odds.figures:
            for figure in odds.calculator.rolled_figures:
                lines = working(odds, option, [figure]).sums
                sides = [line.split(": ")[-1].split(" = ") for line in lines if "≈" not in line]
                assert all(
                    by_hand(s[0]) == by_hand(s[1])
                    for s in sides
                    if len(s) > 1 and "." not in s[1] and "%" not in s[1]
                )
                if not any("≈" in line for line in lines[-2:]):
                    last = sides[-2 if lines[-1].startswith("Saved") else -1]
                    assert by_hand(last[0]) == odds.figures[option][figure.name]
                    checked += 1
    assert checked


def test_the_score_is_built_term_by_term():
    text = calculate("gurps.defense", footwork="retreat", direction="shield_side").working()
    assert "8 (Speed + 3) + 3 (retreat) − 2 (from the side) = 9" in text
    assert says("made", 81, 216, "3/8", "37.5%").search(text)
    assert "Parry (parry): You cannot parry on your shield side." in text


def test_repeats_are_drawn_once():
    assert (
        len(
            re.findall(
                r"Roll \d+\. Foe's attack", calculate("kloane.outnumbered", foes=30).working()
            )
        )
        == 1
    )
    survival = calculate("gurps.survival", hp_lost=12, turns=20).working()
    assert survival.count("HT roll to stay up: 3d6, 20 times") == 1
    assert f"{5**20}/{8**20}" in survival
    assert "Damage: as roll 2" in calculate("gurps.attack").working()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "option", "figure", "exact"),
    [
        ("one_ring.hit", "absorb", "halved", 103 / 288),
        ("kloane.outnumbered", "separate", "hit", 1 - 0.7**4),
        ("kloane.fight", "mob", "win", 0.7810873607963),
    ],
)
def test_throws_settle_toward_the_exact_odds(name, option, figure, exact):
    odds = odds_of(name)
    means = running_means(odds.prospects[option], odds.calculator.figure(figure), 4000, Random(1))
    assert abs(means[-1] - exact) < 4 * sqrt(exact * (1 - exact) / 4000)
