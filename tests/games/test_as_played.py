"""Hope, stances, allies, several foes and disarming: against rolled dice, and in the advice."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import FOE, Character
from rules_explorer.fight.advice import Cue
from rules_explorer.fight.engine import state_space
from rules_explorer.fight.rounded.coach import Coach
from rules_explorer.fight.rounded.habit import ALWAYS, Habit, Habits
from rules_explorer.fight.turns import Play
from rules_explorer.games.gurps import duel
from rules_explorer.games.kloane import fight as kloane
from rules_explorer.games.one_ring import fight as one_ring
from rules_explorer.page.setup import Setup
from rules_explorer.question.fights import chance_in, coach_for
from rules_explorer.question.verdict import verdict
from rules_explorer.rolls.feat import SPEND_HOPE, WHETHER_TO_HOPE
from rules_explorer.words import percent, points
from tests.peers import as_played

FIGHTS = 30_000


def fight_of(name, option, inputs):
    calculator = CALCULATORS[name]
    return calculator.option(option).rule(calculator.facts(Setup(calculator, inputs).given()))


def chance_under(fight, clauses_by_question):
    decisions, actions = coach_for(fight).decisions, {}
    for question, clauses in clauses_by_question.items():
        habits = Habits(decisions, question, [cue for cue, _ in clauses])
        actions |= habits.actions(Habit(tuple(clauses), frozenset(), ""))
    return decisions.following(actions).chance("win")


def always(*actions):
    return [(ALWAYS, action) for action in actions]


WEARY, HEAVY = Cue("", lambda now: now.state.you <= 10), Cue("", lambda now: now.seen["blow"] >= 9)
FULLEST = {
    "one_ring.fight": (
        ("v10", as_played.ONE_RING, as_played.one_ring_day),
        {
            one_ring.WHICH_STANCE: [(WEARY, "defensive"), *always("forward")],
            WHETHER_TO_HOPE: always(SPEND_HOPE),
            one_ring.HOW_TO_TAKE_IT: [(HEAVY, "knockback"), *always("absorb")],
        },
    ),
    "gurps.duel": (
        ("best", as_played.GURPS, as_played.gurps_duel),
        {
            duel.WHETHER_TO_RETREAT: always(duel.RETREAT),
            duel.HOW_TO_DEFEND: always("Riposte at −1", "Acrobatic Dodge", "Parry"),
        },
    ),
    "kloane.fight": (
        ("both", as_played.KLOANE, as_played.kloane_fight),
        {kloane.ON_A_TWENTY: always(kloane.DISARM), kloane.ON_A_ONE: always(kloane.FUMBLING)},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FULLEST)
def test_the_fullest_fight_matches_rolled_dice(name):
    ((option, inputs, played), habits), dice = FULLEST[name], Random(name)
    chance = chance_under(fight_of(name, option, inputs), habits)
    won = sum(played(dice) for _ in range(FIGHTS)) / FIGHTS
    assert 0.1 < chance < 0.9
    assert abs(won - chance) < 4 * sqrt(chance * (1 - chance) / FIGHTS)


def win(name, option, **inputs):
    table = sweep(name, options=[option], **inputs)
    return Fraction(table[table["figure"] == "win"]["value"].item())


def test_the_verdict_leads_with_the_stance_where_that_matters_most():
    forward, defensive = (win("one_ring.fight", "v10", stance=s) for s in ("forward", "defensive"))
    told = calculate("one_ring.fight", stance="defensive").verdict()
    assert f"{percent(defensive)} of the time, but {percent(forward)} in forward stance." in told
    assert told.index("Take the forward stance") < told.index("Next to the book")
    assert "Stay in forward stance" in calculate("one_ring.fight", stance="forward").verdict()


def test_the_verdict_says_what_a_point_of_hope_buys_and_when_to_spend_it():
    one, two = (win("one_ring.fight", "v10", hope_points=n, endurance=12) for n in (1, 2))
    answer = calculate("one_ring.fight", hope_points=2, endurance=12)
    assert f"One of your 2 Hope is worth {points(two - one)}." in answer.verdict()
    assert "spend hope" in answer.advice().lower()


def test_from_rearward_he_never_changes_stance():
    rearward = win("one_ring.fight", "v10", stance="rearward", change_stance=True)
    assert rearward == win("one_ring.fight", "v10", stance="defensive")


def test_the_examples_fight_as_their_names_and_the_text_say():
    assert calculate("gurps.duel", foe="Three bandits", hp=3, foe_hp=2).inputs["foes"] == 3
    gang = Character("Gang", "gurps", {"attackers": 2, "foe_hp": 2}, role=FOE)
    assert calculate("gurps.duel", foe=gang, hp=3).inputs["foes"] == 2
    assert percent(win("kloane.fight", "both", foe="Soldier in the arena")) == "9.6%"


@pytest.mark.parametrize(
    ("inputs", "ratio"),
    [
        ({"weapon_weight": 2.75, "foe_weapon_weight": 12}, 4.36),
        ({"weapon_weight": 0.1, "foe_weapon_weight": 0.3}, 3),
        ({"weapon_weight": 0.25, "foe_weapon_weight": 12}, 10),
        ({"weapon_weight": 5, "foe_weapon_weight": 1}, 1),
        ({"foe_weapon_weight": 12}, 1),
        ({"weapon_weight": 2, "foe_weapon_weight": 12, "weight_ratio": 1}, 1),
    ],
    ids=str,
)
def test_the_weight_ratio_follows_both_weights_unless_it_is_given(inputs, ratio):
    answer = calculate("gurps.defense", **inputs)
    assert answer.inputs["weight_ratio"] == ratio
    assert bool(answer.figures["parry"]["weapon_breaks"]) == (ratio >= 3)


def test_two_foes_who_are_easier_than_one_are_pointed_out():
    inputs = {"foe_attacks": 3, "foe_bonus": 8, "foe_hp": 4, "foes": 2}
    assert win("kloane.fight", "both", **inputs) > win(
        "kloane.fight", "both", **inputs | {"foes": 1}
    )
    assert "Two of these are easier than one" in calculate("kloane.fight", **inputs).verdict()
    assert "easier" not in calculate("kloane.fight", foes=2).verdict()


def test_a_twenty_is_advised_by_the_fight():
    # By hand: double damage fells a lone pirate for certain.
    pirate = calculate("kloane.attack", foes=1)
    assert pirate.figures["damage"]["win"] == 1 > pirate.figures["disarm"]["win"]
    # A destroyed weapon, 12 times in 20, ends a fight that is all but lost otherwise.
    rival = calculate("kloane.attack", foe="A rival psychic", foe_hp=30, hp=3, save=13)
    assert Fraction(12, 20) < rival.figures["disarm"]["win"] < Fraction(14, 20)
    assert rival.verdict().startswith("Disarm")


def test_a_one_and_two_weapons_have_the_chances_of_the_whole_fight():
    hands = calculate("kloane.two_fisted").figures
    for option, held in ("single", "one"), ("two_fisted", "two"):
        assert hands[option]["win"] == calculate("kloane.fight", hands=held).figures["both"]["win"]
    # A fumble that costs only the move, and no Armor Class, leaves the fight at its start.
    free = {"move_small_objects": True, "razor_ac": 0}
    after = calculate("kloane.fumble", **free).figures
    assert after["fumble"]["win"] == calculate("kloane.fight", **free).figures["both"]["win"]
    assert after["stumble"]["win"] < after["fumble"]["win"]


def grid(**axes):
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


GRIDS = {
    "gurps.round": grid(
        edition=("house", "4e"),
        weapon_skill=(12, 18),
        shield_skill=(0, 12, 18),
        can_retreat=(False, True),
        acrobatics=(0, 14),
        attackers=(2, 3, 5),
    ),
    "gurps.duel": grid(
        edition=("house", "4e"),
        weapon_skill=(14, 20),
        shield_skill=(0, 18),
        weight_ratio=(1, 4),
        foes=(1, 2),
        foe_hp=(8,),
    ),
    "one_ring.fight": grid(
        rules=("book", "v09", "v10"), athletics=(1, 5), hold_out=(0, 3), allies=(0, 2), foes=(1, 2)
    ),
    "kloane.fight": grid(
        disarming=(True,),
        move_small_objects=(False, True),
        foes=(1, 3),
        foe_hp=(5, 22),
        save=(6, 17),
    ),
}
WITH_TACTICS = grid(hope_points=(0, 2), change_stance=(False, True), fights=(1, 2), hold_out=(0, 2))


@pytest.fixture
def told_with_its_thumb(monkeypatch):
    thumbs, fit = [], Coach.rule_of_thumb
    monkeypatch.setattr(Coach, "rule_of_thumb", lambda *a: thumbs.append(fit(*a)) or thumbs[-1])

    def told(name, inputs):
        setup = Setup(CALCULATORS[name], inputs)
        text = verdict(odds := setup.odds(), setup.aim).rule_of_thumb
        thumb = thumbs.pop()
        is_short = chance_in(thumb.played.fight) - thumb.value >= Fraction(1, 200)
        assert (f"your chance is {percent(thumb.value)}" in text) == is_short, inputs
        assert all(len(habit.clauses) <= 3 for habit in thumb.habits.values())
        assert all(len(sentence.split()) <= 50 for sentence in text.split(". ")), text
        return odds, thumb

    return told


@pytest.mark.slow
@pytest.mark.parametrize("name", GRIDS)
def test_a_rule_of_thumb_earns_the_figure_beside_it(name, told_with_its_thumb):
    for inputs in GRIDS[name]:
        odds, thumb = told_with_its_thumb(name, inputs)
        fight = thumb.played.fight
        if name == "gurps.round":
            fixed = [row["untouched"] for option, row in odds.figures.items() if option != "best"]
        else:
            # With the first of the other actions wherever that one is not allowed.
            fixed = [
                chance_under(fight, {q: always(a) if a in actions else [] for q, actions in asked})
                for asked in [questions_of(fight).items()]
                for a in state_space(fight).actions
            ]
        assert thumb.value >= max(fixed) - Fraction(1, 10**9), inputs


def questions_of(fight):
    found = {}
    for placed in state_space(fight).placed:
        for point in placed.table.outline.points:
            found.setdefault(point.key.question, set()).update(point.actions)
    return found


@pytest.mark.slow
def test_a_rule_of_thumb_with_tactics_beats_one_with_none(told_with_its_thumb):
    for inputs in WITH_TACTICS:
        _, thumb = told_with_its_thumb("one_ring.fight", inputs)
        plain = fight_of(
            "one_ring.fight", "v10", inputs | {"hope_points": 0, "change_stance": False}
        )
        for way in "stand", "knockback", "absorb":
            assert thumb.value >= chance_in(replace(plain, play=Play(always=(way, "stand")))), (
                inputs
            )


def test_the_rule_for_a_round_uses_each_defense_once():
    inputs = {"edition": "4e", "weapon_skill": 18, "shield_skill": 18, "can_retreat": False}
    assert calculate("gurps.round", **inputs).advice() == (
        "Parry if you have not parried yet; otherwise block if you have not blocked yet;"
        " otherwise dodge."
    )


def test_a_rule_of_thumb_can_keep_the_usual_action_for_a_cue():
    """A Block of 12 is the best defense, but a round's second, at 7, is worse than a Dodge of 8."""
    inputs = {"weapon_skill": 14, "shield_skill": 18, "weight_ratio": 4, "foes": 2, "foe_hp": 8}
    setup = Setup(CALCULATORS["gurps.duel"], {"edition": "4e", **inputs})
    told = verdict(setup.odds(), setup.aim).rule_of_thumb
    assert told.startswith("Block if you have not blocked this round; otherwise")
    assert "By this rule alone" not in told
