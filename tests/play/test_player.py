"""The phone page's Python, with no browser."""

import json
import re

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.characters.character import Character
from rules_explorer.play.screen import advice_html
from tests.play.phone import Phone


@pytest.mark.parametrize("name", CALCULATORS)
def test_every_input_has_one_control_and_the_advice_is_calculates(name):
    phone = Phone(f"calculator={name}")
    controls = re.findall(r'data-input="(\w+)"', phone.parts["controls"] + phone.parts["sheet"])
    inputs = [each for each in controls if each not in ("character", "foe", "aim")]
    assert sorted(inputs) == sorted(each.name for each in CALCULATORS[name].inputs)
    assert phone.text("advice").startswith(calculate(name).verdict().partition(". ")[0].rstrip("."))
    assert phone.text("notices") == ""


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_short_labels_shorten_real_ones(game):
    for each in game.inputs.values():
        assert getattr(each, "short_choices", {}).keys() <= getattr(each, "choices", {}).keys()
    for question in game.calculators:
        assert set(question.at_hand) <= {each.name for each in question.inputs}


@pytest.mark.parametrize(
    ("query", "name", "after"),
    [
        ("calculator=one_ring.choice&endurance=20", "endurance", (15, 12)),
        ("calculator=gurps.defense&hp_lost=1", "hp_lost", (6, 9)),
        ("calculator=kloane.fight&hp=10", "hp", (5, 2)),
    ],
)
def test_damage_adds_up_and_each_blow_can_be_undone(query, name, after):
    phone = Phone(query).ask("harm", "5").ask("harm", "3")
    assert phone[name] == after[1]
    assert phone.text("notices").startswith("Took 3.")
    assert phone.ask("undo")[name] == after[0]
    assert Phone(query, kept=phone.kept, kind="last")[name] == after[0]


def test_a_step_goes_on_from_the_wounds_and_stops_at_the_end():
    phone = Phone("calculator=one_ring.hit").ask("open", "gurps.defense").ask("harm", "8")
    assert phone.ask("step", "hp_lost=-1")["hp_lost"] == 7
    assert phone.ask("step", "speed=1")["speed"] == 5.75
    assert phone.ask("step", "parries=-1")["parries"] == 0
    assert phone.text("notices") == ""


def test_a_typo_does_not_hold_up_a_blow():
    phone = Phone("calculator=gurps.attack").ask("set", "damage=3dd").ask("harm", "2")
    assert (phone["hp_lost"], phone.stages[0]["refused"]) == (2, True)


def test_damage_is_no_edit_and_save_leaves_it_off_the_sheet():
    phone = Phone(party=[Character("Ilo", "kloane", {"hp": 26})]).ask("play_as", "kloane/Ilo")
    phone.ask("open", "kloane.fight").ask("harm", "10").ask("open", "kloane.attack")
    assert "Hit points: 16 of 26" in phone.text("sheet")
    assert "edited" not in phone.text("sheet")
    phone.ask("step", "attack_bonus=1").ask("save", "hero")
    stored = json.loads(phone.kept["rules-explorer/1/character/kloane/Ilo"])
    assert stored["inputs"] == {"hp": 26, "attack_bonus": 4}
    assert phone.ask("open", "kloane.fight")["hp"] == 16


def test_undo_does_not_claim_a_change_that_another_page_wrote_over():
    query = "calculator=gurps.defense"
    one = Phone().ask("open", "gurps.defense").ask("harm", "1")
    other = Phone(query, kept=one.kept, kind="last").ask("harm", "4")
    assert one.ask("stored", json.dumps(other.kept)).text("notices") == ""
    assert (one.ask("undo").text("notices"), one["hp_lost"]) == ("There is nothing to undo.", 5)


def test_a_blow_that_ends_the_fight_says_so():
    phone = Phone("calculator=one_ring.choice&endurance=5").ask("harm", "5")
    assert "5 damage puts you out of the fight" in phone.text("notices")


def test_wounds_wait_with_their_character_and_do_not_change_the_saved_one():
    party = [Character(name, "gurps", {"hp": 12}) for name in ("Al", "Bo / Bea")]
    phone = Phone(party=party).ask("play_as", "gurps/Al").ask("harm", "9")
    assert phone.ask("home").ask("play_as", "gurps/Bo / Bea")["hp_lost"] == 0
    assert phone.ask("choose", "character=Al")["hp_lost"] == 9
    assert phone.ask("play_as", "gurps/Al")["hp_lost"] == 9
    assert phone.ask("revert", "hero")["hp_lost"] == 9
    assert phone.ask("clear_state", "hero")["hp_lost"] == 0


def test_a_typo_stays_in_its_box_and_holds_back_the_link():
    phone = Phone("calculator=gurps.attack").ask("set", "damage=2e8")
    assert phone.stages[0]["refused"]
    assert 'value="2e8"' in phone.parts["controls"]
    assert "“Damage” = '2e8'" in phone.text("notices")
    phone.ask("copy_link")
    assert not any("copy" in message for message in phone.sent)
    assert not phone.ask("set", "damage=2d8").stages[0]["refused"]


def test_names_stay_text():
    name = '"><img src=x> 5 or less'
    party = [Character(name, "kloane", {"hp": 9}), Character(name + "!", "kloane", {}, role="foe")]
    phone = Phone(party=party)
    assert name in phone.text("home")
    phone.ask("play_as", f"kloane/{name}").ask("open", "kloane.fight").ask("choose", f"foe={name}!")
    assert name in phone.text("top")
    assert "<img" not in "".join(phone.parts.values())


def test_the_number_to_roll_is_marked():
    assert (
        "roll <mark>11 or less</mark> (62.5%)" in Phone("calculator=gurps.defense").parts["advice"]
    )


def test_a_fights_controls_come_before_its_answer_and_one_too_large_says_so():
    query = (
        "calculator=one_ring.fight&foes=4&foe_endurance=90&endurance=45&damage=1&weapon_damage=1"
        "&hold_out=10&lost_turns_stack=true"
    )
    assert [sorted(stage["parts"]) for stage in Phone("calculator=kloane.fight").stages][1:] == [
        ["advice"],
        ["odds"],
    ]
    assert "too large" in Phone(query).text("advice")


def test_the_site_offers_no_view_that_it_lacks():
    phone = Phone("calculator=one_ring.choice&view=map&knockback_tn=8")
    assert "only the app has" in phone.text("notices")
    assert "Back to the text" in phone.text("advice")
    assert "Who gains" not in phone.text("advice")


@pytest.mark.parametrize(("foes", "prepared"), [(2, True), (3, False)])
def test_a_step_prepares_the_next_one_and_a_jump_does_not(foes, prepared):
    phone = Phone("calculator=one_ring.fight&endurance=9&foe_endurance=3")
    before = phone.page.screen()
    phone.ask("set", f"foes={foes}")
    advice_html.cache_clear()
    phone.page.screen().prepare_for_a_step_on_from(before)
    assert phone["foes"] == foes
    phone.ask("set", f"foes={foes + 1}")
    assert advice_html.cache_info().hits == prepared
