import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules_explorer import calculate, sweep
from tests.seeded import FIGHTS

CASES = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted(Path(__file__).with_name("reference").glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_reference_case(case):
    odds = calculate(case["calculator"], **case["inputs"])
    assert odds.figures.keys() == case["figures"].keys()
    for option, figures in case["figures"].items():
        for name, expected in figures.items():
            found = odds.figures[option][name]
            assert isinstance(found, Fraction)
            if isinstance(expected, str):
                assert found == Fraction(expected), (option, name)
            else:
                assert abs(found - Fraction(expected)) < 1e-11, (option, name)


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["calculator"] in FIGHTS])
def test_reference_fight_by_the_rounded_pass(name):
    case = CASES[name]
    table = sweep(case["calculator"], **case["inputs"])
    table = table[table["figure"].isin(["win", "untouched"])]
    assert list(table["option"]) == list(case["figures"])
    for option, figure, value in table.itertuples(index=False):
        assert abs(value - Fraction(case["figures"][option][figure])) < 1e-10
