"""Users' rules in battles that are played out. Each figure is worked out by hand."""

from typing import Annotated, NamedTuple

import pytest

from rules_explorer import battle
from rules_explorer.rules import (
    NOTHING,
    Forbidden,
    HouseRule,
    Mark,
    Outcome,
    Side,
    adopt,
    choose,
    game,
    like,
    number,
    record,
)


@pytest.fixture(autouse=True)
def _back_to_the_text():
    yield
    adopt()


@record(Side.YOU)
class Sheet:
    hp: int = number("HP", 10, 1, 60, foe=like())
    blow: int = number("Blow", 1, 0, 9, foe=like())


class Condition(NamedTuple):
    marked: Annotated[bool, Mark("Marked", foes="Marked")] = False


def a_game(your_turn, foes_turn):
    turns = {"your_turn": your_turn, "foes_turn": foes_turn}
    adopt(game("drill", "Drill", sheet=Sheet, condition=Condition, points="hp", **turns))


def test_a_helper_keeps_his_aim_from_round_to_round():
    def aims_and_shoots(you, foe, table):
        shot = you.becomes(marked=False) + foe.loses(you.blow)
        return shot if you.marked else you.becomes(marked=True)

    a_game(aims_and_shoots, lambda foe, you, table: NOTHING)
    figures = battle("drill", [({"blow": 0}, [{}]), ({}, [])]).figures["best"]
    assert (figures["party_wins"], figures["rounds"]) == (1, 20)


def test_a_hero_makes_a_choice_that_changes_only_his_foe():
    """Pinned, the foe never strikes. Free, he fells the hero in the second round."""

    def pins_or_strikes(you, foe, table):
        return choose("What now?", strike=foe.loses(1), pin=foe.becomes(marked=True))

    a_game(pins_or_strikes, lambda foe, you, table: NOTHING if foe.marked else you.loses(5))
    assert battle("drill", [({}, [{}])], then=[[[{}]]]).figures["best"]["party_wins"] == 1


def test_what_a_house_rule_keeps_of_a_hero_ends_with_his_own_fight():
    """He kills his foe at once and then guards, so what his one attack set must not matter."""

    def winning(sets):
        def attack(given):
            return Outcome(exposed=sets - given.exposed) + given.usual()

        def parry(given):
            if given.exposed:
                raise Forbidden("You cannot parry.")
            return given.usual()

        replaces = {"your_attack": attack, "parry": parry}
        adopt(HouseRule("rash", "Rash", "gurps", replaces=replaces, remembers=["exposed"]))
        dummy = {"foe_hp": 1, "damage": "0", "foe_speed": 1, "foe_weapon": "none"}
        guard = {"weapon_skill": 26, "perk": True, "guards": 2, "weapon_damage": "1d6+4"}
        friend = {"weapon": "none", "shield_skill": 0, "weapon_damage": "0", "hp": 20}
        lineup = [(guard, [{**dummy, "foe_shield_skill": 0}]), (friend, [{"foe_hp": 40}])]
        return battle("gurps", lineup).figures["best"]["down_2"]

    assert winning(1) == pytest.approx(winning(0), abs=0.06)
