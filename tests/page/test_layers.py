"""Each fact has one owner: a sheet, a fighter's state, the blow or the table."""

import json

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.page.links import to_query
from tests.page.test_workspace import at, follow, go, saved

HURT = [
    ("one_ring.choice", HERO, "Hobbit", "Elf scout", {"wounded": True, "endurance": 9}),
    ("one_ring.choice", FOE, "Two goblins", "Troll", {"foe_endurance_lost": 5, "foe_weary": True}),
    ("gurps.defense", HERO, "Duelist", "Monk with a staff", {"hp_lost": 8, "parries": 2}),
    ("kloane.fight", HERO, "Ben Starjammer", "Master of Balance", {"hp": 3}),
]


def shown(workspace, names):
    return {name: workspace.on_screen[name] for name in names}


def reopened(workspace):
    other = at(workspace.setup.calculator.name)
    assert other.restore(workspace.unstored()) == []
    return other


@pytest.mark.parametrize(("question", "role", "first", "second", "state"), HURT)
def test_a_state_is_one_fighters_own_and_no_part_of_his_sheet(question, role, first, second, state):
    workspace = at(question)
    whole = {}
    for name in second, first:
        workspace.pick(role, name)
        whole[name] = shown(workspace, state)
    for name, value in state.items():
        workspace.edit(name, value)
    assert not workspace.setup.edited
    workspace.pick(role, second)
    assert shown(workspace, state) == whole[second]
    workspace = reopened(workspace)
    workspace.pick(role, first)
    workspace.save(role)
    assert shown(workspace, state) == state
    assert saved(workspace, first).items().isdisjoint(state.items())
    workspace.clear_state(role)
    assert (shown(workspace, state), workspace.setup.edited) == (whole[first], frozenset())


def test_the_full_score_changes_only_when_it_is_raised_or_on_request():
    workspace = at("one_ring.fight")
    workspace.pick(HERO, "Hobbit")  # Endurance 22
    for dragged_through in 30, 25, 20:
        workspace.edit("endurance", dragged_through)
        assert bool(workspace.setup.edited) == (dragged_through > 22)
    workspace.make_full(HERO)
    workspace.take_damage(5, "endurance", 15)
    workspace = reopened(workspace)
    workspace.save(HERO)
    assert (saved(workspace, "Hobbit")["endurance"], workspace.on_screen["endurance"]) == (20, 15)


@pytest.mark.parametrize(("left", "after"), [(27, 22), (9, 9)])
def test_revert_keeps_the_damage_that_the_saved_sheet_can_hold(left, after):
    workspace = at("one_ring.fight")
    workspace.pick(HERO, "Hobbit")
    workspace.edit("endurance", 30)
    workspace.take_damage(30 - left, "endurance", left)
    workspace.revert(HERO)
    assert (workspace.on_screen["endurance"], workspace.setup.edited) == (after, frozenset())


def test_custom_is_built_with_the_slider_and_hurt_by_damage():
    workspace = at("kloane.fight")
    workspace.edit("hp", 10)
    workspace.take_damage(4, "hp", 6)
    workspace.edit("hp", 7)
    workspace.save_as(HERO, "Al")
    assert (saved(workspace, "Al"), workspace.on_screen["hp"]) == ({"hp": 10}, 7)


def test_a_links_lower_endurance_is_what_is_left():
    workspace, other = at("one_ring.fight"), at("one_ring.fight")
    workspace.pick(HERO, "Hobbit")
    workspace.edit("endurance", 9)
    follow(other, to_query(workspace.setup))
    assert (other.on_screen["endurance"], other.setup.edited) == (9, frozenset())
    other.clear_state(HERO)
    assert other.on_screen["endurance"] == 22


def test_a_blow_is_no_edit_of_the_foe():
    workspace = at("one_ring.hit")
    workspace.pick(FOE, "Troll")
    workspace.edit("loss", 24)
    assert workspace.setup.name_of(FOE) == "Troll"
    workspace.pick(FOE, "Two goblins")
    assert workspace.on_screen["loss"] == 4


def test_what_a_heros_row_says_of_the_foe_leaves_with_him():
    workspace = at("one_ring.hit")
    workspace.pick(FOE, "Troll")
    workspace.welcome([Character("Al", "one_ring", {"injury": 20})])
    assert (workspace.on_screen["injury"], workspace.setup.name_of(FOE)) == (20, "Troll (edited)")
    workspace = reopened(workspace)
    workspace.pick(HERO, "Hobbit")
    assert (workspace.on_screen["injury"], workspace.setup.name_of(FOE)) == (14, "Troll")


def test_a_fight_that_was_stored_flat_opens_as_each_sides_state():
    fight = {"endurance": 9, "wounded": True, "turn_owed": True, "foe_endurance_lost": 3}
    seat = {"name": "", "weapon": "", "drafts": {}, "loans": {}, "sheathed": {}}
    seats = {HERO: seat | {"name": "Al", "loans": {"wounded": [True, None]}}, FOE: seat}
    al = {"inputs": {"endurance": 30}, "report": {}, "weapons": {}, "role": HERO, "notes": {}}
    stored = {
        "rules-explorer/1/game/one_ring": {"values": fight, "seats": seats, "pins": []},
        "rules-explorer/1/character/one_ring/Al": al,
    }
    workspace = at("one_ring.choice")
    assert workspace.restore({key: json.dumps(entry) for key, entry in stored.items()}) == []
    assert (shown(workspace, fight), workspace.setup.edited) == (fight, frozenset())
    workspace.clear_state(HERO)
    assert list(shown(workspace, fight).values()) == [30, False, False, 3]


def test_shielding_and_the_whole_fight_count_the_same_foes():
    workspace, split = at("kloane.fight"), ("foes", "foes_on_ally")
    workspace.pick(FOE, "Four pirates")
    go(workspace, "kloane.defend")
    assert shown(workspace, split) == {"foes": 2, "foes_on_ally": 2}
    follow(workspace, to_query(workspace.setup))
    assert not (workspace.state.is_visiting or workspace.setup.edited)
    workspace.pick(FOE, "A rival psychic")
    assert shown(workspace, split) == {"foes": 0, "foes_on_ally": 1}
    workspace.edit("foes", 5)
    assert shown(workspace, split) == {"foes": 5, "foes_on_ally": 1}
    go(workspace, "kloane.fight")
    assert workspace.on_screen["foes"] == 6


@pytest.mark.parametrize(
    ("inputs", "on_you", "on_ally"),
    [({}, 2, 2), ({"foes_on_ally": 3}, 1, 3), ({"foes_on_ally": 6}, 0, 6), ({"foes": 4}, 4, 2)],
)
def test_a_named_group_is_shared_out_and_inputs_win(inputs, on_you, on_ally):
    expected = calculate("kloane.defend", foes=on_you, foes_on_ally=on_ally, mob_rule=False)
    asked = {"foe": "Four pirates", "mob_rule": False, **inputs}
    assert calculate("kloane.defend", **asked).inputs == expected.inputs
    assert sweep("kloane.defend", exact=True, **asked).equals(expected.table(exact=True))
