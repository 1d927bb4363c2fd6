"""The battle's page, through its widgets."""

import html
import re

import pytest

from rules_explorer import battle, explore_battle, read_characters, start
from tests.widgets.driven import Driven

PARTY = (
    b"name,game,role,hp,ac,foe_hp,foe_bonus,foes\n"
    b"<b>Pip</b>,kloane,hero,6,12,,,\nBors,kloane,hero,16,18,,,\nBoss,kloane,foe,,,14,5,1\n"
)


@pytest.fixture
def party(tmp_path):
    (path := tmp_path / "party.csv").write_bytes(PARTY)
    return read_characters(path)


@pytest.fixture
def page():
    driven = Driven(start()).arrive()
    driven.ask("upload", "party.csv", PARTY)
    driven.ask("open", "kloane.fight/battle")
    return driven


def risk(lineup, **table):
    return f"({100 * (1 - battle('kloane', lineup, **table).figures['both']['all_stand']):.1f}%)"


def headline(page):
    return page.text("rx-verdict").partition(". ")[0]


def test_it_opens_on_the_party_and_follows_each_edit(page, party):
    pip, bors, boss = party
    assert headline(page).endswith(risk([(pip, [boss]), (bors, [])]))
    assert "&lt;b&gt;Pip" in page.find("rx-posts").value
    for request in (
        "give 0 0=1 1",
        "foes 0=Four pirates",
        "number 0 0=-1",
        "tactic 1 hp=9",
        "sooner 1",
    ):
        page.ask("lineup", request)
    page.ask("set", "first=hero")
    lineup = [({"character": bors, "hp": 9}, [boss]), (pip, [{"foe": "Four pirates", "foes": 3}])]
    assert risk(lineup, first="hero") in headline(page)
    page.ask("undo")
    assert risk(lineup) in headline(page)


def test_the_lineup_is_kept_and_travels_in_a_link_to_one_without_the_party(page):
    page.ask("lineup", "foes 1=Ten troopers")
    told, link = page.text("rx-verdict"), page.page._bridge.query
    assert Driven(start()).arrive(page.kept, link, "place").text("rx-verdict") == told
    stranger = Driven(start()).arrive({}, link, "link")
    assert stranger.text("rx-verdict") == told


def test_a_links_numbers_stand_in_front_of_a_party_of_the_same_names(page):
    told, link = page.text("rx-verdict"), page.page._bridge.query
    page.ask("open", "kloane.fight")
    page["hp"] = 30
    page.ask("save", "hero")
    page.ask("open", "kloane.fight/battle")
    assert (saved := page.text("rx-verdict")) != told
    visitor = Driven(start()).arrive(page.kept, link, "link")
    assert visitor.text("rx-verdict") == told
    assert visitor.text("rx-posts").count("as in the link") == 1
    visitor.ask("leave_visit")
    assert visitor.text("rx-verdict") == saved


def test_a_found_lineup_is_applied_with_one_click(page, party):
    pip, bors, boss = party
    page.ask("view", "who_takes_whom")
    page.ask("set", "searching=true")
    page.text("rx-verdict")
    page.ask(
        "line_up", html.unescape(re.search(r'"line_up" data-value="(.*?)"', page.frame.notes)[1])
    )
    assert headline(page).startswith("Bors falls")
    assert headline(page).endswith(risk([(pip, []), (bors, [boss])]))


def test_a_party_of_seven_names_the_one_who_is_left_out():
    page = Driven(start()).arrive()
    page.ask(
        "upload", "p.csv", b"name,game,hp\n" + b"".join(b"H%d,kloane,1\n" % n for n in range(7))
    )
    page.ask("open", "kloane.fight/battle")
    assert "Not in this battle: H6. A battle has up to six heroes." in page.text("rx-posts")


def test_no_foes_and_a_stale_click_are_told_and_lose_nothing(page):
    page.ask("lineup", "number 0 0=-1")
    assert "This lineup has no foes" in page.text("rx-verdict")
    page.ask("lineup", "number 0 0=-1")
    assert page.text("rx-notices-cast") == "That one is no longer in the lineup."
    page.ask("undo")
    assert "Pip" in headline(page)


def test_a_cells_lineup_and_its_downloads():
    page = Driven(
        explore_battle("kloane", "Starjammer: 3 pirates; apprentice", mob_bonus=4)
    ).arrive()
    assert risk("Starjammer: 3 pirates; apprentice", mob_bonus=4) in headline(page)
    assert re.findall(r'"row">(.*?)<', page.frame.notes)[2:7] == [
        *("Neither rule", "Mob rule", "Cleave", "Both rules", "Your rule")
    ]
    page.ask("export", "csv")
    page.ask("handout")
    table, printed = (each.decode("utf-8-sig") for each in page.downloads)
    assert "Ben Starjammer: three pirates; Young apprentice: free to help" in table
    assert "Attack the three pirates." in printed
