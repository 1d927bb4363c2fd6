"""A party's day: its heroes, the foes of each encounter, and how it all ends."""

from dataclasses import replace
from typing import NamedTuple

from rules_explorer.fight.battle.model import Battle, HerosFight
from rules_explorer.fight.model import Fight
from rules_explorer.fight.pools import AnyFighter, Pool
from rules_explorer.fight.turns import Guarding
from rules_explorer.rolls.tree import NOTHING

MOST_ROUNDS = 500
"""An encounter that is played out for so many is called a stalemate."""

Line = tuple[int, ...]
"""The kind of each foe on one hero, with the nearest first."""
Lines = tuple[Line, ...]
"""One encounter: each hero's line."""


class Hero(NamedTuple):
    fight: Fight
    """It gives the rules, and the hero as he begins the day. Its own foes are not read."""
    foes: tuple[AnyFighter, ...]
    """One of each kind, as he meets it."""
    rest: int = 0
    """The points that he regains before each later encounter."""
    is_out_of_reach: bool = False
    guarding: Guarding | None = None

    @property
    def most_points(self) -> int:
        """Only in a user's game can he come to have more than he began the day with."""
        fight = self.fight
        return fight.you.points if fight.rules.finds_thresholds else fight.start.you

    @property
    def can_guard(self) -> bool:
        """In the way that he is told to, against some kind of foe."""
        assert self.guarding
        fight, how = self.fight, self.guarding.how
        you = fight.you._replace(band=fight.you.band_at(fight.start.you))
        turns = (fight.rules.guards_turn(foe, you, how, NOTHING) for foe in self.foes)
        return any(turn.tree != NOTHING for turn in turns)

    def against(self, line: Line) -> HerosFight:
        if not line:
            return HerosFight(self.fight.joined(foes=0))
        pool = Pool(tuple(self.foes[kind] for kind in line))
        return HerosFight(replace(self.fight, foes=pool).joined(foes=pool.total))


class PartyDay(NamedTuple):
    heroes: tuple[Hero, ...]
    """In the order that they are helped in."""
    encounters: tuple[Lines, ...]

    @property
    def first_battle(self) -> Battle:
        return tuple(map(Hero.against, self.heroes, self.encounters[0]))

    def is_guarded(self, place: int) -> bool:
        return any(each.guarding and each.guarding.friend == place for each in self.heroes)


class Estimate(NamedTuple):
    value: float
    margin: float = 0.0
    """Half the width of its 95% interval, or 0 if it is computed."""


class Cost(NamedTuple):
    """Of one encounter. The means are over the days that come to it."""

    lost: Estimate
    """The chance that the party's day ends here."""
    rounds: float
    fallen: float
    """How many heroes fall in it."""
    points: tuple[float, ...]
    spent: tuple[tuple[float, ...], ...]
    """For each hero: the mean of the points that he loses, and of each counter that he spends."""


class Standings(NamedTuple):
    """After one round of the day: each hero's chances."""

    down: tuple[float, ...]
    fighting: tuple[float, ...]
    going_on: float


class Ending(NamedTuple):
    party_wins: Estimate
    stalemate: Estimate
    down: tuple[Estimate, ...]
    wounded: tuple[Estimate, ...]
    rounds: Estimate
    all_stand: Estimate
    someone_falls: Estimate
    falls: tuple[Estimate, ...]
    """The chance that each is the first to fall."""
    battles: int = 0
    """How many times it was played out."""

    @property
    def is_endless(self) -> bool:
        return self.stalemate.value > 0.5

    @property
    def party_loses(self) -> Estimate:
        """With every hero down."""
        left = 1 - self.party_wins.value - self.stalemate.value
        return Estimate(max(0.0, round(left, 12)), self.party_wins.margin)
