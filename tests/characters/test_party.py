import csv
import io
from pathlib import Path

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.characters.files import characters_in, read_characters
from rules_explorer.characters.party.delimited import csv_bytes
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.errors import BadInput

HERE = Path(__file__).parent
CLEAN = "name,game,speed,weapon_skill,perk\nZoë,gurps,6.25,15,true\n"
ZOE = [("Zoë", "gurps", {"speed": 6.25, "weapon_skill": 15, "perk": True})]


def plain(characters):
    return [(each.name, each.game, dict(each.inputs)) for each in characters]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return plain(characters_in(content, "party.csv"))


def test_a_file_of_the_first_release_still_opens():
    """Groups keep these files for years. Never edit this one: add another beside it."""
    assert plain(read_characters(HERE / "party-format-1.csv")) == [
        ('Brand, "the Tall"', "one_ring", {"armor": 4, "weary": True, "stance": "forward"}),
        ("=1+1", "gurps", {"speed": 6.25, "weapon": "fencing", "hp": 11, "hp_lost": 3}),
        ("'=x", "gurps", {"hp": 9}),
        ("007", "kloane", {"weapon": "2d6", "hp": 20, "damage": "12", "attack_bonus": -2}),
        ("'Tis Þóra", "kloane", {"damage": "2d8+3"}),
    ]


