"""Fights that share a grid, solved in floating point, a diagonal of cells at a time."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import prod

import numpy as np
from numpy.typing import NDArray

from rules_explorer import progress
from rules_explorer.fight.model import State
from rules_explorer.fight.pools import can_spend
from rules_explorer.fight.rounded.diagonal import Diagonal, first_in_rank
from rules_explorer.fight.rounded.graph import Floats, Graph, Mask, Places
from rules_explorer.fight.space import Grid, Slot, StateSpace, with_the_next_foe
from rules_explorer.lazy import lazy

Picks = NDArray[np.uint8]
"""By cell and node with rival actions: the place of the one that is taken."""

_MOST_LINKS_AT_ONCE = 150_000
_LIKELY = 0.5  # above this, the chance to lose has more digits than the chance to win
_SMALLEST = 1e-200  # added to whatever is not 0, so that a possible event never underflows


class Cells:
    """The cells of all the fights, numbered in one run, with each one's variant of the graph."""

    def __init__(self, spaces: Sequence[StateSpace]) -> None:
        self.spaces, self.graph = spaces, Graph(spaces)
        starts = [state for space in spaces for state in space.starts]
        grid = spaces[0].grid
        if any(space.grid is not grid for space in spaces):
            grid = Grid(spaces[0].fight, starts, set(self.graph.shifts))
        self.grid = grid
        self.shape, self.cells_of_one = (len(spaces), *grid.shape), prod(grid.shape)
        self.fights, self.ahead, self.counters, self.you = np.indices(self.shape).reshape(4, -1)
        """Each cell's place on each axis."""
        self.is_lost: Mask = self.you == 0
        self.is_won: Mask = (
            ~np.array([any(level) for level in grid.ahead.levels])[self.ahead] & ~self.is_lost
        )
        self.live = np.flatnonzero(~(self.is_lost | self.is_won))
        self.variants = np.stack([self._variants(at) for at in range(len(spaces))]).ravel()
        graph, slots = self.graph, len(self.graph.slots)
        stays = [list(range(size)) for size in grid.shape]
        after = [grid.after(shift) if any(shift) else stays for shift in graph.shifts]
        self._after = [
            np.array(axis).T[:, graph.successor_shifts] * prod(grid.shape[at + 1 :]) * slots
            for at, axis in enumerate(zip(*after, strict=True))
        ]
        fight = spaces[0].fight
        places = np.array([fight.foes.place(level.foes) for level in grid.ahead.levels])
        fells = places[np.array([ahead for ahead, _, _ in after]).T] != places[:, np.newaxis]
        fresh = np.array(with_the_next_foe(fight, graph.slots))[graph.successor_slots]
        self._after[0] += np.where(fells[:, graph.successor_shifts], fresh, graph.successor_slots)
        self._affordable = None
        if any(graph.needs):
            kinds = {
                needs: [can_spend(left, needs) for left in grid.counters.levels]
                for needs in set(graph.needs)
            }
            self._affordable = np.array([kinds[needs] for needs in graph.needs]).T.copy()

    def of_one(self, fight: int) -> "Cells":
        """The same numbering, with only this fight's cells to solve."""
        one = copy(self)
        one.live = self.live[self.fights[self.live] == fight]
        vars(one).pop("_diagonals", None)
        return one

    def place(self, fight: int, state: State) -> tuple[int, int]:
        """Its cell and slot."""
        ahead, counters, you = self.grid.cell(state)
        _, aheads, stocks, levels = self.shape
        cell = ((fight * aheads + ahead) * stocks + counters) * levels + you
        return cell, self.graph.slots[Slot(state.whose, state.condition)]

    def diagonal(self, cells: Places) -> Diagonal:
        ahead, counters, you = self._after
        successors = ahead.take(self.ahead[cells], axis=0)
        successors += you.take(self.you[cells], axis=0)
        if len(counters) > 1:
            successors += counters.take(self.counters[cells], axis=0)
        if len(self.spaces) > 1:
            successors += (self.fights[cells] * self.cells_of_one * len(self.graph.slots))[
                :, np.newaxis
            ]
        affordable = None if self._affordable is None else self._affordable[self.counters[cells]]
        return Diagonal(self.graph, self.variants[cells], successors, affordable)

    def diagonals(self, *, downward: bool = False) -> Iterator[Places]:
        """Each after all that it leads to, or else before."""
        return _reported(self._diagonals[::-1] if downward else self._diagonals)

    def in_any_order(self, cells: Places) -> Iterator[Places]:
        return _reported(self._in_parts(cells))

    def no_values(self) -> Floats:
        return np.zeros((len(self.you), len(self.graph.slots)))

    @lazy
    def _diagonals(self) -> list[Places]:
        axes = zip(self.grid.depths, (self.ahead, self.counters, self.you), strict=True)
        depths = np.sum([np.array(depths)[axis[self.live]] for depths, axis in axes], axis=0)
        order = np.argsort(depths, kind="stable")
        diagonals = np.split(self.live[order], np.flatnonzero(np.diff(depths[order])) + 1)
        return [part for diagonal in diagonals for part in self._in_parts(diagonal)]

    def _in_parts(self, cells: Places) -> list[Places]:
        size = _MOST_LINKS_AT_ONCE // self.graph.size + 4
        return [cells[start : start + size] for start in range(0, len(cells), size)]

    def _variants(self, at: int) -> Places:
        fight, grid, known = self.spaces[at].fight, self.grid, self.graph.variants
        yours = [fight.you.band_at(points) for points in grid.you.levels]
        counters = [fight.counter_bands(left) for left in grid.counters.levels]
        blocks = [fight.block(1, level.foes) for level in grid.ahead.levels]
        rows = {
            (place, foe): [
                [known.get((at, (place, (band, foe, left))), 0) for band in yours]  # type: ignore[arg-type]
                for left in counters
            ]
            for place, (_, foe, _) in set(blocks)
        }
        return np.array([rows[place, foe] for place, (_, foe, _) in blocks])


