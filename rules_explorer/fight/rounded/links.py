"""The tables of some turns as flat arrays: links make moves, moves forks, and forks slots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules_explorer.fight.board import Block, Board
from rules_explorer.fight.model import YOUR_TURN, Bands
from rules_explorer.fight.rounded.arrays import TIE, Floats, Mask, Places
from rules_explorer.lazy import lazy


class _TurnArrays(NamedTuple):
    chances: Floats
    taken: Places
    dealt: Places
    conditions: Places
    """The condition after each link, by its place among the next turn's slots."""
    links_in_move: Places
    moves_in_fork: Places
    forks_in_slot: Places


class LinkMaker:
    """The foes' turns of a round are alike, and so are blocks, so each table is read once."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._arrays: dict[tuple[bool, bool, Bands], _TurnArrays] = {}

    def links(self, block: Block, turns: Sequence[int]) -> "Links":
        board, parts, targets, rounds = self._board, [], [], []
        for turn in turns:
            next_turn, rounds_gone = board.fight.next_turn(turn, block.foes[0])
            key = turn == YOUR_TURN, next_turn == YOUR_TURN, block.bands
            if key not in self._arrays:
                self._arrays[key] = self._read(turn, next_turn, block.bands)
            parts.append(part := self._arrays[key])
            targets.append(part.conditions + board.first_slot(next_turn))
            rounds.append(np.full(len(part.chances), rounds_gone))
        joined = _TurnArrays(*map(np.concatenate, zip(*parts, strict=True)))
        return Links(joined, np.concatenate(targets), np.concatenate(rounds))

    def _read(self, turn: int, next_turn: int, bands: Bands) -> _TurnArrays:
        board, places = self._board, self._board.conditions(next_turn)
        slots = [board.forks(turn, condition, bands) for condition in board.conditions(turn)]
        forks = [fork for forks in slots for fork in forks]
        moves = [move for fork in forks for move in fork.moves]
        chances: list[float] = []
        for forks_here in slots:
            total = sum([fork.ways for fork in forks_here])
            chances += [
                fork.ways * ways / (total * move.total)
                for fork in forks_here
                for move in fork.moves
                for ways in move.ways
            ]
        conditions, taken, dealt = zip(*[e for move in moves for e in move.effects], strict=True)
        return _TurnArrays(
            np.array(chances),
            np.array(taken),
            np.array(dealt),
            np.array([places[condition] for condition in conditions]),
            np.array([len(move.ways) for move in moves]),
            np.array([len(fork.moves) for fork in forks]),
            np.array([len(forks) for forks in slots]),
        )


class Links:
    """The methods take and give arrays with a row for each cell."""

    def __init__(self, arrays: _TurnArrays, targets: Places, rounds: Places) -> None:
        self._arrays = arrays
        self.chances, self.taken, self.dealt = arrays.chances, arrays.taken, arrays.dealt
        self.targets, self.rounds = targets, rounds
        self.first_links = _starts(arrays.links_in_move)
        self.first_moves = _starts(arrays.moves_in_fork)
        self.first_forks = _starts(arrays.forks_in_slot)
        self.has_decisions = len(self.first_links) > len(self.first_moves)

    @lazy
    def move_of_link(self) -> Places:
        return _owners(self._arrays.links_in_move)

    @lazy
    def fork_of_move(self) -> Places:
        return _owners(self._arrays.moves_in_fork)

    @lazy
    def slot_of_fork(self) -> Places:
        return _owners(self._arrays.forks_in_slot)

    @lazy
    def slot_of_link(self) -> Places:
        return self.slot_of_fork[self.fork_of_move[self.move_of_link]]

    @lazy
    def is_chosen(self) -> Mask:
        """Whether each link belongs to a move that has rivals."""
        has_rivals: Mask = self._arrays.moves_in_fork > 1
        return has_rivals[self.fork_of_move[self.move_of_link]]

    def by_move(self, by_link: Floats) -> Floats:
        return np.add.reduceat(by_link, self.first_links, axis=1)

    def best(self, by_move: Floats) -> Floats:
        if not self.has_decisions:
            return by_move
        return np.maximum.reduceat(by_move, self.first_moves, axis=1)

    def by_slot(self, by_fork: Floats) -> Floats:
        return np.add.reduceat(by_fork, self.first_forks, axis=1)

    def any_in_slot(self, by_link: Mask) -> Mask:
        first_links = self.first_links[self.first_moves[self.first_forks]]
        found: Mask = np.logical_or.reduceat(by_link, first_links, axis=1)
        return found

    def simplest_best(self, *measures: Floats) -> Places:
        """At each fork, the first move that ties for best on all the measures."""
        moves = len(self.first_links)
        ranks = np.arange(moves)
        for worths in measures:
            best = self.best(worths)[:, self.fork_of_move]
            ranks = ranks + moves * (worths < best - TIE * np.abs(best))
        first: Places = np.minimum.reduceat(ranks, self.first_moves, axis=1) % moves
        return first

    def has_ties(self, worths: Floats) -> bool:
        best = self.best(worths)[:, self.fork_of_move]
        at_best = np.count_nonzero(worths >= best - TIE * np.abs(best))
        return bool(at_best > len(worths) * len(self.first_moves))

    def picked_under(self, picks: Places) -> Mask:
        """Whether each link's move is among those picked."""
        picked: Mask = picks[:, self.fork_of_move[self.move_of_link]] == self.move_of_link
        return picked


def _starts(sizes: Places) -> Places:
    starts: Places = sizes.cumsum() - sizes
    return starts


def _owners(sizes: Places) -> Places:
    return np.arange(len(sizes)).repeat(sizes)
