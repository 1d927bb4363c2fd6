"""The workshop's prose against what its cells find."""

import re

import nbformat
import pytest

from rules_explorer.server.working_copy import shipped


@pytest.mark.slow
def test_the_prose_reports_what_the_search_finds():
    *cells, last = nbformat.read(shipped() / "workshop.ipynb", 4).cells
    names = {}
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), names)
    v11 = names["v11"]
    assert v11 == {"knockback_tn": 6, "knockback_saves": "two_thirds", "absorb_saves": "third"}
    assert eval(last.source, {"explore": lambda _, **dials: dials}) == v11
    (gain, worth), (new_gain, new_worth) = (
        names["report"](**dials).T.to_numpy() for dials in ({}, v11)
    )
    elf, dwarf, swordsman, hobbit = range(4)
    gap = 100 * names["find_rule"]("one_ring.fight", {"absorb_tn": [0]})["unevenness"][0]
    figures = [
        *(gain[dwarf], -gain[hobbit], worth[elf], worth[swordsman], worth[dwarf]),
        *(-new_gain[dwarf], new_gain[elf], gap, 100 * names["found"]["unevenness"][0]),
        *(new_worth[elf], new_worth[swordsman], new_worth[dwarf], -new_gain[hobbit]),
    ]
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert re.findall(r"(?<![v\d])\d+\.\d", prose) == [f"{figure:.1f}" for figure in figures]
