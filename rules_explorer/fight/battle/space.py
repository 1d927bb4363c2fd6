"""One state space for a hero's fight with any set of helpers, and the size of a battle."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from math import prod

from rules_explorer.errors import TooLarge
from rules_explorer.fight.battle.model import Battle
from rules_explorer.fight.model import Fight
from rules_explorer.fight.pools import AnyFighter
from rules_explorer.fight.size import MAX_BYTES, MAX_SECONDS, Size, over_the_limit, work_of
from rules_explorer.fight.space import PlacedTable, Slot, StateSpace, Turns
from rules_explorer.lazy import lazy

Help = tuple[AnyFighter | None, ...]
"""For each other hero, in order: how he helps, or None."""

_SHRINK = "Use fewer heroes, fewer foes on any one hero, or fewer Hope points."


class HelpedSpace(StateSpace):
    """Every other hero has a turn in it. As it stands, it is the fight in which none helps."""

    def __init__(self, fight: Fight, helpers: Sequence[Help]) -> None:
        self._first_helper, self._helpers = fight.turns_of_your_side, helpers
        super().__init__(replace(fight, allies=(*fight.allies, *[None] * len(helpers))))

    def _lay_out(self, fight: Fight) -> None:
        self._helping: dict[tuple[int, Hashable], Turns] = defaultdict(lambda: defaultdict(dict))
        super()._lay_out(fight)

    def helped_by(self, helpers: Help) -> StateSpace:
        """With the same grid and slots, so that a state's chance can pass from one to another."""
        _ = self.grid, self.slots
        helped, theirs = copy(self), [self._helping[each] for each in enumerate(helpers)]
        helped.turns = {block: dict(turns) for block, turns in self.turns.items()}
        for block, turns in (each for helping in theirs for each in helping.items()):
            helped.turns[block] |= turns
        return helped

    @lazy
    def placed(self) -> set[PlacedTable]:
        every = self.turns, *self._helping.values()
        return {placed for turns in every for some in turns.values() for placed in some.values()}

    def _place(self, slot: Slot, place: int) -> Iterable[PlacedTable]:
        found = list(super()._place(slot, place))
        if not slot.whose.is_foe and (nth := slot.whose.place - self._first_helper) >= 0:
            for helper in filter(None, self._helpers[nth]):
                fight = replace(self.fight, allies=(helper,) * len(self.fight.allies))
                found += self._place_in(self._helping[nth, helper], fight, slot, place)
        return found


_helped_space = lru_cache(maxsize=32)(HelpedSpace)


def space_of(battle: Battle, hero: int) -> HelpedSpace:
    others = tuple(part.helpers for place, part in enumerate(battle) if place != hero)
    return _helped_space(battle[hero].fight, others)


def _size(battle: Battle, hero: int) -> Size:
    before, behind = battle[:hero], battle[hero + 1 :]
    sets = prod(len(part.helpers) for part in before) * prod(
        len(part.helpers if part.is_free else {None, *part.helpers}) for part in behind
    )
    space = space_of(battle, hero)
    work = work_of(space.helped_by(tuple(part.helpers[0] for part in (*before, *behind))))
    # Fitted to timed runs. `python -m tests.benchmarks battles` shows how they hold.
    seconds = (sets + 1) * (0.004 + work.tabled * 2e-7 + work.transitions * 1e-7)
    return Size(sets * work.states, seconds, 12 * work.transitions + 100 * sets * work.cells)


def size_of(battles: Iterable[Battle]) -> Size:
    sizes = [
        [_size(battle, hero) for hero, part in enumerate(battle) if not part.is_free]
        for battle in dict.fromkeys(battles)
    ]
    return Size(
        sum(size.states for of_one in sizes for size in of_one),
        sum(size.seconds for of_one in sizes for size in of_one),
        max((sum(size.memory for size in of_one) for of_one in sizes), default=0),
    )


def refuse_if_too_large(battles: Iterable[Battle]) -> None:
    states, seconds, memory = size_of(battles)
    if seconds > MAX_SECONDS or memory > MAX_BYTES:
        raise TooLarge(
            f"This battle is too large to solve: about {states:,} states,"
            f" {over_the_limit(seconds, memory)}. {_SHRINK}"
        )
