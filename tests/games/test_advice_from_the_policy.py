"""Verdicts, maps and the phone follow from the solved fight, whatever its turns offer."""

import re
from functools import cache

import pytest

from rules_explorer import calculate, explore
from rules_explorer.fight.engine import state_space
from rules_explorer.games.gurps.duel import DuelCombat
from rules_explorer.games.kloane.fight import KloaneCombat
from rules_explorer.games.one_ring.fight import OneRingCombat
from rules_explorer.rules import Number, Outcome, amount, choose, fight, roll
from rules_explorer.words import percent
from tests.play.test_encounter import begun
from tests.seeded import seeded_inputs
from tests.widgets.driven import Driven

ADDED = {
    "gurps.duel": (DuelCombat, "you", {"hp": 7, "foe_hp": 9}, Outcome(knocked_down=1)),
    "kloane.fight": (KloaneCombat, "hero", {"hp": 9, "foes": 1, "foe_hp": 23}, Outcome(damage=99)),
    "one_ring.fight": (OneRingCombat, "hero", {"endurance": 13}, Outcome(wounded=1)),
}


@pytest.mark.parametrize("name", ADDED)
def test_a_choice_added_to_a_turn_shows_in_the_verdict_the_map_and_the_phone(name, monkeypatch):
    combat, first, inputs, fells = ADDED[name]
    usual = combat.your_turn
    gamble = roll("Gamble", "1d20").case("it works", lambda face: face > 1, fells).otherwise("no")

    def your_turn(self, you, foe, order):
        turn = usual(self, you, foe, order)
        return turn._replace(tree=choose("What now?", fight_on=turn.tree, wild_swing=gamble))

    state_space.cache_clear()
    monkeypatch.setattr(combat, "your_turn", your_turn)
    try:
        told = calculate(name, **inputs).verdict()
        assert "What now? Wild swing every time." in told
        assert "Attack plainly" not in told and "Make Deceptive" not in told
        page = Driven(explore(name, **inputs))
        page.ask("view", "map")
        page.text("rx-verdict")
        if button := re.search(r'data-set="(now_asked=\d)">What now', page.frame.notes):
            page.ask("set", button[1])
            page.text("rx-verdict")
        assert "wild_swing" in {action for _, _, action, *_ in page.frame.rows()}
        page.page.close()
        assert begun(name, first, **inputs).text("advice").startswith("You attack. Wild swing")
    finally:
        state_space.cache_clear()


def test_shielding_an_ally_is_advised_by_the_figure_that_is_cited():
    plays = set()
    for hp, ally_hp, ally_ac in (14, 10, 12), (3, 30, 18):
        answer = calculate("kloane.defend", hp=hp, ally_hp=ally_hp, ally_ac=ally_ac, join_mob=False)
        chances = {option: row["both_stand"] for option, row in answer.figures.items()}
        worse, better = sorted(chances, key=chances.get)
        play = {"aside": "Stand aside", "defend": "Defend"}[better]
        cited = f"{percent(chances[better])}, against {percent(chances[worse])}"
        assert answer.advice().startswith(f"{play}: you both come through {cited}")
        plays.add(better)
    assert plays == {"aside", "defend"}


def test_stepping_in_says_so_where_it_makes_a_hit_on_someone_likelier():
    # Staying out: 4 criticals in 216, and 192 hits of which a defense of 13 lets 35 in 216 by.
    staying = (4 + 192 * 35 / 216) / 216
    told = calculate("gurps.protect", friend_defense=13).advice()
    assert f"raises the chance that someone is hit from {staying:.1%} to" in told
    assert "raises" not in calculate("gurps.protect", friend_defense=3).advice()


def test_a_rounds_headline_is_what_its_rule_of_thumb_does_first():
    equal = {"weapon_skill": 18, "shield_skill": 22, "attackers": 4}  # Block is as good as a Dodge
    for inputs in (equal, *seeded_inputs("gurps.round", 12)):
        answer = calculate("gurps.round", **inputs)
        if first := re.match("On the first blow, ([a-z ]+)", answer.verdict()):
            clauses = re.split(r"; otherwise |\. ", answer.advice().lower())
            at_first = next(c for c in clauses if not re.search("last|several", c))
            order = re.match(r"(.*?)( if | every time| the first time|\.|$)", at_first)[1]
            assert order == first[1], inputs


def blow(name, needs, dice, effect):
    hurt = amount("Damage", dice, lambda total: Outcome(**{effect: total}))
    return roll(name, "1d20").case("hit", lambda face: face >= needs, hurt).otherwise("miss")


def by_hand(drinks):
    """The potion fight's chance under this rule. Each round either changes a score or repeats."""
    throws = [a + b for a in range(1, 9) for b in range(1, 9)]
    mine, his = 17 / 20, 14 / 20

    @cache
    def yours(you, foe, potions):
        if potions and drinks(you, foe):
            return theirs(min(24, you + 9), foe, 0)
        hit = sum(theirs(you, foe - each - 4, potions) for each in throws) / 64
        leaves = mine * hit + (1 - mine) * his * hurt(you, foe, potions)
        return leaves / (1 - (1 - mine) * (1 - his))

    def hurt(you, foe, potions):
        return sum(yours(you - each - 3, foe, potions) for each in throws if each + 3 < you) / 64

    @cache
    def theirs(you, foe, potions):
        if foe <= 0:
            return 1
        return his * hurt(you, foe, potions) + (1 - his) * yours(you, foe, potions)

    return yours(24, 40, 1)


def test_a_rule_of_thumb_finds_a_threshold_that_is_worth_a_clause():
    attack, drink = blow("Attack", 4, "2d8+4", "dealt"), Outcome(regained=9, potions=1)
    potion = fight(
        "potion",
        "When do I drink?",
        inputs=[Number("hp", "Yours", 24, 1, 40), Number("foe_hp", "His", 40, 1, 40)],
        you="hp",
        foe="foe_hp",
        your_turn=lambda _: choose("What now?", attack=attack, drink=drink),
        foes_turn=lambda _: blow("His attack", 7, "2d8+3", "taken"),
        uses={"potions": 1},
    )
    answer = calculate(potion)
    rule = (
        r"Drink when you have (\d+) points or less while the foe has over (\d+); otherwise attack"
    )
    most, over = map(int, re.search(rule, answer.advice()).groups())
    followed = by_hand(lambda you, foe: you <= most and foe > over)
    assert followed > by_hand(lambda *_: False) + 0.02
    assert followed > answer.figures["best"]["win"] - 0.005


def test_a_rule_of_thumb_has_no_clause_that_gains_next_to_nothing():
    answer = calculate("gurps.duel", character="Duelist", foe="Master fencer")
    assert answer.advice().count("otherwise") <= 1  # a second and a third win under half a point


def test_a_rule_of_thumb_is_worth_what_its_words_are():
    """Parry is the likelier defense only once Dodge is halved, which must then be said."""
    inputs = {"hp": 6, "foe_hp": 6, "speed": 8, "weapon_skill": 20, "dr": 0, "foe_dr": 0}
    inputs |= {"damage": "1d", "weapon_damage": "1d", "can_retreat": False, "riposte_floor": 12}
    assert re.match(
        r"(Parry when you have 1 HP or less|Dodge while you have over 1 HP)",
        calculate("gurps.duel", **inputs).advice(),
    )


def test_a_rule_of_thumb_ends_in_no_clause_that_cannot_apply():
    inputs = {"endurance": 10, "fatigue": 4, "foe_endurance": 8, "foes": 2, "change_stance": True}
    assert "open stance" not in calculate("one_ring.fight", **inputs).advice()
