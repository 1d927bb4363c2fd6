"""A block's turns as equations in whole numbers, which hold in each of its cells."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from rules_explorer.fight.board import Block, Board
from rules_explorer.fight.exact.cycle import ExactCycle, Weights, stuck_slots, transposed
from rules_explorer.fight.model import YOUR_TURN
from rules_explorer.fight.tabling import Move

Policy = bytes
"""The place of the move taken at each of the block's decisions."""


class Shift(NamedTuple):
    """The way from a cell to a neighbor."""

    taken: int
    dealt: int
    rounds: int


class Terms(NamedTuple):
    """Some of a turn's ways: those that leave the cell, and those that stay in it."""

    weights: tuple[int, ...]
    places: tuple[int, ...]
    """Where each leads, in the slots of all the neighbors put end to end."""
    stays: Weights

    def leaving(self, neighbors: Sequence[int]) -> int:
        return sum(map(mul, self.weights, map(neighbors.__getitem__, self.places)))

    def staying(self, cell: Sequence[int]) -> int:
        return sum(weight * cell[slot] for slot, weight in self.stays)


class Equations:
    """A slot's value, times its total, is its sure terms and one move at each of its decisions."""

    def __init__(self, board: Board, block: Block) -> None:
        self._board, self._block = board, block
        self.shifts: dict[Shift, int] = {}
        self.totals: list[int] = []
        self.sure: list[Terms] = []
        self.decisions: list[tuple[int, list[Terms]]] = []
        """Each with its slot."""
        for turn, condition in board.slots[: board.first_slot(block.foe_turns + 1)]:
            self._add_slot(turn, condition)
        self._in_cycle = [
            place for place, (_, moves) in enumerate(self.decisions) if any(m.stays for m in moves)
        ]
        self._cycles: dict[tuple[bool, bytes], tuple[ExactCycle, set[int]]] = {}

    @property
    def decides_in_cycle(self) -> bool:
        """Whether a choice can leave both pools as they are."""
        return bool(self._in_cycle)

    def chosen(self, policy: Policy) -> Iterable[tuple[int, Terms]]:
        yield from enumerate(self.sure)
        for (slot, moves), pick in zip(self.decisions, policy, strict=True):
            yield slot, moves[pick]

    def cycle(self, policy: Policy, *, forward: bool = False) -> tuple[ExactCycle, set[int]]:
        """The equations of the values, or else of the visits; and the slots with no way out."""
        key = forward, bytes(policy[place] for place in self._in_cycle)
        if key not in self._cycles:
            self._cycles[key] = self._cycle(policy, forward)
        return self._cycles[key]

    def _cycle(self, policy: Policy, forward: bool) -> tuple[ExactCycle, set[int]]:
        stays: list[Weights] = [()] * len(self.totals)
        leaves = [False] * len(self.totals)
        for slot, terms in self.chosen(policy):
            stays[slot] += terms.stays
            leaves[slot] |= bool(terms.weights)
        stuck = stuck_slots(stays, leaves)
        stays = [() if slot in stuck else weights for slot, weights in enumerate(stays)]
        # With rounds to hold out, the last turn of a round leaves the cell, so nothing comes back.
        anchors = range(0) if self._board.fight.hold_out else self._board.slots_of(YOUR_TURN)
        order = range(len(anchors), len(self.totals))
        if forward:
            return ExactCycle(self.totals, transposed(stays), anchors, order), stuck
        return ExactCycle(self.totals, stays, anchors, order[::-1]), stuck

    def _add_slot(self, turn: int, condition: Hashable) -> None:
        slot, forks = len(self.totals), self._board.forks(turn, condition, self._block.bands)
        common = lcm(*(move.total for fork in forks for move in fork.moves))
        scaled = [[(move, f.ways * common // move.total) for move in f.moves] for f in forks]
        spare = gcd(*(ways * scale for moves in scaled for m, scale in moves for ways in m.ways))
        self.totals.append(common * sum(fork.ways for fork in forks) // spare)
        self.sure.append(self._terms(turn, [ms[0] for ms in scaled if len(ms) == 1], spare))
        for moves in scaled:
            if len(moves) > 1:
                self.decisions.append((slot, [self._terms(turn, [m], spare) for m in moves]))

    def _terms(self, turn: int, moves: list[tuple[Move, int]], spare: int) -> Terms:
        board, shifts = self._board, self.shifts
        next_turn, rounds = board.fight.next_turn(turn, self._block.foes[0])
        first, places = board.first_slot(next_turn), board.conditions(next_turn)
        leaving: dict[int, int] = defaultdict(int)
        staying: dict[int, int] = defaultdict(int)
        for move, scale in moves:
            for ways, (condition, taken, dealt) in zip(move.ways, move.effects, strict=True):
                slot, weight = first + places[condition], ways * scale // spare
                if taken or dealt or rounds:
                    neighbor = shifts.setdefault(Shift(taken, dealt, rounds), len(shifts))
                    leaving[neighbor * len(board.slots) + slot] += weight
                else:
                    staying[slot] += weight
        return Terms(tuple(leaving.values()), tuple(leaving), tuple(staying.items()))
