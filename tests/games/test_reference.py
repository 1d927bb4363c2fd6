import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules_explorer import calculate, sweep
from tests.seeded import FIGHTS
from tests.tiers import slow

CASES = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted(Path(__file__).with_name("reference").glob("*.jsonl"))
    for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
}
OF_FIGHTS = [name for name, case in CASES.items() if case["calculator"] in FIGHTS]


def in_its_tier(name):
    """Every single blow is quick, and so is the first fight of each file."""
    is_quick = name not in OF_FIGHTS or name.endswith("-1")
    return name if is_quick else slow(name, together=name)


@pytest.mark.parametrize("case_name", [in_its_tier(name) for name in CASES])
def test_reference_case(case_name):
    case = CASES[case_name]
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


@pytest.mark.parametrize("name", [in_its_tier(name) for name in OF_FIGHTS])
def test_reference_fight_by_the_rounded_pass(name):
    case = CASES[name]
    table = sweep(case["calculator"], **case["inputs"])
    table = table[table["figure"].isin(["win", "untouched"])]
    assert list(table["option"]) == list(case["figures"])
    for option, figure, value in table.itertuples(index=False):
        assert abs(value - Fraction(case["figures"][option][figure])) < 1e-10
