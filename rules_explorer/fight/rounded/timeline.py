"""A fight under its policy as a Markov chain, followed a round at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rules_explorer.errors import TooLarge
from rules_explorer.fight.rounded.graph import Floats, Places
from rules_explorer.fight.rounded.solver import RoundedSolution

MOST_LINKS = 10_000_000
_Links = tuple[Places, Places, Floats]
"""From where to where in one fight's flattened grid, and how likely."""


class Standing(NamedTuple):
    won: float
    going_on: float
    lost: float


def round_by_round(solution: RoundedSolution) -> Iterator[Standing]:
    """It never stops: after the last possible round, the standing stays as it is."""
    layout, turns = solution.batch.layout, _links_by_turn(solution)
    chances = layout.no_values()
    flat, (won, lost) = chances.reshape(-1), (0.0, 0.0)
    chances[layout.place(solution.at, solution.fight.start)] = 1
    while True:
        for sources, targets, weights in turns:
            moving = weights * flat[sources]
            flat[sources] = 0
            np.add.at(flat, targets, moving)
        won, lost = won + chances[layout.is_won].sum(), lost + chances[layout.is_lost].sum()
        chances[layout.is_won | layout.is_lost] = 0
        yield Standing(float(won), float(flat.sum()), float(lost))


def _links_by_turn(solution: RoundedSolution) -> list[_Links]:
    """Wherever the policy can go. In the order of a round, and then between two fights."""
    batch, fight = solution.batch, solution.fight
    layout, graph, (arrivals, _, _) = batch.layout, batch.graph, batch.flow
    order = sorted({slot.whose for slot in graph.slots}, key=lambda w: (w < fight.first, w))
    turn_of = np.array([order.index(slot.whose) for slot in graph.slots])
    is_between = np.array([not level.foes for level in layout.grid.ahead.levels])[layout.ahead]
    slot_of = np.full(len(graph.slot_of_node), -1)
    slot_of[graph.slot_nodes] = np.arange(len(graph.slots))
    parts, count = defaultdict[int, list[_Links]](list), 0
    ours = layout.live[
        (layout.fights[layout.live] == solution.at) & arrivals[layout.live].any(axis=1)
    ]
    for cells in layout.in_any_order(ours):
        wave, first = layout.wave(cells), cells[:, np.newaxis] * len(graph.slots)
        is_met = batch.visits(wave, cells, arrivals)[0].take(graph.slot_nodes, axis=1) > 0
        reach = wave.reach(batch.policy(cells))
        next_slots = slot_of[graph.staying.targets]
        for links, chances, targets in (
            (graph.leaving, wave.leaving_chances(), wave.successors[:, graph.leaving.targets]),
            (graph.staying, wave.staying * (next_slots >= 0), first + next_slots),
        ):
            slots = graph.slot_of_node[graph.node_of_action[links.owners]]
            weights = chances * reach[:, links.owners] * is_met[:, slots]
            rows, columns = weights.nonzero()
            turns = np.where(is_between[cells[rows]], len(order), turn_of[slots[columns]])
            found = first[rows, 0] + slots[columns], targets[rows, columns], weights[rows, columns]
            for turn in np.unique(turns).tolist():
                mask = turns == turn
                parts[turn].append((found[0][mask], found[1][mask], found[2][mask]))
            count += len(rows)
        if count > MOST_LINKS:
            raise TooLarge(
                f"This fight is too large to follow round by round: it has over {MOST_LINKS:,}"
                f" ways from one state to the next. {fight.rules.shrink}"
            )
    joined = [map(np.concatenate, zip(*parts[turn], strict=True)) for turn in sorted(parts)]
    return [(sources, targets, weights) for sources, targets, weights in joined]
