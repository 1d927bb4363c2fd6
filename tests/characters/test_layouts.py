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
SNAGA = ("snaga", "foe", {"foe_endurance": 8, "foe_armor": 2, "damage": 4, "foe_skill": 2})
SWORD, NO_RAZOR = {"weapon_damage": 5, "weapon_edge": 10}, {"arms": "ordinary"}
VERMIN = {"foe_endurance": 6, "foe_armor": 1, "foe_parry": 3, "attribute_level": 2}
VERMIN |= {"damage": 3, "edge": 10, "injury": 12}
RIGHT = {
    "as-a-group-keeps-it.csv": [
        (
            "hildith",
            "hero",
            {
                "body": 5,
                "endurance": 29,
                "fatigue": 18,
                "parry": 4,
                "armor": 3,
                "helm": 1,
                "shield": 2,
            }
            | {"skill": 3, "athletics": 1, "stance": "open", "weapon_injury": 16, **SWORD},
        ),
        (
            "odo",
            "hero",
            {
                "body": 3,
                "endurance": 22,
                "fatigue": 8,
                "parry": 6,
                "armor": 1,
                "skill": 2,
                "shield": 1,
            }
            | {"athletics": 2, "stance": "defensive", "weapon_injury": 14, **SWORD},
        ),
        (
            "orc raider",
            "foe",
            {"foes": 5, "attribute_level": 3, "foe_endurance": 12, "foe_parry": 4, "foe_armor": 3}
            | {"foe_skill": 2, "foe_favored": False, "damage": 4, "edge": 10, "injury": 12},
        ),
        (
            "fen troll",
            "foe",
            {"foes": 1, "attribute_level": 7, "foe_endurance": 96, "foe_parry": 5, "foe_armor": 3}
            | {"foe_skill": 3, "foe_favored": True, "damage": 8, "edge": 11, "injury": 16}
            | {"great_size": True},
        ),
    ],
    "counts-in-names.csv": [
        ("odda", "hero", {"endurance": 26, "armor": 3, "parry": 5, "weapon_injury": 16, **SWORD}),
        ("bog rat", "foe", VERMIN | {"foes": 3}),
        ("reed imps", "foe", VERMIN | {"foes": 3}),
        ("guard 2", "foe", VERMIN | {"foe_endurance": 9}),
    ],
    "one-warlord.csv": [
        ("rex", "hero", {"hp": 20, "ac": 16, "attack_bonus": 4, "damage": "2d8+3"}),
        ("warlord", "foe", {"foe_hp": 20, "foe_ac": 14, "foe_bonus": 4, "foe_damage": "1d10"}),
    ],
    "soldier-with-a-knife.csv": [
        ("rex", "hero", {"hp": 14, "ac": 15, "attack_bonus": 3, "damage": "1d8+1"} | NO_RAZOR)
    ],
    "wolf-with-no-shield.csv": [
        ("ann", "hero", {"hp": 12, "shield_skill": 14}),
        ("wolf", "foe", {"foe_hp": 12, "foe_weapon": "none"}),
    ],
    "role-written-once.csv": [
        *((name, "hero", HILDITH[2] | {"skill": 3}) for name in ("ann", "bob")),
        ("azog", "foe", {"foe_endurance": 30, "foe_armor": 3, "damage": 6, "foe_skill": 3}),
        SNAGA,
    ],
    "title-of-two-lines.csv": [SNAGA],
    "remark-among-names.csv": [("ann", "hero", {"endurance": 24, "armor": 2})],
    "titled-corner.csv": [
        ("hildith", "hero", {"endurance": 27, "armor": 2, "athletics": 2}),
        ("odo", "hero", {"endurance": 22, "armor": 1, "athletics": 1}),
    ],
    "enemies-column.csv": [("ann", "hero", {"st": 12, "hp": 12})],
    "player-and-character.csv": [("hildith", "hero", {"endurance": 24, "armor": 2})],
    "type-column.csv": [
        ("ann", "hero", {"endurance": 24, "armor": 2}),
        ("bob", "hero", {"endurance": 22, "armor": 2}),
    ],
    "download-with-notes.csv": [("ann", "hero", {"endurance": 24, "armor": 2, "rules": "v09"})],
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
    def lower(value):
        return value.lower() if isinstance(value, str) else value

    return [
        (each.name.lower(), each.role, {name: lower(v) for name, v in each.inputs.items()})
        for each in characters
    ]


def saved_again(name):
    """With other separators, encodings and letter case."""
    rows = list(csv.reader(io.StringIO((PARTIES / name).read_text("utf-8-sig"))))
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
        "Name,Endurance\nAl,9\nFoes\nupdated 3 May\nName,Endurance\nOrc,7",
        "Name,Endurance\nAl,9\n\nBad guys: the ford\nOrc,7",
        "Name,PC/NPC,Endurance\nAl,PC,9\nOrc,NPC enemy,7",
        "Heroes\nStat,Al\nEndurance,9\nHelm,\n\nFoes\nStat,Orc\nEndurance,7\nHelm,",
        ",Heroes,Foes\nName,Al,Orc\nEndurance,9,7",
        "Type,Who,Endurance,Helm\nPC,Al,9,\nAdv,Orc,7,",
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
        ("Name,AC,Weapon\nAl,15,Beamrazor", {"ac": 15, "arms": "razors"}, {"Weapon": "Beamrazor"}),
        ("Name,ST,Perk\nAl,9,Honest Face", {"st": 9}, {"Perk": "Honest Face"}),
        ("Name,ST,Weapon\nAl,9,Club\nBo,9,Judo", {"st": 9}, {"Weapon": "Club"}),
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


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (["Hero", "", "Foe", ""], "hhff"),
        (["", "Enemies", "", "Party"], "hffh"),
        (["", "foe", "", "foe"], "hfhf"),
        (["hero", "foe", "", "hero"], "hfhh"),
    ],
)
def test_a_role_holds_for_a_block_only_where_it_was_written_for_one(roles, expected):
    rows = (f"{role},N{place},9" for place, role in enumerate(roles))
    party = read("\n".join(["Role,Name,Endurance", *rows]))
    assert "".join(each.role[0] for each in party) == expected


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Wolves (3)", "2x Warg", "Rat ×12"], [("Wolves", 3), ("Warg", 2), ("Rat", 12)]),
        (["Three bandits", "Imp (x2)"], [("bandits", 3), ("Imp", 2)]),
        (["Orc (1)", "Orc (2)"], [("Orc (1)", None), ("Orc (2)", None)]),
        (["2 HD Pirate", "Orc (50)"], [("2 HD Pirate", None), ("Orc (50)", None)]),
        (["Ogre [125]", "501 Trooper"], [("Ogre [125]", None), ("501 Trooper", None)]),
        (["Orc x2", "Orc x3"], [("Orc x2", 2), ("Orc x3", 3)]),
        (
            ["One Eye", "Max 2", "Six Finger"],
            [("One Eye", None), ("Max 2", None), ("Six Finger", None)],
        ),
    ],
)
def test_a_count_in_a_name(names, expected):
    foes = read("Monster,Endurance\n" + "".join(f"{name},9\n" for name in names))
    assert [(each.name, each.inputs.get("foes")) for each in foes] == expected


