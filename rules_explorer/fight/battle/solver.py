"""A battle without the product of all its states.

Only the first hero still fighting gets help. Those behind him fight alone, so each one's state in
any round is known in advance, and is independent of all else. So it is enough to follow the front
hero's state for each *roster*: who is still fighting, and how each of the others helps.

A roster's chances leave out the chance that those behind are still fighting. That factor is put in
when a figure is read, and what takes its place is put in when one of them leaves the rear.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from math import prod
from typing import Any

import numpy as np

from rules_explorer import progress
from rules_explorer.fight.battle.front import Front, RoundStep
from rules_explorer.fight.battle.model import Battle, BattleRound, Course
from rules_explorer.fight.battle.space import (
    A_CHANCE_KEPT,
    A_STEP,
    LINKS_IN_ONE,
    PATIENT,
    Budget,
    Help,
    space_of,
)
from rules_explorer.fight.rounded.graph import Floats
from rules_explorer.fight.rounded.timeline import Chain

FIGHTING = object()
Roster = tuple[Any, ...]
"""For each hero: FIGHTING, or the sheet that he helps with."""

NEGLIGIBLE = 1e-12
"""A roster is followed until less than this moves in a round: it is over, or nobody can end it."""


@lru_cache(maxsize=64)
def solved(battle: Battle, most_work: int = PATIENT) -> Course:
    """Raises TooLarge once it has done that much."""
    if all(part.is_free for part in battle):
        nobody = (0.0,) * len(battle)
        return Course([BattleRound(nobody, nobody, 0, 1)], nobody, 0)
    return _Solver(battle, Budget(most_work)).course()


class _ByRound:
    """Sums with a row for each round, as long as the longest that was added."""

    def __init__(self) -> None:
        self.rows = np.zeros(0)

    def add(self, more: Floats) -> None:
        shorter, longer = sorted((self.rows, more), key=len)
        self.rows = longer if longer is self.rows else longer.copy()
        if len(shorter):
            self.rows[: len(shorter)] += shorter


class _Solver:
    def __init__(self, battle: Battle, budget: Budget) -> None:
        self._battle, self._budget = battle, budget
        fighting = [hero for hero, part in enumerate(battle) if not part.is_free]
        spaces = {hero: space_of(battle, hero, budget) for hero in fighting}
        self._fronts = {hero: Front(battle[hero], spaces[hero], budget) for hero in fighting}
        self._entering = defaultdict[Roster, _ByRound](_ByRound)
        """The chance that a round begins with this roster, and its front hero new to the front."""
        self._going_on = defaultdict[Roster, _ByRound](_ByRound)
        """The chances of his states, where he was at the front and has just got more help."""
        self._fighting, self._falls, self._wounds = (
            defaultdict[int, _ByRound](_ByRound) for _ in range(3)
        )
        self._begun, self._someone_falls, self._won = _ByRound(), _ByRound(), _ByRound()
        start = tuple(part.helpers[0] if part.is_free else FIGHTING for part in battle)
        self._entering[start].add(np.ones(1))

    def course(self) -> Course:
        progress.in_stages(self._lead, list(self._fronts))
        heroes, last = range(len(self._battle)), len(self._begun.rows)

        def padded(sums: _ByRound) -> Floats:
            return np.pad(sums.rows, (0, last + 1 - len(sums.rows)))

        fighting = np.array([padded(self._fighting[hero])[1:] for hero in heroes]).T
        fallen = np.array([padded(self._falls[hero])[:-1] for hero in heroes]).T.cumsum(axis=0)
        totals = (padded(sums)[:-1].cumsum().tolist() for sums in (self._someone_falls, self._won))
        rounds = zip(
            map(tuple, fighting.tolist()), map(tuple, fallen.tolist()), *totals, strict=True
        )
        wounded = (
            1.0
            if part.is_wounded(part.fight.start.condition, part.fight.start.you)
            else round(abs(float(self._wounds[hero].rows.sum())), 13)  # a difference, so not exact
            for hero, part in enumerate(self._battle)
        )
        return Course(
            [BattleRound(*each) for each in rounds], tuple(wounded), float(self._begun.rows.sum())
        )

    def _lead(self, hero: int) -> None:
        """Every roster in which this hero is at the front, each after all that lead to it."""
        entered = [roster for roster in self._entering if roster.index(FIGHTING) == hero]
        later = {after for roster in entered for after, _ in self._successors(roster, hero, 0)}
        rosters_by_help: dict[Help, list[Roster]] = defaultdict(list)
        for roster in sorted(later, key=lambda each: -each.count(FIGHTING)):
            others = roster[:hero] + roster[hero + 1 :]
            rosters_by_help[tuple(None if e is FIGHTING else e for e in others)].append(roster)
        helps = sorted(rosters_by_help, key=lambda each: -each.count(None))
        chains = self._fronts[hero].chains(helps)
        for done, sheets in enumerate(helps):
            with progress.stage(done / len(helps), done / len(helps)):
                chain = next(chains)
                for roster in rosters_by_help[sheets]:
                    self._follow(roster, hero, chain)

    def _follow(self, roster: Roster, hero: int, chain: Chain) -> None:
        rear = [other for other in self._fronts if other > hero and roster[other] is FIGHTING]
        played = list(self._rounds(roster, hero, rear, chain))
        if not played:
            return
        begun, steps = np.array([chance for chance, _ in played]), [step for _, step in played]
        self._count(
            {hero: (begun, steps), **{other: self._lone(other, len(begun)) for other in rear}}
        )
        fighting, freed = np.array([s.fighting for s in steps]), np.array([s.freed for s in steps])
        for after, weights in self._successors(roster, hero, len(steps)):
            self._budget.spend(A_STEP + fighting.size / LINKS_IN_ONE)
            if after != roster:
                more = max(0, fighting.size - self._going_on[after].rows.size)
                self._budget.spend(A_CHANCE_KEPT * more)
                self._going_on[after].add(_a_round_later(fighting * weights[:, np.newaxis]))
            for sheet, chances in zip(self._fronts[hero].helpers, freed.T, strict=True):
                if FIGHTING in (rest := (*after[:hero], sheet, *after[hero + 1 :])):
                    self._entering[rest].add(_a_round_later(chances * weights))
                else:
                    self._won.add(chances * weights)

    def _rounds(
        self, roster: Roster, hero: int, rear: list[int], chain: Chain
    ) -> Iterator[tuple[float, RoundStep]]:
        """The chance that each is begun, and what comes of it."""
        front, behind = self._fronts[hero], [self._fronts[other] for other in rear]
        entering, going_on = (
            of.pop(roster, _ByRound()).rows for of in (self._entering, self._going_on)
        )
        arriving = np.zeros(max(len(entering), len(going_on)))
        arriving[: len(going_on)] += going_on.sum(axis=1) if len(going_on) else 0
        for done, chance in enumerate(entering):
            arriving[done] += chance * front.still_alone(done)
        for done in range(len(arriving)):
            arriving[done] *= prod(other.still_alone(done) for other in behind)
        last = max(np.flatnonzero(arriving > NEGLIGIBLE), default=-1)
        states = 0 * front.alone(0).fighting
        for done in count() if last >= 0 else ():
            progress.report(0)  # so that it can be cancelled
            if done < len(entering):
                states = states + entering[done] * front.alone(done).fighting
            if done < len(going_on):
                states = states + going_on[done]
            yield (begun := states.sum()), (step := front.step(chain, states))
            still = [other.still_alone(done) for other in behind]
            moved = step.moved * prod(still) + sum(
                begun * other.alone(done + 1).moved * prod(still[:at] + still[at + 1 :])
                for at, other in enumerate(behind)
            )
            if done >= last and moved < NEGLIGIBLE:
                return
            states = step.fighting

    def _lone(self, hero: int, rounds: int) -> tuple[Floats, list[RoundStep]]:
        front = self._fronts[hero]
        begun = np.array([front.still_alone(done) for done in range(rounds)])
        return begun, [front.alone(done + 1) for done in range(rounds)]

    def _count(self, fighters: dict[int, tuple[Floats, list[RoundStep]]]) -> None:
        """Their fights are independent, so the chance that all begin a round is a product."""
        begun = {hero: chances for hero, (chances, _) in fighters.items()}
        standing = dict(begun)
        self._begun.add(together := np.prod(list(begun.values()), axis=0))
        for hero, (_, steps) in fighters.items():
            falls, wounds = np.array([(step.falls, step.is_wounded) for step in steps]).T
            self._fighting[hero].add(together)
            self._falls[hero].add(falls * _of_the_others(begun, hero))
            self._wounds[hero].add(wounds * _of_the_others(begun, hero))
            # So that two who fall in one round count once: he falls, and nobody before him does.
            self._someone_falls.add(falls * _of_the_others(standing, hero))
            standing[hero] = np.maximum(0, begun[hero] - falls)

    def _successors(
        self, roster: Roster, hero: int, rounds: int
    ) -> Iterator[tuple[Roster, Floats]]:
        """What those behind him can make of the roster in a round, and its weight in each round."""
        fates = []
        for other, now in enumerate(roster):
            fates.append([(now, np.ones(rounds))])
            if other > hero and now is FIGHTING:
                front = self._fronts[other]
                freed = np.array([front.alone(done).freed for done in range(rounds + 1)])[1:]
                fates[-1] += zip(front.helpers, freed.T, strict=True)
        for each in product(*fates):
            after, weights = zip(*each, strict=True)
            yield after, np.prod(weights, axis=0)


def _a_round_later(by_round: Floats) -> Floats:
    return np.concatenate([np.zeros_like(by_round[:1]), by_round])


def _of_the_others(chances: dict[int, Floats], hero: int) -> Floats:
    others = (each for other, each in chances.items() if other != hero)
    return prod(others, start=np.ones_like(chances[hero]))
