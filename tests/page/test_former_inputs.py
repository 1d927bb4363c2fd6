"""Kloane's `target` is gone, and whatever was stored with it opens as `foes_psychic`."""

import json

import pytest

from rules_explorer import BadInput, calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import FOE
from rules_explorer.characters.files import characters_in
from rules_explorer.page.links import from_query
from rules_explorer.page.party import Party
from rules_explorer.page.workspace import Workspace

ATTACK = CALCULATORS["kloane.attack"]


def test_a_program_is_refused():
    with pytest.raises(BadInput, match="Unknown input 'target'"):
        calculate("kloane.attack", target="heroic")


def test_a_link_opens_with_its_pins_and_its_axis():
    query = "view=sweep&across=target&target=heroic&pin=name%3DA%26target%3Dordinary"
    setup, problems = from_query(query, ATTACK)
    assert (setup.values, problems) == ({"foes_psychic": True}, [])
    assert setup.settings == {"across": "foes_psychic"}
    assert setup.pins[0].values == {"foes_psychic": False}
    assert from_query("calculator=dice.compare&target=7", ATTACK)[0].values == {"target": 7}


@pytest.mark.parametrize(
    ("heading", "cell", "inputs"),
    [
        ("target", "heroic", {"foes_psychic": True}),
        ("Target", "Ordinary", {"foes_psychic": False}),
        ("The target is", "A psychic or player character", {"foes_psychic": True}),
        ("Target", "the reactor", {}),
    ],
)
def test_a_party_file_opens(heading, cell, inputs):
    (foe,) = characters_in(f"name,game,role,{heading}\nZed,kloane,foe,{cell}\n".encode(), "a.csv")
    assert (foe.inputs, bool(foe.notes)) == (inputs, not inputs)


def test_a_browsers_store_opens():
    heroic = {"target": "heroic"}
    seat = {"name": "", "weapon": "", "drafts": {}, "loans": {}, "sheathed": {}}
    seats = {"hero": seat, "foe": seat | {"drafts": {"Yan": [heroic, ""]}}}
    zed = {"inputs": heroic, "report": {}, "weapons": {}, "role": "foe", "notes": {}}
    stored = {
        "rules-explorer/1/character/kloane/Zed": zed,
        "rules-explorer/1/game/kloane": {"values": heroic, "seats": seats, "pins": [["A", heroic]]},
    }
    workspace = Workspace(ATTACK, Party())
    assert workspace.restore({key: json.dumps(entry) for key, entry in stored.items()}) == []
    assert workspace.setup.pins[0].values["foes_psychic"]
    for name, is_psychic in ("Four pirates", False), ("Zed", True), ("Yan", True), ("", True):
        workspace.pick(FOE, name)
        assert workspace.on_screen["foes_psychic"] is is_psychic


def test_a_range_that_was_stored_as_damage_opens_as_the_subtraction_that_it_was():
    zed = {"inputs": {"foe_damage": "1-6"}, "report": {}, "weapons": {}, "role": "foe", "notes": {}}
    workspace = Workspace(ATTACK, Party())
    assert workspace.restore({"rules-explorer/1/character/kloane/Zed": json.dumps(zed)}) == []
    assert workspace.state.party.saved["kloane", "Zed"].inputs == {"foe_damage": "-5"}
    setup, problems = from_query("calculator=kloane.fight&hero=damage%3D2-12&damage=1-6", ATTACK)
    assert (setup.values, setup.lineup[0].hero.sheet.damage) == ({"damage": "-5"}, "-10")
    assert problems == []
