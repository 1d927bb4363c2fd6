"""Unbalanced weapons and flails, from a sheet to the advice."""

import pytest

from rules_explorer import calculate
from tests.characters import sheets
from tests.play.phone import Phone

SMALL = {"hp": 6, "foe_hp": 5, "damage": "1d+1", "weapon_damage": "1d+1"}


def wielding(name, skill, parry):
    swing = sheets.mode(skill, 16, parry=parry) | {"calc": {"level": 16, "damage": "1d+2 cr"}}
    return sheets.read(sheets.sheet(equipment=[sheets.item(name, swing)]))


def win(**inputs):
    return calculate("gurps.duel", **SMALL | inputs).figures["best"]["win"]


def test_in_a_duel_an_unbalanced_weapon_is_as_nothing_to_parry_with():
    axeman = wielding("Axe", "Axe/Mace", "0U")
    assert win(character=axeman) == win(character=axeman, weapon="none", unbalanced=False)
    assert win(character=axeman) < win(character=axeman, unbalanced=False)
    assert win(foe=axeman) == win(foe=axeman, foe_weapon="none", foe_unbalanced=False)
    told = calculate("gurps.duel", character=axeman, **SMALL)
    assert "parry" not in told.advice().lower()
    assert "your weapon is unbalanced" in told.verdict(in_full=True)


def test_a_single_blow_asks_whether_he_has_attacked():
    axeman = wielding("Axe", "Axe/Mace", "0U")
    assert "Did you attack" in calculate("gurps.defense", character=axeman).verdict()
    rested, spent = (
        calculate("gurps.defense", character=axeman, has_attacked=each) for each in (False, True)
    )
    assert rested.figures["parry"]["score"] == 16 // 2
    assert "unbalanced" in spent.unavailable["parry"]
    assert "Did you attack" not in rested.verdict() + spent.verdict()


def test_the_phone_has_a_button_for_the_reply():
    phone = Phone("calculator=gurps.defense&unbalanced=true&weapon_skill=24")
    assert phone.text("advice").startswith("Parry")
    assert 'data-set="has_attacked=true"' in phone.parts["advice"]
    assert phone.ask("set", "has_attacked=true").text("advice").startswith("Dodge")


@pytest.mark.parametrize(("name", "skill"), [("Morningstar", "Flail"), ("Old Tom", "Flail")])
def test_a_sheets_flail_counts_on_either_side(name, skill):
    flailer = wielding(name, skill, "0U")
    fencer = calculate("gurps.defense", character="Duelist", foe=flailer)
    assert fencer.unavailable["parry"] == "Fencing cannot parry a flail."
    guard = {"character": flailer, "foe_weapon": "fencing", "foe_shield_skill": 0}
    assert win(**guard) == win(**guard | {"foe_weapon": "none"}, weapon_attack="melee")
    assert win(**guard) > win(**guard, weapon_attack="melee")


def test_the_fourth_edition_says_that_it_overrules_a_block_that_does_not_stop():
    overruled = calculate("gurps.protect", edition="4e", block_stops=False)
    assert list(overruled.left_out) == ["block_stops"]
    assert "Sacrificial Block does not stop the blow" in overruled.verdict()
    agreed = {"edition": "4e"}, {"block_stops": False}, {"edition": "4e", "block_stops": True}
    for rulings in agreed:
        assert calculate("gurps.protect", **rulings).left_out == {}