class Batch:
    """Best play, or else the policy that `picks` gives. Grids are by cell and slot."""

    def __init__(self, layout: Cells, picks: Picks | None = None) -> None:
        self.layout, self.graph, self._followed = layout, layout.graph, picks
        self.wins = self._values(won=1.0, lost=0.0)

    @lazy
    def losses(self) -> Floats:
        """Minus the chance to lose. Near a sure win, only this tells the actions apart."""
        return self._values(won=0.0, lost=-1.0)

    @property
    def picks(self) -> Picks:
        return self._decided[0]

    def policy(self, cells: Places, picks: Picks | None = None) -> Places:
        graph, picks = self.graph, self.picks if picks is None else picks
        policy = np.tile(graph.first_actions[:-1], (len(cells), 1))
        policy[:, graph.deciding] += picks[cells]
        return policy

    def action(self, cell: int, node: int) -> int:
        return int(self.policy(np.array([cell]))[0, node])

    def action_values(self, diagonal: Diagonal, cells: Places, grid: Floats) -> Floats:
        policy = None if self._followed is None else self.policy(cells, self._followed)
        return diagonal.action_values(diagonal.leaving(grid), grid[cells], policy)

    def visits(self, diagonal: Diagonal, cells: Places, arrivals: Floats) -> tuple[Floats, Floats]:
        return diagonal.visits(self.policy(cells), arrivals[cells], self._decided[1][cells])

    @lazy
    def flow(self) -> tuple[Floats, Floats, Floats]:
        """How often each state is entered from another cell; then for each fight, how often each
        slot is met, and how often it ends there in a stalemate."""
        layout, graph, links = self.layout, self.graph, self.graph.leaving
        arrivals = layout.no_values()
        met, stalemates = np.zeros((2, len(layout.spaces), len(graph.slots)))
        for at, space in enumerate(layout.spaces):
            arrivals[layout.place(at, space.fight.start)] = 1
        has_foes = np.array([level.foes > 0 for level in layout.grid.ahead.levels])
        _, stuck = self._decided
        for cells in layout.diagonals(downward=True):
            if not len(cells := cells[arrivals[cells].any(axis=1)]):
                continue
            arrivals[cells] = _not_underflowing(arrivals[cells], _SMALLEST)
            diagonal = layout.diagonal(cells)
            visits, taken = self.visits(diagonal, cells, arrivals)
            visits = visits.take(graph.slot_nodes, axis=1)
            np.add.at(met, layout.fights[cells], visits * has_foes[layout.ahead[cells], np.newaxis])
            np.add.at(stalemates, layout.fights[cells], visits * stuck[cells])
            going = diagonal.leaving_chances() * taken.take(links.owners, axis=1)
            places = diagonal.successors.take(links.targets, axis=1)
            np.add.at(arrivals.reshape(-1), places.ravel(), going.ravel())
        return arrivals, met, stalemates

    def _values(self, *, won: float, lost: float) -> Floats:
        layout, graph, values = self.layout, self.graph, self.layout.no_values()
        values[layout.is_won], values[layout.is_lost] = won, lost
        # Neighboring cells mostly act alike, so each starts from its variant's last policy.
        guesses = first_in_rank(graph, graph.ranks.astype(np.intp))
        for cells in layout.diagonals():
            diagonal, variants = layout.diagonal(cells), layout.variants[cells]
            if self._followed is not None:
                found = diagonal.under(
                    self.policy(cells, self._followed), diagonal.leaving(values), lost
                )
            elif graph.decides_in_cycles:
                found = diagonal.best(diagonal.leaving(values), lost, guess := guesses[variants])
                guesses[variants] = guess
            else:
                found = diagonal.best(diagonal.leaving(values), lost, guesses)
            found = found.take(graph.slot_nodes, axis=1)
            values[cells] = _not_underflowing(found, _SMALLEST * (won + lost))
        return values

    @lazy
    def _decided(self) -> tuple[Picks, Mask]:
        """The policy, and the slots from which it never leaves their cell."""
        layout, graph = self.layout, self.graph
        picks = np.zeros((len(layout.you), len(graph.deciding)), np.uint8)
        stuck = np.zeros(self.wins.shape, bool)
        for cells in layout.in_any_order(layout.live):
            diagonal = layout.diagonal(cells)
            policy = self._first_best(diagonal, cells)
            is_stuck = diagonal.under(policy, diagonal.chance_to_leave, 0) == 0
            waits = is_stuck.take(graph.slot_nodes, axis=1) & (self.wins[cells] > 0)
            if waits.any():  # waiting forever can tie with the best action
                diagonal.best(diagonal.leaving(self.wins), 0, sound := policy.copy())
                policy = np.where(waits.take(graph.slot_of_node, axis=1), sound, policy)
                is_stuck = diagonal.under(policy, diagonal.chance_to_leave, 0) == 0
            picks[cells] = (policy - graph.first_actions[:-1]).take(graph.deciding, axis=1)
            stuck[cells] = is_stuck.take(graph.slot_nodes, axis=1)
        return picks, stuck

    def _first_best(self, diagonal: Diagonal, cells: Places) -> Places:
        if self._followed is not None or not len(self.graph.deciding):
            none = np.zeros((len(self.wins), 0), np.uint8)
            return self.policy(cells, none if self._followed is None else self._followed)
        measures = [wins := self.action_values(diagonal, cells, self.wins)]
        likely_best = diagonal.ties(wins) & (wins > _LIKELY)
        if likely_best.sum() > (diagonal.highest(wins) > _LIKELY).sum():  # some node has two
            measures.append(self.action_values(diagonal, cells, self.losses))
        return diagonal.first_best(measures)


def _not_underflowing(values: Floats, smallest: float) -> Floats:
    return np.add(values, smallest, out=values, where=values != 0)


def _reported(parts: list[Places]) -> Iterator[Places]:
    for done, part in enumerate(parts):
        progress.report(done / len(parts))
        yield part
