"""The four defenses as rolls. Each is told what follows when it works and when it does not."""

from collections.abc import Callable
from math import floor
from typing import NamedTuple

from rules_explorer.errors import Forbidden
from rules_explorer.games.gurps.dice import defense_roll, success_roll
from rules_explorer.games.gurps.scores import BARE_HANDS, block_score, dodge_score, parry_score
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Node, Outcome

HEAVY = 3
Penalty = tuple[str, int]
NO_PENALTY = ("", 0)


def dodge(given: Given, made: Node, failed: Node) -> Node:
    return defense_roll("Dodge", dodge_score(given), made, failed, symbol="D")


def acrobatic_dodge(given: Given, made: Node, failed: Node) -> Node:
    graceful = defense_roll("Dodge", dodge_score(given, +2), made, failed, symbol="D(s+2)")
    clumsy = defense_roll("Dodge", dodge_score(given, -2), made, failed, symbol="D(s−2)")
    if not given.acrobatics:
        raise Forbidden("You have no Acrobatics.")
    skill = Score("Acrobatics", given.acrobatics)
    return success_roll("Acrobatics", skill, graceful, clumsy, symbol="a")


def block(given: Given, made: Node, failed: Node, penalty: Penalty = NO_PENALTY) -> Node:
    score = block_score(given).plus(*penalty)
    return _if_heard(given, defense_roll("Block", score, made, failed, symbol="B"), failed)


def parry(given: Given, made: Node, failed: Node, penalty: Penalty = NO_PENALTY) -> Node:
    score = parry_score(given).plus(*penalty)
    return _if_heard(given, defense_roll("Parry", score, made, failed, symbol="P"), failed)


def _if_heard(given: Given, defense: Node, failed: Node) -> Node:
    if not given.unseen:
        return defense
    hearing = Score("Hearing", given.hearing).plus("unseen", -2)
    return success_roll("Hearing", hearing, defense, failed, symbol="h")


def if_weapon_holds(given: Given, holds: Node) -> Node:
    """After a parry, a much heavier weapon may break yours."""
    if given.weapon in BARE_HANDS or given.weight_ratio < HEAVY:
        return holds
    in_six = floor(given.weight_ratio) - 1 if given.edition == "4e" else 2
    return (
        roll("Breakage", "1d6", Score("breaks on, or under", in_six), symbol="b")
        .case("breaks", lambda face: face <= in_six, Outcome(weapon_breaks=True))
        .otherwise("holds", holds)
    )


class Defense(NamedTuple):
    label: str
    order: str
    rule: Callable[[Given, Node, Node], Node]
    score: Callable[[Given], Score]
    price: str
    hue: int


DEFENSES = {
    "dodge": Defense("Dodge", "dodge", dodge, dodge_score, "", 1),
    "acrobatic_dodge": Defense(
        "Acrobatic Dodge",
        "make an Acrobatic Dodge",
        acrobatic_dodge,
        dodge_score,
        "Only one Acrobatic Dodge a round.",
        2,
    ),
    "block": Defense("Block", "block", block, block_score, "Later blocks this round suffer.", 4),
    "parry": Defense("Parry", "parry", parry, parry_score, "Later parries this round suffer.", 5),
}

ACROBATIC_NOTE = Note(
    Origin.TEXT,
    "Acrobatic Dodge",
    "Once a round, if trained, roll Acrobatics first: +2 to the Dodge if it works, −2 if not.",
    lambda given: given.acrobatics,
)
HEAVY_NOTES = (
    Note(
        Origin.TEXT,
        "Parrying a heavy weapon",
        "One that weighs three times as much as yours breaks it one time"
        " in three. The parry counts.",
        lambda given: given.weight_ratio >= HEAVY and given.edition == "house",
    ),
    Note(
        Origin.BASE,
        "Parrying a heavy weapon",
        "At three times the weight yours breaks 2 times in 6, and once more in 6 for each further"
        " multiple. From eight times you cannot parry.",
        lambda given: given.weight_ratio >= HEAVY and given.edition == "4e",
    ),
)
