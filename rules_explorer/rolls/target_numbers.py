"""The two usual rolls against a number: 3d6 at or under it, and a d20 that must reach it."""

from rules_explorer.rolls.cases import checked, roll
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Part, Roll

LOWEST_SCORE, SURE_SUCCESS, LAST_SUCCESS = 3, 4, 16
CRITICAL_FROM = {SURE_SUCCESS: LOWEST_SCORE, 5: 15, 6: 16}
"""The skill from which each total is a critical hit."""


def number_to_roll(score: int) -> int:
    return min(max(score, SURE_SUCCESS), LAST_SUCCESS)


def defends(total: int, score: int) -> bool:
    """A defense may be rolled at any score."""
    return total <= number_to_roll(score)


def succeeds(total: int, score: int) -> bool:
    return score >= LOWEST_SCORE and defends(total, score)


def success_roll(
    name: str, score: Score, made: Node, failed: Node = NOTHING, *, symbol: str = ""
) -> Roll:
    """A GURPS roll of 3d6, at or under the score.

    >>> from rules_explorer.rules import Outcome
    >>> success_roll("HT", Score("HT", 10), Outcome(up=True)).chance("up")
    Fraction(1, 2)
    """
    value = checked(score).value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: succeeds(total, value), made)
        .otherwise("failed", failed)
    )


def defense_roll(
    name: str, score: Score, made: Node, failed: Node = NOTHING, *, symbol: str = ""
) -> Roll:
    """As a success roll, but it may be tried at any score.

    >>> from rules_explorer.rules import Outcome
    >>> defense_roll("Dodge", Score("Dodge", 1), Outcome(safe=True)).chance("safe")  # a 3 or a 4
    Fraction(1, 54)
    """
    value = checked(score).value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: defends(total, value), made)
        .otherwise("failed", failed)
        .as_part(Part.TARGETS_OWN)
    )


def attack_roll(
    name: str, score: Score, *, critical: Node, hit: Node, miss: Node = NOTHING
) -> Roll:
    """A GURPS attack: 3d6, with its critical hits.

    >>> from rules_explorer.rules import Outcome
    >>> attack_roll("Cut", Score("skill", 15), critical=Outcome(x=1), hit=NOTHING).chance("x")
    Fraction(5, 108)
    """
    skill = checked(score).value
    criticals = [total for total, least in CRITICAL_FROM.items() if skill >= least]
    highest_critical = max(criticals, default=0)
    return (
        roll(name, "3d6", score, symbol="A")
        .case("critical hit", lambda total: total <= highest_critical, critical)
        .case("hit", lambda total: succeeds(total, skill), hit)
        .otherwise("miss", miss)
    )


def hits(face: int, least: int) -> bool:
    return face == 20 or (face != 1 and face >= least)


def strike_roll(
    name: str,
    score: Score,
    *,
    hit: Node,
    miss: Node = NOTHING,
    twenty: Node | None = None,
    one: Node | None = None,
) -> Roll:
    """A d20 that must reach the score. Unless told otherwise, a 20 is a hit and a 1 a miss.

    >>> from rules_explorer.rules import Outcome
    >>> strike_roll("Attack", Score("Armor Class", 16), hit=Outcome(hit=True)).chance("hit")
    Fraction(1, 4)
    """
    least = checked(score).value
    return (
        roll(name, "1d20", score)
        .case("natural 20", lambda face: face == 20, twenty or hit)
        .case("natural 1", lambda face: face == 1, one or miss)
        .case("hit", lambda face: hits(face, least), hit)
        .otherwise("miss", miss)
    )
