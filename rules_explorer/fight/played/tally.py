"""Plays a day out until its figures are sure enough, and counts what came of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from rules_explorer import progress
from rules_explorer.fight.battle.day import Cost, Ending, Estimate, PartyDay, Standings
from rules_explorer.fight.engine import no_collecting
from rules_explorer.fight.model import Conditions, Unsettled
from rules_explorer.fight.played.cast import Cast
from rules_explorer.fight.played.field import Field
from rules_explorer.lazy import lazy

MARGIN = 0.0049
_Z = 1.96
_FIRST_BATTLES, MOST_BATTLES, _MOST_PLACES = 2_000, 40_000, 3_000_000
"""The last is of places in all the lines of foes, which bounds the memory."""
_MOST_TURNS = 200_000_000
"""Once this many are played, no more battles are begun, and the margins are what they are."""


class _Encounter(NamedTuple):
    """Sums over the rows."""

    begun: int
    won: int
    rounds: int
    fallen: Any
    points: Any
    spent: list[list[int]]


class Tally:
    """It has the rows of every field that was played."""

    def __init__(self, day: PartyDay) -> None:
        self.day, self.battles, self.turns = day, 0, 0
        self._parts: list[dict[str, Any]] = []
        self._encounters: list[list[_Encounter]] = [[] for _ in day.encounters]
        self._fighting: Any = 0

    def play(self, cast: Cast, battles: int) -> None:
        field = Field(self.day, cast, self.battles, battles)
        for encounter, found in enumerate(self._encounters):
            if encounter:
                field.rest()
            begun, rounds, points = (
                len(field.going_on),
                field.rounds.sum(),
                field.points.sum(axis=1),
            )
            standing = np.count_nonzero(field.points)
            counters = [[int(each.sum()) for each in own] for own in field.counters]
            field.fight(encounter)
            spent = [
                [had - int(left.sum()) for had, left in zip(*each, strict=True)]
                for each in zip(counters, field.counters, strict=True)
            ]
            fallen, lost = (
                standing - np.count_nonzero(field.points),
                points - field.points.sum(axis=1),
            )
            rounds = field.rounds.sum() - rounds
            found.append(_Encounter(begun, len(field.going_on), rounds, fallen, lost, spent))
        is_won = np.zeros(battles, bool)
        is_won[field.going_on] = True
        self._parts.append(
            {
                "won": is_won,
                "stalled": field.is_stalled,
                "rounds": field.rounds,
                "fell_in": field.fell_in,
                "down": field.points == 0,
                "wounded": _wounded(field),
            }
        )
        self._fighting += field.fighting
        self.battles, self.turns = self.battles + battles, self.turns + field.turns
        vars(self).pop("ending", None)

    def _rows(self, name: str) -> Any:
        return np.concatenate([part[name] for part in self._parts], axis=-1)

    def _chance(self, times: Any) -> Estimate:
        """The margin is Agresti and Coull's, which is never 0."""
        trials = self.battles + _Z**2
        middle = (times + _Z**2 / 2) / trials
        return Estimate(int(times) / self.battles, _Z * sqrt(middle * (1 - middle) / trials))

    def _chances(self, times: Iterable[Any]) -> tuple[Estimate, ...]:
        return tuple(map(self._chance, times))

    @lazy
    def ending(self) -> Ending:
        won, down, fell_in, rounds = map(self._rows, ("won", "down", "fell_in", "rounds"))
        return Ending(
            party_wins=self._chance(won.sum()),
            stalemate=self._chance(self._rows("stalled").sum()),
            down=self._chances(down.sum(axis=1)),
            wounded=self._chances(self._rows("wounded").sum(axis=1)),
            rounds=Estimate(float(rounds.mean()), _Z * float(rounds.std()) / sqrt(self.battles)),
            all_stand=self._chance((won & ~down.any(axis=0)).sum()),
            someone_falls=self._chance(down.any(axis=0).sum()),
            falls=self._chances((down & (fell_in == fell_in.min(axis=0))).sum(axis=1)),
            battles=self.battles,
        )

    @property
    def widest_margin(self) -> float:
        wins, stalemate, down, wounded, _, all_stand, someone, falls, _ = self.ending
        chances = wins, stalemate, all_stand, someone, *down, *wounded, *falls
        return max(each.margin for each in (*chances, *(cost.lost for cost in self.costs)))

    @property
    def costs(self) -> list[Cost]:
        costs = []
        for parts in self._encounters:
            begun, won, rounds, fallen, points = map(sum, list(zip(*parts, strict=True))[:5])
            by_hero = zip(*(part.spent for part in parts), strict=True)
            days = max(1, begun)
            spent = tuple(tuple(sum(n) / days for n in zip(*e, strict=True)) for e in by_hero)
            lost, means = self._chance(begun - won), tuple(np.divide(points, days).tolist())
            costs.append(Cost(lost, float(rounds / days), float(fallen / days), means, spent))
        return costs

    @property
    def by_round(self) -> list[Standings]:
        rounds, fell_in = self._rows("rounds"), self._rows("fell_in")
        last = int(rounds.max())

        def so_far(happened_in: Any) -> Any:
            return np.bincount(np.minimum(happened_in, last + 1), minlength=last + 2).cumsum()

        down = np.array([so_far(each) for each in fell_in]).T / self.battles
        fighting, over = self._fighting.T / self.battles, so_far(rounds) / self.battles
        return [
            Standings(tuple(down[n].tolist()), tuple(fighting[n].tolist()), 1 - float(over[n]))
            for n in range(1, last + 1)
        ]


