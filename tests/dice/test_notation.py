from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import floor
from random import Random

import pytest
from hypothesis import strategies as st

from rules_explorer.dice.notation import MAX_TOTALS, NotationError, parse
from tests.tiers import fuzzed

MEANS = {
    "d8": "9/2", "2D10+1": "12", "4d6 - 3": "11", "1d20+-5": "11/2", "(2d6+6)*5": "65",
    "2d20kh1": "553/40", "2d20k1": "553/40", "2d20kl1": "287/40", "4d6kh3": "15869/1296",
    "0d6": "0", "12": "12", "2d+1": "8", "1d-2": "3/2", "1d−2": "3/2", "1d–2": "3/2",
    "2D6 + 1": "8", "2d6+1d4": "19/2", "3dx2": "21", "6d×3": "63", " 2 * d4 ": "5", "1+2*3": "7",
    "10-2-3": "5", "d6-d6": "0", "100d6": "350", "6dx100": "2100",
    "2d-1x3": "18", "2d-1 × 3": "18", "2d-1*3": "4", "3dx2+1": "22", "2x1d6": "7", "d%": "101/2",
    "4dF": "0", "4df+2": "2", "d{0,0,1,1,2,3}": "7/6", "2d{-1, 5}": "4", "6d10>=8": "9/5",
    "6d10 > 8": "6/5", "3d6<=2+1": "2", "2dFkh1": "4/9", "6d10>=1": "6",
    "4d6dl1": "15869/1296", "4d6dl": "15869/1296", "4d6-L": "15869/1296", "2d20dh1": "287/40",
    "2d20 − H + 1": "327/40",
    # Half of the totals of any d6s are odd, and lose a half.
    "2dx1.5": "41/4", "2d-1 × 1.5": "35/4", "2d*1.5+1": "45/4", "1dx.5": "3/2", "3x1.5": "4",
}  # fmt: skip


@pytest.mark.parametrize(("text", "mean"), MEANS.items())
def test_what_players_type(text, mean):
    assert parse(text).distribution.mean == Fraction(mean)


def test_a_multiplier_is_not_more_dice():
    assert list(parse("1dx2").distribution.ways) == [2, 4, 6, 8, 10, 12]
    assert parse("0d6").distribution.chances() == {0: 1}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9999999999d6", "9,999,999,999 dice"),
        ("1d0", "1 to 1,000 sides"),
        ("1d99999999999", "sides"),
        ("", "empty"),
        ("2d6 fire", "character 4"),
        ("2d6+", "ends"),
        ("d", "cannot be read"),
        ("1 2", "cannot be read"),
        ("(2d6", "not closed"),
        ("(" * 20 + "1" + ")" * 20, "deep"),
        ("(" * 100_000, "100,000 characters"),
        ("2d6*1d4", "multiplied"),
        ("2d6kh3", "cannot be kept"),
        ("2d6dl2", "dropping 2 of 2 dice leaves none"),
        ("d6-L", "leaves none"),
        ("2d+1.5", "cannot be read"),
        ("3d6>=10", r'none can.*Dice\("3d6"\).at_least\(10\)'),
        ("3d6>6", r"at_least\(7\)"),
        ("3d6<=12", r"all do.*at_most\(12\)"),
        ("3d<12", r"at_most\(11\)"),
        ("200d1000", "possible totals"),
        ("1d6*999999", "reaches"),
        ("200d40kh40", "steps"),
        ("2d6!", "exploding die has no last total"),
        ("d{1,x}", "whole numbers"),
        ("d{}", "whole numbers"),
        ("d{0,999999}", "reaches"),
        ("٣d6", "cannot be read"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(NotationError, match=reason):
        parse(text)


@fuzzed(1500, st.text("0123456789ddkhl+-*x() f%{},>=.", max_size=14) | st.text(max_size=8))
def test_any_text_is_small_dice_or_is_refused(text):
    with suppress(NotationError):
        assert len(parse(text).distribution.ways) <= MAX_TOTALS


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("4dF", [1, 4, 10, 16, 19, 16, 10, 4, 1]),
        ("3d4>=4", [27, 27, 9, 1]),
        ("2d{0,0,5}", [4, 4, 1]),
    ],
)
def test_the_newer_dice_counted_by_hand(text, ways):
    assert list(parse(text).distribution.ways.values()) == ways


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("3dx1.5", lambda a, b, c: (a + b + c) * 3 // 2),
        ("3d-9x0.25", lambda a, b, c: (a + b + c - 9) // 4),
        ("2d*0.5+1d*1.25-1", lambda a, b, c: floor((a + b) / 2 + c * 1.25 - 1)),
        ("3d6dl2", max),
        ("3d-Hx1.5", lambda *dice: (sum(dice) - max(dice)) * 3 // 2),
    ],
)
def test_fractions_and_dropped_dice_agree_with_counting_every_throw(text, total):
    ways = Counter(total(*dice) for dice in product(range(1, 7), repeat=3))
    assert parse(text).distribution.ways == ways


def test_a_throw_shows_its_rounding():
    assert parse("d{3}x1.5").thrown(Random()) == ("(3 × 3) ÷ 2 rounded down = 4", 4)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *(("1-6", "1d6"), ("2-12", "2d6"), ("1 – 8", "1d8"), ("3-18", "3d6"), ("2-8", "2d4")),
        *(("2-7", "1d6+1"), ("1 to 10", "1d10"), ("4-14", "2d6+2"), ("0-5", "1d6-1")),
        ("1-6+1", "1d6"),
    ],
)
def test_a_range_is_refused_with_the_dice_that_it_stands_for(text, meant):
    with pytest.raises(NotationError) as error:
        parse(text)
    assert str(error.value).endswith(f"mean {meant}")


@pytest.mark.parametrize(("text", "mean"), [("1-2d6", -6), ("10-3", 7), ("1-3+1d6", 1.5)])
def test_a_subtraction_is_no_range(text, mean):
    assert parse(text).distribution.mean == mean
