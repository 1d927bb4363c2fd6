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
    return next(each for each in page.text("rx-verdict").split(". ") if each.startswith("Someone"))


def test_it_opens_on_the_party_and_follows_each_edit(page, party):
    pip, bors, boss = party
    assert risk([(pip, [boss]), (bors, [])]) in headline(page)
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
    assert risk([(pip, []), (bors, [boss])]) in headline(page)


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
    page.ask("export", "csv")
    page.ask("handout")
    table, printed = (each.decode("utf-8-sig") for each in page.downloads)
    assert "Ben Starjammer: three pirates; Young apprentice: free to help" in table
    assert "Attack the three pirates." in printed


def test_who_gains_is_judged_on_the_battle_only_when_asked(page, party):
    pip, bors, boss = party
    page.ask("set", "mob_bonus=5")
    page.ask("lineup", "number 0 0=1")
    assert "Neither rule" not in page.text("rx-verdict") + page.frame.notes
    page.ask("open", "kloane.fight/house_rule")
    page.text("rx-verdict")
    page.ask("open", re.search(r'data-value="([^"]*)">Judge it', page.frame.notes)[1])
    page.text("rx-verdict")
    rows = dict(re.findall(r'"row">(.*?)<(.*?)</tr>', page.frame.notes, re.DOTALL))
    assert list(rows) == ["Neither rule", "Mob rule", "Cleave", "Both rules", "Your rule"]
    lineup = [(pip, [{"foe": boss, "foes": 2}]), (bors, [])]
    assert risk(lineup, mob_bonus=5).strip("()") in rows["Your rule"]
    assert risk(lineup).strip("()") in rows["Both rules"]


def loses(game, lineup, option, **table):
    return f"(about {1 - battle(game, lineup, **table).figures[option]['party_wins']:.0%})"


def test_a_day_is_built_kept_sent_and_cut_short(page, party):
    pip, bors, boss = party
    for request in ("then=Ten troopers", "in 1 give 0 0=1 10", "in 1 foes 0=Boss", "rest=2"):
        page.ask("lineup", request)
    day = {"then": [[[boss], ["Ten troopers"]]], "rest": 2}
    told, link = page.text("rx-verdict"), page.page._bridge.query
    assert loses("kloane", [(pip, [boss]), (bors, [])], "both", **day) in told.partition(". ")[0]
    assert "2. Boss and ten troopers" in page.frame.notes
    assert Driven(start()).arrive(page.kept, link, "place").text("rx-verdict") == told
    assert Driven(start()).arrive({}, link, "link").text("rx-verdict") == told
    page.ask("lineup", "hero=Young apprentice")
    page.ask("lineup", "drop 2")
    assert page.text("rx-verdict") == told
    page.ask("lineup", "rest=-3")
    assert "Points regained in a rest" in page.text("rx-notices-cast")
    page.ask("lineup", "end 1")
    assert risk([(pip, [boss]), (bors, [])]) in headline(page)


def test_a_guard_goes_by_name_and_keeps_his_friend_when_the_order_changes():
    page = Driven(explore_battle("gurps", "Duelist: ogre; Knight; Monk: 2 bandits")).arrive()
    page.ask("lineup", "tactic 1 guards=3")
    page.ask("lineup", "sooner 2")
    expected = loses("gurps", "Duelist: ogre; Monk: 2 bandits; Knight (guards=Monk)", "best")
    assert expected in page.text("rx-verdict").partition(". ")[0]
    assert '<option value="2" selected>Monk with a staff' in page.find("rx-posts").value
    link = page.page._bridge.query
    assert expected in Driven(start()).arrive({}, link, "link").text("rx-verdict")
    page.ask("lineup", "drop 1")
    assert "selected>Nobody" in page.find("rx-posts").value


def test_a_heros_card_says_that_he_is_hurt_elsewhere_and_can_bring_that(page, party):
    pip, bors, boss = party
    page.ask("open", "kloane.fight")
    page["hp"], page["ac"] = 3, 19
    page.ask("open", "kloane.fight/battle")
    assert "not as on the other pages (Hit points: 3, Armor Class: 19)" in page.text("rx-posts")
    assert risk([(pip, [boss]), (bors, [])]) in headline(page)
    page.ask("lineup", "bring 0")
    assert risk([({"character": pip, "hp": 3, "ac": 19}, [boss]), (bors, [])]) in headline(page)
    assert "other pages" not in page.text("rx-posts")
