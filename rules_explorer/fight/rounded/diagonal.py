"""The Bellman equations of many cells at once. Arrays have a row for each cell."""

from collections.abc import Sequence

import numpy as np

from rules_explorer.fight.rounded.graph import (
    BARRED,
    NO_RANK,
    Cycles,
    Floats,
    Graph,
    Mask,
    Places,
    Stage,
)
from rules_explorer.lazy import lazy

TIE = 1e-13
"""Two values are a tie when they differ by no more than this share: rounding could do that."""
_WORTH, _LEAVES, _CUT_NODES = 0, 1, 2
"""Inside a cycle a value has parts: what comes of leaving it, the chance of that, and then the
chance to come to each cut node."""


class Diagonal:
    """Cells that do not lead to each other. A policy is each node's action, by its number."""

    def __init__(
        self, graph: Graph, variants: Places, successors: Places, affordable: Mask | None
    ) -> None:
        self._graph, self._variants, self._affordable = graph, variants, affordable
        self.successors = successors
        """Where each is, in a flattened grid."""
        self.rows = np.arange(len(variants))[:, np.newaxis]
        self.staying = graph.staying.chances.take(variants, axis=0)

    @lazy
    def allowed(self) -> Mask:
        allowed: Mask = self._graph.ranks.take(self._variants, axis=0) != NO_RANK
        return allowed if self._affordable is None else allowed & self._affordable

    @lazy
    def chance_to_leave(self) -> Floats:
        return self._graph.chance_to_leave.take(self._variants, axis=0)

    def leaving_chances(self) -> Floats:
        return self._graph.leaving.chances.take(self._variants, axis=0)

    def leaving(self, grid: Floats) -> Floats:
        """What each action is worth outside the cell."""
        links = self._graph.leaving
        by_link = grid.take(self.successors).take(links.targets, axis=1)
        by_link *= self.leaving_chances()
        return np.add.reduceat(by_link, links.firsts[:-1], axis=1)

    def best(self, leaving: Floats, stalemate: float, guess: Places) -> Floats:
        """Each node's value under the best policy. In cycles, `guess` is improved to one."""
        leaving, values = self._barring(leaving), self._no_values()
        for step in self._graph.plan:
            if isinstance(step, Stage):
                values[:, step.nodes] = _highest(step, self._action_values(step, leaving, values))
            else:
                self._evaluate(step, leaving, values, guess, stalemate)
                while self._improve(step, leaving, values, guess):
                    self._evaluate(step, leaving, values, guess, stalemate)
        return values

    def under(self, policy: Places, leaving: Floats, stalemate: float) -> Floats:
        """Each node's value under this policy."""
        values = self._no_values()
        for step in self._graph.plan:
            if isinstance(step, Cycles):
                self._evaluate(step, leaving, values, policy, stalemate)
            for stage in [step] if isinstance(step, Stage) else step.stages[:-1]:
                found = self._action_values(stage, leaving, values)
                values[:, stage.nodes] = self._taken(stage, found, policy)
        return values

    def action_values(
        self, leaving: Floats, of_slots: Floats, policy: Places | None = None
    ) -> Floats:
        """Given the slots' values. Later decisions of the turn are the best, or the policy's."""
        found, values = self._barring(leaving), self._no_values()
        values[:, self._graph.slot_nodes] = of_slots
        for stage in self._stages:
            found[:, stage.actions] = here = self._action_values(stage, found, values)
            taken = _highest(stage, here) if policy is None else self._taken(stage, here, policy)
            values[:, stage.nodes] = taken
        return found

    def first_best(self, measures: Sequence[Floats], tie: float = 0) -> Places:
        """The policy that takes, of the actions that tie for best on each measure, the first."""
        graph = self._graph
        ranks = graph.ranks.take(self._variants, axis=0).astype(np.intp)
        for at, measure in enumerate(measures):
            ranks += (NO_RANK + 1) * (len(measures) - at) * ~self.ties(measure, tie)
        return first_in_rank(graph, ranks)

    def ties(self, action_values: Floats, tie: float = 0) -> Mask:
        """Whether each action is as good as the best of its node."""
        best = self.highest(action_values).take(self._graph.node_of_action, axis=1)
        ties: Mask = action_values >= best - (tie or TIE * np.abs(best))
        return ties

    def highest(self, action_values: Floats) -> Floats:
        return _highest(self._graph, action_values)

    def visits(self, policy: Places, arrivals: Floats, stuck: Mask) -> tuple[Floats, Floats]:
        """How often each node is met, and each action taken. Nothing goes on from a stuck slot."""
        graph, visits = self._graph, self._no_values()
        visits[:, graph.slot_nodes] = arrivals
        taken = np.zeros((len(policy), len(graph.names)))
        taken[self.rows, policy] = 1
        taken[:, graph.first_actions[graph.slot_nodes]] = ~stuck
        going = self.staying * taken.take(graph.staying.owners, axis=1)
        for step in reversed(graph.plan):
            if isinstance(step, Cycles):
                self._go_round(step, policy, visits, going, taken)
            else:
                self._pass_on([step], visits, going)
        return visits, taken * visits.take(graph.node_of_action, axis=1)

    def reach(self, policy: Places) -> Floats:
        """The chance that each action is taken, in a turn that has begun."""
        graph, reach = self._graph, self._no_values()
        reach[:, graph.slot_nodes] = 1
        taken = np.zeros((len(policy), len(graph.names)))
        taken[self.rows, policy] = 1
        within_a_turn = ~np.isin(graph.staying.targets, graph.slot_nodes)
        going = self.staying * taken.take(graph.staying.owners, axis=1) * within_a_turn
        self._pass_on(self._stages, reach, going)
        return taken * reach.take(graph.node_of_action, axis=1)

    @lazy
    def _stages(self) -> list[Stage]:
        plan = self._graph.plan
        return [
            each for step in plan for each in ([step] if isinstance(step, Stage) else step.stages)
        ]

    def _no_values(self) -> Floats:
        return np.zeros((len(self._variants), len(self._graph.slot_of_node)))

    def _barring(self, leaving: Floats) -> Floats:
        if not len(self._graph.deciding):
            return leaving
        leaving += self._graph.bars.take(self._variants, axis=0)
        if self._affordable is not None:
            leaving += BARRED * ~self._affordable
        return leaving

    def _action_values(self, stage: Stage, leaving: Floats, values: Floats) -> Floats:
        """Both may have a first axis for the parts of a value."""
        if not len(stage.targets):
            return leaving[..., stage.actions]
        by_link = values.take(stage.targets, axis=-1)
        by_link *= self.staying[:, stage.links]
        if len(stage.targets) > len(stage.first_links):
            by_link = np.add.reduceat(by_link, stage.first_links, axis=-1)
        by_link += leaving[..., stage.actions]
        return by_link

    def _taken(self, stage: Stage, action_values: Floats, policy: Places) -> Floats:
        if not stage.decides:
            return action_values
        *parts, _, actions = action_values.shape
        places = policy[:, stage.nodes] + (self.rows * actions - stage.actions.start)
        taken: Floats = action_values.reshape(*parts, -1).take(places, axis=-1)
        return taken

    def _trips(self, cycles: Cycles, parts: Floats, outside: Floats, policy: Places) -> Floats:
        """Once round, from the cut nodes' parts to theirs: by part, cell, component and number."""
        for stage in cycles.stages:
            found = self._taken(stage, self._action_values(stage, outside, parts), policy)
            parts[..., stage.nodes] = found
        trips = np.zeros((*found.shape[:-1], cycles.component[-1] + 1, cycles.most_cut_nodes))
        trips[..., cycles.component, cycles.number] = found
        return trips

    def _chances_round(self, cycles: Cycles, policy: Places) -> Floats:
        """The parts after the worth. With no decision in them, they go by the variant alone."""
        if cycles.decides:
            return self._work_out_chances(cycles, policy)
        if not cycles.kept:
            every = Diagonal(self._graph, np.arange(len(self._graph.ranks)), self.successors, None)
            cycles.kept.append(every._work_out_chances(cycles, policy))
        return cycles.kept[0].take(self._variants, axis=1)

    def _work_out_chances(self, cycles: Cycles, policy: Places) -> Floats:
        cut_nodes, cells = cycles.stages[-1].nodes, len(self._variants)
        parts = np.zeros((1 + cycles.most_cut_nodes, cells, cut_nodes.stop))
        parts[0, :, : cycles.stages[0].nodes.start] = 1
        parts[1 + cycles.number, :, np.arange(cut_nodes.start, cut_nodes.stop)] = 1
        outside = np.zeros((len(parts), cells, cycles.stages[-1].actions.stop))
        outside[0] = self.chance_to_leave[:, : outside.shape[-1]]
        return self._trips(cycles, parts, outside, policy)

    def _evaluate(
        self, cycles: Cycles, leaving: Floats, values: Floats, policy: Places, stalemate: float
    ) -> None:
        """Solve (I - Q) v = s for the cut nodes, by Gauss-Jordan with no subtraction."""
        values[:, cycles.stages[-1].nodes] = 0
        worth = self._trips(cycles, values, leaving, policy)
        trips = np.concatenate([worth[np.newaxis], self._chances_round(cycles, policy)])
        for number in range(count := trips.shape[-1]):
            trips[_CUT_NODES + number, ..., number] = 0
            row = trips[..., number]
            elsewhere = row[_LEAVES:].sum(axis=0)
            if not elsewhere.all():
                stuck = elsewhere == 0
                row[_WORTH, stuck], row[_LEAVES, stuck], elsewhere[stuck] = stalemate, 1, 1
            row /= elsewhere
            if count > 1:
                trips += trips[_CUT_NODES + number] * row[..., np.newaxis]
                trips[_CUT_NODES + number] = 0
        values[:, cycles.stages[-1].nodes] = trips[_WORTH][:, cycles.component, cycles.number]

    def _improve(self, cycles: Cycles, leaving: Floats, values: Floats, policy: Places) -> bool:
        """From the cut nodes' values to the others'. Returns whether the policy has changed.

        An action gives way only to a better one, so never to waiting forever.
        """
        has_changed = False
        for stage in cycles.stages[:-1]:
            found = self._action_values(stage, leaving, values)
            values[:, stage.nodes] = best = _highest(stage, found)
            if stage.decides:
                is_worse = self._taken(stage, found, policy) < best - 2 * TIE * np.abs(best)
                if is_worse.any():
                    actions = np.arange(stage.actions.start, stage.actions.stop)
                    is_best = found == best.take(stage.node_of_action, axis=1)
                    better = np.maximum.reduceat(actions * is_best, stage.first_actions, axis=1)
                    np.copyto(policy[:, stage.nodes], better, where=is_worse)
                    has_changed = True
        return has_changed

    def _pass_on(self, stages: Sequence[Stage], visits: Floats, going: Floats) -> None:
        graph, starts = self._graph, self.rows * visits.shape[1]
        for stage in reversed(stages):
            if len(stage.targets):
                sources = graph.node_of_action[graph.staying.owners[stage.links]]
                flow = visits.take(sources, axis=1) * going[:, stage.links]
                np.add.at(visits.reshape(-1), (starts + stage.targets).ravel(), flow.ravel())

    def _go_round(
        self, cycles: Cycles, policy: Places, visits: Floats, going: Floats, taken: Floats
    ) -> None:
        *others, cut_nodes = cycles.stages
        before = visits.copy()
        self._pass_on(others, before, going)
        trips = self._chances_round(cycles, policy)
        arriving, goes_on = np.zeros((2, *trips.shape[1:]))
        arriving[:, cycles.component, cycles.number] = before[:, cut_nodes.nodes]
        goes_on[:, cycles.component, cycles.number] = taken[:, cut_nodes.actions]
        back = np.moveaxis(trips[1:], 0, -2) * goes_on[..., np.newaxis, :]
        # With a column for each cut node's chances, it needs no pivoting, so a 0 stays 0.
        total = np.linalg.solve(np.eye(back.shape[-1]) - back, arriving[..., np.newaxis])
        visits[:, cut_nodes.nodes] = total = total[:, cycles.component, cycles.number, 0]
        self._pass_on(cycles.stages, visits, going)
        visits[:, cut_nodes.nodes] = total


def first_in_rank(graph: Graph, ranks: Places) -> Places:
    """For each row and node, its action of the lowest rank. So never one that a variant lacks."""
    count = len(graph.names)
    first: Places = (ranks * count + np.arange(count)).take(graph.rivals, axis=1).min(axis=1)
    return first % count


def _highest(nodes: Stage | Graph, action_values: Floats) -> Floats:
    if len(nodes.rivals) == 1:
        return action_values
    highest: Floats = action_values.take(nodes.rivals, axis=1).max(axis=1)
    return highest
