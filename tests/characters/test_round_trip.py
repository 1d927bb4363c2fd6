"""Download the party and upload it again: nothing changes."""

from pathlib import Path

import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import HERO, Character
from rules_explorer.characters.files import characters_in, read_characters
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.workspace import Workspace
from tests.characters import sheets

HERE = Path(__file__).parent
REFUSED = ("side-by-side", "damage-range", "mac-roman")


def swashbuckler():
    def attack(skill, level, usage, damage, parry):
        return sheets.mode(skill, level, usage=usage, parry=parry) | {
            "calc": {"level": level, "damage": damage}
        }

    rapier = sheets.item("Rapier", attack("Rapier", 16, "Thrust", "1d+1 imp", "0F"))
    axe = sheets.item("=Axe, old", attack("Axe/Mace", 12, "Swing", "2d(2) cut", "0U"))
    bite = {"name": "Teeth", "weapons": [attack("Brawling", 11, "Bite", "1d-1 cr", "No")]}
    return sheets.read(sheets.sheet(equipment=[rapier, axe], traits=[bite]))


def whole(character):
    fields = character.name, character.role, character.inputs, character.notes
    return *fields, list(character.weapons.items())


def again(party):
    return characters_in(party_csv(party), "party.csv")


def test_a_sheet_keeps_every_weapon():
    wren = swashbuckler()
    assert len(wren.weapons) == 3
    assert [whole(each) for each in again([wren])] == [whole(wren)]


def test_the_weapon_in_hand_outlasts_a_sort():
    wren = swashbuckler()
    header, *rows = party_csv([wren]).splitlines()
    (sorted_wren,) = characters_in(b"\n".join([header, *reversed(rows)]), "party.csv")
    assert (sorted_wren.inputs, sorted_wren.weapons) == (wren.inputs, wren.weapons)


@pytest.mark.parametrize(
    "path",
    [p for p in sorted(HERE.glob("parties/*")) if p.stem not in REFUSED],
    ids=lambda p: p.name,
)
def test_a_party_file_keeps_its_notes(path):
    party = read_characters(path)
    assert list(map(whole, again(party))) == list(map(whole, party))
    assert [each.lacks for each in again(party)] == [each.lacks for each in party]


def test_a_note_stays_a_note_whatever_its_heading():
    headings = ["hope", "Armour", "Role", "Name", "Athletcs", "x (note)", "Max HP", "Monster"]
    headings += ["Shield", "Dmg", "Format", "Ath/Fat"]
    party = [
        Character("Al", "one_ring", {"hope": 5, "armor": 1}, notes=dict.fromkeys(headings, "3"))
    ]
    assert list(map(whole, again(party))) == list(map(whole, party))


@pytest.mark.parametrize("is_lent", [False, True])
def test_the_page_is_as_it_was(is_lent):
    party = [*read_characters(HERE / "parties/free-text.csv"), swashbuckler()]
    workspace = Workspace(CALCULATORS["gurps.duel"], Party(lent=roster_of(party * is_lent)))
    workspace.welcome(party)
    workspace.pick(HERO, "Wren")
    workspace.hold(HERO, list(party[1].weapons)[1])
    workspace.edit("weapon_damage", "3d(2) cut")
    workspace.save(HERO)
    before = workspace.state
    told = workspace.welcome(again(before.party.members.values()))
    assert (told, workspace.state) == ("Everyone in that file is in the party already.", before)


def test_a_file_of_format_3_opens():
    """Groups keep these files for years. Never edit this one: add another beside it."""
    wren, hildith = read_characters(HERE / "party-format-3.csv")
    rapier = {"weapon": "fencing", "weapon_skill": 16, "weapon_damage": "1d+1"}
    bite = {"weapon": "none", "weapon_skill": 11}
    assert whole(wren) == (
        "Wren",
        HERO,
        {"hp": 12, **rapier},
        {},
        [("Rapier", rapier), ("Bite", bite)],
    )
    assert whole(hildith) == ("Hildith", HERO, {"hope": 5}, {"Hope": "10"}, [])


def test_a_file_of_format_4_opens():
    """Groups keep these files for years. Never edit this one: add another beside it."""
    ann, bo, rats = read_characters(HERE / "party-format-4.csv")
    assert (ann.inputs, ann.lacks["shield_skill"]) == ({"hp": 12}, 0)
    assert "shield_skill" not in {**bo.inputs, **bo.lacks}
    assert whole(rats) == ("Bog rat x3", "foe", {"foe_endurance": 6}, {"Number": "3"}, [])
