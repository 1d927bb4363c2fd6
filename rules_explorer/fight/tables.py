"""A turn's tree as a table: its decisions, their actions, and the ways to each transition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from rules_explorer.errors import RuleError
from rules_explorer.fight.model import Change, Play, Shift, Transition, Turn
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING, Both, Decision, Effect, Node, Outcome, Roll

_Tip = tuple[Outcome, Decision | None]
"""Where the rolls of a tree stop: what has happened, and any decision that comes next."""


@dataclass(frozen=True, eq=False)
class Action:
    """What can come of one action, up to the next decision or the end of the turn."""

    tree: Node
    ways: tuple[int, ...]
    leads: tuple[Transition | DecisionPoint, ...]
    total: int

    @lazy
    def chances(self) -> list[float]:
        return [ways / self.total for ways in self.ways]

    @lazy
    def points(self) -> list[DecisionPoint]:
        return [lead for lead in self.leads if isinstance(lead, DecisionPoint)]

    @lazy
    def least_taken(self) -> dict[tuple[Hashable, bool, bool], int]:
        """By the next condition, whether a foe is hurt, and whether that spills."""
        least: dict[tuple[Hashable, bool, bool], int] = {}
        for lead in self.leads:
            if isinstance(lead, Transition):
                key, taken = (
                    (lead.condition, lead.shift.dealt > 0, lead.shift.spills),
                    lead.shift.taken,
                )
                least[key] = min(taken, least.get(key, taken))
        return least

    @lazy
    def shifts(self) -> frozenset[Shift]:
        return frozenset([lead.shift for lead in self.leads if isinstance(lead, Transition)])

    @lazy
    def needs(self) -> tuple[int, ...]:
        """What the turn is sure to have spent of each counter, if it takes this action."""
        later = [action.needs for point in self.points for action in point.actions.values()]
        spent = [*(shift.spent for shift in self.shifts), *later]
        return tuple(map(min, zip(*spent, strict=True))) if all(spent) else ()


@dataclass(frozen=True, eq=False)
class DecisionPoint:
    """A decision within a turn. With the state that the turn began in, it is a decision state."""

    decision: Decision
    seen: Outcome
    actions: dict[str, Action]
    """Those that are allowed, in the order that breaks ties."""


class PointKey(NamedTuple):
    """The same for a decision in turns that differ only in their numbers."""

    question: str
    seen: Outcome
    nth: int


class Table:
    def __init__(self, turn: Turn[Any], play: Play, counters: tuple[Effect, ...]) -> None:
        self.turn, self._reader = turn, _reader(turn.change, counters)
        self.roll = _action(turn.tree, NOTHING, self._reader, play)
        """The turn up to its first decision."""
        self.points: dict[DecisionPoint, PointKey] = {}
        """Each after all that it leads to."""
        alike: dict[tuple[str, Outcome], int] = defaultdict(int)
        for point in dict.fromkeys(_points_after(self.roll)):
            if not point.actions:
                raise RuleError(f"“{turn.title}” allows no action for “{point.decision.question}”.")
            told = point.decision.question, point.seen
            self.points[point] = PointKey(*told, alike[told])
            alike[told] += 1
        self.actions = [self.roll, *(a for point in self.points for a in point.actions.values())]

    def transition(self, outcome: Outcome) -> Transition:
        return _transition(outcome, NOTHING, self._reader)

    def point(self, decision: Decision, seen: Outcome) -> DecisionPoint:
        return next(p for p in self.points if p.decision is decision and p.seen == seen)

    @lazy
    def least_taken(self) -> dict[tuple[Hashable, bool, bool], int]:
        least: dict[tuple[Hashable, bool, bool], int] = {}
        for action in self.actions:
            for key, taken in action.least_taken.items():
                if least.setdefault(key, taken) > taken:
                    least[key] = taken
        return least

    @lazy
    def shifts(self) -> frozenset[Shift]:
        return frozenset().union(*[action.shifts for action in self.actions])

    @lazy
    def size(self) -> int:
        return sum([len(action.leads) for action in self.actions])


table_of = lru_cache(maxsize=4096)(Table)
"""A game that gives an equal turn for several states or fights has it tabled once."""


@dataclass(frozen=True, eq=False)
class _Reader:
    """Equal changes share one of these, which is quick to look up by."""

    change: Callable[[Outcome], Change[Any]]
    counters: tuple[Effect, ...]


_reader = lru_cache(maxsize=4096)(_Reader)


def _points_after(action: Action) -> Iterator[DecisionPoint]:
    for point in action.points:
        for later in point.actions.values():
            if later.points:
                yield from _points_after(later)
        yield point


@lru_cache(maxsize=8192)
def _point(decision: Decision, seen: Outcome, reader: _Reader, play: Play) -> DecisionPoint:
    offered = [name for name in decision.actions if name not in play.without]
    insisted = (name for name in play.always if name in offered and decision.after(name))
    names = [name] if (name := next(insisted, None)) else offered
    trees = {name: tree for name in names if (tree := decision.after(name)) is not None}
    actions = {
        name: _action(tree, seen, reader, play if tree.decides else None)
        for name, tree in trees.items()
    }
    return DecisionPoint(decision, seen, actions)


@lru_cache(maxsize=16384)
def _action(tree: Node, seen: Outcome, reader: _Reader, play: Play | None) -> Action:
    """A change to one action's rule leaves the other actions' tables as they are."""
    tips, total = _tips(tree)
    ways: dict[Transition | DecisionPoint, int] = defaultdict(int)
    for (outcome, decision), count in tips.items():
        if decision is None:
            ways[_transition(outcome, seen, reader)] += count
        else:
            ways[_point(decision, seen + outcome, reader, play)] += count
    return Action(tree, tuple(ways.values()), tuple(ways), total)


@lru_cache(maxsize=32768)
def _transition(outcome: Outcome, seen: Outcome, reader: _Reader) -> Transition:
    whole = seen + outcome
    condition, taken, dealt, spills = reader.change(whole)
    spent = tuple(whole[counter] for counter in reader.counters)
    return Transition(
        condition, Shift(taken, dealt, spills and dealt > 0, spent if any(spent) else ())
    )


@lru_cache(maxsize=2048)
def _tips(tree: Node) -> tuple[dict[_Tip, int], int]:
    """The ways to each tip, and all the ways."""
    if isinstance(tree, Decision):
        return {(NOTHING, tree): 1}, 1
    if isinstance(tree, Roll) and tree.decides:
        parts = [(NOTHING, ways, then) for _, ways, then in tree.branches]
    elif isinstance(tree, Both) and tree.decides:
        parts = [(outcome, ways, tree.second) for outcome, ways in tree.first.tally()[0].items()]
    else:
        tally, total = tree.tally()
        return {(outcome, None): ways for outcome, ways in tally.items()}, total
    tips: dict[_Tip, int] = defaultdict(int)
    common = lcm(*[_tips(then)[1] for _, _, then in parts])
    for early, ways, then in parts:
        later, total = _tips(then)
        for (outcome, decision), count in later.items():
            tips[early + outcome, decision] += ways * count * (common // total)
    return tips, common * sum([ways for _, ways, _ in parts])
