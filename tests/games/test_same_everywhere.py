"""A character is the same in every question: for each pair of examples, shared figures agree."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.fight.engine import state_space
from rules_explorer.fight.model import Transition
from rules_explorer.question.calculator import given_for
from rules_explorer.question.odds import Odds

RING, GURPS, KLOANE = (GAMES[name] for name in ("one_ring", "gurps", "kloane"))


def every_pair(game, *variations):
    pairs = {
        f"{hero} / {foe} {more or ''}": {**game.heroes[hero], **game.foes[foe], **more}
        for hero, foe, more in product(game.heroes, game.foes, ({}, *variations))
    }
    return pytest.mark.parametrize("values", pairs.values(), ids=pairs)


def odds(name, values, **changes):
    calculator = CALCULATORS[name]
    is_exact = calculator.rolled_figures == list(calculator.figures)  # or else it takes long
    return Odds(calculator, given_for(calculator, values | changes), exact=is_exact)


def first_turn(name, option, values, choice=None, **changes):
    """The fight, and the chance of each position after its first turn."""
    calculator = CALCULATORS[name]
    fight = calculator.option(option).rule(
        calculator.facts(given_for(calculator, values | changes))
    )
    table, chances = state_space(fight).table_at(fight.start), Counter()

    def follow(action, so_far):
        for ways, lead in zip(table.stretch(action).ways, action.leads, strict=True):
            chance = so_far * Fraction(ways, table.stretch(action).total)
            if isinstance(lead, Transition):
                chances[fight.after(fight.start, table.turn.covers, lead)] += chance
            else:
                actions = table.outline.points[lead].actions
                (taken,) = [actions[choice]] if choice else actions.values()
                follow(taken, chance)

    follow(table.outline.roll, Fraction(1))
    return fight, chances


def mean(chances, of):
    return sum(chance * of(position) for position, chance in chances.items())


def capped_mean(tree, name, cap):
    return tree.distribution(name).map(lambda amount: min(amount, cap)).mean


@every_pair(RING, {"armor_damaged": True}, {"foe_weary": True, "stance": "forward"})
def test_a_foes_first_attack_in_a_one_ring_fight_is_the_single_attack(values):
    attack = odds("one_ring.attack", values)
    for way, tree in attack.prospects.items():
        play = {"book": "book", "athletics_v09": "v09", "protection_v09": "v09"}.get(way, "v10")
        fight, after = first_turn("one_ring.fight", play, values, way, first="foes")
        assert fight.start.you - mean(after, lambda p: p.you) == capped_mean(
            tree, "loss", fight.start.you
        )
        assert mean(after, lambda p: p.condition.you.wounded) == tree.chance("wounded")
        damaged = mean(after, lambda p: p.condition.you.armor_damaged)
        assert damaged - values.get("armor_damaged", False) == tree.chance("armor_breaks")
        assert mean(after, lambda p: p.condition.you.turns_owed) == tree.chance("off_balance")


@every_pair(RING)
def test_the_heros_first_attack_is_a_plain_roll_and_a_hit_is_taken_alike(values):
    fight, after = first_turn("one_ring.fight", "never", values)
    roll = calculate("one_ring.roll", dice=values["skill"], tn=9 + values["foe_parry"])
    assert mean(after, lambda p: p.foes < fight.start.foes) == roll.figures["roll"]["success"]
    attack, hit = (odds(f"one_ring.{name}", values).figures for name in ("attack", "hit"))
    for way, figure in product(hit, ("halved", "off_balance", "armor_breaks")):
        assert attack[way][figure] == attack[way]["hit"] * hit[way][figure]


@every_pair(GURPS, {"edition": "4e"}, {"edition": "4e", "weight_ratio": 8}, {"halve_last": True})
def test_gurps_questions_agree_on_one_attack(values):
    defense = odds("gurps.defense", values).figures
    attack = odds("gurps.attack", values).figures
    alone = odds("gurps.round", values, attackers=1, can_retreat=False).figures
    assert alone.keys() - {"best"} == defense.keys() - {"acrobatic_dodge"}
    for name in alone.keys() - {"best"}:
        assert alone[name]["untouched"] == 1 - attack[name]["hit"]
    assert alone["best"]["untouched"] == 1 - min(row["hit"] for row in attack.values())
    retreating = odds("gurps.attack", values, footwork="retreat").figures
    _, after = first_turn("gurps.round", "dodge", values)
    assert mean(after, lambda p: p.you) == 1 - retreating["dodge"]["hit"]
    riposte = odds("gurps.riposte", values).figures
    assert riposte.get("penalty_0", {}).get("parry") == defense.get("parry", {}).get("success")
    plain = odds("gurps.defense", values, attack="melee", direction="front", height=0).figures
    assert odds("gurps.survival", values).figures["fight_on"]["dodge"] == plain["dodge"]["score"]


@every_pair(KLOANE)
def test_a_knights_first_swing_is_the_single_swing(values):
    attack, cleave = odds("kloane.attack", values), odds("kloane.cleave", values).figures
    for play, option in (
        ("neither", "single"),
        ("both", "cleave" if "cleave" in cleave else "single"),
    ):
        fight, after = first_turn("kloane.fight", play, values, first="hero")
        reach = values["foe_hp"] * (values["foes"] if option == "cleave" else 1)
        dealt = fight.start.foes - mean(after, lambda p: p.foes)
        assert dealt == capped_mean(attack.prospects["damage"], "damage", reach)
        standing = mean(after, lambda p: -(-p.foes // values["foe_hp"]))
        assert values["foes"] - standing == cleave[option]["slain"]
        assert (
            mean(after, lambda p: p.condition.you.loses_a_turn or p.condition.you.has_slipped)
            == attack.figures["damage"]["stumble"]
        )
    single = odds("kloane.two_fisted", values).figures["single"]
    assert all(single[name] == attack.figures["damage"][name] for name in single.keys() - {"win"})
    assert ("cleave" in cleave) == (
        "defend" in odds("kloane.defend", values).figures and not values.get("foes_psychic")
    )


@every_pair(KLOANE)
def test_the_foes_first_attack_on_a_knight_is_the_same_everywhere(values):
    outnumbered = odds("kloane.outnumbered", values)
    fight, after = first_turn("kloane.fight", "mob", values, foe_attacks=1)
    taken = fight.start.you - mean(after, lambda p: p.you)
    assert taken == capped_mean(outnumbered.prospects["mob"], "damage", values["hp"])
    aside = odds("kloane.defend", values).figures["aside"]
    assert aside["knight_damage"] == outnumbered.figures["mob"]["damage"]
    one_foe = odds("kloane.fumble", values).figures["stumble"]["damage"]
    assert outnumbered.figures["separate"]["damage"] == values["foes"] * one_foe


def test_a_psychic_is_neither_doubled_on_nor_cleaved():
    values = KLOANE.heroes["Ben Starjammer"] | KLOANE.foes["A rival psychic"]
    assert round(100 * odds("kloane.fight", values).figures["both"]["win"], 1) == Fraction("11.8")
    # Seven faces hit Armor Class 17, each for 2d8+3.
    assert odds("kloane.two_fisted", values).figures["single"]["damage"] == Fraction(7 * 12, 20)
    two = odds("kloane.fight", values, foes=2, foe_hp=3).figures
    assert (two["both"], two["cleave"]) == (two["mob"], two["neither"])


def test_without_a_beamrazor_there_is_no_cleaving_and_no_defending():
    assert (
        "beamrazor"
        in odds("kloane.cleave", KLOANE.heroes["Ben in the arena"]).unavailable["cleave"]
    )
    assert (
        "beamrazor"
        in odds("kloane.defend", KLOANE.heroes["The arena's soldier"]).unavailable["defend"]
    )


def test_a_load_and_a_form_count_in_every_question():
    knight, master = GURPS.heroes["Knight with a shield"], KLOANE.heroes["Master of Balance"]
    assert odds("gurps.survival", knight).figures["fight_on"]["dodge"] == 6 + 3 + 1 - 1
    assert odds("kloane.attack", master).figures["damage"]["hit"] == Fraction(9, 10)


@pytest.mark.parametrize(
    ("inputs", "rules", "option"),
    [
        ({}, "both rules", "both"),
        ({"mob_rule": False}, "cleaving alone", "cleave"),
        ({"arms": "ordinary"}, "the mob rule alone", "mob"),
        ({"mob_rule": False, "foes_psychic": True}, "neither rule", "neither"),
    ],
    ids=str,
)
def test_the_kloane_fight_headlines_the_rules_that_are_in_use(inputs, rules, option):
    answer = calculate("kloane.fight", **inputs)
    win = float(answer.figures[option]["win"])
    assert f"you win {win:.1%} of the time. Rule of thumb" in answer.verdict()
    assert f"That is with {rules};" in answer.verdict()
