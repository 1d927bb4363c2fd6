"""The chance to win from any point of the table's turn, read from a solution of its model."""

from collections import deque
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from rules_explorer.fight.model import Fight, State, Transition
from rules_explorer.fight.moment import Moment
from rules_explorer.fight.pools import can_spend
from rules_explorer.fight.tables import Action, DecisionPoint
from rules_explorer.fight.turns import Call
from rules_explorer.page.followed.position import Position
from rules_explorer.rolls.tree import Decision

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution

_recent: deque[tuple[Fight, "RoundedSolution"]] = deque(maxlen=2)
"""Each model with a solution. A solved fight is large."""


def _solved(model: Fight, now: State, states: set[State]) -> "RoundedSolution":
    """A recent solution, if it has all these states."""
    from rules_explorer.fight.engine import solve_rounded

    going_on = [each for each in states if not each.is_over]
    for known, solution in list(_recent):
        if known == model and all(map(solution.space.holds, going_on)):
            return solution
    (solution,) = solve_rounded(replace(model, joined_at=now).knowing(going_on))
    _recent.append((model, solution))
    return solution


class Chances:
    """With best play from here on, against foes who play as the model has it."""

    def __init__(self, position: Position) -> None:
        self._moment, self._table = position.moment, position.moment.table
        ends = {each: position.state_after(each) for each in self._table.outline.ends}
        self._solution = _solved(position.model, position.moment.state, set(ends.values()))
        self._ends, self._points = ends, dict[int, Fraction]()
        self._decisions = list(self._table.dice.decisions)

    def at(self, moment: Moment) -> Fraction:
        node, seen, _ = moment.halt
        if node is None:
            found = self._of_a_lead(self._table.outline.transition(seen))
        elif isinstance(node, Decision):
            found = self._of_a_point(moment.point)
        elif not moment.path:
            found = self._of_an_action(self._table.outline.roll)
        else:
            ways = (ways * self.at(moment.on([label])) for label, ways, _ in node.branches)
            found = sum(ways, Fraction(0)) / node.total
        return self._solution.tidied(found)

    def of_each_action(self, moment: Moment) -> dict[str, Fraction]:
        return {n: self._solution.tidied(v) for n, v in self._of_actions(moment.point).items()}

    def _of_actions(self, point: DecisionPoint) -> dict[str, Fraction]:
        counters = self._moment.state.counters
        allowed = (
            (n, each) for n, each in point.actions.items() if can_spend(counters, each.needs)
        )
        return {name: self._of_an_action(action) for name, action in allowed}

    def _of_a_point(self, point: DecisionPoint) -> Fraction:
        decision = self._decisions[point.decision]
        if isinstance(decision, Call) and decision.is_the_foes:
            return self._of_an_action(point.actions[decision.assumed])
        return max(self._of_actions(point).values())

    def _of_an_action(self, action: Action) -> Fraction:
        stretch = self._table.stretch(action)
        leads = zip(stretch.ways, action.leads, strict=True)
        return (
            sum((ways * self._of_a_lead(each) for ways, each in leads), Fraction(0)) / stretch.total
        )

    def _of_a_lead(self, lead: Transition | int) -> Fraction:
        if isinstance(lead, Transition):
            return self._solution.value(self._ends[lead])
        if lead not in self._points:
            self._points[lead] = self._of_a_point(self._table.outline.points[lead])
        return self._points[lead]
