"""What to carry and raise. The gear and the prices are written out again here."""

import html
import json
import re
from itertools import product

import pytest

from rules_explorer import BadInput, calculate, explore, improve, progress, read_characters, sweep
from rules_explorer.characters.character import Character
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.cli.main import main
from rules_explorer.export.handout import handout
from tests.play.phone import Phone
from tests.tiers import slow
from tests.widgets.driven import Driven

RING, DUEL = "one_ring.fight", "gurps.duel"
HELMS, SHIELDS = {0: 0, 1: 2, 4: 6}, {0: 0, 1: 1, 2: 3, 3: 5}
ONE_HAND = {(3, 11, 12): 0, (5, 10, 14): 1, (5, 10, 16): 2, (5, 9, 14): 2, (5, 11, 18): 2}
TWO_HANDS = {(7, 10, 18): 3, (9, 9, 16): 4, (9, 11, 20): 4, (7, 11, 20): 3, (8, 10, 18): 3}
WEAPON = "weapon_damage", "weapon_edge", "weapon_injury"

FOE = "Master fencer"
"""The one that the phone opens on."""
SWING = {"weapon_damage": "1d+1", "weapon_type": "crushing", "weapon_skill": 14}
THRUST = {"weapon_damage": "1d+2", "weapon_type": "impaling", "weapon_skill": 14}
FENCER = Character(
    "Fencer",
    "gurps",
    {"shield_skill": 0, "hp": 10, **SWING},
    weapons={"Rapier (swing)": SWING, "Rapier (thrust)": THRUST, "Bare hands": {"weapon": "none"}},
)


def win(name, option, **inputs):
    return sweep(name, options=[option], **inputs)["value"][0]


def rows(*args, **inputs):
    return {row.change: row for row in improve(*args, **inputs).itertuples()}


@pytest.mark.parametrize(
    ("name", "option", "inputs"),
    [
        (RING, "v10", {"character": "Hobbit", "foe": "Two goblins", "shield": 1, "endurance": 12}),
        slow(RING, "book", {"foe": "Orc captain", "rules": "book"}),
        (DUEL, "best", {"character": FENCER, "foe_hp": 6}),
        slow(DUEL, "best", {"character": "Knight with a shield", "foe": "Ogre with a maul"}),
        ("kloane.fight", "both", {"foes": 2}),
    ],
)
def test_each_row_is_what_calculate_gives_with_its_inputs(name, option, inputs):
    table, now = improve(name, **inputs), calculate(name, **inputs).figures[option]["win"]
    assert list(table.columns) == ["change", "inputs", "cost", "win", "gain"]
    assert len(table) >= 4
    assert table["gain"].is_monotonic_decreasing
    for row in table.itertuples():
        after = calculate(name, **inputs | row.inputs).figures[option]["win"]
        assert (row.win, row.gain) == pytest.approx((after, after - now), abs=1e-9)


def test_gear_changes_fatigue_by_the_difference_in_weight():
    found = rows(RING, shield=2, parry=7, foe_endurance=5)  # a sword, and armor of three dice
    assert found["Mail hauberk"].inputs == {"armor": 5, "fatigue": 24}
    assert found["Helm"].inputs == {"helm": 4, "fatigue": 22}
    assert found["Buckler"].inputs == {"shield": 1, "parry": 6, "fatigue": 14}
    axe = dict(zip(WEAPON, (9, 11, 20), strict=True))
    assert found["Great axe and no shield"].inputs == axe | {"shield": 0, "parry": 5, "fatigue": 15}
    assert (found["Weapon skill +1"].cost, found["Helm"].cost) == (10, 0)


def test_two_hands_take_no_shield_and_an_odd_weapon_weighs_two():
    dwarf = rows(RING, character="Dwarf in mail", foe_endurance=5)
    assert not any("hield" in change or change == "Buckler" for change in dwarf)
    assert rows(RING, weapon_damage=6, foe_endurance=5)["Dagger"].inputs["fatigue"] == 14


def test_gurps_has_its_prices_and_offers_nothing_that_he_cannot_use():
    found = rows(DUEL, character=FENCER, foe_hp=4)
    assert {change: row.cost for change, row in found.items()} == {
        "Rapier (thrust)": 0,
        "Weapon skill +1": 4,
        "HT +1": 10,
        "Hit Points +1": 2,
        "Basic Speed +0.25": 5,
        "Combat Reflexes": 15,
        "High Pain Threshold": 10,
        "Enhanced Dodge +1": 15,
        "Enhanced Parry +1": 5,
    }
    assert found["HT +1"].inputs == {"ht": 12, "speed": 5.75}


