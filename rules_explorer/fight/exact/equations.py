"""A block's turns as Bellman equations in whole numbers, which hold in each of its cells.

An equation reads from one list: this cell's slots, then each neighboring cell's, and then the
turns' decision points. A point's value is kept times its total, so that only slots are divided.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import gcd, lcm
from operator import itemgetter, mul
from typing import NamedTuple

from rules_explorer.fight.exact.cycle import ExactCycle, Weights, stuck_slots, transposed
from rules_explorer.fight.model import Block, Transition
from rules_explorer.fight.pools import Shift, can_spend
from rules_explorer.fight.space import Slot, StateSpace
from rules_explorer.fight.tables import Action, Table
from rules_explorer.fight.turns import YOU, Handover

Policy = bytes
"""The place of the action taken at each of the block's decision points."""
_HERE = Shift()


class Terms(NamedTuple):
    """One action's transitions."""

    weights: tuple[int, ...]
    places: tuple[int, ...]
    needs: tuple[int, ...]
    read: Callable[[Sequence[int]], Sequence[int]]

    def value(self, known: Sequence[int]) -> int:
        return sum(map(mul, self.weights, self.read(known)))


class Equations:
    def __init__(self, space: StateSpace, block: Block) -> None:
        self._space, self._size, turns = space, len(space.slots), space.turns[block]
        self._places: dict[tuple[int, Handover], int] = {}
        shifts = {
            space.full_shift(s, handover)
            for table, handover in turns.values()
            for s in table.outline.shifts
        }
        moving = sorted(shifts - {_HERE})
        self.neighbors = [space.grid.after(shift) for shift in moving]
        self._starts = {shift: at * self._size for at, shift in enumerate([_HERE, *moving])}
        self.first_point = len(self._starts) * self._size
        self.points: list[list[Terms]] = []
        """The actions of each, after all that it leads to."""
        self.owners: list[int] = []
        """The slot of each point."""
        self.turns: dict[int, Terms] = {}
        self.totals = [1] * self._size
        for slot, (table, handover) in turns.items():
            at, placed = space.slots[slot], list[tuple[int, int]]()
            for point in table.outline.points:
                actions, total = self._terms(table, list(point.actions.values()), handover, placed)
                placed.append((self.first_point + len(self.points), total))
                self.points.append(actions)
                self.owners.append(at)
            (self.turns[at],), self.totals[at] = self._terms(
                table, [table.outline.roll], handover, placed
            )
        self._in_cycle = self._points_that_can_stay()
        self.decides_in_cycle = any(len(self.points[at]) > 1 for at in self._in_cycle)
        """Whether an action can leave the pools and counters as they are."""
        self._cycles: dict[tuple[bool, bytes], tuple[ExactCycle, set[int]]] = {}
        self._allowed: dict[tuple[int, ...], list[list[tuple[int, Terms]]]] = {}

    def allowed(self, counters: tuple[int, ...]) -> list[list[tuple[int, Terms]]]:
        """At each point, with their places. One that cannot be reached keeps its first action."""
        if counters not in self._allowed:
            self._allowed[counters] = [
                [each for each in enumerate(actions) if can_spend(counters, each[1].needs)]
                or [(0, actions[0])]
                for actions in self.points
            ]
        return self._allowed[counters]

    def chosen(self, policy: Policy) -> Iterator[Terms]:
        return (actions[pick] for actions, pick in zip(self.points, policy, strict=True))

    def amounts(self, known: Sequence[int]) -> list[int]:
        amounts = [0] * self._size
        for slot, terms in self.turns.items():
            amounts[slot] = sum(map(mul, terms.weights, terms.read(known)))
        return amounts

    def cycle(self, policy: Policy, *, forward: bool = False) -> tuple[ExactCycle, set[int]]:
        """The equations of the values, or else of the visits; and the slots with no way out."""
        key = forward, bytes(map(policy.__getitem__, self._in_cycle))
        if key not in self._cycles:
            self._cycles[key] = self._cycle(policy, forward)
        return self._cycles[key]

    def _cycle(self, policy: Policy, forward: bool) -> tuple[ExactCycle, set[int]]:
        of_points: list[tuple[dict[int, int], bool]] = []

        def staying(terms: Terms) -> tuple[dict[int, int], bool]:
            """The weight of each slot of this cell, and whether anything else can come of it."""
            stays, leaves = defaultdict[int, int](int), False
            for weight, place in zip(terms.weights, terms.places, strict=True):
                later, goes = {place: 1} if place < self._size else {}, place >= self._size
                if place >= self.first_point:
                    later, goes = of_points[place - self.first_point]
                leaves |= goes
                for slot, more in later.items():
                    stays[slot] += weight * more
            return stays, leaves

        for terms in self.chosen(policy):
            of_points.append(staying(terms))
        found = {slot: staying(terms) for slot, terms in self.turns.items()}
        rows = [found.get(slot, ({}, True)) for slot in range(self._size)]
        stays: list[Weights] = [tuple(weights.items()) for weights, _ in rows]
        stuck = stuck_slots(stays, [leaves for _, leaves in rows])
        stays = [() if slot in stuck else weights for slot, weights in enumerate(stays)]
        # Only the last turn of a round leads back, and it leads to yours.
        slots, met_again = list(self._space.slots), {slot for row in stays for slot, _ in row}
        cut_nodes = [slot for slot in sorted(met_again) if slots[slot].whose == YOU]
        order = sorted((met_again | found.keys()) - set(cut_nodes))
        if forward:
            return ExactCycle(self.totals, transposed(stays), cut_nodes, order), stuck
        return ExactCycle(self.totals, stays, cut_nodes, order[::-1]), stuck

    def _points_that_can_stay(self) -> list[int]:
        staying = set(range(self._size))
        for at, actions in enumerate(self.points):
            if any(not staying.isdisjoint(terms.places) for terms in actions):
                staying.add(self.first_point + at)
        return [at for at in range(len(self.points)) if self.first_point + at in staying]

    def _terms(
        self, table: Table, actions: list[Action], handover: Handover, placed: list[tuple[int, int]]
    ) -> tuple[list[Terms], int]:
        """With their common total. `placed` has each later point's place and total."""
        later = lcm(
            *[placed[lead][1] for a in actions for lead in a.leads if isinstance(lead, int)]
        )
        total = later * lcm(*[table.stretch(action).total for action in actions])
        rows: list[dict[int, int]] = []
        for action in actions:
            stretch, weights = table.stretch(action), dict[int, int]()
            scale = total // stretch.total
            for ways, lead in zip(stretch.ways, action.leads, strict=True):
                place, of_its_own = (
                    placed[lead] if isinstance(lead, int) else (self._place(lead, handover), 1)
                )
                weights[place] = weights.get(place, 0) + ways * scale // of_its_own
            rows.append(weights)
        spare = gcd(total, *[weight for row in rows for weight in row.values()])
        return [
            Terms(
                tuple([weight // spare for weight in row.values()]),
                tuple(row),
                action.needs,
                itemgetter(*row, 0),
            )
            for row, action in zip(rows, actions, strict=True)
        ], total // spare

    def _place(self, lead: Transition, handover: Handover) -> int:
        if (key := (id(lead), handover)) not in self._places:
            start = self._starts[self._space.full_shift(lead.shift, handover)]
            self._places[key] = start + self._space.slots[Slot(handover.whose, lead.condition)]
        return self._places[key]
