"""A search against trying each setting through `calculate`."""

from itertools import product
from statistics import mean

import pytest

from rules_explorer import BadInput, calculate, find_rule
from rules_explorer.errors import TooLarge

HEROES, FOES = ("Elf scout", "Dwarf in mail"), ("Two goblins", "Orc captain")
DIALS = {"knockback_tn": [4, 10], "absorb_saves": ["quarter", "half"]}


def gains(hero, **dials):
    wins = (calculate("one_ring.fight", character=hero, foe=foe, **dials).figures for foe in FOES)
    return [float(win["v10"]["win"] - win["book"]["win"]) for win in wins]


@pytest.fixture(scope="module")
def tried():
    found = {}
    for setting in product(*DIALS.values()):
        elf, dwarf = (gains(hero, **dict(zip(DIALS, setting, strict=True))) for hero in HEROES)
        found[setting] = {
            "from_book": mean(map(abs, elf + dwarf)),
            "unevenness": abs(mean(elf) - mean(dwarf)),
        }
    return found


@pytest.mark.parametrize(("goal", "measure"), [("book", "from_book"), ("even", "unevenness")])
def test_each_setting_is_measured_and_ranked_as_calculate_has_it(tried, goal, measure):
    table = find_rule("one_ring.fight", DIALS, goal, heroes=HEROES, against=FOES, best=None)
    rows = table.set_index(list(DIALS))
    assert list(rows.index) == sorted(tried, key=lambda setting: tried[setting][measure])
    for setting, measures in tried.items():
        assert dict(rows.loc[setting, list(measures)]) == pytest.approx(measures, abs=1e-9)
    assert rows.loc[(4, "quarter"), "change"] == 6 + 2


def test_the_weakest_option_is_the_one_that_is_least_missed():
    inputs = {"acrobatics": 14, "shield_skill": 0, "weapon_skill": 22, "hp": 5, "foe_hp": 5}
    pair = {"heroes": ["Duelist"], "against": ["Master fencer"]}
    table = find_rule("gurps.duel", {"parry_plus": [0, 2, 3]}, "options", **pair, **inputs)
    assert list(table["weakest_option"]) == pytest.approx(
        sorted(table["weakest_option"], reverse=True), abs=1e-3
    )
    for plus, weakest in zip(table["parry_plus"], table["weakest_option"], strict=True):
        cast = {"character": "Duelist", "foe": "Master fencer"}
        wins = calculate("gurps.duel", parry_plus=plus, **cast, **inputs).figures
        assert weakest <= wins["best"]["win"] - wins["no_riposte"]["win"] + 1e-9


def test_a_figure_is_brought_to_a_value():
    # Skill 14 is a base Parry of 7, and 10 or less on three dice is one chance in two.
    table = find_rule("gurps.defense", "parry_plus", ("parry", "success", 0.5), weapon_skill=14)
    assert (table["parry_plus"][0], table["figure"][0], len(table)) == (3, 0.5, 5)


def test_of_equal_settings_the_smallest_change_is_first():
    table = find_rule("gurps.defense", ["parry_plus", "dodge_plus"], ("parry", "success", 0.5))
    assert list(table["dodge_plus"]) == [3, 2, 4, 1, 5]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"dials": []}, "name 1 to 3 dials"),
        ({"dials": ["knockback_tm"]}, "knockback_tn"),
        ({"dials": "athletics"}, "Unknown dial"),
        ({"dials": {"absorb_tn": [9]}}, "absorb_tn=9 is not allowed"),
        ({"dials": {"absorb_tn": []}}, "at least one value"),
        ({"goal": "fair"}, "'book', 'even', 'options', or"),
        ({"goal": ("v10", "win", 60)}, "a chance from 0 to 1"),
        ({"heroes": []}, "give 1 to 50 characters"),
        ({"against": ["Dragon"]}, "Orc captain"),
        ({"best": 0}, "best=0"),
        ({"absorb_tn": 1}, "both searched and given"),
    ],
    ids=str,
)
def test_a_bad_request_names_what_is_allowed(arguments, told):
    with pytest.raises(BadInput, match=told):
        find_rule("one_ring.fight", **{"dials": "absorb_tn", **arguments})


def test_a_search_that_is_too_large_is_refused_with_the_way_out():
    with pytest.raises(TooLarge, match=r"1,365 settings .* 21,840 answers.* Try fewer values"):
        find_rule("one_ring.fight", ["knockback_tn", "absorb_tn", "absorb_saves"])
