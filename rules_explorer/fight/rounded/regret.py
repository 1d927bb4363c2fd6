"""What each action gives up against the best, in all of a fight's decision states at once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from rules_explorer.fight.model import DecisionState, State
from rules_explorer.fight.pools import Progress
from rules_explorer.fight.rounded.batch import Batch, Picks
from rules_explorer.fight.rounded.diagonal import TIE
from rules_explorer.fight.rounded.graph import NO_RANK, Floats, Places
from rules_explorer.fight.rounded.solver import RoundedSolution
from rules_explorer.lazy import lazy


class Regrets(NamedTuple):
    """Weighed by how often some policy meets each decision state."""

    by_action: Floats
    """By kind of cell, and action."""
    met: Floats
    """By kind of cell, and node."""
    taken: Floats
    """By action: how often, where the decision makes a difference."""


class Decisions:
    """Cells that differ only in the nearest foe's points, within a band, are of one *kind*.

    `by_foes_points` tells those apart too, for cues that read them.
    """

    def __init__(self, best: RoundedSolution, *, by_foes_points: bool = False) -> None:
        self.best, self._graph = best, best.batch.graph
        self._layout = layout = best.batch.layout.of_one(best.at)
        cells, self._levels = layout.live[::-1], np.array(layout.grid.ahead.levels)
        later, rounds, foes = self._levels[layout.ahead[cells]].T
        traits = np.array(
            [
                layout.variants[cells],
                later,
                rounds,
                layout.counters[cells],
                layout.you[cells],
                foes * by_foes_points,
            ]
        )
        keys = np.ravel_multi_index(tuple(traits), traits.max(axis=1) + 1)
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        self._examples, self._kind_of = cells[firsts], np.zeros(len(layout.you), np.intp)
        self._kind_of[cells] = kinds
        variants = layout.variants[self._examples]
        self.ranks = np.where(
            layout.diagonal(self._examples).allowed, self._graph.ranks[variants], NO_RANK
        )
        """By kind of cell, and action."""

    def regrets(self, of: RoundedSolution) -> Regrets:
        graph, layout, best = self._graph, self._layout, self.best.batch
        kinds, (arrivals, _, _) = len(self._examples), of.batch.flow
        found = Regrets(
            np.zeros((kinds, len(graph.names))),
            np.zeros((kinds, len(graph.slot_of_node))),
            np.zeros(len(graph.names)),
        )
        for cells in layout.in_any_order(layout.live[arrivals[layout.live].any(axis=1)]):
            diagonal = layout.diagonal(cells)
            visits, taken = of.batch.visits(diagonal, cells, arrivals)
            values = best.action_values(diagonal, cells, best.wins)
            highest = diagonal.highest(values).take(graph.node_of_action, axis=1)
            shortfalls = (highest - values) * diagonal.allowed
            matters = (
                diagonal.highest(shortfalls).take(graph.node_of_action, axis=1) > TIE * highest
            )
            by_kind = self._kind_of[cells]
            np.add.at(
                found.by_action, by_kind, shortfalls * visits.take(graph.node_of_action, axis=1)
            )
            np.add.at(found.met, by_kind, visits)
            found.taken[:] += (taken * matters).sum(axis=0)
        return found

    @lazy
    def of_best_play(self) -> Regrets:
        return self.regrets(self.best)

    def asking(self, question: str) -> dict[int, DecisionState]:
        """By node. Their pools and counters are arrays, by kind of cell."""
        slots, (you, ahead, counters) = list(self._graph.slots), self._pools(self._examples)
        is_asked = (
            np.minimum.reduceat(self.ranks.min(axis=0), self._graph.first_actions[:-1]) < NO_RANK
        )
        return {
            node: DecisionState(
                State(slots[slot].condition, you, ahead, slots[slot].whose, counters),
                question,
                key.seen,
            )
            for (slot, key), node in self._graph.points.items()
            if key.question == question and is_asked[node]
        }

    def met(self, question: str) -> list[DecisionState]:
        """Those that best play can come to, with one for each kind of cell."""
        found = []
        for node, (state, _, seen) in self.asking(question).items():
            for kind in self.of_best_play.met[:, node].nonzero()[0]:
                you, ahead, counters = self._pools(self._examples[kind])
                here = state._replace(
                    you=int(you),
                    ahead=Progress(*map(int, ahead)),
                    counters=tuple(map(int, counters)),
                )
                found.append(DecisionState(here, question, seen))
        return found

    def action_at(self, actions: dict[int, Places], cell: int, node: int) -> str:
        return self._graph.names[int(actions[node][self._kind_of[cell]])]

    def following(
        self, actions: dict[int, Places], but: Iterable[tuple[int, int]] = ()
    ) -> RoundedSolution:
        """The fight under best play, but for these nodes' actions by kind of cell.

        At the cells and nodes of `but`, it is best play all the same.
        """
        graph, live = self._graph, self._layout.live
        picks: Picks = self.best.batch.picks.copy()
        columns = {node: column for column, node in enumerate(graph.deciding.tolist())}
        if nodes := [node for node in actions if node in columns]:
            places = np.array([actions[node] - graph.first_actions[node] for node in nodes]).T
            picks[np.ix_(live, np.array([columns[node] for node in nodes]))] = places[
                self._kind_of[live]
            ]
        for cell, node in but:
            picks[cell, columns[node]] = self.best.batch.picks[cell, columns[node]]
        return RoundedSolution(Batch(self._layout, picks), self.best.at)

    def _pools(self, cells: Any) -> tuple[Any, Any, Any]:
        layout, grid = self._layout, self._layout.grid
        counters = np.array(grid.counters.levels, dtype=np.intp)[layout.counters[cells]]
        ahead = Progress(*self._levels[layout.ahead[cells]].T)
        return np.array(grid.you.levels)[layout.you[cells]], ahead, tuple(counters.T)
