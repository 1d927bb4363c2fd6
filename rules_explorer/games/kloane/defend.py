"""Defending: a Knight draws the attacks on an ally."""

from dataclasses import replace

from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import foes_attack
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node
from rules_explorer.words import number


def stand_aside(given: Given) -> Node:
    ally = foes_attack(
        given, given.ally_ac, given.foes_on_ally, mob=given.mob_rule, into="ally_damage"
    )
    return _on_knight(given, given.foes) + ally


def defend(given: Given) -> Node:
    if given.join_mob:
        return _on_knight(given, given.foes + given.foes_on_ally)
    return _on_knight(given, given.foes) + _on_knight(given, given.foes_on_ally)


def _on_knight(given: Given, foes: int) -> Node:
    return foes_attack(given, given.ac, foes, mob=given.mob_rule, into="knight_damage")


def _describe(figures: Figures) -> str:
    return (
        f"you take {number(figures['knight_damage'])} damage a round,"
        f" and your ally {number(figures['ally_damage'])}"
    )


def _is_it_free(odds: Odds) -> str:
    aside, defending = odds.figures["aside"], odds.figures["defend"]
    free = aside["ally_damage"] and aside["knight_damage"] == defending["knight_damage"]
    return "Defending costs you nothing here." if free else ""


CALCULATOR = Calculator(
    "kloane.defend",
    "Should I shield my ally?",
    inputs=(
        *i.INCOMING,
        replace(i.FOES, label="Foes on you", default=2, low=0, high=15),
        *(i.FOES_ON_ALLY, i.ALLY_AC, i.MOB_RULE, i.JOIN_MOB),
    ),
    main_inputs=("ac", "foes", "foe_bonus", "foes_on_ally", "ally_ac", "mob_rule"),
    options=(
        Option("aside", "Stand aside", stand_aside, advice="stand aside"),
        Option(
            "defend",
            "Defend",
            defend,
            advice="defend",
            price=lambda _: "It needs a lit beamrazor, and your ally inside its 5 m area.",
        ),
    ),
    figures=(
        Mean("knight_damage", "Damage to you", better="lower"),
        Mean("ally_damage", "Damage to your ally", better="lower"),
    ),
    aims=(
        Aim("save_ally", "spare your ally", ("ally_damage", "knight_damage")),
        Aim("stay_safe", "spare yourself", ("knight_damage", "ally_damage")),
    ),
    results=(
        Result("Both are hit", Tone.BAD, ("knight_damage", "ally_damage")),
        Result("Your ally is hit", Tone.POOR, ("ally_damage",)),
        Result("You are hit", Tone.NEUTRAL, ("knight_damage",)),
        Result("Nobody is hit", Tone.GOOD),
    ),
    notes=(
        Note(
            Origin.TEXT,
            "Defending (optional)",
            "With a lit beamrazor you guard a 5 m area, and attacks through it must target you.",
        ),
        Note(
            Origin.RULING,
            "One mob or two",
            "Foes drawn off your ally, who is a player character, join the mob that attacks you.",
            lambda given: given.mob_rule,
            switch="join_mob",
        ),
        *strike.MOB_NOTES,
        *strike.NOTES,
    ),
    opening=Opening(across="foes_on_ally", down="foes"),
    describe=_describe,
    remark=_is_it_free,
)
