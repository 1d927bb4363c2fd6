"""Characters and foes by name: in Python, on the command line and on the page."""

import json

import pytest

from rules_explorer import BadInput, calculate, explore, read_characters, sweep
from rules_explorer.rules import Calculator, Chance, Choice, Number, Option, Outcome
from tests.characters.sheets import knight
from tests.cli.test_commands import run
from tests.widgets.driven import Driven

PARTY = (
    b"name,game,role,speed,edition,weapon_skill,damage\n"
    b"Al,gurps,,7,4e,,\nBo,gurps,,6,,,\nTroll,gurps,foe,,,11,3d(2) cut\n"
)


@pytest.fixture
def party(tmp_path):
    (tmp_path / "party.csv").write_bytes(PARTY)
    return tmp_path / "party.csv"


@pytest.fixture
def wren(tmp_path):
    fields = knight()
    fields["equipment"][0]["weapons"][0]["calc"]["damage"] = "2d imp"
    (tmp_path / "wren.gcs").write_text(json.dumps(fields), "utf-8")
    return tmp_path / "wren.gcs"


def picked(inputs, *names):
    return tuple(inputs[name] for name in names)


def test_examples_by_name_and_inputs_win():
    inputs = calculate("one_ring.hit", character="Dwarf in mail", foe="Troll", helm=1).inputs
    assert picked(inputs, "armor", "helm", "attribute_level", "loss") == (5, 1, 8, 16)
    assert calculate("kloane.attack", foe="A rival psychic").inputs["foes_psychic"]
    inputs = calculate("gurps.attack", foe="Three bandits", damage="1d imp").inputs
    assert picked(inputs, "attack_skill", "damage_type") == (12, "impaling")


def test_characters_from_a_file_serve_all_three_functions(party):
    al, _, troll = read_characters(str(party))
    inputs = calculate("gurps.attack", character=al, foe=troll, damage_type="burning").inputs
    names = ("speed", "attack_skill", "damage", "armor_divisor", "damage_type")
    assert picked(inputs, *names) == (7, 11, "3d", 2, "burning")
    table = sweep("gurps.defense", character=al, bonus=[0, 2], options=["dodge"])
    assert list(table[table["figure"] == "score"]["value"]) == [10, 12]
    page = Driven(explore("gurps.attack", character=al, foe=troll, dr=9))
    assert picked(page, "character", "foe", "speed", "attack_skill", "dr") == (
        "Al",
        "Troll",
        7,
        11,
        9,
    )


def test_who_cannot_be_found_is_named(party):
    al, *_ = read_characters(party)
    for arguments, told in (
        ({"character": "Hobit"}, "Did you mean 'Hobbit'"),
        ({"foe": "Dragon"}, "Unknown foe 'Dragon'.*Troll"),
        ({"character": al}, "is from GURPS"),
        ({"character": [al]}, "one of the characters that read_characters returns"),
    ):
        with pytest.raises(BadInput, match=told):
            calculate("one_ring.hit", **arguments)


def test_a_users_own_input_of_either_name_still_works():
    mine = Calculator(
        "mine",
        "Who wins?",
        inputs=[
            Number("character", "Level", 1, 0, 9),
            Choice("foe", "Foe", "rat", {"rat": "Rat", "ox": "Ox"}),
        ],
        options=[Option("go", "Go", lambda g: Outcome(win=g.character > 3 and g.foe == "ox"))],
        figures=[Chance("win", "Win")],
    )
    assert calculate(mine, character=4, foe="ox").figures["go"]["win"] == 1
    assert list(sweep(mine, character=[0, 4], foe="ox")["value"]) == [0, 1]


def test_the_command_takes_a_foe_and_several_files(party, wren):
    def inputs(*words):
        return json.loads(run("odds", "gurps.attack", "--json", *words)[1])["inputs"]

    both = ("--party", party, "--party", wren)
    found = inputs(*both, "--character", "Al", "--foe", "Wren")
    assert picked(found, "speed", "attack_skill", "damage_type", "dr") == (7, 15, "impaling", 2)
    assert picked(inputs(*both, "--character", "Wren", "--foe", "Troll"), "dr", "damage") == (
        3,
        "3d",
    )
    assert inputs("--party", wren, "--foe", "Master fencer")["weapon_skill"] == 15
    assert inputs("--party", wren, "--foe", "Wren")["weapon_skill"] == 14
    copy = party.with_name("copy.csv")
    copy.write_bytes(PARTY)
    assert "'Al' is in both" in run("odds", "gurps.attack", "--party", party, "--party", copy)[2]


def test_the_page_offers_a_files_foes_and_no_ruling_outlasts_its_row(wren):
    page = Driven(explore("gurps.attack"))
    page.ask("upload", "party.csv", PARTY)
    assert "edition=4e" in page.page._bridge.query
    page["character"] = "Bo"
    assert "edition" not in page.page._bridge.query
    page.ask("upload", "wren.gcs", wren.read_bytes())
    labels = {
        name: [label for label, _ in page.find(f"rx-input-{name}").options]
        for name in ("character", "foe")
    }
    assert labels["character"][:4] == ["Custom", "Al", "Bo", "Wren"]
    assert labels["foe"][:6] == ["Custom", "Troll", "Al", "Bo", "Wren", "Three bandits (example)"]
    page["foe"] = "Troll"
    assert picked(page, "attack_skill", "damage", "damage_type") == (11, "3d", "cutting")
    query = page.page._bridge.query
    other = Driven(explore("gurps.attack"))
    other.arrive(query=query, kind="link")
    assert (other.text("rx-notices-top"), other["foe"], other["damage"]) == ("", "Troll", "3d")


def test_a_handout_takes_its_foes_from_a_further_file_and_says_how_many(tmp_path):
    heroes, foes = tmp_path / "heroes.csv", tmp_path / "foes.csv"
    heroes.write_text("name,game,hp\nAl,kloane,9\n", "utf-8")
    foes.write_text("name,game,role,foes\nThug,kloane,foe,3\nBoss,kloane,foe,1\n", "utf-8")
    assert run("handout", heroes, foes, "mob_bonus=3", "--out", tmp_path)[0] == 0
    page = (tmp_path / "al.html").read_text("utf-8")
    assert page.count(">Thug (×3)<") == page.count(">Boss<") == 3


def test_the_command_takes_the_partys_own_before_an_example(tmp_path):
    (path := tmp_path / "party.csv").write_text(
        "Name,Type,Endurance,Armor\nLily Took,PC,9,1\nCave troll,Enemy,7,0\n", "utf-8"
    )
    words = "odds", "one_ring.fight", "--party", path, "--json"
    inputs = json.loads(run(*words, "--character", "lily", "--foe", "Troll")[1])["inputs"]
    assert (inputs["endurance"], inputs["foe_endurance"]) == (9, 7)
    assert json.loads(run(*words, "--foe", "2 trolls")[1])["inputs"]["foes"] == 2
    assert "Did you mean 'Lily Took'?" in run(*words, "--character", "Lily Tok")[2]


@pytest.mark.parametrize(("fatigue", "is_weary"), [(15, True), (14, False)])
def test_a_fight_says_so_when_the_hero_is_weary_before_it(fatigue, is_weary):
    told = calculate("one_ring.fight", endurance=15, fatigue=fatigue, foe_endurance=5).verdict()
    assert ("You are Weary from the start, with Endurance 15" in told) == is_weary
