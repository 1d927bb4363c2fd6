"""One turn of a fight as steps: its dice, where each throw leads, and what each choice is worth."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.explain.fights.loops import AnyState
from rules_explorer.explain.steps import Layout, Step, Told
from rules_explorer.fight.rounded.solver import RoundedSolution
from rules_explorer.fight.tables import DecisionPoint
from rules_explorer.rolls.tree import NOTHING, Both, Branch, Decision, Node, Outcome, Repeat, Roll

Signpost = Callable[[AnyState], Told]
_End = Callable[[Outcome, Decision | None], Told]


class Alternative(NamedTuple):
    """One of the actions that you have."""

    label: str
    worth: Fraction
    is_taken: bool
    is_tied: bool
    """With the one that is taken."""
    steps: list[Step]


class Choosing(NamedTuple):
    title: str
    ways: list[Alternative]


def turn_at(
    solution: RoundedSolution, state: AnyState, signpost: Signpost
) -> tuple[list[Step], list[Choosing]]:
    fight, table = solution.fight, solution.space.table_at(state)
    points: list[DecisionPoint] = []

    def title(point: DecisionPoint) -> str:
        asked = fight.rules.asked(point.key.question, point.key.seen)
        return f"Choice {points.index(point) + 1}: {asked}"

    def end(outcome: Outcome, decision: Decision | None) -> Told:
        if decision is None:
            return signpost(
                fight.after(state, table.turn.covers, table.outline.transition(outcome))
            )
        if (point := table.point(decision, outcome)) not in points:
            points.append(point)
        return Told(title(point))

    def alternatives(point: DecisionPoint) -> list[Alternative]:
        taken, tied = solution.action(state, point), solution.ties(state, point)
        return [
            Alternative(
                fight.rules.named(name),
                value,
                name == taken,
                name in tied,
                _steps(table.stretch(point.actions[name]).tree, end, point.key.seen),
            )
            for name, value in solution.action_values(state, point).items()
        ]

    steps = _steps(table.turn.tree, end, NOTHING)
    return steps, [Choosing(title(point), alternatives(point)) for point in points]  # it grows


def _steps(tree: Node, end: _End, so_far: Outcome) -> list[Step]:
    """Throws that end alike become one branch, whatever else tells them apart."""
    ends: dict[Told, int] = {}

    def marked(outcome: Outcome, decision: Decision | None) -> Node:
        return Outcome(end=ends.setdefault(end(outcome, decision), len(ends) + 1))

    def tell(outcome: Outcome) -> Told:
        return list(ends)[outcome["end"] - 1] if outcome["end"] else Told()

    bare = _ending_in(tree, marked, so_far)
    if isinstance(bare, Outcome):
        return [Step("Nothing is rolled", tell(bare).text, Fraction(1), opens=tell(bare).opens)]
    return Layout(bare, tell).steps


def _ending_in(
    node: Node, end: Callable[[Outcome, Decision | None], Node], so_far: Outcome
) -> Node:
    """The same rolls, with nothing at their tips but what `end` makes of the whole outcome."""
    if isinstance(node, Roll):
        return Roll(
            node.source,
            tuple(Branch(b.label, b.ways, _ending_in(b.then, end, so_far)) for b in node.branches),
        )
    if isinstance(node, Repeat):
        node = Both(node.part, node.part.times(node.count - 1))
    if isinstance(node, Both):
        second = node.second
        return _ending_in(node.first, lambda early, _: _ending_in(second, end, early), so_far)
    if isinstance(node, Decision):
        return end(so_far, node)
    assert isinstance(node, Outcome)
    return end(so_far + node, None)
