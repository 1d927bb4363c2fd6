import re
from random import Random

import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.explain.story import Story
from rules_explorer.question.checking import check_all
from rules_explorer.question.odds import Odds


def stories(name, option, count, **inputs):
    calculator = CALCULATORS[name]
    odds = Odds(calculator, check_all(calculator.inputs, inputs), exact=False)
    return [Story(calculator, odds.prospects[option], Random(seed)) for seed in range(count)]


def lines_of(story):
    return [line for passage in story.passages for line in passage.lines]


def test_the_dice_as_thrown_decide_the_ending():
    endings = set()
    for story in stories("gurps.defense", "dodge", 30):
        (line,) = lines_of(story)
        *dice, total = map(int, re.search(r"show (\d) \+ (\d) \+ (\d) = (\d+)", line).groups())
        assert sum(dice) == total
        assert bool(story.outcome["success"]) == (total <= 8) == line.endswith("made.")
        assert (story.ending == "You are hit.") == (total > 8)
        endings.add(story.ending)
    assert len(endings) == 2


def test_a_seed_tells_one_story():
    first, again = (stories("one_ring.fight", "v10", 1)[0] for _ in range(2))
    assert first.passages == again.passages


def test_a_fights_damage_dice_add_up_to_what_you_lost():
    wins = set()
    for story in stories("kloane.fight", "neither", 20):
        thrown = re.findall(r"Damage: 1d6\. The dice show (\d)", " ".join(lines_of(story)))
        left = 14 - sum(map(int, thrown))
        assert story.ending.startswith(
            f"You win with {left} hit points" if left > 0 else "You are out"
        )
        wins.add(left > 0)
    assert wins == {True, False}


def test_a_fight_that_nobody_can_end_is_told_so():
    (story,) = stories("gurps.duel", "best", 1, dr=50, foe_dr=50)
    assert "never won" in story.ending


@pytest.mark.parametrize("name", CALCULATORS)
def test_every_story_has_an_ending_in_words(name):
    calculator = CALCULATORS[name]
    odds = Odds(calculator, check_all(calculator.inputs, {}), exact=False)
    for prospect in odds.prospects.values():
        for seed in range(3):
            story = Story(calculator, prospect, Random(seed))
            assert re.fullmatch(r"[^_]{4,}\.", story.ending)
