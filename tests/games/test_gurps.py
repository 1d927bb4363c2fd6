from fractions import Fraction
from itertools import product

import pytest

from rules_explorer import calculate

USUAL_TABLE = [1.9, 4.6, 9.3, 16.2, 25.9, 37.5, 50.0, 62.5, 74.1, 83.8, 90.7, 95.4, 98.1]


def at_most(total):
    return Fraction(sum(sum(throw) <= total for throw in product(range(1, 7), repeat=3)), 216)


def scores(**inputs):
    figures = calculate("gurps.defense", **inputs).figures
    return tuple(figures.get(name, {}).get("score") for name in ("dodge", "block", "parry"))


def dodge_at(score):
    return calculate("gurps.defense", speed=7, modifier=score - 10).figures["dodge"]["success"]


def test_the_usual_table():
    assert [round(float(100 * dodge_at(score)), 1) for score in range(4, 17)] == USUAL_TABLE


def test_3_and_4_always_succeed_and_17_and_18_always_fail():
    assert dodge_at(0) == dodge_at(3) == Fraction(4, 216)
    assert dodge_at(17) == dodge_at(20) == Fraction(212, 216)


def test_a_roll_that_is_no_defense_fails_below_3():
    unseen = [calculate("gurps.defense", unseen=True, hearing=n).figures["block"] for n in (4, 5)]
    assert [figures["success"] for figures in unseen] == [0, at_most(4) ** 2]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, (8, 6, 7)),
        ({"hp_lost": 8}, (8, 6, 7)),  # exactly a third is left
        ({"hp_lost": 9}, (4, 6, 7)),
        ({"hp_lost": 9, "speed": 6}, (5, 6, 7)),  # an odd Dodge rounds up
        ({"fp": 9, "fp_lost": 6}, (8, 6, 7)),
        ({"fp": 9, "fp_lost": 7}, (4, 6, 7)),
        ({"hp_lost": 9, "fp_lost": 7, "speed": 6}, (3, 6, 7)),
        ({"hp_lost": 8, "fp_lost": 11}, (2, 6, 7)),  # the FP below 0 costs an HP
        ({"bonus": 1}, (9, 7, 8)),
        ({"enhanced_parry": 2}, (8, 6, 9)),
        ({"enhanced_dodge": 2, "enhanced_block": -1, "hp_lost": 9}, (5, 5, 7)),
        ({"weapon": "judo", "footwork": "retreat", "encumbrance": 1}, (10, 7, 9)),
        ({"weapon": "wrestling", "footwork": "retreat", "ready": False}, (11, 7, 8)),
        ({"shield_db": 2}, (8, 6, 7)),
        ({"shield_db": 2, "edition": "4e", "bonus": 1}, (11, 12, 13)),
        ({"shield_db": 2, "edition": "4e", "shield_skill": 0}, (8, None, 10)),
        ({"shield_db": 2, "edition": "4e", "attack": "bullet"}, (8, None, None)),
        ({"shield_db": 2, "edition": "4e", "direction": "weapon_side"}, (6, None, 8)),
        ({"footwork": "retreat", "weapon": "boxing"}, (11, 7, 10)),
        ({"footwork": "slip"}, (9, 5, 6)),
        ({"footwork": "slip", "attack": "thrown"}, (8, 6, 6)),
        ({"footwork": "drop", "attack": "small_thrown"}, (11, 6, 5)),
        ({"attack": "flail"}, (8, 4, 3)),
        ({"attack": "flail", "weapon": "fencing"}, (8, 4, None)),
        ({"weapon": "fencing", "parries": 2, "encumbrance": 1}, (7, 6, 4)),
        ({"weapon": "staff", "edition": "4e"}, (8, 9, 12)),
        ({"weapon": "knife", "close_combat": True}, (8, 6, 6)),
        ({"close_combat": True}, (8, 6, None)),
        ({"direction": "back"}, (6, None, None)),
        ({"direction": "back", "edition": "4e"}, (None, None, None)),
        ({"height": 2}, (8, 6, 7)),
        ({"height": -3}, (7, 5, 6)),
        ({"height": 6}, (11, 9, 10)),
        ({"mounted": True, "riding": 10}, (6, 4, 5)),
        ({"mounted": True, "riding": 15}, (8, 6, 7)),
        ({"weight_ratio": 8, "edition": "4e"}, (8, 9, None)),
        ({"hp_lost": 71}, (4, 6, 7)),
        ({"hp_lost": 72}, (None, None, None)),
        ({"fp_lost": 20}, (None, None, None)),
        # Both readings of each ruling.
        ({"hp_lost": 9, "footwork": "retreat"}, (7, 7, 8)),
        ({"hp_lost": 9, "footwork": "retreat", "halve_last": True}, (6, 7, 8)),
        ({"blocks": 1, "parries": 1}, (8, 1, 3)),
        ({"blocks": 1, "parries": 1, "repeat_defenses": False}, (8, None, None)),
    ],
    ids=str,
)
def test_scores_worked_out_by_hand(inputs, expected):
    assert scores(**inputs) == expected