def test_against_several_foes_it_is_the_mean():
    foes = ["Two goblins", "Orc captain"]
    row = rows(RING, character="Hobbit", foe=foes)["Spear"]
    each = [win(RING, "v10", character="Hobbit", foe=foe, **row.inputs) for foe in foes]
    assert row.win == pytest.approx(sum(each) / 2)


@pytest.mark.slow
def test_the_best_kit_is_that_of_an_exhaustive_search():
    fight, wins = {"endurance": 22, "foe_endurance": 10, "injury": 18}, {}
    for armor, helm, shield, weapon in product(range(6), HELMS, SHIELDS, ONE_HAND | TWO_HANDS):
        if not (shield and weapon in TWO_HANDS):
            weight = 4 * armor + HELMS[helm] + SHIELDS[shield] + (ONE_HAND | TWO_HANDS)[weapon]
            kit = {"armor": armor, "helm": helm, "parry": 5 + shield, "fatigue": 16 - 14 + weight}
            kit |= dict(zip(WEAPON, weapon, strict=True))
            wins[tuple(kit.items())] = win(RING, "v10", **fight, **kit)
    table = improve(RING, kit=True, **fight)
    assert list(table["win"]) == pytest.approx(sorted(wins.values(), reverse=True), abs=1e-9)
    assert win(RING, "v10", **fight, **table["inputs"][0]) == pytest.approx(max(wins.values()))


