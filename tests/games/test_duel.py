import json
from functools import cache
from random import Random

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.files import characters_in
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.model import Conditions
from rules_explorer.fight.turns import FIRST_FOE
from rules_explorer.games.gurps.duel import GUARDS
from rules_explorer.games.gurps.duelists import DuelCondition
from rules_explorer.question.checking import check_all
from rules_explorer.rules import Outcome, Score, attack_roll
from tests.characters import sheets
from tests.games.test_fights import assert_near
from tests.peers import simulation

DUEL = CALCULATORS["gurps.duel"]
PLAIN = {"speed": 5.5, "skill": 14, "fencing": False, "shield": 12, "acrobatics": 0}
PLAIN |= {"hp": 12, "ht": 11, "dr": 2}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("inputs", "you", "foe"),
    [
        ({}, {}, {}),
        (
            {"weapon": "fencing", "weapon_skill": 20, "foe_weapon": "fencing", "attack_skill": 17},
            {"fencing": True, "skill": 20},
            {"fencing": True, "skill": 17},
        ),
        (
            {"acrobatics": 15, "foe_acrobatics": 14, "foe_hp": 21, "foe_dr": 0, "shield_skill": 18},
            {"acrobatics": 15, "shield": 18},
            {"acrobatics": 14, "hp": 21, "dr": 0},
        ),
    ],
    ids=["default", "fencers", "acrobats"],
)
def test_the_duel_matches_rolled_dice(inputs, you, foe):
    you, foe, dice = PLAIN | you, PLAIN | foe, Random(4)
    (solution,) = solve_rounded(DUEL.facts(check_all(DUEL.inputs, inputs)).played())

    @cache
    def choose(yours, theirs, shock):
        pools = {"you": yours + you["hp"], "foes": theirs + foe["hp"]}
        now = solution.fight.state(
            condition=Conditions(DuelCondition(), DuelCondition(shock=shock)),
            whose=FIRST_FOE,
            **pools,
        )
        (point,) = solution.space.table_at(now).outline.points
        return GUARDS[solution.action(now, point)]

    duels = [simulation.gurps_duel(dice, you, foe, choose) for _ in range(8000)]
    assert_near([left is not None for _, left in duels], solution.chance("win"))
    assert_near([rounds for rounds, _ in duels], solution.mean("rounds"))
    assert_near([max(0, left or 0) for _, left in duels], solution.mean("left"))


def test_a_trick_that_you_never_had_is_explained_and_not_called_worthless():
    answer = calculate("gurps.duel")
    assert answer.figures["no_riposte"] == answer.figures["best"]
    assert "The retreat is worth 20.5 points (34.3% without it)." in answer.verdict()
    assert "no riposte (it needs a base Parry of 9, and yours is 7)" in answer.verdict(in_full=True)
    assert "no Acrobatic Dodge (you are untrained)" in answer.verdict(in_full=True)


def test_a_duel_that_is_lost_already_or_that_nobody_can_end_is_not_won():
    for inputs in {"hp_lost": 24}, {"hp_lost": 72}, {"dr": 13, "foe_dr": 13}:
        answer = calculate("gurps.duel", **inputs)
        assert {row["win"] for row in answer.figures.values()} == {0}
        assert json.loads(answer.to_json())["verdict"] in " ".join(
            repr(answer).replace("\n- ", " ").split()
        )
    assert calculate("gurps.duel", hp_lost=23).figures["best"]["win"] > 0


def test_shock_can_take_a_skill_below_the_least_that_hits():
    hit = Outcome(hit=True)
    chances = [
        attack_roll("Attack", Score("skill", n), critical=hit, hit=hit).chance("hit")
        for n in (-1, 2, 3)
    ]
    assert [216 * chance for chance in chances] == [0, 0, 4]
    assert calculate("gurps.duel", weapon_skill=3).figures["best"]["win"] > 0


def test_a_sheet_or_an_example_hero_is_the_same_fighter_on_either_side():
    for who in sheets.read(sheets.knight()), "Monk with a staff":
        answer = calculate("gurps.duel", character=who, foe=who)
        for name in ("speed", "weapon", "shield_skill", "acrobatics", "bonus", "hp", "ht", "dr"):
            assert answer.inputs[f"foe_{name}"] == answer.inputs[name]
        assert f"against {getattr(who, 'name', who)}, you win" in answer.verdict()
    assert "Monk" not in calculate("gurps.duel", foe="Monk with a staff", foe_hp=5).verdict()


def test_headings_that_were_notes_before_the_duel_and_the_choice_still_open():
    content = b"name,game,First,Foe ST,Wounded\nAl,gurps,Alan,12,\nBo,one_ring,,,left arm\n"
    notes = [each.notes for each in characters_in(content, "party.csv")]
    assert notes == [{"First": "Alan", "Foe ST": "12"}, {"Wounded": "left arm"}]


def test_a_rule_of_thumb_that_is_best_play_is_scored_as_such():
    facts = DUEL.facts(check_all(DUEL.inputs, {}))
    worth = DUEL.advisor.advise(facts, check_all(DUEL.advisor.inputs, {})).worth
    assert worth.startswith("The rule of thumb gives 54.8%")
