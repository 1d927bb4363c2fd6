"""GURPS damage as sheets print it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_explorer import BadInput, calculate, explore, sweep
from tests.widgets.driven import Driven


def injury(**inputs):
    figures = calculate("gurps.attack", **inputs).figures["no_defense"]
    return figures["injury"] / figures["hit"]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({"damage": "9 cr"}, 7),
        ({"damage": "9 cut"}, 10),
        ({"damage": "9 imp (may stick)"}, 14),
        ({"damage": "9 burn"}, 7),
        ({"damage": "9 pi−"}, 3),
        ({"damage": "3 pi-"}, 1),
        ({"damage": "2 pi-"}, 0),
        ({"damage": "9 PI"}, 7),
        ({"damage": "9pi++"}, 14),
        ({"damage": "9(2) pi+", "dr": 5}, 10),
        ({"damage": "9 (0.5)"}, 5),
        ({"damage": "9 imp (2)"}, 16),
        ({"damage": "9+4dF"}, 7),
        ({"damage": "2*(3)"}, 4),
        ({"damage": "40 cut", "dr": 3, "armor_divisor": 0.1}, 15),
        ({"damage": "9 cut", "damage_type": "cutting"}, 10),
        ({"damage": "9", "shield_dr": 3}, 4),
        ({"damage": "9", "shield_dr": 3, "direction": "shield_side", "armor_divisor": 2}, 7),
        ({"damage": "9", "shield_dr": 3, "direction": "weapon_side"}, 7),
        ({"damage": "9", "shield_dr": 3, "edition": "4e"}, 7),
        ({"damage": "2d-1x3 cr", "dr": 0}, 18),
    ],
    ids=str,
)
def test_injury_worked_out_by_hand(inputs, expected):
    assert injury(**inputs) == expected


@pytest.mark.parametrize(
    ("inputs", "told"),
    [
        ({"damage": "2d cut", "damage_type": "crushing"}, "damage='2d cut' makes it 'cutting'"),
        ({"damage": "3d(2)", "armor_divisor": 3}, "armor_divisor=3 is not allowed"),
        ({"damage": "sw+2 cut"}, "the dice that the sheet shows"),
        ({"damage": "thr"}, "the dice that the sheet shows"),
        ({"damage": "1d(2) imp (3)"}, "cannot be read"),
        ({"damage": "1d fat"}, "cr, cut, imp"),
        ({"damage": "1d(20) cr"}, "0.1 to 10"),
    ],
    ids=str,
)
def test_what_cannot_be_used_is_refused_with_the_way_out(inputs, told):
    with pytest.raises(BadInput, match=told):
        calculate("gurps.attack", **inputs)


def test_each_swept_damage_brings_its_own_type():
    table = sweep("gurps.attack", damage=["9 imp", "9"], options=["no_defense"], exact=True)
    rows = table.set_index(["damage", "figure"])["value"]
    assert [rows[text, "injury"] / rows[text, "hit"] for text in ("9 imp", "9")] == [14, 7]


def test_the_box_says_how_it_read_the_dice_and_sets_the_type():
    page = Driven(explore("gurps.attack", damage_type="cutting"))
    page["damage"] = "2d-1x3(2) pi+"
    assert (
        page.text("rx-reading")
        == "Read as 2d6 × 3 − 3, from 3 to 33, mean 18; large piercing; armor divisor 2"
    )
    assert page["damage_type"] == "large_piercing"
    page["damage_type"] = "crushing"
    assert "makes it “Large piercing”" in page.text("rx-problem")
    page["damage"] = "2d"
    assert (page.text("rx-reading"), page["damage_type"]) == (
        "Read as 2d6, from 2 to 12, mean 7",
        "crushing",
    )


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"12d+-x(). ", "(2)", "cut", "pi", "sw"]), max_size=7))
def test_any_damage_is_read_or_refused_and_reads_the_same_again(pieces):
    try:
        answer = calculate("gurps.attack", damage="".join(pieces), st=40)
    except BadInput:
        return
    assert calculate("gurps.attack", **answer.inputs).figures == answer.figures
