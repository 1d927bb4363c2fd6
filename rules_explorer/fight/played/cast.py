"""The heroes and foes of a day, with all that has been tabled of them. A search keeps one for all
the lineups that it tries."""

import numpy as np

from rules_explorer.fight.battle.day import Hero, PartyDay
from rules_explorer.fight.played.arrays import Ints, Memo, Numbered
from rules_explorer.fight.played.player import Foes, HerosTurns
from rules_explorer.fight.played.sketch import Prospect, prospects_of, sketch_of
from rules_explorer.fight.played.turns import Status
from rules_explorer.rolls.tree import Outcome


class Cast:
    def __init__(self, day: PartyDay) -> None:
        self._hero, self._foes, self._seen = day.heroes[0], Foes(), Numbered[Outcome]()
        self._seen(Outcome(no_guard=True))  # so that 0 stands for none
        self._statuses: dict[Hero, Numbered[Status]] = {}
        self._prospects: dict[tuple[Hero, int], tuple[Prospect, ...]] = {}
        self._players: dict[tuple[Hero, tuple[Prospect, ...]], HerosTurns] = {}
        kinds, self._kinds = self._hero.foes, np.zeros(0, np.int64)
        self.steps = np.array([foe.steps for foe in kinds])
        most = max(foe.points for foe in kinds)
        self.bands = np.array([[foe.band_at(n) for n in range(most + 1)] for foe in kinds])
        """By kind and points."""
        self.has_bands = self.bands.any()
        self.waited = Memo(self._waited)
        """A foe, after a turn with nobody to attack."""
        self.fresh(0)

    @property
    def work(self) -> int:
        return sum(player.work for player in self._players.values())

    @property
    def kinds(self) -> Ints:
        """Of each foe's number."""
        if len(self._kinds) < len(self._foes.values):
            self._kinds = np.array([kind for kind, _ in self._foes.values])
        return self._kinds

    def fresh(self, kind: int) -> int:
        return self._foes((kind, Status(self._hero.foes[kind].condition)))

    def players(self, day: PartyDay, encounter: int) -> list[HerosTurns]:
        """Each hero keeps the sketch that he had in the first day that he was met in."""
        players = []
        for place, hero in enumerate(day.heroes):
            who = hero, day.heroes[:place].count(hero)
            ahead = self._prospects.setdefault(who, prospects_of(day, place))[encounter:]
            if (hero, ahead) not in self._players:
                statuses = self._statuses.setdefault(hero, Numbered())
                sketch = sketch_of(hero, ahead)
                self._players[hero, ahead] = HerosTurns(
                    hero, sketch, statuses, self._foes, self._seen
                )
            players.append(self._players[hero, ahead])
        return players

    def _waited(self, foe: int) -> int:
        kind, status = self._foes.values[foe]
        condition = self._hero.fight.rules.freed(status.condition, self._hero.foes[kind].condition)
        return self._foes((kind, status._replace(condition=condition)))
