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
    Tier,
)
from rules_explorer.lazy import lazy

TIE = 1e-13
"""Two values are a tie when they differ by no more than this share: rounding could do that."""
_WORTH, _LEAVES, _ANCHORS = 0, 1, 2
"""Inside a cycle a value has parts: what comes of leaving it, the chance of that, and then the
chance to come to each anchor."""


class Wave:
    """A policy is an action for each node, by its number in the graph."""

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
            if isinstance(step, Tier):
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
            for tier in [step] if isinstance(step, Tier) else step.tiers[:-1]:
                found = self._action_values(tier, leaving, values)
                values[:, tier.nodes] = self._taken(tier, found, policy)
        return values

    def action_values(
        self, leaving: Floats, of_slots: Floats, policy: Places | None = None
    ) -> Floats:
        """Given the slots' values. Later decisions of the turn are the best, or the policy's."""
        found, values = self._barring(leaving), self._no_values()
        values[:, self._graph.slot_nodes] = of_slots
        for tier in self._tiers:
            found[:, tier.actions] = here = self._action_values(tier, found, values)
            taken = _highest(tier, here) if policy is None else self._taken(tier, here, policy)
            values[:, tier.nodes] = taken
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
        self._pass_on(self._tiers, reach, going)
        return taken * reach.take(graph.node_of_action, axis=1)

    @lazy
    def _tiers(self) -> list[Tier]:
        plan = self._graph.plan
        return [
            each for step in plan for each in ([step] if isinstance(step, Tier) else step.tiers)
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

    def _action_values(self, tier: Tier, leaving: Floats, values: Floats) -> Floats:
        """Both may have a first axis for the parts of a value."""
        if not len(tier.targets):
            return leaving[..., tier.actions]
        by_link = values.take(tier.targets, axis=-1)
        by_link *= self.staying[:, tier.links]
        if len(tier.targets) > len(tier.first_links):
            by_link = np.add.reduceat(by_link, tier.first_links, axis=-1)
        by_link += leaving[..., tier.actions]
        return by_link

    def _taken(self, tier: Tier, action_values: Floats, policy: Places) -> Floats:
        if not tier.decides:
            return action_values
        *parts, _, actions = action_values.shape
        places = policy[:, tier.nodes] + (self.rows * actions - tier.actions.start)
        taken: Floats = action_values.reshape(*parts, -1).take(places, axis=-1)
        return taken

    def _trips(self, cycles: Cycles, parts: Floats, outside: Floats, policy: Places) -> Floats:
        """Once round, from the anchors' parts to theirs: by part, cell, component and number."""
        for tier in cycles.tiers:
            found = self._taken(tier, self._action_values(tier, outside, parts), policy)
            parts[..., tier.nodes] = found
        trips = np.zeros((*found.shape[:-1], cycles.component[-1] + 1, cycles.most_anchors))
        trips[..., cycles.component, cycles.number] = found
        return trips

    def _chances_round(self, cycles: Cycles, policy: Places) -> Floats:
        """The parts after the worth. With no decision in them, they go by the variant alone."""
        if cycles.decides:
            return self._work_out_chances(cycles, policy)
        if not cycles.kept:
            every = Wave(self._graph, np.arange(len(self._graph.ranks)), self.successors, None)
            cycles.kept.append(every._work_out_chances(cycles, policy))
        return cycles.kept[0].take(self._variants, axis=1)

    def _work_out_chances(self, cycles: Cycles, policy: Places) -> Floats:
        anchors, cells = cycles.tiers[-1].nodes, len(self._variants)
        parts = np.zeros((1 + cycles.most_anchors, cells, anchors.stop))
        parts[0, :, : cycles.tiers[0].nodes.start] = 1
        parts[1 + cycles.number, :, np.arange(anchors.start, anchors.stop)] = 1
        outside = np.zeros((len(parts), cells, cycles.tiers[-1].actions.stop))
        outside[0] = self.chance_to_leave[:, : outside.shape[-1]]
        return self._trips(cycles, parts, outside, policy)

    def _evaluate(
        self, cycles: Cycles, leaving: Floats, values: Floats, policy: Places, stalemate: float
    ) -> None:
        """Solve (I - Q) v = s for the anchors, by Gauss-Jordan elimination with no subtraction."""
        values[:, cycles.tiers[-1].nodes] = 0
        worth = self._trips(cycles, values, leaving, policy)
        trips = np.concatenate([worth[np.newaxis], self._chances_round(cycles, policy)])
        for number in range(count := trips.shape[-1]):
            trips[_ANCHORS + number, ..., number] = 0
            row = trips[..., number]
            elsewhere = row[_LEAVES:].sum(axis=0)
            if not elsewhere.all():
                stuck = elsewhere == 0
                row[_WORTH, stuck], row[_LEAVES, stuck], elsewhere[stuck] = stalemate, 1, 1
            row /= elsewhere
            if count > 1:
                trips += trips[_ANCHORS + number] * row[..., np.newaxis]
                trips[_ANCHORS + number] = 0
        values[:, cycles.tiers[-1].nodes] = trips[_WORTH][:, cycles.component, cycles.number]

    def _improve(self, cycles: Cycles, leaving: Floats, values: Floats, policy: Places) -> bool:
        """From the anchors' values to the others'. Returns whether the policy has changed.

        An action gives way only to a better one, so never to waiting forever.
        """
        has_changed = False
        for tier in cycles.tiers[:-1]:
            found = self._action_values(tier, leaving, values)
            values[:, tier.nodes] = best = _highest(tier, found)
            if tier.decides:
                is_worse = self._taken(tier, found, policy) < best - 2 * TIE * np.abs(best)
                if is_worse.any():
                    actions = np.arange(tier.actions.start, tier.actions.stop)
                    is_best = found == best.take(tier.node_of_action, axis=1)
                    better = np.maximum.reduceat(actions * is_best, tier.first_actions, axis=1)
                    np.copyto(policy[:, tier.nodes], better, where=is_worse)
                    has_changed = True
        return has_changed

    def _pass_on(self, tiers: Sequence[Tier], visits: Floats, going: Floats) -> None:
        graph, starts = self._graph, self.rows * visits.shape[1]
        for tier in reversed(tiers):
            if len(tier.targets):
                sources = graph.node_of_action[graph.staying.owners[tier.links]]
                flow = visits.take(sources, axis=1) * going[:, tier.links]
                np.add.at(visits.reshape(-1), (starts + tier.targets).ravel(), flow.ravel())

    def _go_round(
        self, cycles: Cycles, policy: Places, visits: Floats, going: Floats, taken: Floats
    ) -> None:
        *others, anchors = cycles.tiers
        before = visits.copy()
        self._pass_on(others, before, going)
        trips = self._chances_round(cycles, policy)
        arriving, goes_on = np.zeros((2, *trips.shape[1:]))
        arriving[:, cycles.component, cycles.number] = before[:, anchors.nodes]
        goes_on[:, cycles.component, cycles.number] = taken[:, anchors.actions]
        back = np.moveaxis(trips[1:], 0, -2) * goes_on[..., np.newaxis, :]
        # With a column for each anchor's chances, it needs no pivoting, so a 0 stays 0.
        total = np.linalg.solve(np.eye(back.shape[-1]) - back, arriving[..., np.newaxis])
        visits[:, anchors.nodes] = total = total[:, cycles.component, cycles.number, 0]
        self._pass_on(cycles.tiers, visits, going)
        visits[:, anchors.nodes] = total


def first_in_rank(graph: Graph, ranks: Places) -> Places:
    """For each row and node, its action of the lowest rank. So never one that a variant lacks."""
    count = len(graph.names)
    first: Places = (ranks * count + np.arange(count)).take(graph.rivals, axis=1).min(axis=1)
    return first % count


def _highest(nodes: Tier | Graph, action_values: Floats) -> Floats:
    if len(nodes.rivals) == 1:
        return action_values
    highest: Floats = action_values.take(nodes.rivals, axis=1).max(axis=1)
    return highest
