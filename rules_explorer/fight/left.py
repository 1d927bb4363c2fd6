"""The most that can be left when a fight comes to some condition. Once nothing can, the fight is
over, so a count that rises only as something falls needs no cap."""

from collections.abc import Iterable
from typing import Any

from rules_explorer.fight.model import Conditions, Fight, State
from rules_explorer.fight.pools import Reach, Shift
from rules_explorer.fight.tables import Outline

Left = tuple[int, ...]
"""Your points come first."""
Lead = tuple[Conditions, bool, bool]
"""The next condition, whether a foe is hurt, and whether that spills."""


class YourPoints:
    """Enough for our own games, and quick."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def at(self, state: State) -> Left | None:
        return (state.you,) if state.you else None

    def losses(self, outline: Outline) -> Iterable[tuple[Lead, Any]]:
        return outline.least_taken.items()

    def after(self, left: Left, loss: Any, next_foe: int | None) -> Left | None:
        """None if the fight cannot go on. `next_foe` is the nearest one's place, if that is new."""
        you = self._fight.bounds.you_after(left[0], loss)
        return (you,) if you else None


class AllThatFalls(YourPoints):
    """Your points, the nearest foe's, the two together, and each counter."""

    def at(self, state: State) -> Left | None:
        foe = self._fight.foes.nearest(state.foes) if state.foes else 1
        return (state.you, foe, state.you + foe, *state.counters) if state.you else None

    def losses(self, outline: Outline) -> Iterable[tuple[Lead, Any]]:
        least: dict[Lead, Left] = {}
        for condition, shift in outline.ends:
            lead, loss = (condition, shift.dealt > 0, shift.reach == Reach.SPILLS), self._of(shift)
            least[lead] = tuple(map(min, loss, least.get(lead, loss)))
        return least.items()

    def _of(self, shift: Shift) -> Left:
        dealt = 0 if shift.reach == Reach.SPARES else shift.dealt
        spent = shift.spent or (0,) * len(self._fight.counters)
        return shift.taken, dealt, shift.taken + dealt, *spent

    def after(self, left: Left, loss: Any, next_foe: int | None) -> Left | None:
        you, foe, both, *counters = (each - lost for each, lost in zip(left, loss, strict=True))
        you, foes = min(you, self._fight.you.points), self._fight.foes.fighters
        if next_foe is not None:
            foe = foes[next_foe].points if next_foe < len(foes) else 1
            both = you + foe
        if min(you, foe, both - 1) < 1 or any(each < 0 for each in counters):
            return None
        return you, foe, min(both, you + foe), *counters


def what_bounds(fight: Fight) -> YourPoints:
    is_a_users = fight.rules.kept or fight.rules.finds_thresholds
    return AllThatFalls(fight) if is_a_users else YourPoints(fight)
