"""The workshop's prose and its search, against solving every fight under every setting."""

import re
from itertools import product
from statistics import fmean

import nbformat
import pytest

from rules_explorer import sweep
from rules_explorer.server.working_copy import shipped

DIALS = {
    "knockback_tn": [6, 8, 10],
    "knockback_saves": ["half", "two_thirds", "three_quarters"],
    "absorb_saves": ["third", "half"],
}
THE_TEXT = {"knockback_tn": 10, "knockback_saves": "half", "absorb_saves": "half"}
IN_WORDS = {"a third": "third", "half": "half", "two thirds": "two_thirds"}


def gap_between(heroes, foes, dials):
    """Between the hero who gains most on the book and the one who gains least."""

    def win(option, hero, foe, **dials):
        table = sweep("one_ring.fight", character=hero, foe=foe, options=[option], **dials)
        return table["value"].item()

    gains = [
        fmean(win("v10", hero, foe, **dials) - win("book", hero, foe) for foe in foes)
        for hero in heroes
    ]
    return max(gains) - min(gains)


@pytest.mark.slow
def test_the_search_finds_the_most_even_setting_and_the_prose_reports_it():
    *cells, last = nbformat.read(shipped() / "workshop.ipynb", 4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    names = {}
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), names)
    settings = [dict(zip(DIALS, values, strict=True)) for values in product(*DIALS.values())]
    gaps = [gap_between(names["HEROES"], names["FOES"], dials) for dials in settings]
    v11, old_gap = settings[gaps.index(min(gaps))], gaps[settings.index(THE_TEXT)]

    assert names["v11"] == v11
    assert names["found"]["unevenness"][0] == pytest.approx(min(gaps))
    as_written = names["find_rule"]("one_ring.fight", {"absorb_tn": [0]})
    assert as_written["unevenness"][0] == pytest.approx(old_gap)
    assert eval(last.source, {"explore": lambda _, **dials: dials}) == v11

    said = r"TN (\d+) \+ Attribute level, lets it save (.+?), and lets absorbing save (.+?)\."
    tn, *shares = re.search(said, prose).groups()
    assert [int(tn), *map(IN_WORDS.get, shares)] == list(v11.values())
    (gain, worth), (new_gain, new_worth) = (
        names["report"](**dials).T.to_numpy() for dials in ({}, v11)
    )
    in_company = [names["report"](allies=3, **dials)["over the book"] for dials in ({}, v11)]
    assert all(gains.max() < 0 for gains in in_company)
    best = names["in_company"].iloc[0]
    assert best[list(DIALS)].tolist() == [6, "half", "third"]
    elf, dwarf, swordsman, hobbit = range(4)
    figures = [
        *(gain[dwarf], -gain[hobbit], worth[elf], worth[swordsman], worth[dwarf]),
        *(-new_gain[dwarf], new_gain[elf], 100 * old_gap, 100 * min(gaps)),
        *(new_worth[elf], new_worth[swordsman], new_worth[dwarf], -new_gain[hobbit]),
        *(-gains.iloc[dwarf] for gains in in_company),
        100 * best["unevenness"],
    ]
    assert re.findall(r"(?<![v\d])\d+\.\d", prose) == [f"{figure:.1f}" for figure in figures]
