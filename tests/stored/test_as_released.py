"""What users stored with a release keeps its meaning.

The folder holds what that commit wrote, and the figures that it gave. Never edit those files: add
another folder beside them. Rex has beamrazors there, the Wolf a shield, and the Warlord is four.
"""

import json
from pathlib import Path

import pytest

from rules_explorer import calculate, read_characters
from rules_explorer.characters.files import characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.fight.battle.solver import solved
from rules_explorer.play.following import position_in
from rules_explorer.play.prompt import chance_at
from tests.play.phone import Phone

RELEASE = Path(__file__).parent / "209aa1a"
BROWSER, LINKS, FIGURES = (
    json.loads((RELEASE / f"{name}.json").read_bytes()) for name in ("browser", "links", "figures")
)
CAST = {
    "one_ring": ("one_ring.fight", "Hildith", "Bog rat x3"),
    "kloane": ("kloane.fight", "Rex", "Warlord"),
    "gurps": ("gurps.duel", "Ann", "Wolf"),
}
each_game = pytest.mark.parametrize("game", CAST)


def state_of(phone):
    return phone.page.screen().state


def from_the_browser():
    return list(state_of(Phone(kept=BROWSER)).party.members.values())


def from_the_download():
    return read_characters(RELEASE / "download.csv")


def downloaded_again():
    return characters_in(party_csv(from_the_download()), "party.csv")


def wins(figures):
    return pytest.approx({option: float(row["win"]) for option, row in figures.items()})


@pytest.mark.parametrize("source", [from_the_browser, from_the_download, downloaded_again])
def test_a_party(source):
    party = {each.name: each for each in source()}
    assert len(party) == 8
    assert party["Hildith"].notes == {
        "Hope": "12",
        "Shield": "+2",
        "Headgear": "+1",
        "Secret": "is the heir",
    }
    for game, (question, hero, foe) in CAST.items():
        answer = calculate(question, character=party[hero], foe=party[foe])
        assert wins(answer.figures) == FIGURES["duels"][game]
    for weapon, win in FIGURES["wren"].items():
        wren = party["Wren"].with_weapon(weapon)
        answer = calculate("gurps.duel", character=wren, foe=party["Wolf"])
        assert answer.figures["best"]["win"] == pytest.approx(win)


@each_game
def test_a_fight_under_way(game):
    phone = Phone(kept=BROWSER)
    assert phone.text("notices") == ""
    position = position_in(state_of(phone.ask("play_as", f"{game}/{CAST[game][1]}")))
    then = FIGURES["fights"][game]
    assert (len(position.log), chance_at(position)) == (
        then["turns"],
        pytest.approx(then["win"]),
    )
    now = position.points, position.target.points, len(position.standing)
    assert now == tuple(then["left"].values())


@each_game
@pytest.mark.parametrize("is_a_link", [False, True])
def test_a_lineup(game, is_a_link):
    phone = Phone(LINKS["battle_links"][game]) if is_a_link else Phone(kept=BROWSER)
    workspace = phone.page._browsing.workspace
    phone.page._browsing.ask(CAST[game][0], "battle")
    # As that release played it, with helpers who spend no Hope and keep their stance.
    all_stand = solved(workspace.setup.scenario.day().first_battle).all_stand
    assert all_stand == pytest.approx(FIGURES["battles" if is_a_link else "stored_battles"][game])


@each_game
def test_a_questions_link(game):
    phone = Phone(LINKS["question_links"][game])
    assert phone.text("notices") == ""
    assert wins(state_of(phone).setup.odds().figures) == FIGURES["duels"][game]


@each_game
def test_a_characters_link(game):
    question, _, foe = CAST[game]
    (hero,) = state_of(Phone(LINKS["character_links"][game])).party.members.values()
    (foe,) = (each for each in from_the_download() if each.name == foe)
    assert wins(calculate(question, character=hero, foe=foe).figures) == FIGURES["duels"][game]
