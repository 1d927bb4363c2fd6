"""What solving a fight will take, known from its board before any of it is solved."""

from collections.abc import Iterator, Sequence
from math import gcd, lcm, log2
from typing import NamedTuple

from rules_explorer.errors import TooLarge
from rules_explorer.fight.board import Block, Board
from rules_explorer.fight.model import YOUR_TURN
from rules_explorer.fight.tabling import Fork

MAX_SECONDS = 60
MAX_BYTES = 10**9


class Size(NamedTuple):
    """All the work of an answer: the chance to win, and how the fight goes."""

    states: int
    seconds: float
    memory: float


class _Work(NamedTuple):
    """One block's."""

    cells: int
    slots: int
    moves: int
    links: int
    """In each cell, like its slots and moves."""


def size_of(boards: Sequence[Board], *, exact: bool) -> Size:
    sizes = [_exact(board) if exact else _rounded(board) for board in boards]
    return Size(*(sum(column) for column in zip(Size(0, 0, 0), *sizes, strict=True)))


def refuse_if_too_large(boards: Sequence[Board], *, exact: bool) -> None:
    states, seconds, memory = size_of(boards, exact=exact)
    if seconds > MAX_SECONDS or memory > MAX_BYTES:
        raise TooLarge(
            f"This fight is too large to solve{' exactly' if exact else ''}: about {states:,}"
            f" states, {seconds:,.0f} s and {memory / 1e9:,.1f} GB, where the limit is"
            f" {MAX_SECONDS} s and {MAX_BYTES / 1e9:.0f} GB. {boards[0].fight.turns.shrink}"
        )


def _work(board: Board, block: Block) -> _Work:
    cells = len(block.you) * len(block.foes) * len(board.rounds)
    moves = links = 0
    for tables, times in _turns_of_a_round(board, block):
        every_move = [move for forks in tables for fork in forks for move in fork.moves]
        moves += times * len(every_move)
        links += times * sum([len(move.ways) for move in every_move])
    return _Work(cells, board.first_slot(block.foe_turns + 1), moves, links)


def _turns_of_a_round(board: Board, block: Block) -> Iterator[tuple[list[list[Fork]], int]]:
    """Your tables and a foe's, each with how often a round uses them."""
    for turn, times in (YOUR_TURN, 1), (1, block.foe_turns):
        yield [board.forks(turn, each, block.bands) for each in board.conditions(turn)], times


def _block_bits(board: Board, block: Block) -> float:
    """What it adds to the length of the exact pass's denominator."""
    if board.fight.hold_out:
        rounds = board.fight.hold_out / len(board.blocks)
    else:  # each loss on the way through the block divides by a round's ways again
        rounds = _most_losses(block.you, board.taken) + _most_losses(block.foes, board.dealt)
    turns = _turns_of_a_round(board, block)
    return rounds * sum(times * max(map(_bits, tables)) for tables, times in turns)


def _bits(forks: list[Fork]) -> float:
    """The length of a turn's denominator."""
    moves = lcm(*[move.total // gcd(*move.ways) for fork in forks for move in fork.moves])
    ways = [fork.ways for fork in forks]
    return log2(moves * sum(ways) // gcd(*ways))


def _most_losses(levels: list[int], losses: set[int]) -> int:
    smallest = min(filter(None, losses), default=1)
    return min(len(levels), (levels[-1] - levels[0]) // smallest + 1)


# The constants are fitted to timed runs. `python -m tests.benchmarks limit` shows how they hold.
def _exact(board: Board) -> Size:
    work = [_work(board, block) for block in board.blocks]
    cells, states, moves, links = _in_all_cells(work)
    bits = sum(_block_bits(board, block) for block in board.blocks)
    neighbors = cells * (len(board.taken) + len(board.dealt))
    seconds = _laying_out(work) + neighbors * 8e-6 + links * 1.1e-6 + states * bits * 1.7e-9
    # Values are kept for one level of the foes' pool, and for those that a blow can reach from it.
    reach = min(len(board.foe_levels), max(board.dealt))
    kept = (
        len(board.rounds)
        * len(board.your_levels)
        * (len(board.slots) + reach * board.slots_after_a_blow)
    )
    return Size(states, seconds, cells * 300 + moves + kept * (40 + bits / 8))


def _rounded(board: Board) -> Size:
    work = [_work(board, block) for block in board.blocks]
    _, states, moves, links = _in_all_cells(work)
    waves = sum(len(block.you) + len(block.foes) for block in board.blocks)
    seconds = _laying_out(work) + waves * 3e-4 + links * 9e-8
    grid = (board.fight.hold_out + 1) * len(board.your_levels) * len(board.foe_levels)
    # Three grids: the chances to win and to lose, and the visits. Then a pick for each fork.
    return Size(states, seconds, 3 * 8 * grid * len(board.slots) + 5 * moves)


def _in_all_cells(work: Sequence[_Work]) -> tuple[int, int, int, int]:
    """The cells, states, moves and links."""
    return (
        sum(each.cells for each in work),
        sum(each.cells * each.slots for each in work),
        sum(each.cells * each.moves for each in work),
        sum(each.cells * each.links for each in work),
    )


def _laying_out(work: Sequence[_Work]) -> float:
    return sum(each.links for each in work) * 1e-5
