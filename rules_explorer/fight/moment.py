"""A fight as it is played at the table: a state, and how far its turn has got."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_explorer.fight.model import Fight, Settled, State, TurnInPlay
from rules_explorer.fight.pools import can_spend
from rules_explorer.fight.tables import DecisionPoint, Table, table_of
from rules_explorer.fight.turns import Turn
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING, Decision, Node, Outcome, Repeat, Roll


class Halt(NamedTuple):
    """Where a turn waits to be told what happened. With no node, the turn is over."""

    node: Roll | Decision | None
    seen: Outcome
    ways_on: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Moment:
    fight: Fight
    state: State
    path: tuple[str, ...] = ()
    """The branches and actions of this turn so far, where there was more than one."""

    @lazy
    def turn(self) -> TurnInPlay:
        return self.fight.turn_at(self.state)

    @lazy
    def table(self) -> Table:
        spent = tuple(counter.spent for counter in self.fight.counters)
        return table_of(self.turn, self.fight.play, spent)

    @lazy
    def halt(self) -> Halt:
        """A path that this tree does not have halts where it leaves the tree."""
        return self._walked()[0]

    @property
    def point(self) -> DecisionPoint:
        assert isinstance(self.halt.node, Decision)
        return self.table.point(self.halt.node, self.halt.seen)

    def on(self, labels: Iterable[str]) -> Moment:
        further = replace(self, path=(*self.path, *labels))
        vars(further).update(turn=self.turn, table=self.table)
        halt, taken = further._walked()
        vars(further).update(halt=halt, path=further.path[:taken])
        return further

    def aside(self, turn: Turn) -> Moment:
        """At the start of a turn that is none of the fight's, and has no choice in it."""
        moment = Moment(self.fight, self.state)
        change = Settled(turn.change, self.state.condition, None, True, False, None, 0, 0)
        in_play = TurnInPlay(turn.who, turn.does, turn.tree, change, turn.covers)
        vars(moment).update(turn=in_play, table=None)
        return moment

    def _walked(self) -> tuple[Halt, int]:
        waiting, seen, taken = [self.turn.tree], NOTHING, 0
        while waiting:
            node = waiting.pop()
            if isinstance(node, Outcome):
                seen += node
            elif not isinstance(node, Roll | Decision):
                waiting += reversed(node.children * (node.count if isinstance(node, Repeat) else 1))
            elif len(ways_on := self._ways_on(node, seen)) == 1:
                waiting += ways_on.values()
            elif taken < len(self.path) and self.path[taken] in ways_on:
                waiting.append(ways_on[self.path[taken]])
                taken += 1
            else:
                return Halt(node, seen, tuple(ways_on)), taken
        return Halt(None, seen), taken

    def _ways_on(self, node: Roll | Decision, seen: Outcome) -> dict[str, Node]:
        if isinstance(node, Roll):
            return {branch.label: branch.then for branch in node.branches}
        return {
            name: self.table.stretch(action).tree
            for name, action in self.table.point(node, seen).actions.items()
            if can_spend(self.state.counters, action.needs)
        }
