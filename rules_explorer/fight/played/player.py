"""One hero's turns in a battle that is played out: each is tabled when it is first met."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rules_explorer.fight.battle.day import Hero
from rules_explorer.fight.played.arrays import BITS, Growing, Ints, Memo, Numbered
from rules_explorer.fight.played.sketch import Sketch
from rules_explorer.fight.played.turns import (
    Flat,
    Meeting,
    Role,
    Status,
    flat_for,
    freed,
    rested,
)
from rules_explorer.fight.turns import STEP_IN, Order
from rules_explorer.rolls.tree import NOTHING, Outcome

Foes = Numbered[tuple[int, Status]]
"""Each kind in each status that has come up."""
_GUIDE_BITS = 6
BLOW_MET = -1
"""In place of the foe's number, at the end of a guard's turn."""


class TurnRows(NamedTuple):
    """What a turn depends on, in each row. Each is an array, or one number for all of them."""

    foe: Ints
    foes_band: Any
    role: Role
    status: Any
    points: Any
    counters: list[Ints]
    foes: Any
    """How many are on him."""
    step: Any = 0
    is_nearest: Any = False
    alike: Any = 1
    has_more_to_come: Any = False
    standing: Any = 1
    is_guarded: Any = False
    seen: Any = 0


class Ends(NamedTuple):
    """What a turn came to, in each row."""

    status: Ints
    foe: Ints
    taken: Ints
    dealt: Ints
    reach: Ints
    covers: Ints
    could_hurt: Ints
    spent: Ints
    """By counter."""


StepIn = Callable[[Ints, Ints], Ints]
"""It is told some places among the rows, and what each attack has shown. It gives 1 for each blow
that a guard meets."""


class HerosTurns:
    """All his tables lie end to end, so that one search draws a turn in every row."""

    def __init__(
        self,
        hero: Hero,
        sketch: Sketch,
        statuses: Numbered[Status],
        foes: Foes,
        seen: Numbered[Outcome],
    ) -> None:
        self.hero, self.statuses, self._sketch = hero, statuses, sketch
        self._foes, self._seen = foes, seen
        self.freed = Memo(lambda status: self.statuses(freed(hero, self.statuses.values[status])))
        self.rested = Memo(self._rested)
        self.start = self.statuses(Status(hero.fight.you.condition))
        self._bands = np.array([hero.fight.you.band_at(n) for n in range(hero.most_points + 1)])
        self._counter_bands = [
            np.array([each.band_at(left) for left in range(each.start + 1)])
            for each in hero.fight.counters
        ]
        self._entry_of, self._actions = Memo(self._entry), 0
        self._first_action: dict[tuple[Flat, int], int] = {}
        self._first_pick: dict[Any, int] = {}
        self._rolls, self._offsets, self._picks = Growing(), Growing(), Growing(np.uint8)
        """By entry: the action that its turn begins with, and where its picks are."""
        self._edges, self._nodes = Growing(), Growing()
        """By lead. A node is an end, or the complement of a decision point."""
        self._guides = Growing(np.int32)
        """For each part of each action's chances, its first lead. That is mostly the only one."""
        self._points = Growing(np.int64, 3)
        """Its first action, the offset of its picks, and what a guard sees of it."""
        self._ends = Growing(np.int32, len(Ends._fields) - 1 + len(hero.fight.counters))

    @property
    def work(self) -> int:
        """Of tabling his turns, counted in turns played. The prices are fitted to timed runs."""
        return 5_000 * (self._rolls.size + self._sketch.size) + 60 * self._nodes.size

    def play(self, asked: TurnRows, dice: Callable[[Any, int], Ints], step_in: StepIn) -> Ends:
        """`dice` is told some places among the rows, and which of the turn's throws it is."""
        foe, foes_band, role, status, points, counters, foes, *order = asked
        bands = [of[left] for of, left in zip(self._counter_bands, counters, strict=True)]
        level = self._sketch.level_of(foes)
        entries = self._entry_of(
            foe, foes_band, role, status, level, *order, self._bands.take(points), *bands
        )
        nodes = self._drawn(self._rolls.array.take(entries), dice(slice(None), 0))
        waiting, throw = (nodes < 0).nonzero()[0], 0
        while len(waiting):
            first, offset, seen = self._points.array.take(~nodes[waiting], axis=0).T
            offset = offset + self._offsets.array[entries[waiting]]
            offset += points[waiting] * len(self._sketch.stocks)
            offset += self._sketch.stock_at([left[waiting] for left in counters])
            picks = self._picks.array[offset]
            if len(guarded := seen.nonzero()[0]):
                picks[guarded] = step_in(waiting[guarded], seen[guarded])
            nodes[waiting] = found = self._drawn(first + picks, dice(waiting, throw := throw + 1))
            waiting = waiting.compress(found < 0)
        ends, fixed = self._ends.array.take(nodes, axis=0).T, len(Ends._fields) - 1
        return Ends._make((*ends[:fixed], ends[fixed:]))

    def _drawn(self, actions: Ints, dice: Ints) -> Ints:
        edges, spots = self._edges.array[: self._edges.size], (actions << BITS) + dice
        leads = self._guides.array.take(spots >> BITS - _GUIDE_BITS)
        beyond = (edges.take(leads) <= spots).nonzero()[0]
        leads[beyond] = edges.searchsorted(spots.take(beyond), "right")
        nodes: Ints = self._nodes.array.take(leads)
        return nodes

    def _rested(self, status: int) -> int:
        start, now = (self.statuses.values[each] for each in (self.start, status))
        return self.statuses(rested(self.hero, now, start))

    def _entry(
        self, foe: int, foes_band: int, role: int, status: int, level: int, *more: int
    ) -> int:
        step, is_nearest, alike, has_more_to_come, standing, is_guarded, seen, *bands = more
        (kind, his), hero = self._foes.values[foe], self.hero
        is_last = step == hero.fight.you.steps - 1
        if role >= Role.ATTACKED:  # a guard's defenses go on counting after his own foes' attacks
            is_last = not (has_more_to_come or hero.guarding)
        order = Order(step, bool(is_nearest), alike, is_last, standing, (), True, bool(is_guarded))
        yours, shown = self.statuses.values[status], self._seen.values[seen] if seen else NOTHING
        meeting = Meeting(Role(role), yours, tuple(bands), kind, his, foes_band, order, shown)
        flat = flat_for(hero, meeting)
        if (flat, kind) not in self._first_action:
            self._first_action[flat, kind] = self._added(flat, kind, meeting.role)
        stage = self._sketch.stage_of(meeting, level, bool(has_more_to_come))
        if (key := (flat, kind, bands[0], stage)) not in self._first_pick:
            self._first_pick[key] = self._picks.add(
                self._sketch.picks(flat, meeting, stage).ravel()
            )
        self._offsets.add([self._first_pick[key]])
        return self._rolls.add([self._first_action[flat, kind]])

    def _added(self, flat: Flat, kind: int, role: Role) -> int:
        shape, first, counters = flat.shape, self._actions, len(self.hero.fight.counters)
        self._actions += len(shape.outline.actions)
        numbers = [
            (
                self.statuses(yours),
                BLOW_MET * his.condition if role == Role.GUARDING else self._foes((kind, his)),
            )
            for yours, his in shape.statuses
        ]
        spent = [end.shift.spent or (0,) * counters for end in shape.ends]
        columns = (
            np.array(numbers)[shape.condition_of_end],
            shape.shifts,
            np.full((len(spent), 2), (flat.covers, shape.can_hurt)),
            np.array(spent, np.int64),
        )
        first_end, first_point = self._ends.add(np.hstack(columns)), self._points.size
        cells = len(self._bands) * len(self._sketch.stocks)
        for at, (point, action) in enumerate(
            zip(shape.outline.points, shape.first_actions, strict=False)
        ):
            seen = self._seen(point.key.seen) if point.key.question == STEP_IN else 0
            self._points.add([(first + action, at * cells, seen)])
        points = shape.nodes - len(shape.ends)
        self._nodes.add(np.where(points < 0, first_end + shape.nodes, ~(first_point + points)))
        first_lead = self._edges.add((edges := flat.edges) + (first << BITS))
        parts = np.arange(len(shape.outline.actions) << _GUIDE_BITS) << BITS - _GUIDE_BITS
        self._guides.add(first_lead + edges.searchsorted(parts, "right"))
        return first
