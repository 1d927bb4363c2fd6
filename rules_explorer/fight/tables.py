"""A turn's tree as a table: its decisions, their actions, and the ways to each transition.

Other dice change a table's ways, but seldom its *outline*. So those are worked out apart, and a
sweep or a search reads each outcome only once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from rules_explorer.errors import RuleError
from rules_explorer.fight.model import Settled, Transition, TurnInPlay
from rules_explorer.fight.pools import Reach, Shift
from rules_explorer.fight.turns import Play
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING, Both, Decision, Effect, Node, Outcome, Roll


@dataclass(frozen=True, eq=False)
class Stretch:
    """The rolls of a tree, up to its next decisions or its end. It stops at its *tips*."""

    tree: Node
    ways: tuple[int, ...]
    total: int
    outcomes: _Shared
    decisions: tuple[Decision | None, ...]
    """For each tip. Nothing, if no tip has one."""

    @lazy
    def chances(self) -> list[float]:
        return [ways / self.total for ways in self.ways]


class Action(NamedTuple):
    stretch: int
    leads: tuple[Transition | int, ...]
    """Where each tip leads: out of the turn, or to the decision point of this number."""
    needs: tuple[int, ...]
    """What the turn is sure to have spent of each counter, if it takes this action."""


class DecisionPoint(NamedTuple):
    """A decision within a turn. With the state that the turn began in, it is a decision state."""

    key: PointKey
    decision: int
    actions: dict[str, Action]
    """Those that are allowed, in the order that breaks ties."""


class PointKey(NamedTuple):
    """The same for a decision in turns that differ only in their numbers."""

    question: str
    seen: Outcome
    nth: int


class Table:
    def __init__(self, turn: TurnInPlay, play: Play, counters: tuple[Effect, ...]) -> None:
        self.turn, self.dice = turn, _unfolded(turn.tree, play)
        self.outline = _outline(self.dice.shape, turn.change, counters, play.plainly)

    def stretch(self, action: Action) -> Stretch:
        return self.dice.stretches[action.stretch]

    def point(self, decision: Decision, seen: Outcome) -> DecisionPoint:
        wanted = self.dice.decisions[decision], seen
        return next(p for p in self.outline.points if (p.decision, p.key.seen) == wanted)


table_of = lru_cache(maxsize=4096)(Table)


class Unfolded:
    """A tree's stretches and decisions, numbered, each after all that it leads to."""

    def __init__(self, tree: Node, play: Play) -> None:
        self._play = play
        self._numbers: dict[Stretch, int] = {}
        self.decisions: dict[Decision, int] = {}
        self._stretch_shapes: list[Hashable] = []
        self._decision_shapes: list[Hashable] = []
        self._stretch_number(_stretch(tree))
        self.stretches = list(self._numbers)
        self.shape = _shared((tuple(self._stretch_shapes), tuple(self._decision_shapes)))

    def _stretch_number(self, stretch: Stretch) -> int:
        if stretch not in self._numbers:
            onward = [None if d is None else self._decision_number(d) for d in stretch.decisions]
            self._numbers[stretch] = len(self._numbers)
            self._stretch_shapes.append((stretch.outcomes, tuple(onward)))
        return self._numbers[stretch]

    def _decision_number(self, decision: Decision) -> int:
        if decision not in self.decisions:
            allowed = _allowed(decision, self._play).items()
            actions = [(name, self._stretch_number(_stretch(then))) for name, then in allowed]
            self.decisions[decision] = len(self.decisions)
            self._decision_shapes.append((decision.question, tuple(actions)))
        return self.decisions[decision]

    @lazy
    def chances(self) -> list[float]:
        return [chance for stretch in self.stretches for chance in stretch.chances]


_unfolded = lru_cache(maxsize=2048)(Unfolded)


