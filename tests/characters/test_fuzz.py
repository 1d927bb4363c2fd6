"""Whatever the file, the result is legal characters or one line of BadInput, and soon."""

import json
import time
from pathlib import Path

import pytest
from hypothesis import strategies as st

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.errors import BadInput
from tests.characters.sheets import knight
from tests.characters.workbooks import rewritten, workbook
from tests.tiers import fuzzed

PARTY = (Path(__file__).parent / "party-format-1.csv").read_bytes()
NEWER_FORMS = [
    (Path(__file__).parent / "party-format-2.csv").read_bytes(),
    b"Character;Al;Bo\nRole;hero;foe\nArmour;2d;-\nEdge;G;9\nAthletics;3;\nNotes;x;y\n",
    b"Name,Speed,Encumbrance,Damage,IQ\nAl,6.25,Light,3d(2) pi+,10\n",
]


def newer_knight():
    """With the forms of GCS 5.43, damage, and a bonus for one weapon."""
    fields, test = knight(), {"compare": "is", "qualifier": "Broadsword"}
    (sword,) = fields["equipment"][0]["weapons"]
    sword["defaults"][0]["name"], sword["calc"]["damage"] = test, "2d+1(2) cut"
    bonus = {"type": "weapon_parry_bonus", "name": {**test, "qualifier": "@X@"}, "amount": 1}
    fields["traits"].append({"replacements": {"X": "Broadsword"}, "features": [bonus]})
    return fields


SHEET = json.dumps(newer_knight()).encode()
BOOK = workbook(["Party"], ["name", "game", "hp"], ["Al", "gurps", 9], merge="A1:C1")

PIECES = [b'"', b",", b";", b"\n", b"\0", b"\xff", b"'", b"-", b"9" * 400, b"nan", b"1e999", b"<"]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 9999), st.integers(0, 4), st.sampled_from(PIECES) | st.binary(max_size=3)
    ),
    min_size=1,
    max_size=3,
)
ODD_VALUES = st.sampled_from(
    [
        *(None, True, 0, -1, 0.3, 10**18, -(10**18), 10**400, 1e308, 5e-324),
        *(float("nan"), float("inf"), "", "\ud800", "A\nB", "9" * 5000, "+", "No", "0F"),
        *([], {}, [None], [[]], [{}], {"all": "x"}, {"\ud800": 1}),
        json.loads('[{"children":' * 100 + "[]" + "}]" * 100),
    ]
)


def edited(content, edits):
    for place, length, piece in edits:
        start = place % len(content)
        content = content[:start] + piece + content[start + length :]
    return content


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def check(content):
    began = time.thread_time()  # unlike the clock, it does not run while the machine is busy
    check_reading(content)
    assert time.thread_time() - began < 3


def check_reading(content):
    try:
        characters = characters_in(content, "file")
    except BadInput as error:
        assert str(error).startswith("file: ")
        assert len(str(error).encode().splitlines()) == 1
        return
    # A party file takes only legal values, so this checks a sheet's too.
    again = characters_in(party_csv(characters), "again")
    assert [(c.name, c.role, c.inputs) for c in again] == [
        (c.name, c.role, c.inputs) for c in characters
    ]
    for character in characters:
        report = character.report
        "".join([*character.weapons, *report.read, *report.assumed, *report.ignored]).encode()


@pytest.mark.parametrize(
    "content",
    [PARTY, SHEET, BOOK, *NEWER_FORMS],
    ids=["party", "sheet", "workbook", "format 2", "columns", "no game"],
)
def test_the_files_are_read_before_they_are_edited(content):
    assert characters_in(content, "file")


@fuzzed(
    200, st.sampled_from([b"", b"name,game,hp\n", b'{"', b"PK\x03\x04", b"\xff\xfe"]), st.binary()
)
def test_random_bytes(start, rest):
    check(start + rest)


@fuzzed(800, st.sampled_from([PARTY, SHEET, *NEWER_FORMS]), EDITS)
def test_edited_files(content, edits):
    check(edited(content, edits))


@fuzzed(50, EDITS)
def test_edited_workbooks(edits):
    check(edited(BOOK, edits))
    check(rewritten(BOOK, lambda xml: edited(xml, edits)))


@fuzzed(600, st.sampled_from(list(paths(newer_knight()))), ODD_VALUES)
def test_any_value_anywhere_in_a_sheet(path, value):
    fields = parent = newer_knight()
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    check(json.dumps(fields).encode())


@fuzzed(
    300, st.text("'=+-@\"\t\r\n ,;|.07eAé李\xa0\ufeff", min_size=1, max_size=6).filter(str.strip)
)
def test_any_name_survives(name):
    (character,) = characters_in(party_csv([Character(name, "gurps", {})]), "file")
    assert character.name == name
