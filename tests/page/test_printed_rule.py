"""What the game master hands to the group, as the group reads it."""

import csv
import json
import re
from io import StringIO

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS, game_of
from rules_explorer.characters.character import FOE, Character
from rules_explorer.export.downloads import rule_download, view_download
from rules_explorer.page import links
from rules_explorer.page.browsing import Browsing, Channel
from rules_explorer.page.frame import frame_of
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.setup import Setup
from rules_explorer.words import percent, points
from tests.page.panels import drawn, text_of

SEVEN = [Character(name, "one_ring", {"armor": 1 + n % 5}) for n, name in enumerate("GFEDCBA")]
WARG = Character("Warg", "one_ring", {"foe_endurance": 10}, role=FOE)
LINEUPS = {
    "gurps.duel": ("Monk with a staff", "Master fencer"),
    "one_ring.fight": ("Hobbit", "Two goblins"),
    "kloane.fight": ("Young apprentice", "Four pirates"),
}


def opened(question, view, party=(), settings=(), **values):
    setup = Setup(CALCULATORS[question], values, view, dict(settings))
    channel = Channel(lambda *_: None, lambda *_: None)
    page = Browsing(setup, Party(lent=roster_of(party)), channel, is_start=True, has_home=False)
    page.workspace.visit(setup, "a link")
    return page


def printed(page):
    setup = page.workspace.setup
    return rule_download(setup.scene(setup.odds()), "md", "").content.decode()


def printed_rule(question, **values):
    hero, foe = LINEUPS[question]
    lineup = {"heroes": json.dumps([hero]), "against": json.dumps([foe])}
    return printed(opened(question, "share", (), lineup, **values))


def read_back(question, text):
    """Each change, from its label and its value in words."""
    (line,) = re.findall(r"Changed from the text\. (.*)", text)
    rulings = game_of(CALCULATORS[question]).table_rulings
    return {
        each.name: value
        for each in rulings
        for value in each.values(None)
        if f"{each.label}: {each.show(value)} (text:" in line
    }


@pytest.mark.parametrize(
    ("question", "values", "written", "ours"),
    [
        ("gurps.duel", {"edition": "4e", "retreat_dodge": 2}, "best", "best"),
        ("gurps.duel", {"deceptive": False}, "best", "best"),
        ("one_ring.fight", {"knockback_tn": 6, "lost_turns_stack": True}, "v10", "v10"),
        ("one_ring.fight", {"rules": "v09"}, "v10", "v09"),
        ("kloane.fight", {"mob_rule": False, "foes_disarm": True}, "both", "cleave"),
    ],
)
def test_the_rule_as_printed_gives_the_table_as_printed(question, values, written, ours):
    text, (hero, foe) = printed_rule(question, **values), LINEUPS[question]
    rule = read_back(question, text)
    assert rule == values
    as_written, as_read = (
        calculate(question, character=hero, foe=foe, **each).figures for each in ({}, rule)
    )
    cells = percent(as_written[written]["win"]), percent(as_read[ours]["win"])
    assert f"| {' | '.join(cells)} |\n" in text


def test_each_effect_is_credited_to_its_cause():
    hero, foe = LINEUPS["gurps.duel"]

    def win(**rulings):
        duel = calculate("gurps.duel", character=hero, foe=foe, **rulings)
        return duel.figures["best"]["win"]

    text = printed_rule("gurps.duel", edition="4e", retreat_guard=0)
    ours, inputs = win(edition="4e", retreat_guard=0), CALCULATORS["gurps.duel"].input
    for name, without in ("edition", win(retreat_guard=0)), ("retreat_guard", win(edition="4e")):
        effect = f"{'helps' if ours > without else 'hurts'} {hero} ({points(ours - without)})"
        assert re.search(f"“{re.escape(inputs(name).label)}: [^”]*” {re.escape(effect)}", text)
    assert "**Fourth edition scores (changed).**" in text


def test_a_change_that_the_fight_does_not_use_says_so():
    text = printed_rule("gurps.duel", repeat_block=1, block_stops=True)
    inputs = game_of(CALCULATORS["gurps.duel"]).inputs
    assert f"“{inputs['repeat_block'].label}: 1” changes none of these fights." in text
    assert f"“{inputs['block_stops'].label}” is not used in a whole fight" in text


def test_a_party_of_seven_is_judged_whole_and_whoever_is_left_out_is_named():
    whole, reloaded = (
        printed(opened("one_ring.fight", "share", [*party, WARG])) for party in (SEVEN, SEVEN[::-1])
    )
    assert re.findall(r"^\| (\w) \|", whole, re.MULTILINE) == list("ABCDEFG")
    assert whole == reloaded
    five = {"heroes": json.dumps(list("ABCDE"))}
    assert "figures: F and G." in printed(opened("one_ring.fight", "share", [*SEVEN, WARG], five))


def test_the_lineup_is_kept_from_who_gains_to_share_by_way_of_another_question():
    page = opened("one_ring.fight", "house_rule", [*SEVEN, WARG], {"heroes": '["C"]'})
    page.ask("one_ring.hit")
    assert links.from_query(page.query, CALCULATORS["one_ring.hit"])[1] == []
    page.ask("one_ring.fight", "share")
    assert re.findall(r"^\| (\w) \|", printed(page), re.MULTILINE) == ["C"]


def test_the_text_row_of_a_search_is_the_text_whatever_else_is_turned():
    def row(**dials):
        settings = {"searching": True, "reach": "2"}
        panel = drawn("one_ring.fight", "find", settings, party=[SEVEN[0], WARG], **dials)
        return re.search(r"Text 10 (\S+)", text_of(panel))[1]

    wins = calculate("one_ring.fight", character=SEVEN[0], foe=WARG).figures
    gap = points(wins["v10"]["win"] - wins["book"]["win"]).removesuffix(" points")
    assert row(absorb_icons=0, absorb_tn=-4) == row() == gap


def test_an_export_of_the_party_names_the_party():
    setup = opened("one_ring.fight", "house_rule", [*SEVEN[:2], WARG], armor=5).workspace.setup
    frame = frame_of(setup, setup.odds(), "")
    picture = view_download(setup, frame, "svg").content.decode()
    assert "Heroes: F and G. Foes: Warg." in picture
    assert "Custom" not in picture
    first, *_ = csv.DictReader(StringIO(view_download(setup, frame, "csv").content.decode()))
    assert (first["heroes"], first["inputs"]) == (
        "F and G",
        "each named fighter has his own numbers",
    )
