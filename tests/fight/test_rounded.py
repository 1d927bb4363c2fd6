"""The rounded pass against the fractions, in the games' own fights."""

import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.frame import verdict_of
from rules_explorer.page.setup import Setup
from rules_explorer.question.odds import Odds
from tests.seeded import FIGHTS, seeded_inputs
from tests.tiers import slow

NEARLY_SURE = {"endurance": 45, "armor": 6, "helm": 6, "injury": 10, "foe_skill": 0, "damage": 2}


def assert_agree(name, inputs):
    setup = Setup(CALCULATORS[name], inputs)
    exact, rounded = (Odds(setup.calculator, setup.given(), exact=e) for e in (True, False))
    assert rounded.unavailable == exact.unavailable
    for option in exact.figures:
        found = rounded.figures[option] | rounded.course[option]
        # Blows of 0 or 1 can leave two actions within 1e-13, and the passes on different courses.
        is_all_but_tied = name == "one_ring.fight" and inputs.get("damage") in (0, 1)
        course = {} if is_all_but_tied else exact.course[option]
        for figure, value in (exact.figures[option] | course).items():
            assert abs(found[figure] - value) < 1e-10, (inputs, option, figure)
            assert (found[figure] == 0) == (value == 0), (inputs, option, figure)
        goal, *_ = exact.figures[option]
        assert (found[goal] == 1) == (exact.figures[option][goal] == 1), (inputs, option)
    return verdict_of(setup, rounded), verdict_of(setup, exact)


@pytest.mark.parametrize(("corners", "count"), [(True, 2), slow(True, 20), slow(False, 20)])
@pytest.mark.parametrize("name", FIGHTS)
def test_every_figure_agrees_with_the_fractions(name, corners, count):
    for inputs in seeded_inputs(name, count, corners=corners):
        assert_agree(name, inputs)


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("one_ring.fight", {}),
        pytest.param(
            "one_ring.fight",
            {"foes": 3, "hold_out": 3, "lost_turns_stack": True, "first": "foes"},
            marks=pytest.mark.slow,
        ),
        ("one_ring.fight", {"armor": 0, "athletics": 0, "endurance": 1}),
        ("one_ring.fight", NEARLY_SURE),
        ("kloane.fight", {"foes": 12}),
        ("gurps.round", {"attackers": 5, "weapons": 2, "weight_ratio": 4, "acrobatics": 12}),
    ],
    ids=str,
)
def test_larger_fights_agree_and_get_the_same_verdict(name, inputs):
    rounded, exact = assert_agree(name, inputs)
    assert rounded == exact
