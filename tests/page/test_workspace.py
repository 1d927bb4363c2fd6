"""Nothing that the user sets up is lost."""

import json
from pathlib import Path

import pytest

from rules_explorer import BadInput
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import FOE, HERO, Character, Report
from rules_explorer.characters.files import characters_in
from rules_explorer.page.links import from_query, to_query
from rules_explorer.page.party import Party
from rules_explorer.page.state import Place
from rules_explorer.page.workspace import Workspace

WREN = Character(
    "Wren",
    "gurps",
    {"speed": 6, "weapon_skill": 15, "weapon_damage": "2d"},
    Report(("Speed 6.",), ("No Riding skill.",), ("Spells.",)),
    {
        "Sword": {"weapon_skill": 15, "weapon_damage": "2d"},
        "Knife": {"weapon": "knife", "weapon_skill": 12, "weapon_damage": "1d"},
    },
    notes={"Player": "Ann"},
)


def at(name):
    return Workspace(CALCULATORS[name], Party())


def go(workspace, name):
    workspace.go_to(Place(CALCULATORS[name]))


def saved(workspace, name):
    return workspace.state.party.saved[workspace.state.game.name, name].inputs


def follow(workspace, query):
    workspace.visit(from_query(query, workspace.setup.calculator)[0], "a link")


def test_a_saved_character_changes_only_on_save():
    workspace = at("one_ring.hit")
    for name, athletics in ("A", 5), ("B", 1):
        workspace.edit("athletics", athletics)
        workspace.save_as(HERO, name)
    workspace.edit("athletics", 3)
    assert (saved(workspace, "A"), saved(workspace, "B")) == ({"athletics": 5}, {"athletics": 1})
    assert workspace.setup.name_of(HERO) == "B (edited)"
    workspace.pick(HERO, "A")
    assert (workspace.on_screen["athletics"], workspace.setup.name_of(HERO)) == (5, "A")
    workspace.pick(HERO, "B")
    assert workspace.on_screen["athletics"] == 3
    workspace.revert(HERO)
    assert (workspace.on_screen["athletics"], workspace.setup.name_of(HERO)) == (1, "B")
    with pytest.raises(BadInput, match="already a character named “Hobbit”"):
        workspace.save_as(HERO, "Hobbit")


def test_a_character_is_saved_as_shown_and_no_question_swaps_a_number():
    workspace = at("gurps.defense")
    follow(workspace, "calculator=gurps.riposte")
    assert workspace.on_screen["weapon_skill"] == 20
    workspace.save_as(HERO, "Al")
    go(workspace, "gurps.defense")
    assert workspace.on_screen["weapon_skill"] == saved(workspace, "Al")["weapon_skill"] == 20
    other = at("gurps.defense")
    other.edit("speed", 7)
    go(other, "gurps.riposte")
    assert other.on_screen["weapon_skill"] == 14
    assert from_query(to_query(other.setup), None)[0].given().weapon_skill == 14


def test_another_game_a_foe_and_an_example_lose_nothing():
    workspace = at("gurps.defense")
    mine = {"speed": 7, "direction": "back", "footwork": "slip", "edition": "4e"}
    for name, value in mine.items():
        workspace.edit(name, value)
    workspace.pin()
    go(workspace, "kloane.attack")
    go(workspace, "gurps.attack")
    workspace.pick(FOE, "Flanked by a flail")
    assert workspace.on_screen["direction"] == "weapon_side"
    workspace.pick(FOE, "Three bandits")
    workspace.pick(HERO, "Duelist")
    workspace.pick(HERO, "")
    assert mine.items() <= workspace.on_screen.items()
    assert len(workspace.setup.pins) == 1


def test_an_upload_or_a_link_replaces_nobody():
    workspace = at("gurps.defense")
    assert workspace.welcome([WREN]) == "Added Wren."
    assert workspace.welcome([WREN]) == "Everyone in that file is in the party already."
    workspace.welcome([Character("Wren", "gurps", {"speed": 9})])
    assert saved(workspace, "Wren") == WREN.inputs
    assert workspace.settle_namesakes("both") == "Added Wren (2)."
    follow(workspace, "calculator=gurps.defense&character=Wren&speed=3")
    assert workspace.setup.name_of(HERO) == "Wren (edited)"
    assert (saved(workspace, "Wren"), saved(workspace, "Wren (2)")) == (WREN.inputs, {"speed": 9})
    workspace.leave_visit()
    assert (workspace.setup.character, workspace.on_screen["speed"]) == ("Wren (2)", 9)


def test_a_links_numbers_can_become_your_own_and_yours_stay_in_reach():
    workspace = at("gurps.defense")
    workspace.edit("speed", 7)
    follow(workspace, to_query(workspace.setup))
    assert not workspace.state.is_visiting
    follow(workspace, "calculator=gurps.defense&character=Bo&dr=9")
    workspace.keep_visit()
    assert (workspace.on_screen["speed"], workspace.state.is_visiting) == (5.5, False)
    workspace.pick(HERO, "")
    assert workspace.on_screen["speed"] == 7


def test_edits_wait_with_their_weapon():
    workspace = at("gurps.defense")
    workspace.welcome([WREN])
    workspace.edit("weapon_skill", 19)
    workspace.hold(HERO, "Knife")
    assert (workspace.on_screen["weapon_skill"], workspace.setup.edited) == (12, frozenset())
    workspace.pick(HERO, "Duelist")
    workspace.pick(HERO, "Wren")
    workspace.hold(HERO, "Sword")
    assert (workspace.on_screen["weapon_skill"], workspace.setup.edited) == (19, {HERO})