@pytest.mark.parametrize("name", ["Nine Fingers", "Droid X9"])
def test_a_count_that_may_be_a_name_is_asked_about_and_a_number_settles_it(name):
    (guessed,) = read(f"Monster,Endurance\n{name},9")
    assert f"'{name}' is read as 9 of" in guessed.report.assumed[0]
    assert "a Number of 1" in guessed.report.assumed[0]
    (settled,) = read(f"Monster,Number,Endurance\n{name},1,9")
    assert (settled.name, settled.inputs["foes"]) == (name, 1)


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("Monster,Count,Endurance\nA,3,9", {"foes": 3, "foe_endurance": 9}),
        ("Monster,Qty,Basic Speed\nA,6,5", {"foes": 6, "attackers": 6, "foe_speed": 5}),
        ("#,Monster,Endurance\n1,A,9\n2,B,9", {"foe_endurance": 9}),
        ("Qty,Monster,Endurance\n1,A,9\n2,B,9", {"foes": 1, "foe_endurance": 9}),
        ("Monster,Number,Endurance\nA,x3,9", {"foes": 3, "foe_endurance": 9}),
        ("Monster,Favoured,Endurance\nA,x,9", {"foe_favored": True, "foe_endurance": 9}),
        ("Name,ST,HT,Shield\nA,9,9,FALSE", {"st": 9, "ht": 9, "shield_skill": 0}),
        ("Name,ST,HT,Weapon\nA,9,9,Sword & pistol", {"st": 9, "ht": 9}),
        ("Name,AC,Weapon,Gear\nA,9,Blaster,Beamrazor", {"ac": 9, "arms": "razors"}),
        ("Name,Number,Endurance\nA,3,9", {"endurance": 9}),
        ("Monster,AC,Psychic\nA,15,Yes", {"foe_ac": 15, "foes_psychic": True}),
        ("Name,AC,Psychic\nA,15,Yes", {"ac": 15}),
        (
            "Name,AC,Class,PHY,To hit\nA,15,Star Knight,13,+2",
            {"ac": 15, "arms": "razors", "attack_bonus": 2},
        ),
        ("Name,AC,Class,Weapon\nA,15,Star Knight,Blaster", {"ac": 15, "arms": "ordinary"}),
        ("Name,Shield,Parry\nA,Great shield,4", {"parry": 7, "shield": 3}),
        ("Name,Parry,Shield\nA,4+2,+2", {"parry": 6, "shield": 2}),
        ('Name,"Parry, with shield",Shield\nA,6,+2', {"parry": 6, "shield": 2}),
        ("Name,Armour,Headgear\nA,Mail shirt (3d),Cap", {"armor": 3, "helm": 1}),
        ("Name,Helm,Headgear\nA,4,1", {"helm": 4}),
        (
            "Name,End,Prot,Body\nA,21/25,1d+1,5 (7)",
            {"endurance": 21, "armor": 1, "helm": 1, "body": 5},
        ),
        (
            "Name,Helm,Dam/Edge/Inj\nA,0,5/G/18",
            {"helm": 0, "weapon_damage": 5, "weapon_edge": 11, "weapon_injury": 18},
        ),
        (
            "Name,ST,Skill,DR\nA,9,Spear-15,4/2*",
            {"st": 9, "weapon_skill": 15, "dr": 4, "extra_dr_crushing": -2},
        ),
        (
            "Name,ST,HT,Parry,Block\nA,9,9,11U,-",
            {"st": 9, "ht": 9, "unbalanced": True, "shield_skill": 0},
        ),
        (
            "Monster,HT,Weapon\nA,9,Morningstar",
            {"foe_ht": 9, "attack": "flail", "foe_unbalanced": True},
        ),
        ("Monster,Endurance,Damage\nA,150,0", {"foe_endurance": 150, "damage": 0}),
        ("Name,Hope points to spend\nA,20", {"hope_points": 20}),
        ("Name,ST,Allies,Enemy,HP\nA,9,A squire,The guild,12", {"st": 9, "hp": 12}),
        ("Name,Helm,\nA,1,back in May", {"helm": 1}),
    ],
)
def test_what_groups_really_write(text, inputs):
    assert read(text)[0].inputs == inputs


