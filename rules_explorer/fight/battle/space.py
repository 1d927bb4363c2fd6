"""One state space for a hero's fight with any set of helpers, and a bound on the work."""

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
from rules_explorer.fight.size import work_of
from rules_explorer.fight.space import PlacedTable, Slot, StateSpace, Turns
from rules_explorer.fight.tables import Outline
from rules_explorer.lazy import lazy

Help = tuple[AnyFighter | None, ...]
"""For each other hero, in order: how he helps, or None."""

_SHRINK = "Use fewer foes, or fewer points on either side."

# What each piece of work counts as, in transitions of the rounded pass. Fitted to timed runs.
_A_TURN, _AN_OUTLINE, _A_LEAD, _A_BATCH = 1_500, 15_000, 30, 40_000
A_STEP, A_CHANCE_KEPT, LINKS_IN_ONE = 1_500, 4, 15
QUICK, PATIENT = 100_000_000, 400_000_000
"""Budgets, of a few seconds and of under a minute."""


class Budget:
    """Work is counted as it is done. A clock would make answers differ between machines."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        self.left -= int(work)
        if self.left < 0:
            raise TooLarge(f"This battle is too large to solve. {_SHRINK}")


class HelpedSpace(StateSpace):
    """Every other hero has a turn in it. As it stands, it is the fight in which none helps."""

    def __init__(self, fight: Fight, helpers: Sequence[Help], most_work: int) -> None:
        self._most_work = most_work
        self._first_helper, self._helpers = fight.turns_of_your_side, helpers
        super().__init__(replace(fight, allies=(*fight.allies, *[None] * len(helpers))))

    def _lay_out(self, fight: Fight) -> None:
        self._helping: dict[tuple[int, Hashable], Turns] = defaultdict(lambda: defaultdict(dict))
        self._budget, self._outlines = Budget(self._most_work), set[Outline]()
        super()._lay_out(fight)

    @property
    def work(self) -> int:
        """Of laying it out."""
        return self._most_work - self._budget.left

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
        new = {each.table.outline for each in found} - self._outlines
        self._outlines |= new
        self._budget.spend(_A_TURN * len(found) + sum(_AN_OUTLINE + _A_LEAD * e.size for e in new))
        return found


_helped_space = lru_cache(maxsize=32)(HelpedSpace)


def space_of(battle: Battle, hero: int, budget: Budget) -> HelpedSpace:
    """It also pays for solving his fight with each set of helpers that he may have."""
    before, behind = battle[:hero], battle[hero + 1 :]
    others = tuple(part.helpers for part in (*before, *behind))
    sets = prod(len(part.helpers) for part in before) * prod(
        len(part.helpers if part.is_free else {None, *part.helpers}) for part in behind
    )
    still_to_pay = sum(not part.is_free for part in battle[hero:])
    space = _helped_space(battle[hero].fight, others, budget.left // min(2, still_to_pay))
    work = work_of(space.helped_by(tuple(each[0] for each in others)))
    budget.spend(space.work + (sets + 1) * (_A_BATCH + 2 * work.tabled + work.transitions))
    return space