def test_a_link_opens_on_the_weapon_that_was_in_hand():
    workspace = at("gurps.defense")
    workspace.welcome([WREN])
    workspace.hold(HERO, "Knife")
    query = to_query(workspace.setup)
    workspace.hold(HERO, "Sword")
    follow(workspace, query)
    assert workspace.state.numbers.seats[HERO].weapon == "Knife"
    assert not workspace.setup.edited


def test_a_links_numbers_are_not_saved_over_your_own_character():
    workspace = at("gurps.defense")
    workspace.welcome([WREN])
    follow(workspace, "calculator=gurps.defense&character=Wren&speed=4")
    with pytest.raises(BadInput, match="use Save as"):
        workspace.save(HERO)
    assert saved(workspace, "Wren") == WREN.inputs


def test_another_weapon_keeps_the_wounds_and_is_no_edit():
    workspace = at("gurps.duel")
    workspace.welcome([WREN])
    workspace.hold(HERO, "Knife")
    assert workspace.setup.name_of(HERO) == "Wren"
    workspace.edit("hp_lost", 5)
    workspace.hold(HERO, "Sword")
    assert [workspace.on_screen[n] for n in ("hp_lost", "weapon", "weapon_skill")] == [
        5,
        "ordinary",
        15,
    ]
    workspace.pick(FOE, "Wren")
    workspace.hold(FOE, "Knife")
    assert (workspace.on_screen["attack_skill"], workspace.on_screen["damage"]) == (12, "1d")


def test_undo_takes_back_a_whole_drag_and_starting_afresh():
    workspace = at("one_ring.hit")
    workspace.save_as(HERO, "A")
    for armor in (4, 5, 6):
        workspace.edit("armor", armor)
    workspace.start_afresh(keep_party=False)
    assert (workspace.state.party.saved, workspace.on_screen["armor"]) == ({}, 3)
    assert workspace.undo() == "Undid starting afresh."
    assert (workspace.setup.character, workspace.on_screen["armor"]) == ("A", 6)
    assert workspace.undo() == "Undid the change to “Armor dice”."
    assert (workspace.setup.character, workspace.on_screen["armor"]) == ("A", 3)


def an_evenings_work():
    workspace = at("gurps.defense")
    workspace.welcome([WREN])
    workspace.hold(HERO, "Knife")
    workspace.edit("hp_lost", 4)
    workspace.pin()
    workspace.pick(HERO, "Duelist")
    workspace.edit("direction", "back")
    workspace.pick(FOE, "Flanked by a flail")
    workspace.edit("edition", "4e")
    return workspace


def test_what_was_stored_in_format_1_opens_whole():
    """Browsers hold entries like these. Never edit the file."""
    stored = json.loads(Path(__file__).with_name("stored-format-1.json").read_text("utf-8"))
    workspace = at("gurps.defense")
    assert workspace.restore({key: json.dumps(entry) for key, entry in stored.items()}) == []
    assert workspace.state.party.saved == {("gurps", "Wren"): WREN}
    assert (workspace.setup.character, workspace.setup.foe) == ("Duelist", "Flanked by a flail")
    assert [(name, values["hp_lost"]) for name, values in workspace.setup.pins] == [
        ("A: Wren (edited)", 4)
    ]
    workspace.pick(HERO, "Wren")
    workspace.pick(FOE, "")
    shown = [workspace.on_screen[name] for name in ("weapon", "hp_lost", "direction", "edition")]
    assert shown == ["knife", 4, "back", "4e"]


def test_all_that_is_set_up_survives_being_stored():
    before, after = an_evenings_work(), at("gurps.defense")
    assert after.restore(before.unstored()) == []
    assert (after.state.party, after.state.games) == (before.state.party, before.state.games)
    assert after.unstored() == {}


@pytest.mark.parametrize(
    "text", ["{", "[]", "null", '{"values": {"speed": 99}}', "[" * 5000], ids=range(5)
)
def test_an_entry_that_cannot_be_read_is_told_and_left_alone(text):
    entries = {**an_evenings_work().unstored(), "rules-explorer/1/game/gurps": text}
    workspace = at("gurps.defense")
    (problem,) = workspace.restore(entries)
    assert "'game/gurps' cannot be read" in problem
    assert (saved(workspace, "Wren"), workspace.unstored()) == (WREN.inputs, {})


def test_the_dr_slider_keeps_what_differs_by_damage_type():
    workspace = at("gurps.attack")
    workspace.welcome([Character("Rudolf", "gurps", {"dr": 4, "extra_dr_crushing": -2})])
    workspace.edit("dr", 5)
    assert (workspace.on_screen["dr"], workspace.on_screen["extra_dr_crushing"]) == (5, -2)


def test_a_links_default_is_saved_though_his_file_lacks_that_number():
    workspace = at("gurps.defense")
    follow(workspace, "calculator=gurps.defense&character=Al&speed=3")
    workspace.keep_visit()
    workspace.welcome(characters_in(b"name,game,speed\nAl,gurps,7\n", "a.csv"))
    assert workspace.on_screen["shield_skill"] == 12
    workspace.save_as(HERO, "Bo")
    assert saved(workspace, "Bo")["shield_skill"] == 12
