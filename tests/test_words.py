from fractions import Fraction

import pytest

from rules_explorer import words


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/1000000", "<0.1%"),
        ("999999/1000000", ">99.9%"),
        ("1/16", "6.3%"),
    ],
)
def test_percent_rounds_halves_up_and_never_to_certainty(chance, text):
    assert words.percent(Fraction(chance)) == text


def test_one_in():
    assert words.one_in(Fraction(1, 20)) == "1 in 20"
    assert words.one_in(Fraction(181, 2592)) == "about 1 in 14"
    assert words.one_in(Fraction(3, 4)) == words.one_in(Fraction(0)) == ""


def test_a_huge_fraction_prints():
    huge = words.printable(Fraction(1, 10**5000))
    assert str(huge) == f"{huge}" == "1/1" + "0" * 5000
    assert repr({"win": huge}).startswith("{'win': Fraction(1, 1000")
    assert "5,001 digits" in words.brief(huge)
