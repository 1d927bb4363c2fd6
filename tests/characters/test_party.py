import csv
import io
from pathlib import Path

import pytest

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import load_characters, read_characters
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.errors import BadInput
from rules_explorer.games.catalog import GAMES

HERE = Path(__file__).parent
CLEAN = "name,game,speed,weapon_skill,perk\nZoë,gurps,6.25,15,true\n"
ZOE = [("Zoë", "gurps", {"speed": 6.25, "weapon_skill": 15, "perk": True})]


def plain(characters):
    return [(each.name, each.game, dict(each.inputs)) for each in characters]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    return plain(read_characters(content, "party.csv"))


def test_a_file_of_the_first_release_still_opens():
    """Groups keep these files for years. Never edit this one: add another beside it."""
    assert plain(load_characters(HERE / "party-format-1.csv")) == [
        ('Brand, "the Tall"', "one_ring", {"armor": 4, "weary": True, "stance": "forward"}),
        ("=1+1", "gurps", {"speed": 6.25, "weapon": "fencing", "hp": 11, "hp_lost": 3}),
        ("'=x", "gurps", {"hp": 9}),
        ("007", "kloane", {"weapon": "2d6", "hp": 20, "damage": "12", "attack_bonus": -2}),
        ("'Tis Þóra", "kloane", {"damage": "2d8+3"}),
    ]


def test_the_example_has_all_three_games():
    characters = load_characters(HERE.parents[1] / "notebooks" / "example-party.csv")
    assert {each.game for each in characters} == {"one_ring", "gurps", "kloane"}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    assert read(CLEAN.encode(encoding)) == ZOE


def test_a_guessed_encoding_is_reported():
    (character,) = read_characters(CLEAN.encode("cp1252"), "party.csv")
    assert "Windows-1252" in character.report.assumed[0]


@pytest.mark.parametrize(
    "text",
    [
        "name;game;speed;weapon_skill;perk\r\nZoë;gurps;6,25;15,0;yes\r\n",
        "sep=;\nname;game;speed;weapon_skill;perk\nZoë;gurps;6,25;15;1",
        "sep=:\nname:game:speed:weapon_skill:perk\nZoë:gurps:6.25:15:1.0",
        CLEAN.replace(",", "\t"),
        CLEAN.replace("6.25", "6.250E+00").replace("15", "\uff11\uff15"),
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
        ("Al", "one_ring", {"damage": 7, "foes": 2}),
        ("Al", "kloane", {"damage": "7", "foes": 0}),
        ("Al", "gurps", {"damage": "7"}),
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
        ("name,game,weary\nAl,one_ring,maybe", ["Row 2, column C", "'maybe'", "true or false"]),
        ("name,game,armor\nAl,gurps,3", ["Row 2, column C", "GURPS has no", "'3'"]),
        ("name,game,weapon_skill\nAl,one_ring,3", ["Row 2, column C", "'skill'"]),
        ("name,game,sped\nAl,gurps,5", ["Row 1, column C", "Did you mean 'speed'"]),
        ("name,game,hp,HP\nAl,gurps,5,6", ["Row 1, column D", "repeats column C"]),
        ("name,game,hp,Hit Points\nAl,gurps,5,6", ["Row 1, column D", "repeats column C"]),
        ("name,game,name\nAl,gurps,Bo", ["Row 1, column C", "repeats column A"]),
        ("name,game\nAl,gurps,5", ["Row 2, column C", "'5' has no heading"]),
        ("name,game\nAl,gurps\nAl,GURPS", ["Row 3, column A", "'Al' is already in row 2"]),
        ("name,game\nAl,chess", ["Row 2, column B", "'chess'", "one_ring, gurps, kloane"]),
        ("name,game\nTotal,", ["Row 2, column B", "empty", "gurps or kloane"]),
        ("name,game\n,gurps", ["Row 2, column A", "empty"]),
        ("name,game\nA\x1b[2Jl,gurps", ["Row 2, column A", "control codes"]),
        ('name,game\n"Al,gurps\nBo,gurps', ["Row 2", "quotation marks"]),
        ("name,hp\nAl,5", ["row 1", "no column 'game'"]),
        ("name,game\n", ["no characters"]),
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
