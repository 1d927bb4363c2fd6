"""One hit, and each way of taking it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rules_explorer import words
from rules_explorer.games.one_ring.dials import RuleSet
from rules_explorer.games.one_ring.rules import ways
from rules_explorer.games.one_ring.rules.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import (
    WAYS,
    Hit,
    attempt,
    endurance_lost,
    price_of,
    ways_of,
)
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.inputs import Side
from rules_explorer.question.presentation import BreakEven, Pictures
from rules_explorer.question.records import Form, number, record
from rules_explorer.rolls.tree import Node
from rules_explorer.words import how_often, listed


@record()
class HitAtTheTable:
    hit: Hit
    rule_set: RuleSet


@record(Side.FOE)
class OneHit(HitAtTheTable):
    loss: int = number("Endurance that the blow costs", 7, 1, 40)


HitFacts = TypeVar("HitFacts", bound=HitAtTheTable)


def take_hit(way: str, facts: OneHit) -> Node:
    return attempt(way, facts.hit).then(partial(endurance_lost, facts.loss))


def an_option_for_each_way(rule: Callable[[str, HitFacts], Node]) -> list[Option[HitFacts]]:
    def option(way: str) -> Option[HitFacts]:
        return Option(
            way,
            WAYS[way].label,
            partial(rule, way),
            advice=WAYS[way].order,
            price=lambda facts: price_of(way, facts.hit.dials),
            in_play=lambda facts: way in ways_of(facts.rule_set.name),
        )

    return [option(way) for way in WAYS]


def costs(figures: Figures) -> str:
    turn = f"your next turn {how_often(figures['off_balance'])}"
    parts = [f"costs {turn if figures['off_balance'] else 'no turn'}"]
    if figures["armor_breaks"]:
        parts.append(f"breaks your armor {how_often(figures['armor_breaks'])}")
    return listed(parts)


def _describe(figures: Figures) -> str:
    loss = words.number(figures["loss"])
    if not figures["halved"]:
        return f"you lose all {loss} Endurance; it {costs(figures)}"
    halving = f"it halves the blow {how_often(figures['halved'])} (mean loss {loss})"
    return f"{halving}; it {costs(figures)}"


FIGURES = (
    Chance("halved", "Halved"),
    Mean("loss", "Endurance lost", better="lower"),
    Chance("off_balance", "Lose a turn", better="lower"),
    Chance("armor_breaks", "Armor breaks", better="lower"),
)


AIMS = (
    Aim("lose_least", "lose the least Endurance", ("loss", "off_balance", "armor_breaks")),
    Aim("keep_turn", "keep your turn", ("off_balance", "loss", "armor_breaks")),
    Aim("spare_armor", "spare your armor", ("armor_breaks", "loss", "off_balance")),
)


CALCULATOR = Calculator[OneHit](
    "one_ring.hit",
    "I have been hit. How do I take it?",
    inputs=Form(OneHit),
    main_inputs=("athletics", "armor", "weary", "loss", "attribute_level", "injury", "rules"),
    options=an_option_for_each_way(take_hit),
    figures=(*FIGURES, Chance("hope_spent", "Hope spent", better="lower")),
    aims=AIMS,
    notes=(*ways.NOTES, ROLL_NOTE, *HOPE_NOTES),
    describe=_describe,
    pictures=Pictures(
        results=(
            Result("Halved, lose a turn", Tone.FAIR, ("halved", "off_balance")),
            Result("Halved", Tone.GOOD, ("halved",)),
            Result("Full loss, armor breaks", Tone.BAD, ("armor_breaks",)),
            Result("Full loss, lose a turn", Tone.POOR, ("off_balance",)),
            Result("Full loss", Tone.NEUTRAL),
        ),
        across="injury",
        down="armor",
        break_evens=(
            BreakEven(
                "Knockback halves more hits than absorbing",
                "knockback",
                "absorb",
                "halved",
                unknown="k",
                input="athletics",
                cases={"without Hope": {"hope": 0, "great_keeps_balance": False}},
            ),
        ),
    ),
)
