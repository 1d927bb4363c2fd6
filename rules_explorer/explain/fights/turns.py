"""One turn of a fight as steps: its dice, where each throw leads, and what each choice is worth."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.explain.fights.positions import Spot
from rules_explorer.explain.steps import Layout, Step, Told
from rules_explorer.fight.solution import Dilemma, Solution
from rules_explorer.rolls.tree import NOTHING, Both, Branch, Node, Outcome, Repeat, Roll

Signpost = Callable[[Spot], Told]


class Way(NamedTuple):
    """One of the choices that you have."""

    label: str
    worth: Fraction
    is_taken: bool
    steps: list[Step]


class Choosing(NamedTuple):
    title: str
    ways: list[Way]


def turn_at(
    solution: Solution, position: Spot, signpost: Signpost
) -> tuple[list[Step], list[Choosing]]:
    fight, turn = solution.fight, solution.board.table_at(position).turn
    decision, dilemmas = turn.decision, dict[Outcome, str]()

    def onward(outcome: Outcome) -> Told:
        return signpost(fight.after(position, turn.effect(outcome)))

    def after_the_roll(outcome: Outcome) -> Told:
        if not (decision and outcome[decision.when]):
            return onward(outcome)
        title = f"Choice {len(dilemmas) + 1}: {decision.describe(outcome)}"
        return Told(dilemmas.setdefault(outcome, title))

    def ways_at(seen: Outcome) -> list[Way]:
        assert decision
        dilemma = Dilemma(position, seen)
        return [
            Way(
                fight.turns.named(move.choice),
                solution.worth(position, move),
                move.choice == solution.choice(dilemma),
                _steps(decision.follows(move.choice, seen), onward, seen),
            )
            for move in solution.fork(dilemma).moves
        ]

    steps = _steps(turn.tree, after_the_roll, NOTHING)
    return steps, [Choosing(title, ways_at(seen)) for seen, title in dilemmas.items()]


def _steps(tree: Node, end: Callable[[Outcome], Told], so_far: Outcome) -> list[Step]:
    """Throws that end alike become one branch, whatever else tells them apart."""
    ends: dict[Told, int] = {}

    def marked(outcome: Outcome) -> Node:
        return Outcome(end=ends.setdefault(end(outcome), len(ends) + 1))

    def tell(outcome: Outcome) -> Told:
        return list(ends)[outcome["end"] - 1] if outcome["end"] else Told()

    bare = _ending_in(tree, marked, so_far)
    if isinstance(bare, Outcome):
        return [Step("Nothing is rolled", tell(bare).text, Fraction(1), opens=tell(bare).opens)]
    return Layout(bare, tell).steps


def _ending_in(node: Node, end: Callable[[Outcome], Node], so_far: Outcome) -> Node:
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
        return _ending_in(node.first, lambda early: _ending_in(second, end, early), so_far)
    assert isinstance(node, Outcome)
    return end(so_far.merged(node))
