"""No fact is dropped in silence."""

import json
import pickle
import tomllib
from pathlib import Path

import pytest

from rules_explorer import calculate, explore
from rules_explorer.catalog.games import CALCULATORS, GAMES, game_of
from rules_explorer.characters.character import Character
from rules_explorer.export.handout import handout
from rules_explorer.page.setup import Setup
from rules_explorer.question.caveats import Caveats
from rules_explorer.words import percent
from tests.play.test_player import Phone
from tests.widgets.driven import Driven

NO_BEARING = tomllib.loads(Path(__file__).with_name("no_bearing.toml").read_text("utf-8"))
QUESTIONS = {name: each for game in GAMES.values() for name, each in game.questions.items()}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_every_fact_is_used_or_has_no_bearing_or_is_left_out(question):
    game = game_of(question)
    no_bearing, used = NO_BEARING[question.name].split(), {each.name for each in question.inputs}
    left_out = {
        name for each in game.left_out.get(question.name, ()) for name in each.names.split()
    }
    assert used | left_out | set(no_bearing) == game.inputs.keys()
    assert left_out.isdisjoint(no_bearing)
    assert game.caveats(question, {n: e.default for n, e in game.inputs.items()}) == Caveats()


@pytest.mark.parametrize(
    ("question", "facts", "named"),
    [
        ("gurps.duel", {"attack": "missile", "attackers": 2}, ["attack", "attackers"]),
        ("gurps.duel", {"attack": "missile"}, ["attack"]),
        ("gurps.duel", {"attack": "flail", "attackers": 2, "foes": 2}, []),
        ("one_ring.fight", {"hope": 5}, ["hope"]),
        ("one_ring.fight", {"hope": 5, "hope_points": 1}, []),
        ("gurps.duel", {"attackers": 1, "height": 2, "weight_ratio": 2, "fp_lost": 6}, []),
        ("gurps.duel", {"height": -3, "weight_ratio": 3, "fp_lost": 9}, []),
        ("gurps.duel", {"direction": "back", "fp_lost": 10}, ["direction", "fp_lost"]),
        ("gurps.duel", {"direction": "back", "foes": 2}, []),
        ("gurps.duel", {"st": 14}, ["st"]),
        ("gurps.duel", {"st": 14, "damage": "1d imp"}, []),
        ("gurps.defense", {"attack": "flail", "weapons": 2}, []),
        ("gurps.defense", {"parries": 1, "weapons": 2}, ["weapons"]),
        ("gurps.riposte", {"foe_speed": 7}, ["foe_speed"]),
        ("gurps.riposte", {"foe_speed": 7, "foe_defense": 12}, []),
        ("one_ring.roll", {"endurance": 16}, []),
        ("one_ring.choice", {"weary": True}, ["weary"]),
        ("one_ring.choice", {"weary": True, "endurance": 9}, []),
        ("kloane.fight", {"damage": "1d4", "hands": "two"}, ["damage"]),
        ("kloane.fight", {"damage": "2d8+5", "level": 5, "hands": "two"}, []),
        ("kloane.two_fisted", {"damage": "1d4", "level": 5}, ["damage"]),
        ("kloane.attack", {"level": 9}, ["level"]),
        ("kloane.attack", {"level": 9, "damage": "2d8+9"}, []),
    ],
    ids=str,
)
def test_only_what_bears_on_the_answer_is_named(question, facts, named):
    left_out = Setup(CALCULATORS[question], facts).asked.caveats.left_out
    assert sorted(each.name for each in left_out) == named


def test_the_answer_its_json_and_its_copy_give_the_reason():
    answer = calculate("gurps.round", character=Character("Al", "gurps", {"parries": 1, "dr": 9}))
    told = "Left out: the defenses that you have used (which would favor the foe)."
    assert answer.left_out == {"parries": "The round starts afresh."}
    assert json.loads(answer.to_json())["left_out"] == answer.left_out
    assert pickle.loads(pickle.dumps(answer)).verdict().endswith(told)
    assert told in " ".join(repr(answer).split())
    assert told in answer._repr_html_()
    assert "Left out" not in calculate("gurps.round").verdict()


def test_each_page_says_so_for_as_long_as_it_is_true():
    query, told = "calculator=gurps.round&character=Duelist&parries=1", "Left out: the defenses"
    phone, page = Phone(query), Driven(explore("gurps.round")).arrive(query=query, kind="link")
    assert told in phone.text("advice")
    assert told in page.text("rx-verdict")
    edition = page.find("rx-live").edition
    page.ask("clear_state", "hero")
    assert told not in page.text("rx-verdict") + phone.ask("clear_state", "hero").text("advice")
    assert page.find("rx-live").edition > edition  # so the frames that were sent ahead are dropped
    page.page.close()


def test_a_handout_says_so_under_the_question():
    page = handout(Character("Al", "kloane", {"level": 9}), {})
    assert "Can one Knight beat them all? <small>Win. Left out: your weapon" in page


@pytest.mark.parametrize(
    ("sheet", "both_ways"),
    [
        ({"damage": "1d4+3"}, {"weapon": "1d4"}),  # a razor adds level 3
        ({"damage": "1d4", "level": 2}, {"weapon": "1d4-2"}),
        ({"damage": "1d8 + 4", "arms": "ordinary", "style_damage": 2}, {"weapon": "1d8+1"}),
        ({"weapon": "1d6", "arms": "ordinary", "phy": -1}, {"damage": "1d6-1"}),
    ],
    ids=str,
)
def test_a_kloane_hero_strikes_the_same_blow_in_every_question(sheet, both_ways):
    hero = {"character": Character("Al", "kloane", sheet), "foes": 1}
    one_or_two, fight = (calculate(f"kloane.{q}", **hero) for q in ("two_fisted", "fight"))
    assert both_ways.items() <= one_or_two.inputs.items() | fight.inputs.items()
    assert one_or_two.figures["single"]["win"] == fight.figures["both"]["win"]
    assert one_or_two.left_out == fight.left_out == {}
    assert percent(fight.figures["both"]["win"]) in handout(
        hero["character"], {}, [Character("Thug", "kloane", {"foes": 1}, role="foe")]
    )
