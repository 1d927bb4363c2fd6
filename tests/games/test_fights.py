import json
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from rules_explorer import BadInput, calculate, sweep
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.fight.engine import seconds_for, solve_all
from rules_explorer.fight.model import Conditions, DecisionState
from rules_explorer.fight.turns import Whose
from rules_explorer.games.one_ring.fight import HOW_TO_TAKE_IT, OneRingCondition
from rules_explorer.question.calculator import given_for
from rules_explorer.question.checking import check_all
from rules_explorer.question.fights import coach_for
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import problems_of
from rules_explorer.rules import Outcome
from tests.peers import plain_fight, simulation, storm
from tests.seeded import seeded_inputs

FIGHTS = 6000
RING, ROUND = CALCULATORS["one_ring.fight"], CALCULATORS["gurps.round"]


def solved(option, given):
    return solve_all([RING.option(option).rule(RING.facts(given))], exact=True)[0]


def assert_near(samples, exact):
    assert abs(fmean(samples) - exact) < 4 * pstdev(samples) / sqrt(len(samples))


@pytest.mark.parametrize(
    "inputs", [{}, pytest.param({"foes": 3, "athletics": 4}, marks=pytest.mark.slow)], ids=str
)
def test_the_default_fight_matches_a_plain_solver_exactly(inputs):
    figures = calculate("one_ring.fight", **inputs).figures
    assert {name: row["win"] for name, row in figures.items()} == plain_fight.all_six_plays(
        **inputs
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "inputs",
    [
        {},
        {"foes": 2, "hold_out": 3, "athletics": 4, "first": "foes"},
        {"foes": 2, "foe_endurance": 6, "edge": 7, "armor": 2, "breaks_before_wound": False},
        {"athletics": 5, "great_keeps_balance": True},
    ],
    ids=str,
)
def test_best_play_matches_rolled_dice(inputs):
    given = check_all(RING.inputs, inputs)
    solution, dice = solved("v10", given), Random(1)

    coach = coach_for(solution.fight)

    @cache
    def best(state, loss, pierces):
        seen = Outcome(hit=True, blow=loss, pierced=pierces)
        return coach.tip(DecisionState(state, HOW_TO_TAKE_IT, seen)).action

    def choose(h, loss, pierces):
        marks = {"wounded": bool(h.wounds), "armor_damaged": h.damaged, "turns_owed": h.owed}
        state = solution.fight.state(
            condition=Conditions(
                OneRingCondition(**marks, recovering=h.recovering), OneRingCondition()
            ),
            you=h.endurance,
            foes=(h.foes - 1) * given.foe_endurance + h.foe_endurance,
            whose=Whose(True, given.foes - h.attacks_left),
            rounds=given.hold_out - h.rounds + 1 if given.hold_out else 1,
        )
        return best(state, loss, pierces)

    heroes = [simulation.one_ring_fight(dice, vars(given), choose) for _ in range(FIGHTS)]
    assert_near([hero.won for hero in heroes], solution.chance("win"))
    assert_near([hero.rounds for hero in heroes], solution.mean("rounds"))
    assert_near([hero.endurance * hero.won for hero in heroes], solution.mean("left"))
    assert_near([hero.wounds > 0 for hero in heroes], solution.chance("wounded"))
    assert_near([hero.damaged for hero in heroes], solution.chance("armor_breaks"))


@pytest.mark.slow
def test_both_readings_of_lost_turns_match_rolled_dice():
    wins = []
    for stack in (False, True):
        inputs = {
            "foes": 2,
            "foe_endurance": 5,
            "damage": 1,
            "attribute_level": 1,
            "first": "foes",
            "edge": 11,
            "lost_turns_stack": stack,
        }
        given, dice = check_all(RING.inputs, {**inputs, "endurance": 12, "fatigue": 0}), Random(2)
        wins.append(solved("always_knockback", given).chance("win"))
        heroes = [
            simulation.one_ring_fight(dice, vars(given), lambda *_: "knockback")
            for _ in range(FIGHTS)
        ]
        assert_near([hero.won for hero in heroes], wins[-1])
    assert wins[0] > 1.5 * wins[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "mob", "cleave"),
    [("neither", 0, 0), ("mob", 1, 0), ("cleave", 0, 1), ("both", 1, 1)],
)
def test_a_knights_fight_matches_rolled_dice(option, mob, cleave):
    odds, dice = calculate("kloane.fight", foes=6), Random(3)
    left = [simulation.kloane_fight(dice, 6, mob, cleave) for _ in range(FIGHTS)]
    assert_near([hp > 0 for hp in left], odds.figures[option]["win"])
    assert_near(left, odds.course[option]["left"])


