"""Solve a fight in floating point, many cells at once. It agrees with the fractions to 1e-10."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from rules_explorer import progress
from rules_explorer.fight.board import Board
from rules_explorer.fight.model import Position
from rules_explorer.fight.rounded.arrays import TIE, Floats, Places, Wave
from rules_explorer.fight.rounded.stage import Stage, grid_shape, stages_in_order
from rules_explorer.fight.solution import Course, Dilemma, Solution
from rules_explorer.fight.tabling import Fork
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Outcome

Chooser = Callable[[Dilemma, Sequence[str]], str]
"""Picks among the allowed choices. Of the foes' pool it may read only how many are standing."""

_NEARLY_SURE = 1 - 1e-9
_LIKELY = 0.5  # above this, the chance to lose has more digits than the chance to win
_SMALLEST = 1e-200  # added to whatever is not 0, so that a possible event never underflows
_WAYS = 2**1074  # any float is a whole number of these parts


class RoundedSolution(Solution):
    """Best play, or the play that `follow` gives."""

    def __init__(self, board: Board, follow: Chooser | None = None) -> None:
        super().__init__(board)
        self._order = stages_in_order(board)
        self._barred = {step: self._bars(*step, follow) for step in self._order} if follow else {}
        self._wins = self._values(won=1.0, lost=0.0)

    def value(self, position: Position[Any]) -> Fraction:
        if position.is_over:
            return Fraction(position.you > 0)
        place = self.place(position)
        if self._wins[place] < _NEARLY_SURE:
            return Fraction(self._wins[place])
        return 1 + Fraction(self._losses[place])

    def tidied(self, figure: Fraction) -> Fraction:
        """Without the last digits, figures that are equal in fractions are equal here too."""
        if _NEARLY_SURE < figure < 1:
            return 1 - self.tidied(1 - figure)
        return Fraction(f"{float(figure):.12g}" if figure < 1 else f"{float(figure):.11f}")

    def picks(self, position: Position[Any]) -> list[int]:
        stage = self._stage_of[position.you, position.foes, position.turn]
        rounds_left, row, column, slot = self.place(position)
        picks = self._policy[stage, rounds_left][row - stage.first_row, column - stage.first_column]
        first = stage.links.first_forks[slot - stage.slots.start]
        forks = slice(first, first + len(self.board.forks_at(position)))
        places: list[int] = (picks[forks] - stage.links.first_moves[forks]).tolist()
        return places

    @lazy
    def course(self) -> Course:
        board, (visits, stalemates) = self.board, self._visits
        by_left = visits[:, :, 0].sum(axis=0)
        by_left[0] = visits[:, 0].sum(axis=(0, 1)) + stalemates
        if self.fight.hold_out:
            by_left[1:] += visits[0, 1:, 1:].sum(axis=1)
        endings: dict[Outcome, float] = defaultdict(float)
        for level, slot in zip(*by_left.nonzero(), strict=True):
            ending = self.fight.ending(board.slots[slot][1], board.your_levels[level])
            endings[ending] += by_left[level, slot]
        going_on = visits[1:, 1:, 1:] if self.fight.hold_out else visits[:, 1:, 1:]
        rounds = going_on[..., board.slots_of(self.fight.start.turn)].sum()
        return Course({ending: _as_ways(p) for ending, p in endings.items()}, _as_ways(rounds))

    def regrets(self) -> Iterator[tuple[Dilemma, dict[str, float]]]:
        """For each dilemma that this play meets: each choice's cost, times how often it is met.

        Dilemmas that differ only in the nearest foe's points count as one.
        """
        visits, _ = self._visits
        for stage, rounds_left in self._order:
            links, levels = stage.links, stage.block.you
            costs = np.zeros((len(levels), len(links.first_links)))
            met = np.zeros((len(levels), len(links.first_moves)))
            for wave in stage.batches(rounds_left):
                worths = stage.worths(self._wins, wave, links.chances)
                times = visits[stage.cells(wave)][:, links.slot_of_fork]
                shortfalls = links.best(worths)[:, links.fork_of_move] - worths
                np.add.at(costs, wave.rows, times[:, links.fork_of_move] * shortfalls)
                np.add.at(met, wave.rows, times)
            for place, (dilemma, fork) in enumerate(self._dilemmas(stage, rounds_left)):
                first, choices = links.first_moves[place], [move.choice for move in fork.moves]
                for row in met[:, place].nonzero()[0] if fork.seen.amounts else ():
                    each = costs[row, first : first + len(choices)].tolist()
                    yield _at(dilemma, levels[row]), dict(zip(choices, each, strict=True))

    def choices_made(self) -> dict[str, float]:
        """How often each choice is taken in a fight, where that makes a difference."""
        (visits, _), made = self._visits, defaultdict[str, float](float)
        for stage, rounds_left in self._order:
            links = stage.links
            if not links.has_decisions:
                continue
            times, fork_chances = (
                np.zeros(len(links.first_links)),
                links.by_move(links.chances[np.newaxis]),
            )
            for wave in stage.batches(rounds_left):
                picks = self._policy[stage, rounds_left][wave.rows, wave.columns]
                worths = stage.worths(self._wins, wave, links.chances)
                matters = links.best(worths) + links.best(-worths) > TIE * links.best(worths)
                met = visits[stage.cells(wave)][:, links.slot_of_fork] * matters
                np.add.at(times, picks.ravel(), (met * fork_chances[0, picks]).ravel())
            moves = [move for _, fork in self._dilemmas(stage, rounds_left) for move in fork.moves]
            for move, often in zip(moves, times.tolist(), strict=True):
                made[move.choice] += often
        return made

    def links_taken(self) -> Iterator[tuple[Places, Places, Floats]]:
        """From where to where in a flattened grid, and how likely, wherever this play can go."""
        visits, _ = self._visits
        for stage, rounds_left in self._order:
            links = stage.links
            for wave in stage.batches(rounds_left):
                picks = self._policy[stage, rounds_left][wave.rows, wave.columns]
                layer, rows, columns, slots = stage.cells(wave)
                first = (layer % len(visits), rows, columns, slots.start)
                sources = np.ravel_multi_index(first, visits.shape)[:, None] + links.slot_of_link
                taken = links.picked_under(picks) & (visits.take(sources) > 0)
                yield sources[taken], stage.places(wave)[taken], links.chances[taken.nonzero()[1]]

    def place(self, position: Position[Any]) -> tuple[int, int, int, int]:
        """Where it is in a grid."""
        board = self.board
        row, column = board.your_levels.index(position.you), board.foe_levels.index(position.foes)
        return position.rounds_left, row, column, board.slot(position)

    def _values(self, *, won: float, lost: float) -> Floats:
        values = np.zeros(grid_shape(self.board))
        values[:, :, 0] = won
        if self.fight.hold_out:
            values[0] = won
        values[:, 0] = lost
        guesses: dict[Stage, Places] = {}  # neighboring cells mostly pick alike
        smallest = _SMALLEST if won else -_SMALLEST
        with _blas().limit(limits=1):
            for stage, wave in _waves(self._order):
                worths = self._worths(stage, values, wave, stage.leaving)
                if stage.cycle:
                    guess = guesses.get(stage, stage.links.first_moves)
                    found, guesses[stage] = stage.cycle.settle(worths, lost, guess)
                else:
                    found = stage.links.by_slot(stage.links.best(worths))
                values[stage.cells(wave)] = np.add(found, smallest, out=found, where=found != 0)
        return values

    @lazy
    def _losses(self) -> Floats:
        """Minus the chance to lose. Near a sure win, only this tells the choices apart."""
        return self._values(won=0.0, lost=-1.0)

    def _worths(self, stage: Stage, values: Floats, wave: Wave, chances: Floats) -> Floats:
        worths = stage.worths(values, wave, chances)
        if self._barred:
            worths += self._barred[stage, wave.rounds_left][wave.rows]
        return worths

    def _bars(self, stage: Stage, rounds_left: int, follow: Chooser) -> Floats:
        """For each of your levels: 0 for the moves that are followed, and -inf for the others."""
        bars = np.zeros((len(stage.block.you), len(stage.links.first_links)))
        for place, (dilemma, fork) in enumerate(self._dilemmas(stage, rounds_left)):
            choices, first = [move.choice for move in fork.moves], stage.links.first_moves[place]
            if len(choices) > 1:
                picks = [
                    choices.index(follow(_at(dilemma, you), choices)) for you in stage.block.you
                ]
                bars[:, first : first + len(choices)] = -np.inf
                bars[np.arange(len(picks)), first + np.array(picks)] = 0
        return bars

    def _dilemmas(self, stage: Stage, rounds_left: int) -> Iterator[tuple[Dilemma, Fork]]:
        """Each fork of a stage, at its block's highest levels."""
        block = stage.block
        for turn, condition in self.board.slots[stage.slots]:
            position = Position(condition, block.you[-1], block.foes[-1], turn, rounds_left)
            for fork in self.board.forks(turn, condition, block.bands):
                yield Dilemma(position, fork.seen), fork

    @lazy
    def _stage_of(self) -> dict[tuple[int, int, int], Stage]:
        return {
            (you, foes, turn): stage
            for stage in {stage for stage, _ in self._order}
            for you in stage.block.you
            for foes in stage.block.foes
            for turn in stage.turns
        }

    @lazy
    def _policy(self) -> dict[tuple[Stage, int], Places]:
        """The move taken at each fork, by row and column of each stage."""
        policy = {}
        for stage, rounds_left in self._order:
            moves = stage.links.first_moves
            shape = len(stage.block.you), len(stage.block.foes), len(moves)
            picks = np.broadcast_to(moves, shape)
            if stage.links.has_decisions:
                batches = [self._picks(stage, wave) for wave in stage.batches(rounds_left)]
                picks = np.concatenate(batches).reshape(shape)
            policy[stage, rounds_left] = picks
        return policy

    def _picks(self, stage: Stage, wave: Wave) -> Places:
        links, cycle = stage.links, stage.cycle
        wins = self._worths(stage, self._wins, wave, links.chances)
        picks = links.simplest_best(wins)
        if links.has_ties(wins[self._wins[stage.cells(wave)].max(axis=1) > _LIKELY]):
            picks = links.simplest_best(
                wins, self._worths(stage, self._losses, wave, links.chances)
            )
        if cycle and cycle.has_decisions:  # waiting forever can tie with the best move
            _, stuck = cycle.solved_under(picks)
            if stuck.any():
                leaving = self._worths(stage, self._wins, wave, stage.leaving)
                _, sound = cycle.improve(leaving, 0.0, links.first_moves)
                picks = np.where(stuck[:, links.slot_of_fork], sound, picks)
        return picks

    @lazy
    def _visits(self) -> tuple[Floats, Floats]:
        """How often each position is met, and the chance of a stalemate in each slot."""
        policy, visits = self._policy, np.zeros(grid_shape(self.board))
        stalemates = np.zeros(len(self.board.slots))
        visits[self.place(self.fight.start)] = 1
        with _blas().limit(limits=1):
            for stage, wave in _waves(self._order, backward=True):
                links, cells = stage.links, stage.cells(wave)
                picks = policy[stage, wave.rounds_left][wave.rows, wave.columns]
                here = visits[cells]
                if stage.cycle:
                    here, stuck = stage.cycle.visits(here, picks)
                    stalemates[stage.slots] += stuck.sum(axis=0)
                visits[cells] = np.add(here, _SMALLEST, out=here, where=here != 0)
                going = here[:, links.slot_of_link] * stage.leaving
                if links.has_decisions:
                    going *= links.picked_under(picks)
                np.add.at(visits.reshape(-1), stage.places(wave).ravel(), going.ravel())
        return visits, stalemates


def _waves(
    order: Sequence[tuple[Stage, int]], *, backward: bool = False
) -> Iterator[tuple[Stage, Wave]]:
    waves = [(stage, wave) for stage, rounds_left in order for wave in stage.waves(rounds_left)]
    for done, step in enumerate(reversed(waves) if backward else waves):
        progress.report(done / len(waves))
        yield step


def _at(dilemma: Dilemma, you: int) -> Dilemma:
    condition, _, foes, turn, rounds_left = dilemma.position
    return Dilemma(Position(condition, you, foes, turn, rounds_left), dilemma.seen)


def _as_ways(chance: float) -> int:
    return int(Fraction(chance) * _WAYS)


@cache
def _blas() -> ThreadpoolController:
    """The matrices are small, so more threads than one only wait for each other."""
    return ThreadpoolController()
