"""Solve a fight in fractions: up the pools for the values, and down them for its course."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from rules_explorer import progress
from rules_explorer.fight.board import Board
from rules_explorer.fight.exact.equations import Equations, Policy, Shift
from rules_explorer.fight.exact.ledger import Ledger
from rules_explorer.fight.model import Position
from rules_explorer.fight.solution import Course, Solution
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Outcome

_Cell = tuple[int, int, int]
"""Your pool, the foes' pool and the rounds left."""
_TALLY = "tally"
"""The flow's entry for the rounds begun, and then for the stalemates in each slot."""
_Flow = Ledger[_Cell | int | str]


class ExactSolution(Solution):
    """Values are long, so only those near the start, and those asked for, are kept to the end."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._equations: dict[tuple[int, int], Equations] = {}
        for block in board.blocks:
            equations = Equations(board, block)
            self._equations |= dict.fromkeys(product(block.you, block.foes), equations)
        self._policies: dict[_Cell, Policy] = {}
        self._values = Ledger[_Cell]()
        self._find_values()

    def value(self, position: Position[Any]) -> Fraction:
        if position.is_over:
            return Fraction(position.you > 0)
        numerator = self._values[_cell_of(position)][self.board.slot(position)]
        return Fraction(numerator, self._values.denominator)

    def picks(self, position: Position[Any]) -> list[int]:
        decisions = self._equations[position.you, position.foes].decisions
        policy, slot = self._policies[_cell_of(position)], self.board.slot(position)
        picks = (pick for (at, _), pick in zip(decisions, policy, strict=True) if at == slot)
        return [next(picks) if len(f.moves) > 1 else 0 for f in self.board.forks_at(position)]

    def _cells(self, foes: int) -> list[_Cell]:
        """One level of the foes' pool, each cell after all that it leads to."""
        rounds_and_levels = product(self.board.rounds, self.board.your_levels[1:])
        return [(you, foes, rounds) for rounds, you in rounds_and_levels]

    def _neighbor(self, cell: _Cell, shift: Shift) -> _Cell:
        you, foes, rounds = cell
        fight = self.fight
        return (
            fight.you.after(you, shift.taken),
            fight.foes.after(foes, shift.dealt),
            rounds - shift.rounds,
        )

    def _find_values(self) -> None:
        levels = self.board.foe_levels[1:]
        for done, foes in enumerate(levels):
            self._forget_beyond_reach(foes)
            cells = self._cells(foes)
            for place, cell in enumerate(cells):
                progress.report((done + place / len(cells)) / len(levels))
                self._settle(cell)
        you, foes, _ = _cell_of(self.fight.start)
        near = {self._neighbor((you, foes, 0), s)[:2] for s in self._equations[you, foes].shifts}
        near |= {(position.you, position.foes) for position in self.fight.also}
        for cell in self._values:
            if cell[:2] != (you, foes) and cell[:2] not in near:
                del self._values[cell]

    def _forget_beyond_reach(self, foes: int) -> None:
        """Of the foes' lower levels, keep those that a blow can reach, and the turns after it."""
        lowest = self.fight.foes.after(foes, max(self.board.dealt))
        kept = self.board.slots_after_a_blow
        for cell in self._values:
            if cell[1] < lowest:
                del self._values[cell]
            else:
                self._values.forget_from(cell, kept)

    def _neighbors(self, cell: _Cell, equations: Equations) -> list[int]:
        lost = [0] * len(self.board.slots)
        won = [self._values.denominator] * len(lost)
        values = []
        for shift in equations.shifts:
            you, foes, rounds = neighbor = self._neighbor(cell, shift)
            if you and foes and rounds:
                # A level that is left off the board is only met from cells that nothing leads to.
                values += self._values.get(neighbor, lost)
            else:
                values += won if you else lost
        return values

    def _settle(self, cell: _Cell) -> None:
        equations = self._equations[cell[:2]]
        neighbors = self._neighbors(cell, equations)
        amounts = [terms.leaving(neighbors) for terms in equations.sure]
        picks = []
        for slot, moves in equations.decisions:
            worths = [terms.leaving(neighbors) for terms in moves]
            best = max(worths)
            amounts[slot] += best
            picks.append(worths.index(best))
        self._play_out(cell, bytes(picks), amounts)
        if equations.decides_in_cycle:
            self._improve(cell)

    def _play_out(self, cell: _Cell, policy: Policy, amounts: list[int]) -> None:
        self._policies[cell] = policy
        self._values[cell] = amounts + [0] * (len(self.board.slots) - len(amounts))
        cycle, _ = self._equations[cell[:2]].cycle(policy)
        cycle.solve(self._values, cell)

    def _improve(self, cell: _Cell) -> None:
        """Change a choice only for a better one, which can never be to wait forever."""
        equations = self._equations[cell[:2]]
        while True:
            neighbors, policy = self._neighbors(cell, equations), self._policies[cell]
            worths = [
                [terms.leaving(neighbors) + terms.staying(self._values[cell]) for terms in moves]
                for _, moves in equations.decisions
            ]
            simplest = bytes(each.index(max(each)) for each in worths)
            better = bytes(
                old if each[old] == each[new] else new
                for each, old, new in zip(worths, policy, simplest, strict=True)
            )
            if better == policy:
                break
            amounts = [0] * len(equations.totals)
            for slot, terms in equations.chosen(better):
                amounts[slot] += terms.leaving(neighbors)
            self._play_out(cell, better, amounts)
        _, stuck = equations.cycle(simplest)
        self._policies[cell] = bytes(
            old if slot in stuck else new
            for (slot, _), old, new in zip(equations.decisions, policy, simplest, strict=True)
        )

    @lazy
    def course(self) -> Course:
        board, start = self.board, self.fight.start
        flow = _Flow()
        flow[_TALLY] = [0] * (1 + len(board.slots))
        self._arrivals(flow, _cell_of(start))[board.slot(start)] = 1
        for cell in self._from_the_top():
            if cell in flow:
                self._pass_on(flow, cell)
        rounds, *stalemates = flow[_TALLY]
        endings: dict[Outcome, int] = defaultdict(int)
        finished = [(left, flow[left]) for left in flow if isinstance(left, int)]
        for left, counts in [(0, stalemates), *finished]:
            for (_, condition), count in zip(board.slots, counts, strict=True):
                if count:
                    endings[self.fight.ending(condition, left)] += count
        return Course(endings, rounds)

    def _from_the_top(self) -> Iterator[_Cell]:
        for done, cell in enumerate(reversed(self._policies)):
            progress.report(done / len(self._policies))
            yield cell

    def _arrivals(self, flow: _Flow, cell: _Cell) -> list[int]:
        """The ways into each slot of a cell. Finished fights are kept by what you have left."""
        you, foes, rounds_left = cell
        key = cell if you and foes and rounds_left else you
        if key not in flow:
            flow[key] = [0] * len(self.board.slots)
        return flow[key]

    def _pass_on(self, flow: _Flow, cell: _Cell) -> None:
        equations, policy = self._equations[cell[:2]], self._policies[cell]
        cycle, stuck = equations.cycle(policy, forward=True)
        cycle.solve(flow, cell)
        shares = flow[cell]  # each slot's visits, divided by its total
        del flow[cell]
        tally, size = flow[_TALLY], len(self.board.slots)
        for slot in self.board.slots_of(self.fight.start.turn):
            tally[0] += shares[slot] * equations.totals[slot]
        for slot in stuck:
            tally[1 + slot] += shares[slot] * equations.totals[slot]
        neighbors = [self._neighbor(cell, shift) for shift in equations.shifts]
        arrivals = [self._arrivals(flow, neighbor) for neighbor in neighbors]
        for slot, (weights, places, _) in equations.chosen(policy):
            if share := shares[slot]:
                for weight, place in zip(weights, places, strict=True):
                    arrivals[place // size][place % size] += weight * share


def _cell_of(position: Position[Any]) -> _Cell:
    return position.you, position.foes, position.rounds_left
