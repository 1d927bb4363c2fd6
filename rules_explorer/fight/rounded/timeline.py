"""How a fight stands after each round: won, lost, or still going on."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rules_explorer.errors import TooLarge
from rules_explorer.fight.rounded.arrays import Floats, Places
from rules_explorer.fight.rounded.solver import RoundedSolution
from rules_explorer.fight.rounded.stage import grid_shape

MOST_LINKS = 10_000_000

_Links = tuple[Places, Places, Floats]


class Standing(NamedTuple):
    won: float
    lost: float
    going_on: float


def round_by_round(solution: RoundedSolution) -> Iterator[Standing]:
    """It never stops: after the last possible round, the standing stays as it is."""
    fight, turns = solution.fight, _links_by_turn(solution)
    chances = np.zeros(grid_shape(solution.board))
    flat, (won, lost) = chances.reshape(-1), (0.0, 0.0)
    chances[solution.place(fight.start)] = 1
    while True:
        for sources, targets, weights in turns[fight.start.turn :] + turns[: fight.start.turn]:
            moving = weights * flat[sources]
            flat[sources] = 0
            np.add.at(flat, targets, moving)
        lost += _taken_out(chances[:, 0])
        won += _taken_out(chances[:, :, 0]) + (_taken_out(chances[0]) if fight.hold_out else 0)
        yield Standing(won, lost, float(flat.sum()))


def _taken_out(ended: Floats) -> float:
    total = float(ended.sum())
    ended[...] = 0
    return total


def _links_by_turn(solution: RoundedSolution) -> list[_Links]:
    board, parts, count = solution.board, [], 0
    for part in solution.links_taken():
        parts.append(part)
        if (count := count + len(part[0])) > MOST_LINKS:
            raise TooLarge(
                f"This fight is too large to follow round by round: it has over {MOST_LINKS:,}"
                f" ways from one position to the next. {board.fight.turns.shrink}"
            )
    sources, targets, weights = map(np.concatenate, zip(*parts, strict=True))
    turn_of = np.array([turn for turn, _ in board.slots])[sources % len(board.slots)]
    masks = (turn_of == turn for turn in range(board.most_foe_turns + 1))
    return [(sources[mask], targets[mask], weights[mask]) for mask in masks]
