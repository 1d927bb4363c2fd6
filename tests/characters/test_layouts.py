"""Party files as groups keep them: several tables, sides in many words, and columns of notes."""

import csv
import io
from pathlib import Path

import pytest
from openpyxl import load_workbook

from rules_explorer.characters.files import characters_in, read_characters
from rules_explorer.errors import BadInput
from tests.characters.workbooks import workbook

PARTIES = Path(__file__).parent / "parties"
HILDITH = ("hildith", "hero", {"endurance": 24, "armor": 2, "weapon_damage": 5})
RIGHT = {
    "hope-score.csv": [
        ("hildith", "hero", {"endurance": 24, "fatigue": 12, "body": 5, "armor": 2}),
        ("nali", "hero", {"endurance": 30, "fatigue": 20, "body": 6, "armor": 4}),
    ],
    "adversaries.csv": [
        HILDITH,
        ("troll", "foe", {"foe_endurance": 60, "foe_armor": 3, "damage": 8, "attribute_level": 7}),
        ("orc", "foe", {"foe_endurance": 12, "foe_armor": 2, "damage": 4, "attribute_level": 3}),
    ],
    "free-text.csv": [
        (
            "orsolya",
            "hero",
            {"st": 13, "dx": 12, "ht": 12, "hp": 14, "hp_lost": 5, "speed": 6, "weapon_skill": 15},
        )
    ],
    "blank-corner.csv": [
        ("hildith", "hero", {"endurance": 24, "armor": 2, "athletics": 3}),
        ("nali", "hero", {"endurance": 30, "armor": 4, "athletics": 1}),
    ],
    "two-tables.csv": [
        HILDITH,
        ("orc", "foe", {"foe_endurance": 12, "attribute_level": 3, "damage": 4}),
    ],
    "cyrillic.csv": [("иван", "hero", {"endurance": 24})],
    "secrets.csv": [
        ("hildith", "hero", {"endurance": 24}),
        ("marsh ghoul", "foe", {"foe_endurance": 18}),
    ],
    "own-weapon.csv": [
        (
            "hildith",
            "hero",
            {"endurance": 26, "weapon_damage": 9, "weapon_edge": 8, "weapon_injury": 20},
        )
    ],
    "notes-and-players.csv": [
        (
            "orsolya",
            "hero",
            {"st": 13, "ht": 12, "speed": 6.25, "weapon_skill": 15}
            | {"encumbrance": 1, "shield_skill": 0},
        ),
        (
            "tobiah",
            "hero",
            {"st": 10, "ht": 11, "speed": 7, "weapon_skill": 16}
            | {"encumbrance": 0, "shield_skill": 12},
        ),
    ],
    "as-on-the-sheet.csv": [
        (
            "hildith",
            "hero",
            {"athletics": 3, "armor": 2, "helm": 1, "weapon_edge": 11, "endurance": 24},
        ),
        (
            "nali",
            "hero",
            {"athletics": 1, "armor": 4, "helm": 0, "weapon_edge": 10, "endurance": 30},
        ),
    ],
    "characters-in-columns.csv": [
        ("hildith", "hero", {"athletics": 3, "armor": 2}),
        ("nali", "hero", {"athletics": 1, "armor": 4}),
    ],
    "heroes-and-foes.csv": [
        ("hildith", "hero", HILDITH[2] | {"weapon_injury": 16}),
        (
            "marsh ghoul",
            "foe",
            {"foe_endurance": 18, "foe_armor": 3, "attribute_level": 5, "damage": 4, "injury": 12},
        ),
    ],
}


def read(content):
    return characters_in(content.encode() if isinstance(content, str) else content, "party")


def plain(characters):
    return [(each.name.lower(), each.role, dict(each.inputs)) for each in characters]


def saved_again(name):
    """With other separators, encodings and letter case."""
    rows = list(csv.reader(io.StringIO((PARTIES / name).read_text("utf-8"))))
    for delimiter in ",;\t":
        for case in str, str.upper, str.lower, str.title:
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows([map(case, row) for row in rows])
            for encoding in "utf-8", "utf-8-sig", "utf-16", *["cp1252"] * text.getvalue().isascii():
                yield text.getvalue().encode(encoding)
    yield workbook(*rows)


@pytest.mark.parametrize("name", RIGHT)
def test_a_groups_file_however_it_is_saved(name):
    for content in saved_again(name):
        assert plain(read(content)) == RIGHT[name], content


def test_tables_side_by_side_are_refused_however_they_are_saved():
    for content in saved_again("side-by-side.csv"):
        with pytest.raises(BadInput, match=r"column E .* second table"):
            read(content)


def test_each_worksheet_is_read_or_named():
    party = read_characters(PARTIES / "three-sheets.xlsx")
    assert plain(party) == [
        ("hildith", "hero", {"endurance": 24, "armor": 2}),
        ("orc", "foe", {"foe_endurance": 12, "attribute_level": 3}),
    ]
    assert party[0].report.ignored == ("Sheet 'Loot': it has no header of names and inputs.",)