@pytest.mark.slow
@pytest.mark.parametrize("foes", [1, 4])
def test_the_fight_matches_a_model_checker(foes):
    pytest.importorskip("stormpy", reason="Storm comes with the extra `storm`.")
    ours = sweep("one_ring.fight", foes=foes).set_index("option")["value"].to_dict()
    assert ours == pytest.approx(storm.all_six_plays(foes), abs=1e-10)


def test_a_fight_goes_on_from_a_wound_and_a_hit_knows_weariness():
    # Every blow that lands pierces and Wounds a hero with no armor, but for the rune.
    doomed = {"edge": 6, "armor": 0, "injury": 24, "foe_skill": 6, "hold_out": 1, "first": "foes"}
    lost = 1 - calculate("one_ring.fight", wounded=True, **doomed).figures["never"]["win"]
    del doomed["hold_out"], doomed["first"]
    assert lost == calculate("one_ring.attack", **doomed).figures["stand"]["wounded"] > 0.4
    for name in "one_ring.hit", "one_ring.attack", "one_ring.roll":
        weary = calculate(name, weary=True).figures
        assert calculate(name, endurance=9).figures == weary != calculate(name).figures


@pytest.mark.slow
def test_best_play_is_never_worse_than_a_habit():
    for inputs in seeded_inputs("one_ring.fight", 15):
        win = {
            name: row["win"] for name, row in calculate("one_ring.fight", **inputs).figures.items()
        }
        assert min(win["book"], win["v09"], win["v10"]) >= win["never"]
        assert win["v10"] >= max(win["always_knockback"], win["always_absorb"])
    for inputs in seeded_inputs("gurps.round", 40):
        figures = calculate("gurps.round", **inputs).figures
        assert figures["best"]["untouched"] == max(row["untouched"] for row in figures.values())


def test_a_fight_that_is_too_large_is_refused_with_the_way_out():
    with pytest.raises(BadInput, match=r"[\d,]+ states.*limit is 60 s.*fewer foes"):
        calculate(
            "one_ring.fight",
            foes=8,
            foe_endurance=150,
            endurance=45,
            damage=1,
            weapon_damage=1,
            hope_points=12,
        )


def test_a_fight_too_large_for_fractions_is_rounded_and_says_so():
    assert not calculate("kloane.fight", foes=20, foe_hp=30, hp=60).exact


def test_what_tables_bring_is_within_the_limit():
    cases = [(RING, {"foes": 4}), (RING, {"foe_endurance": 90, "attribute_level": 9, "damage": 8})]
    for game in ("one_ring", "kloane"):
        heroes, foes = GAMES[game].heroes.values(), GAMES[game].foes.values()
        cases += [
            (CALCULATORS[f"{game}.fight"], {**hero, **foe}) for hero in heroes for foe in foes
        ]
    cases += [(RING, {**hero, "foes": 4}) for hero in GAMES["one_ring"].heroes.values()]
    for calculator, values in cases:
        facts = calculator.facts(given_for(calculator, values))
        assert seconds_for(problems_of(calculator.options, facts), exact=True) > 0


@pytest.mark.slow
def test_fractions_of_thousands_of_digits_serialize():
    odds = calculate("kloane.fight", foes=20, hp=25, foe_hp=3)
    text = json.loads(odds.to_json())["figures"]["neither"]["win"]
    assert len(text.partition("/")[2]) > 4300
    assert text == str(odds.figures["neither"]["win"])
    assert text in odds.working(exact=True)
    assert text not in odds.working()


def advice(calculator, **inputs):
    moment = {each.name: each.default for each in calculator.advisor.inputs}
    given = check_all(calculator.inputs, inputs)
    return calculator.advisor.advise(calculator.facts(given), Given(moment))


def test_the_rule_of_thumb_is_scored_by_playing_it():
    # From the reference: always absorbing 0.815596, standing 0.767218, best play 0.816269.
    assert calculate("one_ring.fight").advice().startswith("Absorb it if you can; otherwise stand")
    assert "keeps 98.6% of best play's gain" in advice(RING).worth


def test_the_map_saves_a_hero_whom_the_full_blow_would_drop():
    tips = advice(RING, rules="book").tips
    assert (tips["5", "5"].action, tips["5", "5"].cost) == ("book", tips["5", "5"].value)
    assert tips["3", "5"].value == 0


def test_the_last_blow_of_a_round_gets_the_retreat():
    tip = advice(ROUND, attackers=1).tips["1", "nothing"]
    assert (tip.action, float(tip.value)) == ("Dodge + retreat", 135 / 216)
    assert float(tip.cost) == pytest.approx((135 - 56) / 216)
