import os
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

from rules_explorer import BadInput, calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.explain import break_evens
from rules_explorer.explain.counts import generating_polynomial
from rules_explorer.question.checking import check_all
from rules_explorer.rolls.throws import throws_of
from tests.seeded import SINGLE_BLOWS, seeded_inputs


@pytest.mark.parametrize("name", SINGLE_BLOWS)
def test_every_formula_gives_the_exact_figure(name):
    for inputs in (*seeded_inputs(name, 12), {}):  # seeded inputs may forbid every option
        odds = calculate(name, **inputs)
        for option, figures in odds.figures.items():
            for figure, value in figures.items():
                if figure in ("win", "both_stand"):  # it comes of a whole fight
                    with pytest.raises(BadInput, match="has no formula"):
                        odds.formula(option, figure)
                    continue
                expression, values, meanings = odds.formula(option, figure)
                assert expression.xreplace(values) == value, (inputs, option, figure)
                assert meanings.keys() == expression.free_symbols


def test_an_acrobatic_dodge_reads_as_it_should():
    a, up, down = map(sympy.Symbol, ("a", "D(s+2)", "D(s−2)"))
    formula = calculate("gurps.defense", acrobatics=10).formula("acrobatic_dodge", "success")
    assert formula.expression == a * up + (1 - a) * down
    assert formula.values == {a: Fraction(1, 2), up: Fraction(1, 2), down: Fraction(20, 216)}


def test_a_formula_that_does_not_exist_is_refused():
    with pytest.raises(BadInput, match="no Acrobatics"):
        calculate("gurps.defense").formula("acrobatic_dodge", "success")
    with pytest.raises(BadInput, match="whole fight"):
        calculate("gurps.round").formula("best", "untouched")


def test_the_polynomial_counts_the_throws():
    factored = generating_polynomial(throws_of("3d6"))
    expanded = factored.expand()
    assert factored.exp == 3
    assert [expanded.coeff(sympy.Symbol("x"), total) for total in (3, 4, 10, 19)] == [1, 3, 27, 0]


@pytest.mark.parametrize(
    ("name", "inputs", "threshold", "first"),
    [
        # (D(s) − D(s−2)) / (D(s+2) − D(s−2)), from the counts of 3d6
        ("gurps.defense", {}, Fraction(56 - 20, 108 - 20), 10),
        ("gurps.defense", {"footwork": "retreat"}, Fraction(135 - 81, 181 - 81), 11),
        ("gurps.defense", {"modifier": -8}, None, None),
        ("one_ring.hit", {}, Fraction(103, 288), 2),
        # the mob's faces over one foe's
        ("kloane.outnumbered", {}, Fraction(8, 6), 2),
        ("kloane.outnumbered", {"ac": 21}, 3, 4),
    ],
)
def test_break_evens_worked_out_by_hand(name, inputs, threshold, first):
    calculator = CALCULATORS[name]
    given = check_all(calculator.inputs, inputs)
    assert break_evens.solve(calculator, calculator.pictures.break_evens[0], given) == (
        threshold,
        first,
    )


@pytest.mark.parametrize("name", ["gurps.defense", "one_ring.hit", "kloane.outnumbered"])
def test_break_evens_agree_with_the_exact_sweep(name):
    calculator = CALCULATORS[name]
    (rule,) = calculator.pictures.break_evens
    crossed = 0
    for inputs in seeded_inputs(name, 10):
        given = check_all(calculator.inputs, {**inputs, **next(iter(rule.cases.values()))})
        ahead = []
        for value in calculator.input(rule.input).values(given):
            figures = calculate(name, **{**vars(given), rule.input: value}).figures
            if rule.option in figures and rule.rival in figures:
                ahead += [value] * (
                    figures[rule.option][rule.figure] > figures[rule.rival][rule.figure]
                )
        crossing = break_evens.solve(calculator, rule, given)
        assert (crossing and crossing.first) == min(ahead, default=None), inputs
        crossed += bool(ahead)
    assert crossed


def test_heavy_libraries_are_imported_only_when_asked_for():
    program = """
import sys, rules_explorer as r
odds = r.calculate("gurps.attack"); repr(odds); odds.working()
r.calculate("gurps.round").figures
import rules_explorer.rules; odds.distribution("dodge", "injury").beats(r.Dice("d6"))
assert not {"sympy", "altair", "ipywidgets", "numpy", "pandas"} & sys.modules.keys()
r.explore("gurps.attack")
assert "sympy" not in sys.modules
odds.formula("dodge", "hit")
assert "sympy" in sys.modules
"""
    in_app = {"VOILA_REQUEST_URL": "http://127.0.0.1/"}  # elsewhere a widget imports them all
    subprocess.run([sys.executable, "-c", program], env=os.environ | in_app, check=True)
