"""What a game tells the engine about a battle, and what comes of one."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.fight.model import Conditions, Fight
from rules_explorer.fight.pools import AnyFighter, Pool


class HerosFight(NamedTuple):
    """One hero's part in a battle."""

    fight: Fight
    """With no help."""

    @property
    def is_free(self) -> bool:
        return not self.fight.start.foes

    def helper(self, left: int) -> AnyFighter | None:
        """How he helps once he is free, if he can."""
        from rules_explorer.fight.engine import (
            state_space,  # a single blow starts faster without it
        )

        you = self.fight.you
        if self.fight.rules.finds_thresholds:
            you = (
                you._replace(thresholds=(left - 1, left))
                if self.is_free
                else state_space(self.fight).fight.you
            )
        return self.fight.rules.as_an_ally(you._replace(band=you.band_at(left)))

    @property
    def helpers(self) -> tuple[AnyFighter | None, ...]:
        """Each way that he may come to help in."""
        now = self.fight.start.you
        return tuple(dict.fromkeys(map(self.helper, range(now if self.is_free else 1, now + 1))))

    def is_wounded(self, condition: Conditions, left: int) -> bool:
        fight = self.fight
        return left <= fight.rules.wounded_at(fight.you) or bool(
            fight.ending(condition, left)["wounded"]
        )


Battle = tuple[HerosFight, ...]
"""In the order that they are helped in."""


def against_them_all(fights: Sequence[Fight], *, apart: bool = False) -> HerosFight:
    """From one hero's fights with each of some groups. He takes them in this order.

    Unless they are kept `apart`, like foes join the first of their kind, where a game has that.
    """
    foes = [foe._replace(group=n) for n, each in enumerate(fights) for foe in each.foes.fighters]
    if fights[0].rules.like_foes_join and not apart:
        alike = [foe._replace(group=0) for foe in foes]
        foes = sorted(alike, key=alike.index)
    pool = Pool(tuple(foes))
    return HerosFight(replace(fights[0], foes=pool).joined(foes=pool.total))


class BattleRound(NamedTuple):
    """How the battle stands after a round. The first two have a chance for each hero."""

    fighting: tuple[float, ...]
    """With nobody down."""
    fallen: tuple[float, ...]
    someone_fallen: float
    won: float


class Course(NamedTuple):
    """A battle is followed until it is won, or to the end of the round in which a hero falls."""

    by_round: Sequence[BattleRound]
    wounded: tuple[float, ...]
    rounds: float
    """The mean. One that nobody can end counts up to the point where that becomes plain."""

    @property
    def falls(self) -> tuple[float, ...]:
        return self.by_round[-1].fallen

    @property
    def someone_falls(self) -> float:
        return self.by_round[-1].someone_fallen

    @property
    def stalemate(self) -> float:
        left = 1 - self.by_round[-1].won - self.someone_falls
        return left if left > _PRECISION else 0.0

    @property
    def all_stand(self) -> float:
        return self.by_round[-1].won if self.someone_falls or self.stalemate else 1.0

    @property
    def all_stand_tidied(self) -> Fraction:
        """Without the digits that are not sure, and still under 1 if anyone can fall."""
        if self.all_stand < 1 - _PRECISION:
            return Fraction(f"{self.all_stand:.9g}")
        return 1 - Fraction(f"{self.someone_falls:.3g}")


_PRECISION = 1e-9
