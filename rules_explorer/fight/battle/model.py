"""What a game tells the engine about a battle, and what comes of one."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.model import Fight
from rules_explorer.fight.pools import Pool


class Stand(NamedTuple):
    """One hero's part in a battle."""

    fight: Fight[Any]
    """With no help."""
    as_an_ally: tuple[Hashable, ...]
    """For each of his bands: the sheet that he helps with once he is free, or None if he cannot."""
    wounded_at: int = -1
    """He counts as wounded with this many points or fewer, or if his fight's ending says so."""

    @property
    def is_free(self) -> bool:
        return not self.fight.start.foes

    def helper(self, left: int) -> Hashable:
        return self.as_an_ally[self.fight.you.band(left)]

    @property
    def helpers(self) -> tuple[Hashable, ...]:
        """Each sheet that he may come to help with."""
        now = self.fight.start.you
        return tuple(dict.fromkeys(map(self.helper, range(now if self.is_free else 1, now + 1))))

    def is_wounded(self, condition: Hashable, left: int) -> bool:
        return left <= self.wounded_at or bool(self.fight.ending(condition, left)["wounded"])


Battle = tuple[Stand, ...]
"""In the order that they are helped in."""


def against_them_all(fights: Sequence[Fight[Any]]) -> Fight[Any]:
    """From one hero's fights with each of some groups. He takes them in this order."""
    foes = Pool(
        tuple(foe._replace(group=n) for n, each in enumerate(fights) for foe in each.foes.fighters)
    )
    return replace(fights[0], foes=foes).joined(foes=foes.total)


class Round(NamedTuple):
    """How the battle stands after a round. The first two have a chance for each hero."""

    fighting: tuple[float, ...]
    """With nobody down."""
    fallen: tuple[float, ...]
    someone_fallen: float
    won: float


class Course(NamedTuple):
    """A battle is followed until it is won, or to the end of the round in which a hero falls."""

    by_round: Sequence[Round]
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
