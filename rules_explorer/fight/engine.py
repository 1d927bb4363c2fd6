"""The way into the engine: fights in, solutions out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rules_explorer import progress
from rules_explorer.fight.board import Board
from rules_explorer.fight.exact.solver import ExactSolution
from rules_explorer.fight.model import Fight
from rules_explorer.fight.size import refuse_if_too_large, size_of
from rules_explorer.fight.solution import Solution

_board = lru_cache(maxsize=64)(Board)


def solve_all(fights: Sequence[Fight[Any]], *, exact: bool) -> list[Solution]:
    """Raises TooLarge at once if they would take too long together."""
    boards = [_board(fight) for fight in dict.fromkeys(fights)]
    refuse_if_too_large(boards, exact=exact)
    solutions = progress.in_stages(ExactSolution if exact else _rounded, boards)
    by_fight = {solution.fight: solution for solution in solutions}
    return [by_fight[fight] for fight in fights]


def seconds_for(fights: Sequence[Fight[Any]], *, exact: bool) -> float:
    """About how long they would take. Raises TooLarge as solving them would."""
    boards = [_board(fight) for fight in dict.fromkeys(fights)]
    refuse_if_too_large(boards, exact=exact)
    return size_of(boards, exact=exact).seconds


def _rounded(board: Board) -> Solution:
    from rules_explorer.fight.rounded.solver import RoundedSolution

    return RoundedSolution(board)
