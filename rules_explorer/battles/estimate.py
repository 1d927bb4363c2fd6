"""A cheap guess at a lineup's risk, to rank many before a few are solved in full.

Each hero's fight is solved twice: alone, and with everyone's help from the start. The guess takes
each fight to end at a steady rate between those two, and its danger to grow with its length.
"""

from dataclasses import replace
from math import exp, log
from typing import NamedTuple

from rules_explorer.battles.lineup import Assignment, Lineup
from rules_explorer.battles.scenario import Scenario
from rules_explorer.errors import TooLarge
from rules_explorer.fight.engine import seconds_for, solve_rounded
from rules_explorer.fight.solution import ROUNDS, Solution

_ROUNDS_FOLLOWED = 30
_SURE = 1e-12


class _Ordeal(NamedTuple):
    rounds: float
    danger: float
    """Minus the log of the chance to win, so that those of several heroes add up."""

    @classmethod
    def of(cls, solution: Solution) -> "_Ordeal":
        wins = float(solution.value(solution.fight.start))
        return cls(max(1, float(solution.mean(ROUNDS))), -log(min(max(wins, _SURE), 1 - _SURE)))


class Estimator:
    """It solves no more fights once they would have taken about so many seconds."""

    def __init__(self, scenario: Scenario, seconds: float) -> None:
        self._scenario, self._seconds = scenario, seconds
        self._left = seconds
        self._ordeals: dict[Assignment, tuple[_Ordeal, _Ordeal] | None] = {}

    @property
    def spent(self) -> float:
        return 1 - max(0, self._left) / self._seconds

    def risk(self, lineup: Lineup) -> float | None:
        """None if it is too large to guess at."""
        ordeals = []
        for assignment in lineup:
            if assignment.groups and assignment not in self._ordeals:
                self._ordeals[assignment] = self._solved(assignment)
            if assignment.groups and not self._ordeals[assignment]:
                return None
            ordeals.append(self._ordeals.get(assignment))
        lengths = _lengths(ordeals)
        dangers = (_danger(*each, n) for each, n in zip(ordeals, lengths, strict=True) if each)
        return 1 - exp(-sum(dangers))

    def _solved(self, assignment: Assignment) -> tuple[_Ordeal, _Ordeal] | None:
        others = [each.hero for each in self._scenario.lineup]
        others.remove(assignment.hero)
        helpers = [self._scenario.heros_fight(Assignment(hero)).helpers[0] for hero in others]
        alone = self._scenario.heros_fight(assignment).fight
        fights = [alone, replace(alone, allies=(*alone.allies, *filter(None, helpers)))]
        try:
            if self._left <= 0 or (seconds := seconds_for(fights, exact=False)) > self._seconds / 8:
                return None
            self._left -= 2 * seconds
            lone, helped = solve_rounded(*fights)
        except TooLarge:
            return None
        return _Ordeal.of(lone), _Ordeal.of(helped)


def _lengths(ordeals: list[tuple[_Ordeal, _Ordeal] | None]) -> list[float]:
    """The mean rounds of each hero's fight, as though they were independent."""
    fighting, lengths = [float(each is not None) for each in ordeals], [0.0] * len(ordeals)
    for _ in range(_ROUNDS_FOLLOWED):
        is_first, free = 1.0, [1 - chance for chance in fighting]
        for place, each in enumerate(ordeals):
            if each:
                help_share = is_first * (place + sum(free[place + 1 :])) / max(1, len(ordeals) - 1)
                lone, helped = each
                lengths[place] += fighting[place]
                fighting[place] *= 1 - (1 - help_share) / lone.rounds - help_share / helped.rounds
                is_first *= free[place]
    return lengths


def _danger(lone: _Ordeal, helped: _Ordeal, rounds: float) -> float:
    if lone.rounds - helped.rounds < 0.01:  # a hopeless fight is no shorter alone
        return lone.danger
    share = min(max(log(rounds / helped.rounds) / log(lone.rounds / helped.rounds), 0), 1)
    return float(helped.danger * (lone.danger / helped.danger) ** share)
