"""Solve a fight in fractions: up the grid for the values, and down it for how the fight ends."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from operator import mul

from rules_explorer import progress
from rules_explorer.fight.exact.equations import Equations, Policy, Terms
from rules_explorer.fight.exact.numerators import Numerators
from rules_explorer.fight.model import Bands, Block, State
from rules_explorer.fight.pools import Progress
from rules_explorer.fight.solution import Endings, Solution
from rules_explorer.fight.space import Slot, StateSpace, with_the_next_foe
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Outcome

_Cell = tuple[int, int, int]
"""Its place on each axis of the grid."""
_ROUNDS, _STALEMATES = "rounds", "stalemates"
_Flow = Numerators[_Cell | int | str]
"""The ways into each cell's slots. Ended fights are kept by the level that you have left."""


class ExactSolution(Solution):
    """Values are long, so only those of the start and of `fight.also` are kept to the end."""

    def __init__(self, space: StateSpace) -> None:
        super().__init__(space)
        self._grid, self._size = space.grid, len(space.slots)
        self._won = space.grid.ahead.index.get(Progress(0, 0, 0))
        self._your_bands = [self.fight.you.band_at(points) for points in space.grid.you.levels]
        self._counter_bands = list(map(self.fight.counter_bands, space.grid.counters.levels))
        self._foes_blocks = [self.fight.block(1, level.foes) for level in space.grid.ahead.levels]
        self._fresh = with_the_next_foe(self.fight, space.slots)
        self._foes_differ = self._fresh != list(range(self._size))
        self._by_block: dict[Block, Equations] = {}
        self._policies: dict[_Cell, Policy] = {}
        self._values = Numerators[_Cell]()
        self._find_values()

    def value(self, state: State) -> Fraction:
        if state.is_over:
            return Fraction(state.you > 0)
        numerator = self._values[self._grid.cell(state)][self._slot(state)]
        return Fraction(numerator, self._values.denominator)

    def _slot(self, state: State) -> int:
        return self.space.slots[Slot(state.whose, state.condition)]

    def _equations(self, cell: _Cell) -> Equations:
        ahead, counters, you = cell
        place, (_, foe, _) = self._foes_blocks[ahead]
        block = Block(place, Bands(self._your_bands[you], foe, self._counter_bands[counters]))
        if block not in self._by_block:
            self._by_block[block] = Equations(self.space, block)
        return self._by_block[block]

    def _neighbors(self, cell: _Cell, equations: Equations) -> list[_Cell]:
        at, left, level = cell
        return [
            (ahead[at], counters[left], you[level]) for ahead, counters, you in equations.neighbors
        ]

    def _changes_slot(self, cell: _Cell, neighbor: _Cell) -> bool:
        blocks = self._foes_blocks
        return self._foes_differ and blocks[cell[0]].place != blocks[neighbor[0]].place

    def _is_over(self, cell: _Cell) -> bool:
        return not cell[2] or cell[0] == self._won

    def _find_values(self) -> None:
        grid, wanted = self._grid, {self._grid.cell(state) for state in self.space.starts}
        last_read = {
            after[at]: at for at in range(len(grid.ahead)) for after in grid.ahead.after.values()
        }
        for ahead in range(len(grid.ahead)):
            cells = list(product([ahead], range(len(grid.counters)), range(len(grid.you))))
            for done, cell in enumerate(cells):
                progress.report((ahead + done / len(cells)) / len(grid.ahead))
                if not self._is_over(cell):
                    self._settle(cell)
            for cell in set(self._values) - wanted:
                if last_read.get(cell[0], 0) <= ahead:
                    del self._values[cell]
                elif cell[0] == ahead:
                    self._values.keep_only(cell, self._read_from_above)

    @lazy
    def _read_from_above(self) -> set[int]:
        """The slots that follow a blow on the foes, or the end of a round or of a fight."""
        found = {
            self.space.slots[Slot(whose, condition)]
            for table, (whose, *ends) in self.space.placed
            for condition, hurts, _ in table.outline.least_taken
            if hurts or any(ends)
        }
        return found | {self._fresh[slot] for slot in found}

    def _known(self, cell: _Cell, equations: Equations, own: list[int] | None = None) -> list[int]:
        """The values of this cell's slots, or else zeros, and of its neighbors'."""
        lost, won = [0] * self._size, [self._values.denominator] * self._size
        known = list(own or lost)
        for neighbor in self._neighbors(cell, equations):
            if not neighbor[2] or neighbor[0] == self._won:
                known += won if neighbor[2] else lost
            elif self._changes_slot(cell, neighbor):
                known += map(self._values.get(neighbor, lost).__getitem__, self._fresh)
            else:  # only an action that is not allowed can lead to a cell that is not known yet
                known += self._values.get(neighbor, lost)
        return known

    def _settle(self, cell: _Cell) -> None:
        equations = self._equations(cell)
        known, picks = self._known(cell, equations), []
        for actions in equations.allowed(self._grid.counters.levels[cell[1]]):
            best = pick = -1
            for place, (weights, _, _, read) in actions:
                if (value := sum(map(mul, weights, read(known)))) > best:
                    best, pick = value, place
            known.append(best)
            picks.append(pick)
        self._evaluate(cell, equations, bytes(picks), known)
        if equations.decides_in_cycle:
            self._improve(cell, equations)

    def _evaluate(
        self, cell: _Cell, equations: Equations, policy: Policy, known: list[int]
    ) -> None:
        self._policies[cell], self._values[cell] = policy, equations.amounts(known)
        equations.cycle(policy)[0].solve(self._values, cell)

    def _improve(self, cell: _Cell, equations: Equations) -> None:
        """Policy iteration. An action gives way only to a better one: never to a wait."""
        allowed = equations.allowed(self._grid.counters.levels[cell[1]])
        while True:
            known, policy = self._known(cell, equations, self._values[cell]), self._policies[cell]
            first_best, better = bytearray(), bytearray()
            for actions, old in zip(allowed, policy, strict=True):
                values = {place: terms.value(known) for place, terms in actions}
                first_best.append(best := max(values, key=values.__getitem__))
                better.append(old if values[old] == values[best] else best)
                known.append(values[best])
            if better == policy:
                break
            known = self._known(cell, equations)
            for terms in equations.chosen(bytes(better)):
                known.append(terms.value(known))
            self._evaluate(cell, equations, bytes(better), known)
        _, stuck = equations.cycle(bytes(first_best))
        picks = zip(equations.owners, policy, first_best, strict=True)
        self._policies[cell] = bytes(old if slot in stuck else new for slot, old, new in picks)

    @lazy
    def endings(self) -> Endings:
        start, flow = self.fight.start, _Flow()
        flow[_ROUNDS], flow[_STALEMATES] = [0], [0] * self._size
        self._arrivals(flow, self._grid.cell(start))[self._slot(start)] = 1
        for done, cell in enumerate(reversed(self._policies)):
            progress.report(done / len(self._policies))
            if cell in flow:
                self._pass_on(flow, cell)
        ways: dict[Outcome, int] = defaultdict(int)
        ended = [(self._grid.you.levels[at], flow[at]) for at in flow if isinstance(at, int)]
        for left, counts in [(0, flow[_STALEMATES]), *ended]:
            for slot, count in zip(self.space.slots, counts, strict=True):
                if count:
                    ways[self.fight.ending(slot.condition, left)] += count
        return Endings(ways, flow[_ROUNDS][0])

    def _arrivals(self, flow: _Flow, cell: _Cell) -> list[int]:
        key = cell[2] if self._is_over(cell) else cell
        if key not in flow:
            flow[key] = [0] * self._size
        return flow[key]

    def _pass_on(self, flow: _Flow, cell: _Cell) -> None:
        equations, policy, size = self._equations(cell), self._policies[cell], self._size
        cycle, stuck = equations.cycle(policy, forward=True)
        cycle.solve(flow, cell)
        shares = flow[cell]  # each slot's visits, divided by its total
        del flow[cell]
        if self._grid.ahead.levels[cell[0]].foes:
            flow[_ROUNDS][0] += sum(shares[at] * equations.totals[at] for at in self._first_turns)
        for slot in stuck:
            flow[_STALEMATES][slot] += shares[slot] * equations.totals[slot]
        # In the order of the equations' places: this cell, its neighbors, and the points.
        neighbors = [
            (self._arrivals(flow, each), self._changes_slot(cell, each))
            for each in self._neighbors(cell, equations)
        ]
        at_points, first_point = [0] * len(equations.points), equations.first_point

        def spread(share: int, terms: Terms) -> None:
            for weight, place in zip(terms.weights, terms.places, strict=True):
                if place >= first_point:
                    at_points[place - first_point] += weight * share
                elif place >= size:
                    (arrivals, changes), slot = neighbors[place // size - 1], place % size
                    arrivals[self._fresh[slot] if changes else slot] += weight * share

        for slot, terms in equations.turns.items():
            if shares[slot]:
                spread(shares[slot], terms)
        for at in reversed(range(len(policy))):
            if at_points[at]:
                spread(at_points[at], equations.points[at][policy[at]])

    @lazy
    def _first_turns(self) -> list[int]:
        return [at for slot, at in self.space.slots.items() if slot.whose == self.fight.first]