class Outline:
    def __init__(
        self, shape: _Shared, change: Settled, counters: tuple[Effect, ...], plainly: bool
    ) -> None:
        (self._stretches, self._decisions), self._reader = shape.parts, _shared((change, counters))
        self._may_spend, self._plainly = change.may_spend, plainly
        self.points: list[DecisionPoint] = []
        """Each after all that it leads to."""
        self._numbers: dict[tuple[int, Outcome], int] = {}
        self._alike = defaultdict[tuple[str, Outcome], int](int)
        self.roll = self._action(len(self._stretches) - 1, NOTHING)
        """The turn up to its first decision."""
        self.actions = [self.roll, *[a for point in self.points for a in point.actions.values()]]
        leads = [lead for action in self.actions for lead in action.leads]
        self.ends = {lead for lead in leads if isinstance(lead, Transition)}
        self.size, self.shifts = len(leads), frozenset([end.shift for end in self.ends])
        self.least_taken = {
            (condition, shift.dealt > 0, shift.reach == Reach.SPILLS): shift.taken
            for condition, shift in sorted(self.ends, key=lambda end: -end.shift.taken)
        }
        """By the next condition, whether a foe is hurt, and whether that spills."""

    def transition(self, outcome: Outcome) -> Transition:
        return _transition(outcome, NOTHING, self._reader)

    @lazy
    def sources(self) -> list[int]:
        """For each lead of each action, its place among the chances of the unfolded tree."""
        firsts = [0]
        for outcomes, _ in self._stretches:
            firsts.append(firsts[-1] + len(outcomes.parts))
        return [at for a in self.actions for at in range(firsts[a.stretch], firsts[a.stretch + 1])]

    def _action(self, stretch: int, seen: Outcome) -> Action:
        outcomes, onward = self._stretches[stretch]
        if not onward:
            return Action(stretch, *_ends(outcomes, seen, self._reader))
        leads = [
            _transition(outcome, seen, self._reader)
            if then is None
            else self._point(then, seen + outcome)
            for outcome, then in zip(outcomes.parts, onward, strict=True)
        ]
        spent = [lead.shift.spent for lead in leads if isinstance(lead, Transition)]
        spent += [
            a.needs for at in leads if isinstance(at, int) for a in self.points[at].actions.values()
        ]
        return Action(stretch, tuple(leads), _least(spent))

    def _point(self, decision: int, seen: Outcome) -> int:
        if (decision, seen) not in self._numbers:
            question, allowed = self._decisions[decision]
            actions = {name: self._action(stretch, seen) for name, stretch in allowed}
            if not self._may_spend:
                actions = {name: each for name, each in actions.items() if not any(each.needs)}
            if self._plainly:
                actions = dict([min(actions.items(), key=lambda named: any(named[1].needs))])
            key = PointKey(question, seen, self._alike[question, seen])
            self._alike[question, seen] += 1
            self._numbers[decision, seen] = len(self.points)
            self.points.append(DecisionPoint(key, decision, actions))
        return self._numbers[decision, seen]


_outline = lru_cache(maxsize=2048)(Outline)


@dataclass(frozen=True, eq=False)
class _Shared:
    """Equal parts share one of these, which is quick to look up by."""

    parts: Any


_shared = lru_cache(maxsize=8192)(_Shared)


def _allowed(decision: Decision, play: Play) -> dict[str, Node]:
    offered = [name for name in decision.actions if name not in play.without]
    insisted = (name for name in play.always if name in offered and decision.after(name))
    names = [name] if (name := next(insisted, None)) else offered
    allowed = {name: tree for name in names if (tree := decision.after(name)) is not None}
    if not allowed:
        raise RuleError(f"The decision “{decision.question}” allows no action.")
    return allowed


@lru_cache(maxsize=8192)
def _ends(
    outcomes: _Shared, seen: Outcome, reader: _Shared
) -> tuple[tuple[Transition, ...], tuple[int, ...]]:
    ends = tuple([_transition(outcome, seen, reader) for outcome in outcomes.parts])
    return ends, _least([end.shift.spent for end in ends])


def _least(spent: list[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(map(min, zip(*spent, strict=True))) if all(spent) else ()


_merged = lru_cache(maxsize=4096)(Outcome.merged)
"""The same outcomes are read in each condition."""


@lru_cache(maxsize=32768)
def _transition(outcome: Outcome, seen: Outcome, reader: _Shared) -> Transition:
    whole, (change, counters) = _merged(seen, outcome), reader.parts
    condition, taken, dealt, reach = change(whole)
    spent = tuple([whole[counter] for counter in counters])
    return Transition(
        condition,
        Shift(taken, dealt, reach if dealt > 0 else Reach.ONE, spent if any(spent) else ()),
    )


@lru_cache(maxsize=4096)
def _stretch(tree: Node) -> Stretch:
    tips, total = _tips(tree)
    outcomes, decisions = zip(*tips, strict=True)
    return Stretch(tree, tuple(tips.values()), total, _shared(outcomes), decisions * tree.decides)


def _tips(tree: Node) -> tuple[dict[tuple[Outcome, Decision | None], int], int]:
    """The ways to each outcome with any decision that comes next, and all the ways."""
    if isinstance(tree, Decision):
        return {(NOTHING, tree): 1}, 1
    if isinstance(tree, Roll) and tree.decides:
        parts = [(NOTHING, ways, _tips(then)) for _, ways, then in tree.branches]
    elif isinstance(tree, Both) and tree.decides:
        later = _tips(tree.second)
        parts = [(outcome, ways, later) for outcome, ways in tree.first.tally()[0].items()]
    else:
        tally, total = tree.tally()
        return {(outcome, None): ways for outcome, ways in tally.items()}, total
    tips: dict[tuple[Outcome, Decision | None], int] = defaultdict(int)
    common = lcm(*[total for _, _, (_, total) in parts])
    for early, ways, (later_tips, total) in parts:
        for (outcome, decision), count in later_tips.items():
            tips[early + outcome, decision] += ways * count * (common // total)
    return tips, common * sum([ways for _, ways, _ in parts])
