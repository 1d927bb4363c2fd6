"""What holds for a foe as it does for a hero, and where the two stand."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules_explorer import calculate, sweep

CASES = Path(__file__).with_name("further_facts.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=range(1, len(CASES) + 1))
def test_a_reference_case_by_both_passes(case):
    exact = calculate(case["calculator"], **case["inputs"]).figures
    table = sweep(case["calculator"], **case["inputs"], options=list(case["figures"]))
    rounded = table[table["figure"] == "win"].set_index("option")["value"]
    for option, figures in case["figures"].items():
        assert abs(exact[option]["win"] - Fraction(figures["win"])) < 1e-11
        assert rounded[option] == pytest.approx(figures["win"], abs=1e-10)