def _wounded(field: Field) -> Any:
    found = []
    for player, statuses, points in zip(field.players, field.statuses, field.points, strict=True):
        fight, conditions = player.hero.fight, (each.condition for each in player.statuses.values)
        is_marked = [fight.ending(Conditions(each, None), 1)["wounded"] > 0 for each in conditions]
        found.append(np.take(is_marked, statuses) | (points <= fight.rules.wounded_at(fight.you)))
    return np.array(found)


class Trials:
    """Plays days of the same foes, on the same dice and from the same tables."""

    def __init__(self) -> None:
        self._cast: Cast | None = None
        self._asked: list[Unsettled] = []
        self._turns = 0
        self.turns_in_a_battle = 0.0
        """In the last that was played."""

    @property
    def work(self) -> int:
        """In turns played, with the tabling counted as such."""
        return self._turns + (self._cast.work if self._cast else 0)

    def played(self, day: PartyDay, battles: int | None = None) -> Tally:
        """With no number of battles, until every chance is within half a point."""
        while True:
            try:
                with no_collecting():
                    return self._played(self._with_all_thresholds(day), battles)
            except Unsettled as asked:
                self._asked.append(asked)
                self._turns, self._cast = self.work, None

    def _with_all_thresholds(self, day: PartyDay) -> PartyDay:
        """A user's turns may read any points, and what they read is found out as they are met."""
        heroes = []
        for hero in day.heroes:
            fight = hero.against(tuple(range(len(hero.foes)))).fight
            for asked in self._asked:
                fight = asked.finer(fight)
            fight, foes = replace(fight, foes=hero.fight.foes), fight.foes.fighters
            heroes.append(hero._replace(fight=fight, foes=foes) if self._asked else hero)
        return day._replace(heroes=tuple(heroes))

    def _played(self, day: PartyDay, battles: int | None) -> Tally:
        cast = self._cast = self._cast or Cast(day)
        places = max(len(lines) * (1 + sum(map(len, lines))) for lines in day.encounters)
        tally, at_once = Tally(day), min(MOST_BATTLES, _MOST_PLACES // places)
        wanted = battles or min(_FIRST_BATTLES, at_once)
        while (more := min(wanted - tally.battles, at_once)) > 0:
            # The first few only say how many more are needed, so they show little progress.
            whole = wanted if battles or tally.battles else MOST_BATTLES
            with progress.stage(tally.battles / whole, (tally.battles + more) / whole):
                tally.play(cast, more)
            needed = tally.battles * (tally.widest_margin / MARGIN) ** 2
            if not battles:
                affordable = tally.battles * _MOST_TURNS / tally.turns
                is_done = needed <= tally.battles or affordable < 1.1 * tally.battles
                wanted = 0 if is_done else int(min(needed + 300, affordable))
        self._turns += tally.turns
        self.turns_in_a_battle = tally.turns / tally.battles
        return tally


@lru_cache(maxsize=16)
def played_out(day: PartyDay) -> Tally:
    return Trials().played(day)
