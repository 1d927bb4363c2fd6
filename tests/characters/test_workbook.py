from datetime import date

import pytest

from rules_explorer.characters.files import characters_in
from rules_explorer.errors import BadInput
from tests.characters.workbooks import FIRST_SHEET, rewritten, workbook

HEADER = ["name", "game", "hp"]
AL = workbook(HEADER, ["Al", "gurps", 9])


def read(content):
    return [(each.name, each.inputs) for each in characters_in(content, "party.csv")]


def test_cells_keep_their_types():
    content = workbook(
        ["Our party"],
        [],
        [None, "Name", "Game", "speed", "hp", "perk", "damage", "weight_ratio"],
        [None, 47, "GURPS", "6,25", 14.00000000000001, True, 12, 1.125],
        merge="A1:D1",
    )
    inputs = {"speed": 6.25, "hp": 14, "perk": True, "weapon_damage": "12", "weight_ratio": 1.125}
    assert read(content) == [("47", inputs)]


def test_every_sheet_with_a_header_is_read():
    content = workbook(
        HEADER, ["Al", "gurps", 9], Notes=[["Bring dice"]], More=[HEADER, ["Bo", "kloane", 7]]
    )
    assert read(content) == [("Al", {"hp": 9}), ("Bo", {"hp": 7})]


def test_an_error_names_the_sheet():
    with pytest.raises(BadInput, match="Sheet 'More', row 2, column C"):
        read(workbook(["Notes"], More=[HEADER, ["Bo", "kloane", 700]]))


@pytest.mark.parametrize(
    ("saved", "inputs"), [(b"><f>4+4</f><v>8</v>", {"hp": 8}), (b' t="str"><f>""</f><v></v>', {})]
)
def test_a_formula_gives_its_saved_result(saved, inputs):
    content = rewritten(AL, lambda xml: xml.replace(b' t="n"><v>9</v>', saved))
    assert read(content) == [("Al", inputs)]


def test_a_wrong_stated_size_loses_no_rows():
    assert read(rewritten(AL, lambda xml: xml.replace(b"A1:C2", b"A1:A1"))) == [("Al", {"hp": 9})]


@pytest.mark.parametrize(
    ("cell", "words"),
    [(date(2024, 5, 6), "a date"), ("=4+5", "no saved result"), ("#REF!", "error '#REF!'")],
)
def test_cells_without_a_usable_value(cell, words):
    with pytest.raises(BadInput, match=f"Row 2, column C .*{words}"):
        read(workbook(HEADER, ["Al", "gurps", cell]))


def test_a_merged_cell_does_not_pass_for_the_default():
    with pytest.raises(BadInput, match=r"Row 3, column C .*C2:C3 are merged"):
        read(workbook(HEADER, ["Al", "gurps", 9], ["Bo", "gurps"], merge="C2:C3"))


@pytest.mark.parametrize(
    ("part", "change", "words"),
    [
        (FIRST_SHEET, lambda xml: xml + b" " * 6_000_000, "too large"),
        ("xl/styles.xml", lambda xml: xml.replace(b"<xf ", b"<xf/>" * 40_000 + b"<xf "), "large"),
        (FIRST_SHEET, lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"'), "20,000"),
        (FIRST_SHEET, lambda xml: xml[:-30], "damaged"),
    ],
)
def test_huge_and_damaged_workbooks(part, change, words):
    with pytest.raises(BadInput, match=words):
        read(rewritten(AL, change, part))


def test_notes_may_hold_dates_and_a_sheet_may_lie_on_its_side():
    content = workbook(["Name", "Al"], ["Basic Speed", 6], ["Born", date(1990, 5, 6)])
    (character,) = characters_in(content, "party.xlsx")
    assert (character.inputs, character.notes) == ({"speed": 6}, {"Born": "1990-05-06"})
