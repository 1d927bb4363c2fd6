"""A fight under its policy as a Markov chain, followed a round at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rules_explorer.errors import TooLarge
from rules_explorer.fight.rounded.batch import Cells
from rules_explorer.fight.rounded.diagonal import Diagonal
from rules_explorer.fight.rounded.graph import Floats, Places
from rules_explorer.fight.rounded.solver import RoundedSolution

MOST_LINKS = 20_000_000
_Links = tuple[Places, Places, Floats]
"""From where to where in one fight's flattened grid, and how likely."""


class Chain:
    """From these cells, all of one fight. `reach` is the chance of each action in its own turn."""

    def __init__(
        self, layout: Cells, cells: Places, reach: Callable[[Diagonal, Places], Floats]
    ) -> None:
        parts, count = defaultdict[int, list[_Links]](list), 0
        for some in layout.in_any_order(cells):
            for turn, links in _links_by_turn(layout, some, reach):
                parts[turn].append(links)
                count += len(links[0])
            if count > MOST_LINKS:
                raise TooLarge(
                    f"This fight is too large to follow round by round: it has over {MOST_LINKS:,}"
                    f" ways from one state to the next. {layout.spaces[0].fight.rules.shrink}"
                )
        self._turns, self.links = [], count
        for turn in sorted(parts):
            sources, targets, weights = map(np.concatenate, zip(*parts.pop(turn), strict=True))
            runs = np.flatnonzero(np.diff(sources, prepend=-1, append=-1))
            self._turns.append((sources[runs[:-1]], np.diff(runs), targets, weights))

    def play_a_round(self, chances: Floats) -> None:
        """Moves the chance of each state, by cell and slot, in place."""
        flat = chances.reshape(-1)
        for sources, repeats, targets, weights in self._turns:
            moving = flat.take(sources).repeat(repeats)
            moving *= weights
            flat[sources] = 0
            np.add.at(flat, targets, moving)


def _links_by_turn(
    layout: Cells, cells: Places, reach: Callable[[Diagonal, Places], Floats]
) -> Iterator[tuple[int, _Links]]:
    """Turns are numbered in the order of a round, and then between two fights."""
    graph, diagonal, fight = layout.graph, layout.diagonal(cells), layout.fights[cells[0]]
    first = layout.spaces[fight].fight.first
    order = sorted({slot.whose for slot in graph.slots}, key=lambda w: (w < first, w))
    turn_of = np.array([order.index(slot.whose) for slot in graph.slots])
    has_foes = np.array([level.foes > 0 for level in layout.grid.ahead.levels])[layout.ahead[cells]]
    next_slots = np.full(len(graph.slot_of_node), -1)
    next_slots[graph.slot_nodes] = np.arange(len(graph.slots))
    next_slots, taken = next_slots[graph.staying.targets], reach(diagonal, cells)
    here = cells * len(graph.slots)
    start = fight * layout.cells_of_one * len(graph.slots)
    for links, chances in (
        (graph.leaving, diagonal.leaving_chances()),
        (graph.staying, diagonal.staying * (next_slots >= 0)),
    ):
        chances *= taken.take(links.owners, axis=1)
        rows, columns = np.divmod(found := np.flatnonzero(chances), chances.shape[1])
        slots = graph.slot_of_node[graph.node_of_action[links.owners]].take(columns)
        if links is graph.leaving:
            targets = diagonal.successors[rows, links.targets.take(columns)]
        else:
            targets = here.take(rows) + next_slots.take(columns)
        turns = np.where(has_foes.take(rows), turn_of.take(slots), len(order))
        all_links = here.take(rows) + slots - start, targets - start, chances.take(found)
        for turn in np.flatnonzero(np.bincount(turns)).tolist():
            own = np.flatnonzero(turns == turn)
            yield turn, (all_links[0].take(own), all_links[1].take(own), all_links[2].take(own))


class Standing(NamedTuple):
    won: float
    going_on: float
    lost: float


def round_by_round(solution: RoundedSolution) -> Iterator[Standing]:
    """It never stops: after the last possible round, the standing stays as it is."""
    batch, size = solution.batch, solution.batch.layout.cells_of_one
    layout, graph, (arrivals, _, _) = batch.layout, batch.graph, batch.flow
    slot_nodes = graph.slot_nodes[graph.slot_of_node[graph.node_of_action]]

    def where_the_policy_goes(diagonal: Diagonal, cells: Places) -> Floats:
        is_met = batch.visits(diagonal, cells, arrivals)[0].take(slot_nodes, axis=1) > 0
        return np.where(is_met, diagonal.reach(batch.policy(cells)), 0)

    ours = layout.of_one(solution.at).live
    chain = Chain(layout, ours[arrivals[ours].any(axis=1)], where_the_policy_goes)
    chances, won, lost = np.zeros((size, len(graph.slots))), 0.0, 0.0
    is_won, is_lost = layout.is_won[:size], layout.is_lost[:size]
    chances[layout.place(0, solution.fight.start)] = 1
    while True:
        chain.play_a_round(chances)
        won, lost = won + chances[is_won].sum(), lost + chances[is_lost].sum()
        chances[is_won | is_lost] = 0
        yield Standing(float(won), float(chances.sum()), float(lost))
