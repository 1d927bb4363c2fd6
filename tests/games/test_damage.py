"""GURPS damage as sheets print it."""

import pytest
from hypothesis import strategies as st

from rules_explorer import BadInput, calculate, explore, sweep
from rules_explorer.analysis.samples import spread
from rules_explorer.catalog.games import GAMES
from rules_explorer.question.inputs import Given
from tests.tiers import fuzzed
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
        ({"damage": "1d(0.5) cr", "dr": 0}, 2.5),
        ({"damage": "9(0.1) cr", "dr": 0}, 8),
        ({"damage": "9(0.5) cr", "dr": 0, "shield_dr": 1}, 7),
        ({"damage": "9(2) cr", "dr": 1}, 9),
        ({"damage": "3dx2 cr ex"}, 19),
        ({"damage": "2d burn sur"}, 5),
        ({"damage": "2d cr ex [1d cut]"}, 5),
        ({"damage": "1d tox", "dr": 0}, 3.5),
        ({"damage": "1d-6 cor", "dr": 0}, 1),
        ({"damage": "2d(100) burn", "dr": 100}, 6),
        ({"damage": "2dx1.5 cr"}, 8.25),
        ({"damage": "2d{9}dl1 cut"}, 10),
        ({"damage": "2d{9}dl"}, 7),
        ({"damage": "2d{9}-L(2) imp"}, 16),
        ({"damage": "9 cr", "dr": 4, "extra_dr_crushing": -2}, 7),
        ({"damage": "9 burn", "dr": 4, "extra_dr_crushing": -2}, 5),
        ({"damage": "9(2) pi++", "extra_dr_piercing": 8}, 8),
        ({"damage": "9 cr", "extra_dr_crushing": -5, "shield_dr": 3}, 6),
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
        ({"damage": "1d(200) cr"}, "0.1 to 100"),
        ({"damage": "2d cut +1"}, "'.1' cannot be read after its type"),
        ({"damage": "2d cr cut"}, "'cut' cannot be read"),
        ({"damage": "2d cr ex (2)"}, "cannot be read"),
    ],
    ids=str,
)
def test_what_cannot_be_used_is_refused_with_the_way_out(inputs, told):
    with pytest.raises(BadInput, match=told):
        calculate("gurps.attack", **inputs)


@pytest.mark.parametrize(
    ("damage", "yards"),
    [("13 cr", 1), ("13 cr dkb", 3), ("13 cr ex DKB", 3), ("13 burn dkb", 0), ("13 tox", 0)],
)
def test_double_knockback_doubles_the_damage_and_not_the_yards(damage, yards):
    figures = calculate("gurps.attack", damage=damage, st=10).figures["no_defense"]
    assert (figures["yards"], figures["injury"]) == (yards * figures["hit"], 11 * figures["hit"])


@pytest.mark.parametrize(
    ("question", "name"),
    [("gurps.attack", "damage"), ("gurps.duel", "damage"), ("gurps.duel", "weapon_damage")],
)
def test_a_suffix_that_is_read_past_is_named(question, name):
    answer = calculate(question, **{name: "2d cr ex dkb sur"})
    assert "Left out: the “ex sur” of 2d cr ex dkb sur." in answer.verdict()
    assert list(answer.left_out) == [name]


def test_each_side_of_a_duel_meets_the_dr_for_its_own_type():
    blows = {"hp": 6, "foe_hp": 6, "damage": "1d+1 cr", "weapon_damage": "1d+1 cut"}
    yours = {"dr": 4, "extra_dr_crushing": -3, "extra_dr_cutting": 9}
    his = {"foe_dr": 1, "foe_extra_dr_cutting": 2, "foe_extra_dr_crushing": 9}
    answer = calculate("gurps.duel", **blows, **yours, **his)
    assert answer.figures == calculate("gurps.duel", **blows, dr=1, foe_dr=3).figures
    assert "Against cutting, his DR is 3, not 1." in answer.verdict(in_full=True)


def test_a_chart_across_the_divisor_has_the_usual_ones_and_the_current_one():
    values = spread(GAMES["gurps"].inputs["armor_divisor"], Given({"armor_divisor": 100}), 25)
    assert {0.5, 1, 2, 3, 5, 10, 100} <= set(values)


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


@fuzzed(
    300, st.lists(st.sampled_from([*"12d+-x(). ", "(2)", "cut", "pi", "sw", "dkb"]), max_size=7)
)
def test_any_damage_is_read_or_refused_and_reads_the_same_again(pieces):
    try:
        answer = calculate("gurps.attack", damage="".join(pieces), st=40)
    except BadInput:
        return
    assert calculate("gurps.attack", **answer.inputs).figures == answer.figures
