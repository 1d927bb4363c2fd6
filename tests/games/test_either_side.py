"""What holds for a foe as it does for a hero, and where the two stand."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules_explorer import battle, calculate, sweep
from rules_explorer.characters.files import characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.rules import HouseRule, Outcome, adopt
from tests.play.test_encounter import begun

CASES = Path(__file__).with_name("further_facts.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=range(1, len(CASES) + 1))
def test_a_reference_case_by_both_passes(case):
    exact = calculate(case["calculator"], **case["inputs"]).figures
    table = sweep(case["calculator"], **case["inputs"], options=list(case["figures"]))
    rounded = table[table["figure"] == "win"].set_index("option")["value"]
    for option, figures in case["figures"].items():
        assert abs(exact[option]["win"] - Fraction(figures["win"])) < 1e-11
        assert rounded[option] == pytest.approx(figures["win"], abs=1e-10)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Role,Game,Endurance,Great Size,Notes\nTroll,foe,one_ring,9,yes,Slow",
        'Name,Role,Game,Endurance,Special abilities\nTroll,foe,one_ring,9,"Great size, Thick Hide"',
    ],
    ids=["a column", "an ability"],
)
def test_great_size_is_read_from_a_party_file(text):
    (troll,) = characters_in(text.encode(), "party.csv")
    answer = calculate("one_ring.fight", foe=troll, endurance=9)
    assert answer.inputs["great_size"] is True
    assert "great size" not in " ".join(answer.left_out).lower()
    (again,) = characters_in(party_csv([troll]), "party.csv")
    assert again.inputs == troll.inputs


def test_a_hero_who_can_never_wound_a_foe_of_great_size_is_not_told_that_he_wins():
    def no_piercing(given):
        return Outcome(hit=True, blow=5)

    adopt(HouseRule("blunt", "Blunt", "one_ring", replaces={"your_attack": no_piercing}))
    try:
        small = {"endurance": 6, "foe_endurance": 5}
        assert calculate("one_ring.fight", **small).figures["v10"]["win"] == 1
        assert calculate("one_ring.fight", **small, great_size=True).figures["v10"]["win"] == 0
    finally:
        adopt()


def test_one_who_is_unconscious_from_fatigue_has_lost_the_duel():
    assert calculate("gurps.duel", fp=5, fp_lost=10).figures["best"]["win"] == 0


def test_the_phone_takes_fatigue_below_zero_off_your_hp_once():
    inputs = {"hp": 6, "foe_hp": 4, "damage": "1d", "weapon_damage": "1d", "fp_lost": 12}
    phone = begun("gurps.duel", "foe", **inputs).ask("set", "foe_ht=12")
    assert (phone.number("now_left"), phone["hp_lost"]) == (4, 0)


def test_a_battle_takes_where_you_stand_and_its_lineup_makes_it_again():
    hero, foe = {"hp": 4, "mounted": True, "riding": 10}, {"foe_hp": 4, "height": -5}
    alone = calculate("gurps.duel", **hero, **foe).figures["best"]["win"]
    assert battle("gurps", [(hero, [foe])]).figures["best"]["all_stand"] == pytest.approx(
        float(alone)
    )
    first = battle("gurps", [({"hp": 4}, ["Archer on a wall"])])
    assert battle("gurps", first.lineup).figures == first.figures
