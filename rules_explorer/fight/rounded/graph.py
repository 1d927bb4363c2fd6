"""One cell of some fights as a graph, in flat arrays: nodes have actions, and actions have links.

A node is a slot, or a decision point of its turn. Fights and blocks share the graph. Each is a
*variant*, with chances of its own: 0 for a link that it lacks.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_explorer.fight.model import Block, Transition
from rules_explorer.fight.pools import Shift
from rules_explorer.fight.rounded.components import Component, in_order
from rules_explorer.fight.space import Slot, StateSpace
from rules_explorer.fight.tables import Outline, PointKey, Table
from rules_explorer.fight.turns import FIRST_FOE, YOU, Handover

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

NO_RANK = 255
"""The rank of an action that a variant does not allow."""
BARRED = -4.0
"""Added to the value of such an action. Values lie between -1 and 1."""
_STAYS = 0
"""The number of the shift that changes nothing."""


class Stage(NamedTuple):
    """Nodes that do not lead to each other. Each slice is in the graph's own numbering."""

    nodes: slice
    actions: slice
    links: slice
    """Those that stay in the cell."""
    targets: Places
    first_links: Places
    first_actions: Places
    node_of_action: Places
    rivals: Places
    """These four count from the stage's own start."""

    @property
    def decides(self) -> bool:
        return len(self.rivals) > 1


class Cycles(NamedTuple):
    """Components that do not lead to each other. Every cycle in them passes through a cut node."""

    stages: list[Stage]
    """The last holds the cut nodes. No other leads to a later one, but for that."""
    component: Places
    number: Places
    """For each cut node: its component, and its place among that one's cut nodes."""
    most_cut_nodes: int
    decides: bool
    kept: list[Floats]
    """What one diagonal works out for all."""


class _Use(NamedTuple):
    """A table's outline in one slot, in the numbers that the builder gave out."""

    links: Places
    sources: Places
    actions: Places
    ranks: Places


class _Builder:
    """Numbers the nodes, actions, shifts and links of all the variants as they are met."""

    def __init__(self, spaces: Sequence[StateSpace]) -> None:
        self.slots = {s: at for at, s in enumerate({s: 0 for space in spaces for s in space.slots})}
        self.points: dict[tuple[int, PointKey], int] = {}
        self.actions: dict[tuple[int, str, tuple[int, ...]], int]
        self.actions = {(slot, "", ()): slot for slot in self.slots.values()}
        """By node, name and needs."""
        self.shifts = {Shift(): _STAYS}
        self.links: dict[tuple[int, int, int], int] = {}
        """By action, shift and target."""
        self._space = spaces[0]
        self._uses: dict[tuple[Slot, Outline, Handover], _Use] = {}
        self._ends: dict[tuple[int, Handover], tuple[int, int]] = {}

    def use(self, slot: Slot, table: Table, handover: Handover) -> _Use:
        if (use := self._uses.get(key := (slot, table.outline, handover))) is None:
            use = self._uses[key] = self._number(self.slots[slot], table.outline, handover)
        return use

    def _number(self, slot: int, outline: Outline, handover: Handover) -> _Use:
        points, links, ends = self.points, self.links, self._ends
        nodes = [
            len(self.slots) + points.setdefault((slot, p.key), len(points)) for p in outline.points
        ]
        actions, ranks = [slot], [0]
        for point, node in zip(outline.points, nodes, strict=True):
            keys = [(node, name, action.needs) for name, action in point.actions.items()]
            actions += [self.actions.setdefault(key, len(self.actions)) for key in keys]
            ranks += range(len(keys))
        found = [
            links.setdefault(
                (number, _STAYS, nodes[lead])
                if isinstance(lead, int)
                else (number, *(ends.get((id(lead), handover)) or self._end(lead, handover))),
                len(links),
            )
            for number, action in zip(actions, outline.actions, strict=True)
            for lead in action.leads
        ]
        return _Use(*map(np.array, (found, outline.sources, actions, ranks)))

    def _end(self, lead: Transition, handover: Handover) -> tuple[int, int]:
        shift = self.shifts.setdefault(
            self._space.full_shift(lead.shift, handover), len(self.shifts)
        )
        end = self._ends[id(lead), handover] = (
            shift,
            self.slots[Slot(handover.whose, lead.condition)],
        )
        return end


