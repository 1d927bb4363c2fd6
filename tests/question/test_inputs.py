from fractions import Fraction

import pytest

from rules_explorer import BadInput, calculate


@pytest.mark.parametrize(
    ("name", "inputs", "told"),
    [
        ("one_ring.hit", {"armour": 3}, ["'armour'", "3", "Did you mean 'armor'?"]),
        ("one_ring.hit", {"armor": 7}, ["armor=7", "0 to 6"]),
        ("one_ring.hit", {"armor": 2.5}, ["armor=2.5", "whole"]),
        ("one_ring.hit", {"armor": True}, ["armor=True"]),
        ("one_ring.hit", {"armor": "3"}, ["armor='3'"]),
        ("one_ring.hit", {"armor": None}, ["armor=None"]),
        ("one_ring.hit", {"armor": 10**5000}, ["armor=a huge value"]),
        ("one_ring.hit", {"weary": 1}, ["weary=1", "true or false"]),
        ("one_ring.hti", {}, ["Did you mean 'one_ring.hit'?"]),
        ("gurps.defense", {"speed": float("nan")}, ["speed=nan", "1 to 14"]),
        ("gurps.defense", {"speed": float("inf")}, ["speed=inf"]),
        ("gurps.defense", {"speed": 5.3}, ["steps of 0.25"]),
        ("gurps.defense", {"footwork": "retreet"}, ["Did you mean 'retreat'?", "sideslip"]),
        ("gurps.defense", {"footwork": ["slip"]}, ["footwork=['slip']"]),
        ("gurps.defense", {"hp_lost": 73}, ["hp_lost=73", "6 × hp", "72"]),
        ("gurps.attack", {"damage": "2d6\nfire"}, ["damage='2d6\\nfire'", "2d+1"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_in_one_line(name, inputs, told):
    with pytest.raises(BadInput) as caught:
        calculate(name, **inputs)
    message = str(caught.value)
    assert "\n" not in message
    assert [part for part in told if part not in message] == []


def test_numbers_may_come_in_any_exact_form():
    inputs = calculate(
        "gurps.attack", speed=Fraction(25, 4), dr=3.0, damage=12, weight_ratio=3.3
    ).inputs
    assert (inputs["speed"], inputs["dr"], inputs["damage"]) == (6.25, 3, "12")
    assert type(inputs["dr"]) is int