@pytest.mark.parametrize(("skill", "critical"), [(14, 4), (15, 5), (16, 6), (25, 6)])
def test_a_critical_hit_allows_no_defense(skill, critical):
    hit = calculate("gurps.attack", attack_skill=skill, speed=7).figures["dodge"]["hit"]
    assert hit == at_most(critical) + (at_most(min(skill, 16)) - at_most(critical)) / 2


def test_the_pages_example_of_damage_resistance():
    figures = calculate("gurps.attack", damage="9", dr=5).figures["no_defense"]
    assert figures["injury"] == 4 * figures["hit"]


def test_both_readings_of_the_sacrificial_block():
    works = (at_most(14) - at_most(4)) * at_most(6)
    as_written, as_meant = (
        calculate("gurps.protect", shield_skill=20, block_stops=reading).figures["block"]
        for reading in (False, True)
    )
    assert (as_written["you_hit"], as_meant["you_hit"]) == (works, 0)
    assert as_meant["nobody_hit"] == as_written["nobody_hit"] + works


def test_a_riposte_needs_skill_18_as_written():
    assert list(calculate("gurps.riposte", weapon_skill=17, bonus=4).figures) == ["penalty_0"]
    assert list(calculate("gurps.riposte", weapon_skill=18).figures) == ["penalty_0", "penalty_1"]
    assert not calculate(
        "gurps.riposte", weapon="staff", weapon_skill=30, enhanced_parry=6
    ).unavailable


def test_a_round_without_repeats_allows_one_parry_a_weapon():
    miss, blow, parry = 1 - at_most(14), at_most(14) - at_most(4), at_most(7)
    inputs = {"attackers": 2, "can_retreat": False, "repeat_defenses": False}
    one, two = (
        calculate("gurps.round", weapons=n, **inputs).figures["parry"]["untouched"] for n in (1, 2)
    )
    assert one == miss**2 + 2 * miss * blow * parry
    assert two == (miss + blow * parry) ** 2


def test_a_retreats_distance_goes_by_move():
    assert "2 yards" in repr(calculate("gurps.defense", footwork="retreat", move=20))


def test_encumbrance_hinders_karate_but_not_boxing():
    assert [scores(weapon=weapon, encumbrance=2)[2] for weapon in ("karate", "boxing")] == [5, 7]


def test_only_a_weapon_hurts_the_limb_that_it_parries():
    armed, bare = (
        calculate("gurps.defense", attack="unarmed", weapon=weapon).figures["parry"]["counter_hits"]
        for weapon in ("ordinary", "karate")
    )
    assert (armed, bare) == (at_most(7) * at_most(14), 0)


def test_halving_last_takes_in_the_acrobatics_roll():
    figures = calculate("gurps.defense", hp_lost=9, speed=9, acrobatics=10, halve_last=True).figures
    assert figures["acrobatic_dodge"]["success"] == (at_most(14 // 2) + at_most(10 // 2)) / 2


@pytest.mark.parametrize(
    ("inputs", "figure", "amount"),
    [
        ({"damage": "0", "damage_type": "impaling"}, "injury", 2),
        ({"damage": "0", "damage_type": "crushing"}, "injury", 0),
        ({"damage": "5", "damage_type": "cutting"}, "injury", 7),
        ({"damage": "5", "st": 2}, "yards", 5),
        ({"damage": "5", "st": 4}, "yards", 2),
    ],
    ids=str,
)
def test_the_least_damage_and_the_least_strength(inputs, figure, amount):
    figures = calculate("gurps.attack", dr=0, **inputs).figures["no_defense"]
    assert figures[figure] == amount * figures["hit"]


def test_a_tackle_fails_on_17_however_high_the_dodge():
    figures = calculate("gurps.protect", speed=14, modifier=5, friend_defense=10).figures["drop"]
    assert figures["friend_hit"] == at_most(4) + (at_most(14) - at_most(4)) * (1 - at_most(16)) / 2


@pytest.mark.parametrize("weapons", [1, 2])
def test_a_weapon_that_breaks_parries_no_more_that_round(weapons):
    miss, blow = 1 - at_most(14), at_most(14) - at_most(4)
    first, repeat, holds = at_most(12), at_most(8), Fraction(2, 3)
    second = first if weapons == 2 else holds * repeat
    inputs = {"attackers": 2, "can_retreat": False, "weapon_skill": 24, "weight_ratio": 3}
    untouched = calculate("gurps.round", weapons=weapons, **inputs).figures["parry"]["untouched"]
    assert untouched == miss * (miss + blow * first) + blow * first * (miss + blow * second)
