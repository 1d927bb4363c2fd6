from fractions import Fraction

import pytest

from rules_explorer import calculate
from tests.peers.counting import EYE, absorb_loss, chance, count_throws

# Four million simulated rolls of three dice, from the README of nlegrand/my_one_ring.
SIMULATED = [
    87.85,
    82.63,
    76.45,
    69.46,
    61.93,
    54.13,
    46.35,
    38.83,
    31.86,
    25.69,
    20.49,
    16.31,
    13.19,
]


def success(**inputs):
    return calculate("one_ring.roll", **inputs).figures["roll"]["success"]


@pytest.mark.parametrize(("tn", "percent"), list(enumerate(SIMULATED, start=11)))
def test_three_dice_match_a_published_simulation(tn, percent):
    assert float(100 * success(dice=3, tn=tn)) == pytest.approx(percent, abs=0.05)


def test_the_eye_is_zero_and_the_rune_always_succeeds():
    assert success(dice=2, tn=2) == 1
    assert success(dice=0, tn=30) == Fraction(1, 12)
    assert success(dice=0, tn=30, feat="best") == Fraction(23, 144)
    assert success(dice=0, tn=30, feat="worst") == Fraction(1, 144)


@pytest.mark.parametrize(("armor", "injury"), [(1, 10), (2, 16), (4, 20)])
def test_an_absorbed_attack_matches_counting(armor, injury):
    figures = calculate("one_ring.attack", armor=armor, injury=injury).figures
    assert figures["absorb"]["loss"] == absorb_loss(armor, injury)


@pytest.mark.parametrize("recovering", [False, True])
def test_both_readings_of_a_great_knockback(recovering):
    usual, other = (
        calculate("one_ring.hit", recovering=recovering, great_keeps_balance=reading).figures[
            "knockback"
        ]
        for reading in (False, True)
    )
    great = chance(count_throws(2, 14), lambda feat, met, icons: met and icons)
    assert (usual["off_balance"], other["off_balance"]) == (1, 1 - great)
    assert usual["halved"] == other["halved"] == (great if recovering else Fraction(181, 432))


def test_both_readings_of_armor_that_has_just_broken():
    protection = count_throws(3, 14)
    pierced = chance(protection, lambda feat, met, icons: met and feat >= 10)
    breaks = chance(protection, lambda feat, met, icons: feat == EYE and not met)
    fails, fails_weary = (
        chance(count_throws(3, 14, w), lambda f, met, i: not met) for w in (False, True)
    )
    wounded = {
        reading: calculate("one_ring.attack", breaks_before_wound=reading).figures["absorb"][
            "wounded"
        ]
        for reading in (False, True)
    }
    assert wounded[False] == pierced * fails
    assert wounded[True] == pierced * (breaks * fails_weary + (1 - breaks) * fails)


@pytest.mark.parametrize(
    ("rules", "advice"),
    [("book", "take the knockback"), ("v09", "roll Protection"), ("v10", "roll for knockback")],
)
def test_the_verdict_keeps_to_one_rule_set(rules, advice):
    odds = calculate("one_ring.hit", rules=rules)
    assert odds.verdict("lose_least").startswith(f"To lose the least Endurance, {advice} and ")
    assert len(odds.figures) == 6
