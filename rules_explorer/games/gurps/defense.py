"""One blow that has hit: dodge, block or parry, and with what footwork?"""

from collections.abc import Callable
from functools import partial

from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps import score_notes
from rules_explorer.games.gurps.defenses import (
    ACROBATIC_NOTE,
    DEFENSES,
    HEAVY_NOTES,
    if_weapon_holds,
)
from rules_explorer.games.gurps.dice import success_roll
from rules_explorer.games.gurps.footwork import DROP_NOTE, RANGED, RETREAT_NOTES, footwork_price
from rules_explorer.games.gurps.scores import BARE_HANDS
from rules_explorer.question.calculator import BreakEven, Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Plain, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often, listed, number, percent


def defend(name: str, given: Given) -> Node:
    defense, made = DEFENSES[name], Outcome(success=True)
    after = if_weapon_holds(given, strike_the_limb(given)) if name == "parry" else NOTHING
    rolled = defense.rule(given, made + after, NOTHING)
    return Outcome(score=defense.score(given).value) + rolled


def strike_the_limb(given: Given) -> Node:
    if given.attack != "unarmed" or given.weapon in BARE_HANDS:
        return NOTHING
    skill = Score("weapon skill", given.weapon_skill)
    return success_roll("Strike at the limb", skill, Outcome(counter_hits=True), symbol="c")


def an_option_for_each_defense(rule: Callable[[str, Given], Node]) -> list[Option]:
    def option(name: str) -> Option:
        defense = DEFENSES[name]
        return Option(
            name,
            defense.label,
            partial(rule, name),
            advice=defense.order,
            price=lambda given: f"{defense.price} {footwork_price(given)}".strip(),
            hue=defense.hue,
        )

    return [option(name) for name in DEFENSES]


def _describe(figures: Figures) -> str:
    parts = [f"at score {number(figures['score'])} it works {how_often(figures['success'])}"]
    if figures["weapon_breaks"]:
        parts.append(f"breaks your weapon {how_often(figures['weapon_breaks'])}")
    if figures["counter_hits"]:
        parts.append(f"hurts the attacker's limb {how_often(figures['counter_hits'])}")
    return listed(parts)


def _remark(odds: Odds) -> str:
    tumbling = "acrobatic_dodge" in odds.figures
    return _what_retreating_buys(odds) + " An Acrobatic Dodge's score then gets ±2." * tumbling


def _what_retreating_buys(odds: Odds) -> str:
    def best(footwork: str) -> str:
        other = odds.but(footwork=footwork)
        option = other.ranked(odds.calculator.aim())[0][0]
        return f"{percent(other.figures[option.name]['success'])} ({option.label})"

    ranged = odds.given.attack in RANGED
    staying, moving = best("none"), best("drop" if ranged else "retreat")
    move = "A retreat buys nothing at range. A drop" if ranged else "Retreating"
    if staying == moving:
        return f"{move} leaves your best at {staying}."
    return f"{move} takes your best from {staying} to {moving}."


NOTES = (*score_notes.NOTES, ACROBATIC_NOTE, *RETREAT_NOTES, DROP_NOTE)

CALCULATOR = Calculator(
    "gurps.defense",
    "Dodge, block or parry? Retreat?",
    inputs=i.SHARED,
    main_inputs=(
        *("speed", "weapon_skill", "shield_skill", "acrobatics", "hp_lost"),
        *("attack", "direction", "footwork"),
    ),
    options=an_option_for_each_defense(defend),
    figures=(
        Plain("score", "Score"),
        Chance("success", "Defense works"),
        Chance("weapon_breaks", "Weapon breaks", better="lower"),
        Chance("counter_hits", "You hurt the limb"),
    ),
    aims=(
        Aim("stop", "stop the blow", ("success", "weapon_breaks", "counter_hits")),
        Aim("keep_weapon", "keep your weapon whole", ("weapon_breaks", "success")),
        Aim("hurt_attacker", "hurt the attacker", ("counter_hits", "success")),
    ),
    results=(
        Result("Stopped, weapon breaks", Tone.FAIR, ("weapon_breaks",)),
        Result("Stopped", Tone.GOOD, ("success",)),
        Result("You are hit", Tone.POOR),
    ),
    notes=(
        *NOTES,
        *HEAVY_NOTES,
        Note(
            Origin.TEXT,
            "Parrying bare hands",
            "After a parry with a weapon, a roll against its skill hurts the attacking limb.",
            lambda given: given.attack == "unarmed",
        ),
    ),
    opening=Opening("sweep", across="footwork", down="speed"),
    describe=_describe,
    remark=_remark,
    break_evens=(
        BreakEven(
            "Acrobatics pays",
            "acrobatic_dodge",
            "dodge",
            "success",
            unknown="a",
            input="acrobatics",
            cases={"staying put": {"footwork": "none"}, "with a retreat": {"footwork": "retreat"}},
        ),
    ),
)