def test_a_worksheet_that_may_hold_no_characters_is_named_and_not_read():
    heroes, other = [["Name", "Athletics"], ["Al", 3]], [["Name", "Damage", "Edge"], ["Axe", 5, 11]]
    book = load_workbook(io.BytesIO(workbook(*heroes, Weapons=other, NPCs=other, Old=heroes)))
    book["Old"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    (al,) = read(saved.getvalue())
    assert al.report.ignored == (
        "Sheet 'Old': it is hidden.",
        "The table in sheet 'Weapons', row 1: these may not be characters. To read them, add a"
        " column 'game' or 'role'.",
        "The table in sheet 'NPCs', row 1: these may be heroes or foes. To read them, add a column"
        " 'role'.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type,Endurance\nAl,PC,9\nOrc,Monster,7",
        "Name,Role,Side,Endurance\nAl,Scout,,9\nOrc,Brute,Enemy,7",
        "Name,Endurance\nAl,9\n\nMonster,Endurance\nOrc,7",
        "Hero,Endurance\nAl,9\nFoes,Endurance\nOrc,7",
        "Name,Endurance\nAl,9\nAdversaries\nOrc,7",
        "Name,Endurance\nAl,9\n\nEnemies of the marsh\n\nName,Endurance\nOrc,7",
        "Monster Hunters\nName,Endurance,Role\nAl,9,\nOrc,7,boss",
        ",Endurance,Role,Helm\nAl,9,hero,\nOrc,7,foe,",
        "Our party\n,Al,Orc\nRole,hero,foe\nEndurance,9,7\nHelm,,",
        "Name,Endurance\nAl,9\nFoes,for Saturday\nName,Endurance\nOrc,7\nTotal,7",
    ],
)
def test_ways_to_mark_a_foe(text):
    expected = [("al", "hero", {"endurance": 9}), ("orc", "foe", {"foe_endurance": 7})]
    assert plain(read(text)) == expected


def test_a_partys_name_makes_no_foes_of_it():
    assert plain(read("Enemies of the Crown\nName,Helm\nAl,1")) == [("al", "hero", {"helm": 1})]


@pytest.mark.parametrize("title", ["", "Loot\n"])
def test_a_table_of_something_else_is_named(title):
    (al,) = read(f"Name,Endurance\nAl,9\n\n{title}Item,Worth\nSilver cup,5")
    assert al.report.ignored == ("The table in row 4: it has no header of names and inputs.",)


@pytest.mark.parametrize(
    ("text", "inputs", "notes"),
    [
        ("Name,Game,Hope\nAl,one_ring,10", {}, {"Hope": "10"}),
        ("name,game,hope\nAl,one_ring,14", {}, {"hope": "14"}),
        ("name,game,role,armor,hope\nAl,one_ring,hero,2,5", {"armor": 2, "hope": 5}, {}),
        ("Name,Hope,Attribute that Hope adds\nAl,9,5", {"hope": 5}, {"Hope": "9"}),
        ("Name,Game,Height\nAl,GURPS,6", {}, {"Height": "6"}),
        ("Name,AC,Save\nAl,15,12", {"ac": 15}, {"Save": "12"}),
        ("Name,Role,AC,Save\nAl,foe,15,12", {"foe_ac": 15, "save": 12}, {}),
        ("Name,Armour,Helm\nAl,Mail shirt,1", {"helm": 1}, {"Armour": "Mail shirt"}),
        ("Name,Helm,Skills\nAl,1,Awe 2", {"helm": 1}, {"Skills": "Awe 2"}),
        ("Name,AC,Weapon\nAl,15,Beamrazor", {"ac": 15}, {"Weapon": "Beamrazor"}),
        ("Name,ST,Perk\nAl,9,Honest Face", {"st": 9}, {"Perk": "Honest Face"}),
        ("Name,ST,Weapon\nAl,9,Axe\nBo,9,Judo", {"st": 9}, {"Weapon": "Axe"}),
        ("Name,ST,Weapon\nAl,9,Rapier\nBo,9,Axe", {"st": 9, "weapon": "fencing"}, {}),
        ("Name,ST,Current HP\nAl,9,4", {"st": 9}, {"Current HP": "4"}),
        ("Name,ST,HP\nAl,9,14/20", {"st": 9, "hp": 20, "hp_lost": 6}, {}),
        ("Name,ST,HP,Max HP\nAl,9,-2,12", {"st": 9, "hp": 12, "hp_lost": 14}, {}),
        ("Name,ST,FP,FP left\nAl,9,11,3", {"st": 9, "fp": 11, "fp_lost": 8}, {}),
        ("Name,Endurance\nAl,14 / 20", {"endurance": 14}, {}),
        ("Name,Armour,Parry\nAl,3d+4,4+2", {"armor": 3, "helm": 4, "parry": 6}, {}),
    ],
)
def test_a_column_is_an_input_only_if_its_heading_and_its_values_say_so(text, inputs, notes):
    al = read(text)[0]
    assert (al.inputs, al.notes) == (inputs, notes)
    assert [line.partition(":")[0] for line in al.report.ignored] == list(notes)
