"""One blow that has hit: dodge, block or parry, and with what footwork?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from rules_explorer import words
from rules_explorer.games.gurps.rules import guards
from rules_explorer.games.gurps.rules.dodge import ACROBATIC_NOTE, ACROBATIC_SWING
from rules_explorer.games.gurps.rules.footwork import (
    DROP_NOTE,
    RANGED,
    RETREAT_NOTES,
    footwork_price,
)
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.parry import (
    HEAVY_NOTES,
    LIMB_NOTE,
    if_weapon_holds,
    strike_the_limb,
)
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    FiguresByOption,
    Plain,
    Result,
    Tone,
)
from rules_explorer.question.presentation import BreakEven, Pictures, Voice
from rules_explorer.question.ranking import ranks
from rules_explorer.question.records import Form
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often, listed, percent

BlowFacts = TypeVar("BlowFacts", bound=Blow)

NOTES = (*guards.NOTES, ACROBATIC_NOTE, *RETREAT_NOTES, DROP_NOTE)
STOP = Aim("stop", "stop the blow", ("success", "weapon_breaks", "counter_hits"))


def defend(name: str, blow: Blow) -> Node:
    defense, made = DEFENSES[name], Outcome(success=True)
    after = if_weapon_holds(blow, strike_the_limb(blow)) if name == "parry" else NOTHING
    rolled = defense.rule(blow, made + after, NOTHING)
    return Outcome(score=defense.score(blow).value) + rolled


def an_option_for_each_defense(rule: Callable[[str, BlowFacts], Node]) -> list[Option[BlowFacts]]:
    def option(name: str) -> Option[BlowFacts]:
        defense = DEFENSES[name]
        return Option(
            name,
            defense.label,
            partial(rule, name),
            advice=defense.order,
            price=lambda blow: f"{defense.price} {footwork_price(blow)}".strip(),
            hue=defense.hue,
        )

    return [option(name) for name in DEFENSES]


def _remark(blow: Blow, figures: FiguresByOption) -> str:
    remark = _what_retreating_buys(blow, list(figures))
    if "acrobatic_dodge" in figures:
        return f"{remark} An Acrobatic Dodge's score then gets ±{ACROBATIC_SWING}."
    return remark


def _what_retreating_buys(blow: Blow, allowed: list[str]) -> str:
    def best(footwork: str) -> str:
        trees = {name: defend(name, replace(blow, footwork=footwork)) for name in allowed}
        deciding = [CALCULATOR.figure(name) for name in STOP.figures]
        name = next(ranks(allowed, deciding, lambda name, figure: figure.of(trees[name])))[0]
        return f"{percent(trees[name].chance('success'))} ({DEFENSES[name].label})"

    ranged = blow.attack.kind in RANGED
    staying, moving = best("none"), best("drop" if ranged else "retreat")
    move = "A retreat buys nothing at range. A drop" if ranged else "Retreating"
    if staying == moving:
        return f"{move} leaves your best at {staying}."
    return f"{move} takes your best from {staying} to {moving}."


def _describe(figures: Figures) -> str:
    parts = [f"at score {words.number(figures['score'])} it works {how_often(figures['success'])}"]
    if figures["weapon_breaks"]:
        parts.append(f"breaks your weapon {how_often(figures['weapon_breaks'])}")
    if figures["counter_hits"]:
        parts.append(f"hurts the attacker's limb {how_often(figures['counter_hits'])}")
    return listed(parts)


CALCULATOR: Calculator[Blow] = Calculator(
    "gurps.defense",
    "Dodge, block or parry? Retreat?",
    inputs=Form(Blow),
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
        STOP,
        Aim("keep_weapon", "keep your weapon whole", ("weapon_breaks", "success")),
        Aim("hurt_attacker", "hurt the attacker", ("counter_hits", "success")),
    ),
    notes=(*NOTES, *HEAVY_NOTES, LIMB_NOTE),
    describe=_describe,
    voice=Voice(remark=_remark),
    pictures=Pictures(
        results=(
            Result("Stopped, weapon breaks", Tone.FAIR, ("weapon_breaks",)),
            Result("Stopped", Tone.GOOD, ("success",)),
            Result("You are hit", Tone.POOR),
        ),
        opens_on="sweep",
        across="footwork",
        down="speed",
        break_evens=(
            BreakEven(
                "Acrobatics pays",
                "acrobatic_dodge",
                "dodge",
                "success",
                unknown="a",
                input="acrobatics",
                cases={
                    "staying put": {"footwork": "none"},
                    "with a retreat": {"footwork": "retreat"},
                },
            ),
        ),
    ),
)
