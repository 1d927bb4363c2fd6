from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest

from rules_explorer import BadInput, calculate, progress, sweep
from rules_explorer.rules import Calculator, Chance, Number, Option, Outcome, RuleError, roll
from tests.peers.counting import absorb_loss


def test_the_table_is_long_and_in_the_order_asked_for():
    table = sweep("one_ring.attack", injury=[16, 10], armor=range(1, 3), options=iter(["absorb"]))
    assert list(table.columns) == ["injury", "armor", "option", "figure", "value"]
    assert (table["value"].dtype, table["armor"].dtype) == (float, int)
    losses = table[table["figure"] == "loss"].drop(columns=["option", "figure"])
    assert list(losses.itertuples(index=False)) == [
        (injury, armor, float(absorb_loss(armor, injury)))
        for injury, armor in product([16, 10], [1, 2])
    ]


def test_exact_values_are_fractions_and_a_forbidden_option_has_no_rows():
    table = sweep("one_ring.hit", armor=[0, 3], exact=True).set_index(["armor", "option", "figure"])
    assert table.loc[(3, "absorb", "halved"), "value"] == Fraction(103, 288)
    assert all(isinstance(value, Fraction) for value in table["value"])
    assert [len({row[1] for row in table.index if row[0] == armor}) for armor in (0, 3)] == [5, 6]


def test_a_sweep_with_no_rows_or_no_lists_keeps_its_columns():
    empty = sweep("one_ring.hit", armor=0, injury=[12], options="absorb")
    assert (list(empty.columns), len(empty)) == (["injury", "option", "figure", "value"], 0)
    assert list(sweep("one_ring.roll").columns) == ["option", "figure", "value"]


def test_words_dice_switches_and_arrays_are_swept():
    table = sweep(
        "kloane.cleave",
        damage=("12", "1d6"),
        foes_psychic=np.array([False, True]),
        foe_hp=pd.Series([3, 5]),
        foes=np.int64(4),
        options=["cleave"],
    )
    slain = table[(table["figure"] == "slain") & (table["damage"] == "12")]
    assert list(slain["value"]) == [12 * 4 / 20, (11 * 2 + 4) / 20]


def test_a_fight_is_rounded_unless_it_is_asked_for_exactly():
    rounded, exact = (sweep("kloane.fight", foes=[1, 3], exact=e)["value"] for e in (False, True))
    assert exact[7] == calculate("kloane.fight", foes=3).figures["both"]["win"]
    assert list(rounded) == pytest.approx([float(value) for value in exact], abs=1e-10)


def test_a_fight_too_large_for_fractions_is_swept_rounded():
    inputs = {"foes": 20, "foe_hp": 30, "hp": 60, "damage": "1d3", "foe_damage": "1"}
    with pytest.raises(BadInput, match="too large to solve exactly"):
        sweep("kloane.fight", exact=True, **inputs)
    assert 0 < sweep("kloane.fight", options=["both"], **inputs)["value"].item() < 1e-10


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("one_ring.hit", {"armor": [1, 7]}, "armor=7 is not allowed: give a whole number from 0"),
        ("one_ring.hit", {"armour": [1]}, "Did you mean 'armor'"),
        ("one_ring.hit", {"armor": []}, "at least one value"),
        ("one_ring.hit", {"armor": range(10**15)}, "armor=7"),
        ("one_ring.hit", {"armor": [[1, 2]]}, r"armor=\[1, 2\]"),
        ("one_ring.hit", {"options": ["absorbb"]}, "Did you mean 'absorb'"),
        ("one_ring.hit", {"options": []}, "at least one value"),
        ("one_ring.hit", {"exact": "yes"}, "exact='yes'"),
        ("gurps.survival", {"hp": [20, 5], "hp_lost": [0, 40]}, "hp_lost=40.*Here that is 30"),
        (
            "gurps.survival",
            {"hp": range(10, 101), "fp": range(1, 101), "ht": range(3, 13)},
            "91,000 combinations, and the limit is 50,000",
        ),
        (
            "one_ring.fight",
            {"foes": 4, "endurance": range(20, 46), "fatigue": range(40), "exact": True},
            "1,040 fights would take about .* leave out exact=True",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_sweep_is_refused_before_any_of_it_is_done(name, arguments, told):
    shares = []
    with pytest.raises(BadInput, match=told), progress.watched(shares.append):
        sweep(name, **arguments)
    assert shares == []


def mine(input_name, outcome):
    def rule(given):
        hit = roll("Attack", "1d6").case("hit", lambda die: die <= given[input_name], outcome)
        return hit.otherwise("miss")

    return Calculator(
        "mine",
        "Do I hit?",
        inputs=[Number(input_name, "Skill", 1, 0, 6)],
        options=[Option("swing", "Swing", rule)],
        figures=[Chance("lands", "Lands")],
    )


def test_a_users_own_rule_is_swept_and_checked():
    assert list(sweep(mine("skill", Outcome(lands=True)), skill=[3, 6])["value"]) == [0.5, 1]
    with pytest.raises(RuleError, match="Did you mean 'lands'"):
        sweep(mine("skill", Outcome(land=True)), skill=[3, 6])
    with pytest.raises(BadInput, match="'value' cannot be swept"):
        sweep(mine("value", Outcome(lands=True)), value=[3, 6])


def test_a_duel_that_is_lost_already_can_be_swept():
    assert set(sweep("gurps.duel", hp_lost=[24], options=["best"])["value"]) == {0}
