"""The value of every state of a fight, and the best choice in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from operator import mul

from rules_explorer import progress
from rules_explorer.dice.distribution import Distribution
from rules_explorer.fight.graph import REPORT_EVERY, Link, explore
from rules_explorer.fight.ledger import Ledger, Matrix
from rules_explorer.fight.model import Fight, State
from rules_explorer.rolls.tree import Outcome

ROUNDS = "rounds"


class Solution:
    """A fight under best play. `also` lists states to solve that the start may not lead to."""

    def __init__(self, fight: Fight, also: Iterable[State] = ()) -> None:
        self.fight = fight
        with progress.stage(0, 0.5):
            self._numbers, self._links, self._endings, self._groups = explore(fight, also)
        self._values = Ledger()
        self._picks = [0] * len(self._links)
        for number, ending in self._endings.items():
            self._values[number] = int(bool(ending[fight.goal]))
        for done, group in enumerate(self._groups):
            if not done % REPORT_EVERY:
                progress.report(0.5 + done / len(self._groups) / 2)
            if len(group) > 1 or not self._settle_state(group[0]):
                self._settle_cycle(group)

    @property
    def states(self) -> list[State]:
        return self._numbers.states

    def value(self, state: State) -> Fraction:
        return self._values.fraction(self._numbers[state])

    def choice(self, state: State) -> str:
        return self._picked(self._numbers[state])[0]

    def choices(self, state: State) -> dict[str, Fraction]:
        """What each choice is worth, with best play after it."""
        return {
            link[0]: Fraction(self._weighed(link), sum(link[1]) * self._values.denominator)
            for link in self._links[self._numbers[state]]
        }

    def reaches(self, state: State) -> bool:
        """Whether best play from the start can come to this state."""
        return self._flow[self._numbers[state]] > 0

    def chance(self, name: str) -> Fraction:
        if name == self.fight.goal:
            return self._values.fraction(0)
        return self.distribution(name).map(bool).mean

    def mean(self, name: str) -> Fraction:
        if name != ROUNDS:
            return self.distribution(name).mean
        starts = [n for n, state in enumerate(self.states) if self.fight.starts_round(state)]
        visits = sum(self._visits(number) for number in starts if self._links[number])
        return Fraction(visits, self._flow.denominator)

    def distribution(self, name: str) -> Distribution:
        ways: dict[int, int] = defaultdict(int)
        for number, ending in self._endings.items():
            ways[int(ending[name])] += self._flow[number]
        return Distribution(ways)

    def outcomes(self, only: frozenset[str]) -> dict[Outcome, Fraction]:
        ways: dict[Outcome, int] = defaultdict(int)
        for number, ending in self._endings.items():
            ways[ending.limited(only)] += self._flow[number]
        return {ending: Fraction(n, self._flow.denominator) for ending, n in ways.items() if n}

    def regrets(self) -> Iterator[tuple[State, dict[str, float]]]:
        """For each decision that best play meets: each choice's cost, times how often it is met."""
        for number, links in enumerate(self._links):
            if len(links) > 1 and (visits := self._visits(number) / self._flow.denominator):
                best, whole = self._values[number], self._values.denominator
                costs = {
                    link[0]: (best * sum(link[1]) - self._weighed(link)) / (whole * sum(link[1]))
                    for link in links
                }
                yield self.states[number], {choice: visits * n for choice, n in costs.items()}

    def _picked(self, number: int) -> Link:
        return self._links[number][self._picks[number]]

    def _weighed(self, link: Link) -> int:
        return sum(map(mul, link[1], map(self._values.__getitem__, link[2])))

    def _settle_state(self, number: int) -> bool:
        """Solve a state that leads only to solved ones; False if it leads to itself."""
        values = self._values
        best, best_total = -1, 1
        for pick, (_, ways, after) in enumerate(self._links[number]):
            if number in after:
                return False
            weighed, total = sum(map(mul, ways, map(values.__getitem__, after))), sum(ways)
            if not pick or weighed * best_total > best * total:  # a tie keeps the simpler choice
                best, best_total, self._picks[number] = weighed, total, pick
        values[number] = best if best_total == 1 else self._values.divided(best, best_total)
        return True

    def _settle_cycle(self, group: list[int]) -> None:
        """Solve a cycle as a linear system, and again for as long as a choice in it improves."""
        values = self._values
        deciding = [number for number in group if len(self._links[number]) > 1]
        while True:
            for number in group:
                values[number] = 0
            leaving = [self._weighed(self._picked(number)) for number in group]
            for number, weighed in zip(group, leaving, strict=True):
                values[number] = weighed
            self._values.solve(group, self._matrix(group))
            picks = {number: self._best_pick(number) for number in deciding}
            if all(self._picks[number] == pick for number, pick in picks.items()):
                return
            for number, pick in picks.items():
                self._picks[number] = pick

    def _best_pick(self, number: int) -> int:
        worths = [Fraction(self._weighed(link), sum(link[1])) for link in self._links[number]]
        return worths.index(max(worths))

    def _matrix(self, group: list[int]) -> Matrix:
        """Row by row: all of a state's ways on the diagonal, less those that stay in the cycle."""
        rows = []
        for place, number in enumerate(group):
            _, ways, after = self._picked(number)
            row = [0] * len(group)
            row[place] = sum(ways)
            for count, following in zip(ways, after, strict=True):
                if following in group:
                    row[group.index(following)] -= count
            rows.append(tuple(row))
        return tuple(rows)

    @cached_property
    def _flow(self) -> Ledger:
        """The chance of each ending; for other states, the mean visits divided by their ways."""
        flow = Ledger()
        flow[0] = 1
        for done, group in enumerate(reversed(self._groups)):
            if not done % REPORT_EVERY:
                progress.report(done / len(self._groups))
            if not any(flow[number] for number in group):
                continue
            flow.solve(group, tuple(zip(*self._matrix(group), strict=True)))
            for number in group:
                _, ways, after = self._picked(number)
                for count, following in zip(ways, after, strict=True):
                    if following not in group:
                        flow[following] += count * flow[number]
        return flow

    def _visits(self, number: int) -> int:
        return self._flow[number] * sum(self._picked(number)[1])