class Graph:
    """Nodes are numbered in the order to solve them in, and actions and links by their nodes."""

    def __init__(self, spaces: Sequence[StateSpace]) -> None:
        built = _Builder(spaces)
        self.variants: dict[tuple[int, Block], int] = {}
        """By the fight's place, and the block. Variant 0 has no turns at all."""
        uses: list[list[tuple[_Use, Table]]] = [[]]
        for fight, space in enumerate(spaces):
            for block, turns in space.turns.items():
                self.variants[fight, block] = len(uses)
                uses.append(
                    [(built.use(slot, *placed), placed.table) for slot, placed in turns.items()]
                )
        self.slots, self.shifts = built.slots, list(built.shifts)
        owners, shifts, targets = np.array(list(built.links), dtype=np.intp).T
        nodes = np.array([node for node, _, _ in built.actions], dtype=np.intp)
        steps = self._steps(built, nodes[owners[shifts == _STAYS]], targets[shifts == _STAYS])

        stages = [stage for step in steps for stage in step.stages]
        number = np.argsort([node for stage in stages for node in stage])
        self.slot_nodes: Places = number[: len(self.slots)]
        self.points = {key: int(number[len(self.slots) + at]) for key, at in built.points.items()}
        """The node of each slot's decision points."""
        self.slot_of_node = np.array([*self.slots.values(), *(s for s, _ in self.points)])[
            number.argsort()
        ]
        by_node = np.argsort(number[nodes], kind="stable")
        self.node_of_action: Places = number[nodes][by_node]
        self.first_actions = _starts(self.node_of_action, len(number))
        self.deciding = np.flatnonzero(np.diff(self.first_actions) > 1)
        """The nodes that have rival actions."""
        self.rivals = _in_columns(self.first_actions)
        listed = list(built.actions)
        self.names: list[str] = [listed[action][1] for action in by_node.tolist()]
        self.needs = [listed[action][2] for action in by_node.tolist()]
        action_number = by_node.argsort()

        chances, ranks = _by_variant(uses, len(owners), len(listed))
        self.ranks: NDArray[np.uint8] = ranks.take(by_node, axis=1)
        has_rivals = (np.diff(self.first_actions) > 1)[self.node_of_action]
        self.bars: Floats = BARRED * ((self.ranks == NO_RANK) & has_rivals)
        owners, stays = action_number[owners], shifts == _STAYS
        successors, successor = np.unique(
            shifts * len(self.slots) + np.where(stays, 0, targets), return_inverse=True
        )
        self.successor_shifts, self.successor_slots = np.divmod(successors, len(self.slots))
        self.leaving = Links(owners[~stays], successor[~stays], chances[:, ~stays], len(listed))
        """Their targets are successors: a slot, in the cell that a shift leads to."""
        first = int(
            self.first_actions[len(stages[0]) * (not steps[0].cut_nodes)]
        )  # those before it only leave
        self.staying = Links(
            owners[stays], number[targets[stays]], chances[:, stays], len(listed), first
        )
        self.chance_to_leave: Floats = np.add.reduceat(
            self.leaving.chances, self.leaving.firsts[:-1], axis=1
        )
        self.plan = list(self._plan(steps))
        self.decides_in_cycles = any(isinstance(s, Cycles) and s.decides for s in self.plan)

    @property
    def size(self) -> int:
        return len(self.leaving.targets) + len(self.staying.targets)

    def _steps(self, built: _Builder, sources: Places, targets: Places) -> list[Component]:
        leads: list[set[int]] = [set() for _ in range(len(built.slots) + len(built.points))]
        for source, target in zip(sources.tolist(), targets.tolist(), strict=True):
            leads[source].add(target)
        # Every round passes through both of these turns.
        cuts = [{at for s, at in built.slots.items() if s.whose == w} for w in (YOU, FIRST_FOE)]
        return in_order(leads, cuts)

    def _plan(self, steps: list[Component]) -> Iterable[Stage | Cycles]:
        start = 0
        for step in steps:
            stages = []
            for nodes in step.stages:
                stages.append(self._stage(start, start := start + len(nodes)))
            if not step.cut_nodes:
                yield from stages
                continue
            component, number = np.array(
                [(c, n) for c, count in enumerate(step.cut_nodes) for n in range(count)]
            ).T
            decides = any(stage.decides for stage in stages)
            yield Cycles(stages, component, number, max(step.cut_nodes), decides, [])

    def _stage(self, start: int, stop: int) -> Stage:
        actions = slice(*self.first_actions[[start, stop]].tolist())
        links = slice(*self.staying.firsts[[actions.start, actions.stop]].tolist())
        firsts = self.first_actions[start : stop + 1] - actions.start
        return Stage(
            slice(start, stop),
            actions,
            links,
            self.staying.targets[links],
            self.staying.firsts[actions] - links.start,
            firsts[:-1],
            self.node_of_action[actions] - start,
            _in_columns(firsts),
        )


class Links:
    """In the order of their actions. From `first` on, one that has none gets one of no chance."""

    def __init__(
        self, owners: Places, targets: Places, chances: Floats, actions: int, first: int = 0
    ) -> None:
        spare = first + np.flatnonzero(np.bincount(owners, minlength=actions)[first:] == 0)
        owners = np.concatenate([owners, spare])
        order = np.argsort(owners, kind="stable")
        self.owners: Places = owners[order]
        self.targets: Places = np.concatenate([targets, np.zeros_like(spare)])[order]
        padded = np.concatenate([chances, np.zeros((len(chances), len(spare)))], axis=1)
        self.chances: Floats = padded.take(order, axis=1)
        """By variant."""
        self.firsts = _starts(self.owners, actions)


def _by_variant(
    uses: list[list[tuple[_Use, Table]]], links: int, actions: int
) -> tuple[Floats, NDArray[np.uint8]]:
    chances, ranks = np.zeros((len(uses), links)), np.full((len(uses), actions), NO_RANK, np.uint8)
    of_dice = {dice: np.array(dice.chances) for dice in {t.dice for used in uses for _, t in used}}
    for variant, used in enumerate(uses):
        if used:
            joined = _Use(*map(np.concatenate, zip(*[use for use, _ in used], strict=True)))
            weights = np.concatenate([of_dice[table.dice][use.sources] for use, table in used])
            chances[variant] = np.bincount(joined.links, weights, minlength=links)
            ranks[variant, joined.actions] = joined.ranks
    return chances, ranks


def _starts(owners: Places, count: int) -> Places:
    """Where each owner's run begins, and then where the last one ends."""
    return np.searchsorted(owners, np.arange(count + 1))


def _in_columns(starts: Places) -> Places:
    """Each run as a column, filled up with its last. NumPy reduces these faster than runs."""
    steps = np.arange(np.diff(starts).max())[:, np.newaxis]
    columns: Places = np.minimum(starts[:-1] + steps, starts[1:] - 1)
    return columns