def test_the_example_has_all_three_games():
    characters = read_characters(HERE.parents[1] / "notebooks" / "example-party.csv")
    assert {each.game for each in characters} == {"one_ring", "gurps", "kloane"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert read(CLEAN.encode(encoding)) == ZOE


@pytest.mark.parametrize("name", ["Иван", "Ðórr", "Ça", "Þ", "Ægir Ñ", "李", "Σοφία", "Ã©"])
def test_valid_utf_8_is_never_taken_for_anything_else(name):
    (character,) = characters_in(f"name,game,hp\n{name},gurps,9".encode(), "party.csv")
    assert (character.name, character.report.assumed) == (name, ())


def test_a_guessed_encoding_is_reported():
    (character,) = characters_in(CLEAN.encode("cp1252"), "party.csv")
    assert "Windows-1252" in character.report.assumed[0]


@pytest.mark.parametrize(
    "text",
    [
        "name;game;speed;weapon_skill;perk\r\nZoë;gurps;6,25;15,0;yes\r\n",
        "sep=;\nname;game;speed;weapon_skill;perk\nZoë;gurps;6,25;15;1",
        "sep=:\nname:game:speed:weapon_skill:perk\nZoë:gurps:6.25:15:1.0",
        CLEAN.replace(",", "\t"),
        CLEAN.replace("6.25", "6.250E+00"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("6.25", '"6,25"'),
        CLEAN.replace("\n", ",,\n,,,\n\n"),
        CLEAN + CLEAN.splitlines()[0],
        "[Our party]; spring, year 3\nGame,Thursdays\n\n" + CLEAN,
        ",Game,NAME,Basic Speed,Weapon Skill,Perk,hp,armor\n,GURPS,Zoë,6.25,15.0,Yes, ,\n",
    ],
)
def test_files_as_people_save_them(text):
    assert read(text) == ZOE


def test_a_column_means_what_it_means_in_the_rows_game():
    text = "name,game,damage,foes\nAl,The One Ring,7,2\nAl,kloane war knights,7,0\nAl,gurps,7,\n"
    assert read(text) == [
        ("Al", "one_ring", {"weapon_damage": 7, "foes": 2}),
        ("Al", "kloane", {"damage": "7", "foes": 0}),
        ("Al", "gurps", {"weapon_damage": "7"}),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title\n\nname,game,hp\nAl,gurps,101", ["Row 4, column C ('hp')", "101", "1 to 100"]),
        ("name,game,hp\nAl,kloane,61", ["Row 2, column C", "61", "1 to 60"]),
        ("name,game,hp\nAl,gurps,12.5", ["Row 2, column C", "12.5", "whole"]),
        ("name,game,hp_lost,hp\nAl,gurps,31,5", ["Row 2, column C", "31", "30"]),
        ("name,game,hp\nAl,gurps,1.000", ["Row 2, column C", "'1.000'", "thousands"]),
        ("name;game;speed\nAl;gurps;5,250", ["Row 2, column C", "'5,250'", "thousands"]),
        ("name,game,speed,hp\nAl,gurps,5,5,", ["Row 2, column C", "'5,5'", "one number or two"]),
        ("name,game,hp\nAl,gurps,=5+5", ["Row 2, column C", "'=5+5'"]),
        ("name,game,weary\nAl,one_ring,maybe\nBo,one_ring,no", ["Row 2", "'maybe'", "true or"]),
        ("Name,Armour,Helm\nAl,2d,0\nBo,Leather,1", ["Row 3, column B", "'Leather'", "0 to 6"]),
        ("name,game,stance\nAl,one_ring,forwrd", ["Row 2", "Did you mean 'forward'"]),
        ("name,game,damage\nAl,gurps,sw+2", ["Row 2, column C", "the sheet shows"]),
        ("name,game,hp\nAl,gurps,20/14", ["column C", "20 left of 14", "'hp' and 'hp_lost'"]),
        ("name,game,armor\nAl,one_ring,4+2", ["column C", "4d+2", "'armor' and 'helm'"]),
        ("name,game,armor,helm\nAl,one_ring,3d+4,1", ["column D", "repeats column C"]),
        ("Name,Armour,,Monster,Damage\nAl,2d,,Orc,9", ["Row 1, column D", "second table"]),
        ("Name,Armour,Monster,Damage\nAl,2d,Orc,9", ["Row 1, column C", "second table"]),
        ("Name,Armour,,Name,Damage\nAl,2d,,Orc,9", ["Row 1, column D", "second table"]),
        ("Name,Armour,,Beast,Damage\nAl,2d,,Warg,9", ["Row 1, column D", "second table"]),
        ("Name,Type,Helm\nAl,PC,1\nBo,Undead,0", ["Row 3, column B", "hero or foe"]),
        ("Name,Role,Helm\nAl,Monster hunter,1\nBo,Foe,0", ["Row 2, column B", "hero or foe"]),
        ("name,game,role,weapon_label\nAl,gurps,hero,\nBo,gurps,weapon,Axe", ["Row 3", "'Bo'"]),
        ("name,game,Athletcs\nAl,one_ring,3", ["Row 2, column C", "Did you mean 'athletics'"]),
        ("name,game,role\nAl,gurps,hero\nBo,gurps,npc", ["Row 3, column C", "hero or foe"]),
        ("name,Al,Bo\ngame,gurps,gurps\nhp,9,101", ["Column C, row 3 ('hp')", "101"]),
        ("name,game,role,hp,foe_hp\nAl,kloane,foe,5,6", ["column E", "repeats column D"]),
        ("name,game,role,hp\nAl,kloane,foe,101", ["column D", "1 to 100"]),
        ("name,game,damage,damage type\nAl,gurps,2d cut,imp", ["column D", "makes it 'cutting'"]),
        ("name,game,hp,HP\nAl,gurps,5,6", ["Row 2, column D", "repeats column C"]),
        ("name,game,hp,Hit Points\nAl,gurps,5,6", ["Row 2, column D", "repeats column C"]),
        ("name,game,name\nAl,gurps,Bo", ["Row 1, column C", "repeats column A"]),
        ("name,game\nAl,gurps,5", ["Row 2, column C", "'5' has no heading"]),
        ("name,game\nAl,gurps\nAl,GURPS", ["Row 3, column A", "'Al' is already in row 2"]),
        ("name,game\nAl,chess", ["Row 2, column B", "'chess'", "one_ring, gurps, kloane"]),
        ("name,game,hp\nAl,,9", ["Row 2, column B", "empty", "gurps or kloane"]),
        ("name,game\n,gurps", ["Row 2, column A", "empty"]),
        ("\ufeffname,game\nA\x1b[2Jl,gurps", ["Row 2, column A", "control codes"]),
        ('name,game\n"Al,gurps\nBo,gurps', ["Row 2", "quotation marks"]),
        ("name,hp\nAl,5", ["row 1", "no column 'game'"]),
        ("name,game\n", ["no characters"]),
        ("name,athletics\nUpdated in May", ["no characters", "Row 2", "has no values"]),
        ("Name,Endurance\nTroll,96", ["Row 2", "1 to 45", "If this is a foe"]),
        ("Monster,Endurance\n1d4 wolves,9", ["Row 2", "'1d4 wolves'", "one whole number"]),
        ("Monster,Number,Endurance\nWolf,2d6,9", ["Row 2", "'2d6'", "one whole number"]),
        ("Monster,Qty,Endurance\nWolf x3,2,9", ["Row 2", "says 3", "number is 2"]),
        ("Dear diary", ["'name' and 'game'"]),
        pytest.param("name,game" + "\n" * 20_001, ["20,000 rows"], id="rows"),
        pytest.param(
            "name,game\n" + "".join(f"A{n},gurps\n" for n in range(501)), ["500"], id="characters"
        ),
    ],
)
def test_what_is_wrong_or_ambiguous_gets_a_message(text, words):
    with pytest.raises(BadInput, match=r"^party\.csv: [^\n]+$") as error:
        read(text)
    assert [word for word in words if word not in str(error.value)] == []


@pytest.mark.parametrize(
    "name",
    ["=1+1", "'=x", "'", "<b>Al</b>", "007", "-", 'A, "B"; C', "李小龍", " Al ", "A\r\nB", "name"],
)
def test_a_name_survives_a_download(name):
    assert read(party_csv([Character(name, "gurps", {})])) == [(name, "gurps", {})]


def test_every_input_survives_a_download():
    party = [
        Character("Al", name, {each.name: each.default for each in game.inputs.values()})
        for name, game in GAMES.items()
    ]
    assert read(party_csv(party)) == plain(party)


def test_no_file_is_written_that_would_not_open():
    with pytest.raises(BadInput, match="named 'Al'"):
        party_csv([Character("Al", "gurps", {})] * 2)


def test_text_stays_text_and_numbers_stay_numbers():
    assert csv_bytes([["é,", -2, 0.5, True]]) == b'\xef\xbb\xbf"\xc3\xa9,",-2,0.5,true\r\n'
    risky = ["=1+1", "+1", "-2", "@a", "\t=1", "007", "1/2", "TRUE", "\uff1d1"]
    (cells,) = csv.reader(io.StringIO(csv_bytes([[*risky, "2d8+3"]]).decode("utf-8-sig")))
    assert cells == [*("'" + text for text in risky), "2d8+3"]


def test_a_file_of_format_2_opens_and_is_written_again():
    """Never edit this file either."""
    party = read_characters(HERE / "party-format-2.csv")
    for each in party, characters_in(party_csv(party), "again.csv"):
        assert [(c.name, c.role, c.inputs, c.notes) for c in each] == [
            (
                "Hildith",
                "hero",
                {"endurance": 24, "weapon_damage": 5},
                {"Player": "A.", "Notes": "owes 40 silver, hates boats"},
            ),
            ("Marsh ghoul", "foe", {"foe_endurance": 18, "damage": 4}, {"Notes": "=1+1"}),
            (
                "Bandit",
                "foe",
                {"damage": "1d+2", "attack_skill": 12, "damage_type": "cutting", "foe_hp": 11},
                {},
            ),
        ]


def one(text):
    (character,) = characters_in(text.encode(), "party.csv")
    return character


def test_damage_in_a_heros_row_is_her_own():
    hildith = one("Name,Game,Endurance,Damage,Edge,Injury\nHildith,The One Ring,26,9,8,20\n")
    assert hildith.report.assumed == ()
    win = calculate("one_ring.fight", character=hildith).figures["v10"]["win"]
    assert f"{float(win):.1%}" == "93.3%"


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        (
            "name,game,weapon_edge,edge,damage\nAl,one_ring,8,9,7",
            {"weapon_edge": 8, "edge": 9, "damage": 7},
        ),
        (
            "name,game,damage\nAl,gurps,3d(2) pi+",
            {"weapon_damage": "3d", "weapon_divisor": 2, "weapon_type": "large_piercing"},
        ),
        (
            "name,game,role,endurance,armor,attribute level,damage\nAl,one_ring,Foe,80,3,5,4",
            {"foe_endurance": 80, "foe_armor": 3, "attribute_level": 5, "damage": 4},
        ),
        (
            "name,game,role,weapon skill,damage\nAl,gurps,monster,12,3d(2) pi+",
            {
                "attack_skill": 12,
                "damage": "3d",
                "damage_type": "large_piercing",
                "armor_divisor": 2,
            },
        ),
        (
            "name,game,role,HP,AC,damage\nAl,kloane,foe,6,13,1d8",
            {"foe_hp": 6, "foe_ac": 13, "foe_damage": "1d8"},
        ),
        (
            "Name,Athletics,Armour,Helm,Weapon Edge,Endurance\nAl,3,2d,-,G,-",
            {"athletics": 3, "armor": 2, "helm": 0, "weapon_edge": 11},
        ),
        (
            "Character;Encumbrance;Shield Skill;Weapon;Perk\nAl;Light;-;Judo;-",
            {"encumbrance": 1, "shield_skill": 0, "weapon": "karate", "perk": False},
        ),
        ("Our party\nname;Al\nathletics;3\nWeapon skill;4", {"athletics": 3, "skill": 4}),
        ("Al,name\ngurps,game\n9,hp", {"hp": 9}),
        (
            "name,game,damage,armor divisor\nAl,gurps,2d,5",
            {"weapon_damage": "2d", "weapon_divisor": 5},
        ),
        (
            "name,game,weapon_skill,attack_skill,damage\nAl,gurps,15,13,3d",
            {"weapon_skill": 15, "attack_skill": 13, "weapon_damage": "3d"},
        ),
        ("name,game,role,endurance\nAl,one_ring,Foes,9", {"foe_endurance": 9}),
        ("name,game,Height,Per,hp\nAl,gurps,180,12,9", {"hp": 9}),
        ("name,game,Role,hp\nAl,gurps,Healer,9", {"hp": 9}),
    ],
)
def test_a_row_as_a_group_writes_it(text, inputs):
    character = one(text)
    again = characters_in(party_csv([character]), "again.csv")[0]
    assert character.inputs == again.inputs == inputs
    assert (character.role, character.notes) == (again.role, again.notes)


def test_other_columns_are_listed_with_a_hint_only_when_it_is_near():
    character = one("Player,Character,Game,IQ,Notes,sped,Armor\nA.,Al,GURPS,10,hi,5,mail")
    assert (character.name, character.inputs) == ("Al", {})
    ignored = character.report.ignored
    assert [line.partition(":")[0] for line in ignored] == [
        "Player",
        "IQ",
        "Notes",
        "sped",
        "Armor",
    ]
    assert [line for line in ignored if "Did you mean" in line] == [
        "sped: no input of GURPS. Did you mean 'speed'?"
    ]
