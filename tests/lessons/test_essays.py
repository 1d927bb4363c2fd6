"""Every percentage in an essay's prose, in order, against a count of the throws."""

import re
from fractions import Fraction
from itertools import product
from math import prod

import nbformat
import pytest

from rules_explorer.server.working_copy import shipped
from rules_explorer.words import percent


def three_dice(fits):
    return Fraction(sum(map(fits, map(sum, product(range(1, 7), repeat=3)))), 216)


def one_ring():
    return [Fraction(103, 288), *(1 - Fraction(5, 6) ** dice for dice in (3, 6))]


def gurps():
    gains = (three_dice(lambda total, new=new: total == new) for new in (10, 6))
    return [*gains, three_dice(lambda total: total <= 8), three_dice(lambda total: total <= 11)]


def kloane():
    twentieths = {0: 14, **dict.fromkeys(range(1, 7), 1)}  # 15 or more hits, for 1d6
    rounds = product(twentieths, repeat=4)
    bad = sum(prod(map(twentieths.get, blows)) for blows in rounds if sum(blows) >= 7)
    return [1 - Fraction(14, 20) ** 4, Fraction(8, 20), Fraction(bad, 20**4)]


def convolution():
    return [three_dice(lambda total: total == 10), Fraction(47, 64)]


@pytest.mark.parametrize("essay", [one_ring, gurps, kloane, convolution])
def test_the_prose_has_the_right_numbers(essay):
    cells = nbformat.read(shipped() / f"{essay.__name__.replace('_', '-')}.ipynb", 4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"\d+\.\d%", prose) == list(map(percent, essay()))
