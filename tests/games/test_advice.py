"""A player who does what the headline says is playing well."""

import json
from itertools import product
from types import SimpleNamespace

import pytest

from rules_explorer import BadInput, calculate, calculators, sweep
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.page.setup import opening
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from tests.seeded import seeded_inputs

RING, GURPS = GAMES["one_ring"], GAMES["gurps"]
ORDERS = {"stand": "Stand", "knockback": "Roll for knockback and lose", "absorb": "Absorb it"}


@pytest.mark.parametrize(("hero", "foe"), list(product(RING.heroes, RING.foes)))
def test_the_first_questions_headline_is_the_way_that_wins_most_often(hero, foe):
    name, loss = next(iter(calculators())), RING.foes[foe]["loss"]
    for endurance in (loss // 2 + 1, loss, loss + 3, RING.heroes[hero]["endurance"]):
        answer = calculate(name, character=hero, foe=foe, endurance=endurance)
        best = max(ORDERS, key=lambda way: answer.figures[way]["win"])
        assert answer.verdict().startswith(ORDERS[best]), endurance


def test_standing_up_to_a_blow_is_the_fight_with_that_much_less_endurance():
    for rules, option in ("v10", "v10"), ("book", "book"):
        after = calculate("one_ring.fight", endurance=19).figures[option]["win"]
        assert calculate("one_ring.choice", rules=rules).figures["stand"]["win"] == after


def test_the_choice_says_why():
    assert (
        "Knockback wins 55.2%: the lost turn costs more than the 1.26 Endurance saved."
        in calculate("one_ring.choice").verdict()
    )
    assert "the full blow puts you out" in calculate("one_ring.choice", endurance=7).verdict()
    assert "the fight is lost" in calculate("one_ring.choice", endurance=4).verdict()
    owed = calculate("one_ring.choice", turn_owed=True, athletics=6, armor=0).verdict()
    assert owed.startswith("Roll for knockback: 14 or more with a T")


def test_weariness_follows_from_endurance():
    for endurance, weary in (17, False), (16, True):
        halved = calculate("one_ring.choice", endurance=endurance).figures["absorb"]["halved"]
        assert halved == calculate("one_ring.hit", weary=weary).figures["absorb"]["halved"]


@pytest.mark.parametrize("inputs", [{"attacks_left": 1}, {"foe_endurance_lost": 16}], ids=str)
def test_a_moment_that_the_fight_cannot_have_is_refused(inputs):
    with pytest.raises(BadInput, match="one less than"):
        calculate("one_ring.choice", **inputs)


@pytest.mark.parametrize("name", ["one_ring.hit", "one_ring.attack"])
def test_one_blow_names_a_best_way_only_for_an_aim_that_was_picked(name):
    answer = calculate(name)
    assert "(best)" not in repr(answer)
    assert "one_ring.choice" in answer.verdict()
    assert "roll for knockback and lose your next turn" in answer.verdict("lose_least")
    assert "nothing can make it less" in calculate("one_ring.hit", loss=1).verdict()


def test_gurps_advice_picks_the_defense_and_the_footwork_together():
    assert calculate("gurps.defense").verdict() == (
        "Dodge and retreat: roll 11 or less (62.5%)."
        " If you must stay put, dodge: roll 8 or less (25.9%)."
    )
    for name in "gurps.defense", "gurps.attack":
        told = calculate(name, weapon_skill=18).verdict()
        assert told.startswith("Dodge and retreat: roll 11")
        assert "stay put, parry: roll 9 or less (37.5%)" in told
        assert "retreat" not in calculate(name, can_retreat=False).verdict()
        assert calculate(name, attack="missile").advice().startswith("Dodge and drop: roll 11")
    blocking = calculate("gurps.defense", attack="missile", shield_skill=25).verdict()
    assert blocking == "Block: roll 12 or less (74.1%). A drop would add nothing."


def has_no_defense(fighter):
    """By the rules: he is surprised, struck from behind in the Fourth edition, dead or out cold."""
    fp = fighter.fp - fighter.fp_lost
    hp = fighter.hp - fighter.hp_lost + min(fp, 0)
    return (
        fighter.direction == "surprise"
        or (fighter.direction == "back" and fighter.edition == "4e")
        or hp <= -5 * fighter.hp
        or fp <= -fighter.fp
    )


def test_the_gurps_headline_has_the_best_chance_of_any_defense_and_footwork():
    for inputs in seeded_inputs("gurps.defense", 60):
        footworks = (
            ["none", "retreat", "sideslip", "slip", "drop"] if inputs["can_retreat"] else ["none"]
        )
        table = sweep("gurps.defense", **inputs | {"footwork": footworks})
        advice = calculate("gurps.defense", **inputs).advice()
        if has_no_defense(SimpleNamespace(**inputs)):
            assert (len(table), advice) == (0, "None of these is allowed."), inputs
        else:
            best = max(table[table["figure"] == "success"]["value"])
            assert f"({best:.1%})" in advice, inputs


def test_a_price_that_matters_is_told():
    # Parry 14 works 196 times in 216, on 192 attacks in 216, and a third of those break.
    told = calculate("gurps.attack", weapon_skill=26, weight_ratio=3).verdict()
    assert told.startswith("Parry and retreat, but risk your weapon: roll 14 or less (90.7%).")
    assert f"{196 * 192 / 216**2 / 3:.1%} of the time. To keep it whole, dodge" in told
    riposte = calculate("gurps.riposte", foe_defense=11)
    assert riposte.advice().startswith("Make a plain parry")
    assert "takes your Parry from 50.0% to 37.5%" in riposte.verdict("land_counter")


def test_on_a_20_speaks_of_the_20_that_was_rolled():
    assert calculate("kloane.attack").advice() == "Deal double damage, 24 on average."
    assert calculate("kloane.attack", foes_psychic=True).advice().endswith("damage, 12 on average.")
    assert "destroyed (60.0%)" in calculate("kloane.attack").verdict("take_weapon")


def test_a_near_tie_is_called_close():
    told = calculate("one_ring.choice", character="Elf scout", foe="Orc captain").verdict()
    assert "Standing is close" in told


def test_a_fight_names_its_foes_and_gives_its_rule_of_thumb():
    answer = calculate("kloane.fight")
    assert answer.verdict().startswith("Against four pirates, you win 94.9% of the time.")
    assert "ten pirates" in calculate("kloane.fight", foes=10).verdict()
    assert "pirates" not in calculate("kloane.fight", foe="Four pirates", foe_hp=9).verdict()
    table = sweep("kloane.fight", foes=range(1, 21), options=["both"])
    assert f"up to {table[table['value'] > 0.5]['foes'].max()} of these" in answer.advice()
    told = json.loads(answer.to_json())
    assert told["advice"] == answer.advice()
    assert told["course"]["both"]["rounds"] == str(answer.course["both"]["rounds"])


def test_questions_open_where_their_choice_is_real():
    def opens_with(name):
        setup = opening(CALCULATORS[name])
        return str(verdict(Odds(setup.calculator, setup.given(), exact=False), setup.aim))

    assert opens_with("gurps.survival").startswith("To fight on, roll 11 or less on HT each turn")
    assert "riposte is worth" in opens_with("gurps.duel")
    assert "If you have room, riposte" in opens_with("gurps.riposte")
    assert "costs you nothing" not in opens_with("kloane.defend")
    assert calculate("gurps.survival").inputs["hp_lost"] == 0
