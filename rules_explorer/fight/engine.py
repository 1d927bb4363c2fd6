"""The way into the engine: fights in, solutions out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from rules_explorer import progress
from rules_explorer.fight.board import Board
from rules_explorer.fight.exact.solver import ExactSolution
from rules_explorer.fight.model import Fight
from rules_explorer.fight.size import refuse_if_too_large, size_of
from rules_explorer.fight.solution import Solution

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution

_board = lru_cache(maxsize=64)(Board)
_in_use: WeakValueDictionary[Board, RoundedSolution] = WeakValueDictionary()
"""So that an answer's advice reads the solution that its figures came from."""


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


def solve_rounded(fight: Fight[Any]) -> RoundedSolution:
    refuse_if_too_large([board := _board(fight)], exact=False)
    return _rounded(board)


def _rounded(board: Board) -> RoundedSolution:
    from rules_explorer.fight.rounded.solver import RoundedSolution

    if (solution := _in_use.get(board)) is None:
        solution = _in_use[board] = RoundedSolution(board)
    return solution
