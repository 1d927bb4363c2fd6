from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer.dice.distribution import Distribution

faces = st.lists(st.integers(-6, 12), min_size=1, max_size=5)


def counted(totals):
    return dict(sorted(Counter(totals).items()))


@given(faces, faces)
def test_a_sum_matches_counting(first, second):
    both = Distribution(Counter(first)) + Distribution(Counter(second))
    assert both.ways == counted(map(sum, product(first, second)))


@given(faces, st.integers(0, 4))
def test_repeated_rolls_match_counting(die, rolls):
    assert Distribution(Counter(die)).times(rolls).ways == counted(
        map(sum, product(die, repeat=rolls))
    )


@given(faces, st.integers(1, 4), st.integers(0, 2), st.booleans())
def test_keeping_matches_counting(die, kept, dropped, highest):
    throws = product(die, repeat=kept + dropped)
    expected = counted(sum(sorted(throw, reverse=highest)[:kept]) for throw in throws)
    assert (
        Distribution(Counter(die)).keep(kept, of=kept + dropped, highest=highest).ways == expected
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Distribution.die(6).times(100), 100 @ icepool.d6),
        (Distribution.die(20).times(7) + Distribution.die(4), 7 @ icepool.d20 + icepool.d4),
        (Distribution.die(10).keep(4, of=15, highest=True), icepool.d10.highest(15, 4)),
        (Distribution.die(8).keep(3, of=9, highest=False), icepool.d8.lowest(9, 3)),
    ],
)
def test_large_pools_match_icepool(ours, theirs):
    assert ours.ways == dict(theirs.items())
    assert ours.mean == theirs.mean()


def test_a_mix_weighs_its_parts():
    mixed = Distribution.mix([(1, Distribution.constant(0)), (3, Distribution.die(2))])
    assert mixed.chances() == {0: Fraction(1, 4), 1: Fraction(3, 8), 2: Fraction(3, 8)}


def test_it_cannot_be_changed_or_be_empty():
    with pytest.raises(TypeError):
        Distribution.die(6).ways[1] = 5
    with pytest.raises(ValueError, match="needs a value"):
        Distribution({})
