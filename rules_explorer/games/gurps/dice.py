"""The success roll: 3d6, at or under a score."""

from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node

LOWEST_SCORE, SURE_SUCCESS, LAST_SUCCESS = 3, 4, 16


def defends(total: int, score: int) -> bool:
    """A defense may be rolled at any score."""
    return total <= min(max(score, SURE_SUCCESS), LAST_SUCCESS)


def succeeds(total: int, score: int) -> bool:
    return score >= LOWEST_SCORE and defends(total, score)


def success_roll(
    name: str, score: Score, made: Node, failed: Node = NOTHING, *, symbol: str = ""
) -> Node:
    value = score.value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: succeeds(total, value), made)
        .otherwise("failed", failed)
    )


def defense_roll(name: str, score: Score, made: Node, failed: Node, *, symbol: str = "") -> Node:
    value = score.value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: defends(total, value), made)
        .otherwise("failed", failed)
    )


def attack_roll(name: str, skill: int, *, critical: Node, hit: Node, miss: Node = NOTHING) -> Node:
    highest_critical = 6 if skill >= 16 else 5 if skill == 15 else 4
    return (
        roll(name, "3d6", Score("skill", skill), symbol="A")
        .case("critical hit", lambda total: total <= highest_critical, critical)
        .case("hit", lambda total: succeeds(total, skill), hit)
        .otherwise("miss", miss)
    )


ROLL_NOTE = Note(
    Origin.BASE,
    "The roll",
    "Roll 3d6 at or under the score. A 3 or 4 always succeeds, and a 17 or 18 always fails."
    " A defense may be tried at any score; any other roll fails if its score is below 3.",
)
CRITICAL_NOTES = (
    Note(
        Origin.BASE,
        "Critical hits",
        "An attack of 3 or 4 allows no defense; nor does a 5 at skill 15,"
        " or a 5 or 6 from skill 16.",
    ),
    Note(Origin.RULING, "No critical table", "A critical hit does normal damage."),
)
