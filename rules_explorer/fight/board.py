"""Every position of a fight, laid out as a grid without listing them.

A *cell* is a level of each pool and the rounds left. Its *slots* are the turns of a round, each in
every condition. A *block* is a stretch of cells whose turns have the same tables.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, product
from math import inf
from typing import Any, NamedTuple

from rules_explorer.errors import RuleError
from rules_explorer.fight.model import NO_LIMIT, YOUR_TURN, Bands, Effect, Fight, Pool, Position
from rules_explorer.fight.tabling import NO_CHOICE, Caps, Fork, Move, TurnTable, tables_of
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING


class Block(NamedTuple):
    bands: Bands
    foe_turns: int
    you: list[int]
    foes: list[int]


class _Room(NamedTuple):
    """The most that can be left when a condition comes about. It bounds conditions that count."""

    you: int
    foe_turns: float


class Board:
    def __init__(self, fight: Fight[Any]) -> None:
        self.fight = fight
        self._caps = Caps(fight.you.largest_loss, fight.foes.largest_loss)
        self._tables = tables_of(fight.turns, self._caps)
        self._forks: dict[tuple[bool, Hashable, Bands], list[Fork]] = {}
        self.most_foe_turns = fight.foe_turns(fight.foes.total)
        self.taken: set[int] = set()
        self.dealt: set[int] = set()
        starts = [fight.start, *fight.also]
        self._places: dict[bool, dict[Hashable, int]] = {True: {}, False: {}}
        for yours, condition in self._reach(starts):
            self._places[yours][condition] = len(self._places[yours])
        turns_at_most = fight.hold_out * (1 + self.most_foe_turns)
        strikes_at_most = fight.hold_out if self.most_foe_turns > 1 else turns_at_most
        self.your_levels = _levels(
            fight.you, frozenset(s.you for s in starts), frozenset(self.taken), turns_at_most
        )
        self.foe_levels = _levels(
            fight.foes, frozenset(s.foes for s in starts), frozenset(self.dealt), strikes_at_most
        )
        self.rounds = range(1, fight.hold_out + 1) if fight.hold_out else [NO_LIMIT]

    def conditions(self, turn: int) -> dict[Hashable, int]:
        """Those that this turn can begin in, each with its place among the turn's slots."""
        return self._places[turn == YOUR_TURN]

    def first_slot(self, turn: int) -> int:
        if turn == YOUR_TURN:
            return 0
        return len(self._places[True]) + (turn - 1) * len(self._places[False])

    @property
    def slots_after_a_blow(self) -> int:
        """Those up to the foes' first turn, which are all that a blow on the foes leads to."""
        return self.slots_of(YOUR_TURN + 1).stop

    def slots_of(self, turn: int) -> range:
        return range(self.first_slot(turn), self.first_slot(turn + 1))

    def slot(self, position: Position[Any]) -> int:
        return self.first_slot(position.turn) + self.conditions(position.turn)[position.condition]

    @lazy
    def slots(self) -> list[tuple[int, Hashable]]:
        """Each slot's turn and condition."""
        turns = range(self.most_foe_turns + 1)
        return [(turn, condition) for turn in turns for condition in self.conditions(turn)]

    @lazy
    def blocks(self) -> list[Block]:
        """Each comes after all that it leads to."""
        fight = self.fight
        yours = _runs(self.your_levels, fight.you.band)
        theirs = _runs(self.foe_levels, lambda left: (fight.foes.band(left), fight.foe_turns(left)))
        return [
            Block(fight.bands(you[0], foes[0]), fight.foe_turns(foes[0]), you, foes)
            for foes, you in product(theirs, yours)
        ]

    @lazy
    def choices(self) -> frozenset[str]:
        """Those that are allowed at some point."""
        forks = [fork for forks in self._forks.values() for fork in forks]
        return frozenset(move.choice for fork in forks for move in fork.moves)

    def forks(self, turn: int, condition: Hashable, bands: Bands) -> list[Fork]:
        forks = self._forks.get((turn == YOUR_TURN, condition, bands))
        if forks is None:  # only a finished fight is in this condition, so any table will do
            return self._way_out
        return forks

    def forks_at(self, position: Position[Any]) -> list[Fork]:
        bands = self.fight.bands(position.you, position.foes)
        return self.forks(position.turn, position.condition, bands)

    def table_at(self, position: Position[Any]) -> TurnTable:
        bands = self.fight.bands(position.you, position.foes)
        return self._tables(position.turn == YOUR_TURN, position.condition, bands)

    @lazy
    def _way_out(self) -> list[Fork]:
        lost = Effect(self.fight.condition, taken=self._caps.taken)
        return [Fork(NOTHING, 1, (Move(NO_CHOICE, (1,), (lost,), total=1),))]

    def _reach(self, starts: Sequence[Position[Any]]) -> Iterable[tuple[bool, Hashable]]:
        """Table each condition that a turn can begin in. Returns them, and those of endings."""
        fight = self.fight
        rooms: dict[tuple[bool, Hashable], _Room]
        rooms = {(yours, fight.condition): _Room(0, 0) for yours in (True, False)}
        leads: dict[tuple[bool, Hashable], dict[Hashable, int]] = {}
        waiting: list[tuple[bool, Hashable]] = []

        def come_to(key: tuple[bool, Hashable], you: int, foe_turns: float) -> None:
            before = rooms.setdefault(key, _Room(0, 0))
            if you > 0 and foe_turns and (you > before.you or foe_turns > before.foe_turns):
                rooms[key] = _Room(max(you, before.you), max(foe_turns, before.foe_turns))
                waiting.append(key)

        all_foe_turns = fight.hold_out * self.most_foe_turns if fight.hold_out else inf
        for start in starts:
            come_to((start.turn == YOUR_TURN, start.condition), start.you, all_foe_turns)
        for key in waiting:  # the list grows as conditions are found
            yours, (you, foe_turns) = key[0], rooms[key]
            if key not in leads:
                leads[key] = self._least_losses(*key)
            for condition, taken in leads[key].items():
                left = foe_turns if yours else foe_turns - 1
                if not yours:
                    come_to((True, condition), you - taken, left)
                if yours or self.most_foe_turns > 1:
                    come_to((False, condition), you - taken, left)
        return rooms

    def _least_losses(self, yours: bool, condition: Hashable) -> dict[Hashable, int]:
        """The conditions that a turn can end in, each with the least that it costs you."""
        effects: dict[Effect[Any], None] = {}
        for bands in self._all_bands:
            forks = self._tables(yours, condition, bands).forks(self.fight.play)
            self._forks[yours, condition, bands] = forks
            for fork in forks:
                for move in fork.moves:
                    effects.update(dict.fromkeys(move.effects))
        least: dict[Hashable, int] = {}
        for after, taken, dealt in effects:
            if dealt and not yours and self.most_foe_turns > 1:
                raise RuleError("Where several foes take turns, they lose points only on yours.")
            self.taken.add(taken)
            self.dealt.add(dealt)
            if taken < least.get(after, taken + 1):
                least[after] = taken
        return least

    @lazy
    def _all_bands(self) -> list[Bands]:
        def bands_of(pool: Pool) -> list[int]:
            edges = (pool.total, *pool.thresholds)
            return sorted({pool.band(points) for points in edges if 0 < points <= pool.total})

        yours, theirs = bands_of(self.fight.you), bands_of(self.fight.foes)
        return [Bands(you, foes) for you, foes in product(yours, theirs)]


@lru_cache(maxsize=64)
def _levels(
    pool: Pool, starts: frozenset[int], losses: frozenset[int], most_losses: int
) -> list[int]:
    """What the pool can hold, from 0 up. With `most_losses` at 0, there can be any number."""
    levels, newest = {0, *starts}, set(starts)
    for _ in range(most_losses or pool.total):
        newest = {pool.after(points, loss) for points in newest for loss in losses} - levels
        if not newest:
            break
        levels |= newest
    return sorted(levels)


def _runs(levels: list[int], kind: Callable[[int], Hashable]) -> list[list[int]]:
    return [list(run) for _, run in groupby(levels[1:], kind)]
