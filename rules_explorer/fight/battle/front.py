"""One hero's fight in a battle, a round at a time, with whatever help he has."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rules_explorer.fight.battle.model import HerosFight
from rules_explorer.fight.battle.space import (
    A_CHANCE_KEPT,
    A_STEP,
    LINKS_IN_ONE,
    Budget,
    Help,
    HelpedSpace,
)
from rules_explorer.fight.rounded.batch import Batch, Cells
from rules_explorer.fight.rounded.diagonal import Diagonal
from rules_explorer.fight.rounded.graph import Floats, Places
from rules_explorer.fight.rounded.timeline import Chain
from rules_explorer.fight.size import work_of
from rules_explorer.lazy import lazy

TIE = 1e-12
_FULL_BATCH = 30_000_000
"""In transitions."""


class RoundStep(NamedTuple):
    """What one round makes of some chances of the states that begin it."""

    fighting: Floats
    """The same, for the next round."""
    still_fighting: float
    moved: float
    """How much those chances changed in all."""
    freed: Floats
    """For each sheet that he may help with."""
    falls: float
    is_wounded: float
    """For the first time."""


class Front:
    def __init__(self, part: HerosFight, space: HelpedSpace, budget: Budget) -> None:
        self._budget = budget
        self.part, self._space, self.helpers = part, space, part.helpers
        layout, fight = Cells([space]), space.fight
        self._layout, slots = layout, list(layout.graph.slots)
        lefts, conditions = layout.grid.you.levels, [slot.condition for slot in slots]
        wounded = {c: [part.is_wounded(c, left) for left in lefts] for c in set(conditions)}
        is_wounded = np.array([wounded[c] for c in conditions]).T[layout.you]
        begins = np.flatnonzero([slot.whose == fight.first for slot in slots])
        self._beginnings = (layout.live[:, np.newaxis] * len(slots) + begins).ravel()
        helps = [[left and part.helper(left) == each for each in self.helpers] for left in lefts]
        self._ended = np.flatnonzero(layout.is_won | layout.is_lost)
        self._frees = np.array(helps, bool)[layout.you[self._ended]]
        self._fells = layout.is_lost[self._ended]
        self._begins_wounded, self._ends_wounded = (
            is_wounded.take(self._beginnings),
            is_wounded[self._ended],
        )
        start = layout.no_values()
        start[layout.place(0, fight.start)] = 1
        self._alone = [
            RoundStep(start.take(self._beginnings), 1, 0, np.zeros(len(self.helpers)), 0, 0)
        ]

    def alone(self, rounds: int) -> RoundStep:
        """The last of so many rounds with no help. After none, it only gives the start."""
        while len(self._alone) <= rounds:
            self._alone.append(self.step(self._with_no_help, self._alone[-1].fighting))
        return self._alone[rounds]

    def still_alone(self, rounds: int) -> float:
        return self.alone(rounds).still_fighting

    def step(self, chain: Chain, fighting: Floats) -> RoundStep:
        chances = self._layout.no_values()
        touched = (chain.links + chances.size) / LINKS_IN_ONE
        self._budget.spend(A_STEP + touched + A_CHANCE_KEPT * len(fighting))
        chances.put(self._beginnings, fighting)
        chain.play_a_round(chances)
        going_on, ended = chances.take(self._beginnings), chances[self._ended]
        change = going_on - fighting
        wounds = change.sum(where=self._begins_wounded) + ended.sum(where=self._ends_wounded)
        by_cell = ended.sum(axis=1)
        freed = (by_cell[:, np.newaxis] * self._frees).sum(axis=0)
        falls = by_cell.sum(where=self._fells)
        return RoundStep(going_on, going_on.sum(), np.abs(change).sum(), freed, falls, wounds)

    def chains(self, helps: Sequence[Help]) -> Iterator[Chain]:
        """Under what is best for him with each help, as though no more would come."""
        at_once = max(1, _FULL_BATCH // work_of(self._space).transitions)
        for start in range(0, len(helps), at_once):
            layout = Cells([self._space.helped_by(each) for each in helps[start : start + at_once]])
            batch = Batch(layout) if len(layout.graph.deciding) else None
            for fight in range(len(layout.spaces)):
                yield Chain(layout, layout.of_one(fight).live, partial(_reach, layout, batch))

    @lazy
    def _with_no_help(self) -> Chain:
        return next(self.chains([()]))


def _reach(layout: Cells, batch: Batch | None, diagonal: Diagonal, cells: Places) -> Floats:
    if batch is None:
        return diagonal.reach(np.tile(layout.graph.first_actions[:-1], (len(cells), 1)))
    return diagonal.reach(
        diagonal.first_best([batch.action_values(diagonal, cells, batch.wins)], TIE)
    )