def test_the_best_use_of_a_budget_is_that_of_an_exhaustive_search():
    fight, wins = {"shield_skill": 0, "hp": 6, "foe_hp": 6}, []
    prices = 4, 10, 2, 5, 10, 5
    for bought in product(*(range(10 // price + 1) for price in prices)):
        if sum(map(int.__mul__, bought, prices)) <= 10:
            skill, ht, hp, speed, pain, parry = bought
            raised = {"weapon_skill": 14 + skill, "ht": 11 + ht, "hp": 6 + hp}
            raised |= {"speed": 5.5 + (ht + speed) / 4, "enhanced_parry": parry}
            wins.append(win(DUEL, "best", **fight | raised, high_pain_threshold=bool(pain)))
    table = improve(DUEL, budget=10, **fight)
    assert list(table["win"]) == pytest.approx(sorted(wins, reverse=True), abs=1e-9)
    assert table["cost"].max() == 10


def test_each_rank_has_its_own_price():
    table = improve(RING, skill=1, budget=19, foe_endurance=5)
    assert list(table["change"]) == ["Weapon skill +2", "Weapon skill +1", "Nothing"]
    assert list(table["cost"]) == [4 + 6, 4, 0]


@pytest.mark.parametrize(
    ("name", "inputs", "told"),
    [
        ("one_ring.hit", {}, "give a whole fight"),
        ("kloane.fight", {"budget": 5}, "this game has no prices"),
        (DUEL, {"budget": -1}, "budget=-1 is not allowed"),
        (DUEL, {"budget": 90}, r"too many ways.*Give up to \d\d"),
        (DUEL, {"kit": True}, "lists no gear"),
        (RING, {"kit": True, "budget": 5}, "Ask for each apart"),
        (RING, {"foe": []}, "foe=.. is not allowed"),
    ],
)
def test_bad_input_is_named(name, inputs, told):
    with pytest.raises(BadInput, match=told):
        improve(name, **inputs)


def test_the_search_for_a_kit_shows_progress_and_can_be_cancelled():
    shares = []

    def watch(share):
        shares.append(share)
        if share > 0.1:
            raise progress.Superseded

    with progress.watched(watch), pytest.raises(progress.Superseded):
        improve(RING, kit=True, endurance=9, foe_endurance=3)
    assert shares == sorted(shares)
    assert shares[-1] < 0.5


def test_a_verdict_names_a_much_better_use_of_his_own_weapon():
    thrust = win(DUEL, "best", character=FENCER.with_weapon("Rapier (thrust)"), foe=FOE)
    told = f"With Rapier (thrust) you would do much better: {thrust:.1%}."
    assert told in calculate(DUEL, character=FENCER, foe=FOE).verdict()
    assert told in Driven(explore(DUEL, character=FENCER, foe=FOE)).text("rx-verdict")
    assert told in Phone(party=[FENCER]).ask("play_as", "gurps/Fencer").text("advice")
    thrusting = calculate(DUEL, character=FENCER.with_weapon("Rapier (thrust)"))
    assert "much better" not in thrusting.verdict()


def request_for(change, markup):
    found = map(html.unescape, re.findall(r'data-ask="try_on" data-value="(.*?)"', markup))
    return next(each for each in found if json.loads(each)[0] == change)


def test_one_click_tries_a_change_on_and_undo_takes_it_back():
    page = Driven(explore(RING, character="Hobbit", foe="Two goblins"))
    page.ask("view", "improve")
    page.text("rx-verdict")
    page.ask("try_on", request_for("mail shirt", page.frame.notes))
    after = win(RING, "v10", character="Hobbit", foe="Two goblins", armor=3, fatigue=14)
    assert f"{after:.1%}" in page.text("rx-verdict")
    assert page.page._workspace.setup.name_of("hero") == "Hobbit (edited)"
    page.ask("undo")
    assert page["armor"] == 2


@pytest.mark.parametrize(("name", "option"), [(RING, "v10"), ("one_ring.choice", "absorb")])
def test_a_sweep_counts_the_weight_of_armor_or_says_that_it_does_not(name, option):
    page = Driven(explore(name, foe_endurance=6))
    page.ask("view", "sweep")
    page.ask("set", "across=armor")
    for fatigue, told in (24, "counted in Fatigue"), (16, "Fatigue is held still"):
        page.text("rx-verdict")
        heights = {(armor, option): value for armor, option, _, value in page.frame.rows()}
        expected = win(name, option, foe_endurance=6, armor=5, fatigue=fatigue)
        assert heights[5, option] == pytest.approx(expected)
        assert told in page.frame.lead
        page.ask("set", "weighed=false")


def test_the_phone_ranks_takes_up_a_weapon_and_spends_a_budget():
    phone = Phone(party=[FENCER]).ask("play_as", "gurps/Fencer")
    phone.ask("open", f"{DUEL}/carry_and_raise")
    assert phone.text("advice").startswith("Rapier (thrust): you win")
    phone.ask("try_on", request_for("Rapier (thrust)", phone.parts["foes"]))
    assert phone["weapon_type"] == "impaling"
    phone.ask("set", "budget=2").ask("set", "searching=true")
    after = win(DUEL, "best", character=FENCER.with_weapon("Rapier (thrust)"), foe=FOE, hp=11)
    assert f"With 2 points, buy Hit Points +1: {after:.1%}" in phone.text("foes")


def test_the_command_and_the_handout_go_by_the_partys_foes(tmp_path, capsys):
    party = tmp_path / "party.csv"
    party.write_text(
        "name,game,role,endurance,skill\nAnn,one_ring,hero,12,2\n"
        "Rat,one_ring,foe,4,2\nOrc,one_ring,foe,9,3\n"
    )
    ann, *foes = read_characters(party)
    mean = sum(win(RING, "v10", character=ann, foe=foe, skill=3) for foe in foes) / 2
    assert main(["improve", RING, "--party", str(party), "--all-foes", "--budget", "6"]) == 0
    assert f"With 6 Experience, buy weapon skill +1: {mean:.1%}" in capsys.readouterr().out
    assert f"weapon skill +1 (6 Experience) {mean:.1%}" in handout(ann, {}, foes)


@pytest.mark.parametrize("parry", ["4", "4+2"])
def test_a_shield_in_a_party_file_is_known_as_part_of_parry_after_a_download_too(tmp_path, parry):
    party = tmp_path / "party.csv"
    party.write_text(f"Name,Game,Parry,Shield\nAnn,one_ring,{parry},+2\n")
    for _ in range(2):
        (ann,) = read_characters(party)
        assert ann.inputs == {"parry": 6, "shield": 2}
        party.write_bytes(party_csv([ann]))


def test_the_phone_says_that_it_ranks_for_a_hurt_hero_and_can_heal_him():
    phone = Phone().ask("play_as", "one_ring/Hobbit").ask("harm", "8")
    phone.ask("open", f"{RING}/carry_and_raise")
    assert "You now. Endurance: 14 of 22" in phone.text("advice")
    unhurt = win(RING, "v10", character="Hobbit")
    assert f"from {unhurt:.1%}" in phone.ask("clear_state", "hero").text("advice")
