from fractions import Fraction
from itertools import product

import pandas as pd
import pytest
import sympy

from rules_explorer import BadInput, Dice, calculate

D6 = Dice("d6")


def test_a_contest_agrees_with_counting_every_throw():
    throws = list(product(*[range(1, 7)] * 2, *[range(1, 5)] * 3))
    margins = [a + b + 3 - sum(rest) for a, b, *rest in throws]
    assert sum(margin > 0 for margin in margins) * 64 == 47 * len(throws)
    assert Dice("2d6+3").beats(Dice("3d4")) == Fraction(47, 64)
    figures = calculate("dice.compare", first="2d6+3", second="3d4", target=10).figures
    assert figures["first"] == {
        "beats": Fraction(47, 64),
        "ties": Fraction(margins.count(0), len(throws)),
        "reaches": Fraction(21, 36),
        "total": 10,
    }
    assert figures["second"]["beats"] == Fraction(sum(m < 0 for m in margins), len(throws))


def test_dice_are_added_repeated_and_mapped():
    assert D6 + D6 + 3 == 3 + D6.times(2) == sum([D6, D6]) + "3" == Dice("2d6+3")
    assert Dice([1, 2, 2, 3, 3, 4]) + Dice([1, 3, 4, 5, 6, 8]) == Dice("2d6")  # Sicherman's dice
    assert 7 - D6 == D6 != D6 - D6
    assert D6.map(lambda face: face >= 5) == Dice({0: 2, 1: 1})


def test_the_chances_are_those_of_the_usual_table():
    dice = Dice("3d6")
    counts = [216 * chance for chance in (dice.at_most(8), dice.at_least(17), dice.exactly(10))]
    assert (counts, dice.mean) == ([56, 4, 27], Fraction(21, 2))
    row = dice.table(exact=True).set_index("total").loc[8]
    assert list(216 * row) == [21, 216 - 35, 56]
    assert dice.generating_function().coeff(sympy.Symbol("x"), 10) == Fraction(27, 216)


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (lambda: Dice("2d6!"), "exploding"),
        (lambda: Dice([]), "give 1 to"),
        (lambda: Dice([1, 2.5]), "The face 2.5"),
        (lambda: Dice({1: -1, 2: 3}), "no count below 0"),
        (lambda: Dice(pd.Series([1, 2]).value_counts(normalize=True)), "count of ways 0.5"),
        (lambda: Dice(None), "list of faces"),
        (lambda: Dice(range(10**12)), "give 1 to 100,000"),
        (lambda: D6.times(-1), "rolls=-1"),
        (lambda: Dice("d1000").times(200), "the limit is"),
        (lambda: D6.map(lambda face: face / 4), "For 1, map's result 0.25"),
        (lambda: D6.at_least("3"), "give a number"),
    ],
)
def test_a_mistake_names_its_cause(mistake, told):
    with pytest.raises(BadInput, match=told):
        mistake()


def test_pandas_counts_are_counts_and_a_column_is_faces():
    table = pd.DataFrame({"roll": [6, 6, 6, 2]}, index=pd.Index([7, 8, 9, 10], name="throw"))
    rolls, counts = table["roll"], table["roll"].value_counts()
    padded = counts.reindex(range(1, 7), fill_value=0)
    for each in rolls, counts, padded, table.groupby("roll").size(), pd.Series([6, 6, 6, 2]):
        assert Dice(each) == Dice({6: 3, 2: 1})
