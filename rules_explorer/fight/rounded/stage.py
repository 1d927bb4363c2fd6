"""Some turns of a block, set up to be worked out for many cells at once."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from rules_explorer.fight.board import Block, Board
from rules_explorer.fight.model import Pool
from rules_explorer.fight.rounded.arrays import Floats, Places, Wave
from rules_explorer.fight.rounded.cycle import RoundedCycle
from rules_explorer.fight.rounded.links import LinkMaker

_MOST_LINKS_AT_ONCE = 250_000


def grid_shape(board: Board) -> tuple[int, int, int, int]:
    """Rounds left, your level, the foes' level and the slot. Level 0 is an empty pool.

    With no rounds to hold out the first axis has one entry, and NO_LIMIT, being -1, picks it.
    """
    rounds = board.fight.hold_out + 1
    return rounds, len(board.your_levels), len(board.foe_levels), len(board.slots)


class Stage:
    """A whole round in a fight to the finish, and a single turn in one with rounds to hold out."""

    def __init__(self, board: Board, block: Block, turns: range, maker: LinkMaker) -> None:
        self.block, self.turns = block, turns
        self.slots = slice(board.first_slot(turns.start), board.first_slot(turns.stop))
        self.links = links = maker.links(block, turns)
        self.cycle = None if board.fight.hold_out else RoundedCycle(links)
        self.first_row = board.your_levels.index(block.you[0])
        self.first_column = board.foe_levels.index(block.foes[0])
        _, height, width, depth = grid_shape(board)
        self._round_stride = height * width * depth
        rows = _levels_after(board.fight.you, board.your_levels, block.you, links.taken)
        columns = _levels_after(board.fight.foes, board.foe_levels, block.foes, links.dealt)
        self._by_row = rows * (width * depth)
        self._by_column = columns * depth + (links.targets - links.rounds * self._round_stride)
        self.leaving = np.where(self.cycle.stays, 0, links.chances) if self.cycle else links.chances

    def cells(self, wave: Wave) -> tuple[int, Places, Places, slice]:
        """Where a wave's slots are in a grid."""
        rows, columns = wave.rows + self.first_row, wave.columns + self.first_column
        return wave.rounds_left, rows, columns, self.slots

    def places(self, wave: Wave) -> Places:
        """Where each link of each cell leads, in a flattened grid."""
        places = self._by_row.take(wave.rows, axis=0)
        places += self._by_column.take(wave.columns, axis=0)
        if wave.rounds_left > 0:
            places += wave.rounds_left * self._round_stride
        return places

    def worths(self, values: Floats, wave: Wave, chances: Floats) -> Floats:
        """Each move's worth, times the chance of its fork."""
        by_link = values.take(self.places(wave))
        by_link *= chances
        return self.links.by_move(by_link)

    def waves(self, rounds_left: int) -> Iterator[Wave]:
        """Each wave after all that it leads to."""
        if self.cycle is None:
            return self.batches(rounds_left)
        diagonals = _diagonals(len(self.block.you), len(self.block.foes))
        return (Wave(rows, columns, rounds_left) for rows, columns in diagonals)

    def batches(self, rounds_left: int) -> Iterator[Wave]:
        """All the cells, for work that can take them in any order."""
        rows, columns = np.indices((len(self.block.you), len(self.block.foes))).reshape(2, -1)
        size = _MOST_LINKS_AT_ONCE // len(self.leaving) + 1
        for start in range(0, len(rows), size):
            yield Wave(rows[start : start + size], columns[start : start + size], rounds_left)


def stages_in_order(board: Board) -> list[tuple[Stage, int]]:
    """Each stage with the rounds left, after all that it leads to."""
    maker, order = LinkMaker(board), []
    for block in board.blocks:
        turns = range(block.foe_turns + 1)
        groups = [range(t, t + 1) for t in reversed(turns)] if board.fight.hold_out else [turns]
        stages = [Stage(board, block, group, maker) for group in groups]
        order += [(stage, rounds_left) for rounds_left, stage in product(board.rounds, stages)]
    return order


def _levels_after(pool: Pool, levels: list[int], now: list[int], losses: Places) -> Places:
    """For each level of now and each loss, the place of the level after it."""
    reach = np.array([points - pool.after(points, pool.total) for points in now])
    after: Places = np.array(now)[:, np.newaxis] - np.minimum(losses, reach[:, np.newaxis])
    # A level that is left off the board is only met from cells that nothing leads to.
    places: Places = np.zeros(pool.total + 1, dtype=np.intp)
    places[levels] = np.arange(len(levels))
    return places[after]


@lru_cache(maxsize=64)
def _diagonals(height: int, width: int) -> list[tuple[Places, Places]]:
    diagonals = []
    for total in range(height + width - 1):
        rows = np.arange(max(0, total - width + 1), min(height, total + 1))
        diagonals.append((rows, total - rows))
    return diagonals