@pytest.mark.parametrize(
    "remark",
    ["Twist: Al is the traitor,one_ring,,", "Al is the traitor,,-,at the ford", "traitor,,,"],
)
def test_a_remark_among_the_names_is_no_character(remark):
    (al,) = read(f"Name,Game,Endurance,Notes\nAl,one_ring,9,\n{remark}")
    assert al.report.ignored == ("Row 3: it has no values, so it is no character.",)
    assert "traitor" not in str(al.for_players())


def test_a_file_in_no_known_encoding_is_refused_where_nothing_can_detect_it(monkeypatch):
    monkeypatch.setattr("bs4.dammit.chardet_module", None)  # as on the site
    with pytest.raises(BadInput, match="not text in UTF-8"):
        read_characters(PARTIES / "mac-roman.csv")


def test_a_range_of_damage_is_refused_however_it_is_saved():
    for content in saved_again("damage-range.csv"):
        with pytest.raises(BadInput, match=r"Row 3, column E.*probably mean 1d6"):
            read(content)


@pytest.mark.parametrize("cells", ["2,{},,,", "2,{},,FALSE,", ",{},?,,", ",{},,,12"])
def test_a_remark_stays_one_beside_cells_that_say_nothing_of_anyone(cells):
    remark = cells.format("Odo is the traitor")
    assert len(read(f"No.,Name,Endurance,Wounded,Session\n1,Al,9,FALSE,3\n{remark}")) == 1


def test_numbered_rows_count_no_foes_and_are_told_of():
    *_, orc = read("No.,Name,Endurance,Parry\n1,Al,9,4\n2,Bo,9,4\nFoes\n4,Orc,3,3")
    assert (orc.inputs, orc.unread) == ({"foe_endurance": 3, "foe_parry": 3}, ["No."])


def test_a_sheets_other_words_do_not_turn_a_file_on_its_side():
    text = "Heroes\nName,Endurance,Parry\nAl,9,3\n\nFoes\nNumber,Name,Endurance\n4,Imp,4\n1,Orc,3"
    assert [each.inputs.get("foes") for each in read(text)] == [None, 4, 1]


def test_a_word_where_a_sheet_has_a_number_is_told_of_as_unread():
    assert read("Name,Parry,Shield,Headgear,Motto\nAl,3,yes,Iron hat,Onward")[0].unread == [
        "Shield",
        "Headgear",
    ]
