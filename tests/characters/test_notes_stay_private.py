"""A game master's notes reach no player by any route: nor do their headings, nor a sheet's name."""

import json
import re
from pathlib import Path

import pytest

from rules_explorer import explore, read_characters, start
from rules_explorer.cli.main import main
from rules_explorer.page.hosting import PARTY_VARIABLE
from tests.characters.workbooks import workbook
from tests.widgets.driven import Driven

SECRET = re.compile("traitor|Is the spy|Plot twists", re.IGNORECASE)
APP = {"VOILA_REQUEST_URL": "http://127.0.0.1/"}
BINDER = {"BINDER_REPO_URL": "https://github.com/ann/odds"}


@pytest.fixture
def secrets(tmp_path):
    header, hero = ["name", "game", "armor", "Is the spy"], ["Hildith", "one_ring", 2, "a traitor"]
    path = tmp_path / "mine.xlsx"
    path.write_bytes(workbook(header, hero, **{"Plot twists": [["the traitor strikes"]]}))
    return path


def all_that_a_page_gives(page):
    """Every widget's state, its messages, its store and its download, wide and on a phone."""
    driven, told = Driven(page), []
    for playing in False, True:
        arrival = {"entries": {}, "query": "", "kind": "last", "playing": playing}
        for request in (
            ("arrive", json.dumps(arrival)),
            ("play_as", "one_ring/Hildith"),
            ("set", "armor=3"),
            ("save", "hero"),
            ("party",),
        ):
            driven.ask(*request)
            driven.text("rx-standing")  # waits for work in the background
            waiting = [page]
            while waiting:
                told.append(str(getattr(widget := waiting.pop(), "value", "")))
                waiting += getattr(widget, "children", ())
    page.close()
    return " ".join(map(str, [*told, driven.sent, driven.kept, driven.downloads]))


def set_up(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))


def test_the_game_masters_own_lab_has_them(secrets, monkeypatch):
    set_up(monkeypatch, {PARTY_VARIABLE: secrets})
    found = SECRET.findall(all_that_a_page_gives(start()))
    assert set(found) == {"traitor", "Is the spy", "Plot twists"}


@pytest.mark.parametrize("host", [APP, BINDER])
def test_a_page_for_players(secrets, monkeypatch, host):
    set_up(monkeypatch, host)
    from_a_cell = explore("one_ring.hit", character=read_characters(secrets)[0])
    set_up(monkeypatch, {PARTY_VARIABLE: secrets})
    for page in start(), from_a_cell:
        given = all_that_a_page_gives(page)
        assert "Hildith,one_ring,hero" in given
        assert SECRET.findall(given) == []


def test_the_reason_why_a_file_is_refused(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text("name,game\nHildith,one_ring,a traitor\n")
    set_up(monkeypatch, {**APP, PARTY_VARIABLE: tmp_path / "mine.csv"})
    given = all_that_a_page_gives(start())
    assert "party file cannot be read" in given
    assert SECRET.findall(given) == []


def test_what_binders_host_keeps_of_an_upload(secrets, monkeypatch):
    set_up(monkeypatch, BINDER)
    driven = Driven(start()).arrive()
    driven.ask("upload", "mine.xlsx", secrets.read_bytes())
    driven.ask("party")
    driven.page.close()
    assert "rules-explorer/1/character/one_ring/Hildith" in driven.kept
    assert SECRET.findall(str(driven.kept)) == []
    assert b"a traitor" in driven.downloads[0]


@pytest.mark.parametrize(
    "words",
    [
        ["handout", "--out", "out"],
        ["players-copy", "--out", "party.csv"],
        pytest.param(["site", "--out", "out", "--party"], marks=pytest.mark.slow),
    ],
    ids=lambda words: words[0],
)
def test_files_written_for_players(secrets, monkeypatch, words):
    monkeypatch.chdir(secrets.parent)
    assert main([*words, str(secrets)]) == 0
    written = [p for p in Path().rglob("*") if p.is_file() and p.name != secrets.name]
    text = " ".join(path.read_text("utf-8", "replace") for path in written)
    assert "Hildith" in text
    assert SECRET.findall(text) == []


@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_the_players_copy_never_replaces_the_file_with_the_notes(
    tmp_path, monkeypatch, capsys, flags
):
    monkeypatch.chdir(tmp_path)
    Path("party.csv").write_text(text := "name,game,Secret\nAl,gurps,a traitor\n")
    assert main(["players-copy", "party.csv", *flags]) == 2
    assert "the file with your notes" in capsys.readouterr().err
    assert Path("party.csv").read_text() == text
