"""The chance to have won, to have lost and to be still fighting, after each round."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer import progress
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.solution import Solution

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.timeline import Standing

MOST_ROUNDS = 60
NEARLY_OVER = 0.005


class AfterARound(NamedTuple):
    won: Fraction
    going_on: Fraction
    lost: Fraction


def timelines(solutions: Sequence[Solution]) -> list[list[AfterARound]]:
    """All of one length, from round 1 until nearly every fight is over."""
    from rules_explorer.fight.rounded.timeline import round_by_round

    rounded = solve_rounded(*(solution.fight for solution in solutions))
    found: list[list[AfterARound]] = [[] for _ in solutions]
    for done, standings in enumerate(zip(*map(round_by_round, rounded), strict=True), start=1):
        progress.report(done / MOST_ROUNDS)
        for line, solution, standing in zip(found, rounded, standings, strict=True):
            line.append(_tidied(solution, standing))
        if done == MOST_ROUNDS or all(each.going_on < NEARLY_OVER for each in standings):
            break
    return found


def _tidied(solution: Solution, standing: "Standing") -> AfterARound:
    """As shares of their sum, so that a sure thing is exactly 1."""
    parts = [Fraction(part) for part in standing]
    return AfterARound(*(solution.tidied(part / sum(parts)) for part in parts))
