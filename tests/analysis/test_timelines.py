from fractions import Fraction

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.rounds import NEARLY_OVER, timelines


def timeline(name, option, **inputs):
    (line,) = timelines([Setup(CALCULATORS[name], inputs).odds().prospects[option]])
    return line


def test_the_first_rounds_by_hand():
    """The foe hits 3 times in 10, and the Knight 3 in 5. After a stumble he cannot strike."""
    first, second, *_ = timeline("kloane.fight", "neither", foes=1, hp=1, foe_hp=1)
    assert first == pytest.approx((0.7 * 0.6, 0.7 * 0.4, 0.3))
    assert second.lost == pytest.approx(0.3 + 0.28 * 0.3)
    assert second.won == pytest.approx(0.42 + 0.7 * 0.35 * 0.42)


@pytest.mark.parametrize(
    ("name", "option"), [("one_ring.fight", "v10"), ("kloane.fight", "mob"), ("gurps.duel", "best")]
)
def test_it_ends_at_the_exact_chance_to_win(name, option):
    line, exact = timeline(name, option), calculate(name).figures[option]["win"]
    assert line[-1].going_on < NEARLY_OVER
    assert line[-1].won <= exact <= line[-1].won + line[-1].going_on


def test_holding_out_is_won_in_its_last_round():
    line = timeline("one_ring.fight", "never", hold_out=3, foes=2)
    exact = calculate("one_ring.fight", hold_out=3, foes=2).figures["never"]["win"]
    assert len(line) == 3
    assert abs(line[-1].won - exact) < Fraction(1, 10**9)
