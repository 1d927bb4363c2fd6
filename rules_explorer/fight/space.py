"""A fight's state space, laid out as a grid without listing its states.

A *cell* is a level of the pools and counters. A *slot* is whose turn it is, and the condition.
A state is a slot of a cell. The cells of a *block* have the same turns.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, product
from typing import Any, Generic, NamedTuple, TypeVar

from rules_explorer.errors import RuleError
from rules_explorer.fight.left import Left, what_bounds
from rules_explorer.fight.model import Bands, Block, Conditions, Fight, State
from rules_explorer.fight.pools import Progress, Reach, Shift, counters_after
from rules_explorer.fight.tables import Table, table_of
from rules_explorer.fight.turns import YOU, Handover, Whose
from rules_explorer.lazy import lazy

Level = TypeVar("Level", int, Progress, tuple[int, ...])


class Slot(NamedTuple):
    whose: Whose
    condition: Conditions


def with_the_next_foe(fight: Fight, slots: Mapping[Slot, int]) -> list[int]:
    """The slot that each becomes, where a transition fells a foe."""
    return [
        slots.get(Slot(whose, fight.next_foe(condition)), at)
        for (whose, condition), at in slots.items()
    ]


class PlacedTable(NamedTuple):
    """A turn's table, and who comes after it."""

    table: Table
    handover: Handover


Turns = dict[Block, dict[Slot, PlacedTable]]


class StateSpace:
    def __init__(self, fight: Fight) -> None:
        self.starts = [fight.start, *fight.also]
        fight.with_all_thresholds(self._lay_out)

    def _lay_out(self, fight: Fight) -> None:
        self.fight = fight
        """With every threshold that its turns read."""
        self.turns: Turns = defaultdict(dict)
        """In each block, those that can come up there."""
        self._slots: dict[Slot, None] = {}
        self._most_left: dict[tuple[Slot, int], Left] = {}
        self._blocks = _blocks_of(fight)
        self._explore()

    @lazy
    def slots(self) -> dict[Slot, int]:
        """In the order of a round's turns, with those that only an ended fight is in."""
        return {slot: at for at, slot in enumerate(sorted(self._slots, key=lambda s: s.whose))}

    @lazy
    def placed(self) -> set[PlacedTable]:
        return {placed for turns in self.turns.values() for placed in turns.values()}

    @lazy
    def shifts(self) -> set[Shift]:
        outlines = {(table.outline, handover[1:]) for table, handover in self.placed}
        ends = {(shift, ends) for outline, ends in outlines for shift in outline.shifts}
        shifts = {self.full_shift(shift, Handover(YOU, *ends)) for shift, ends in ends}
        if any(s.dealt < 0 or (s.taken < 0 and not (s.spent or s.next_fight)) for s in shifts):
            raise RuleError("A turn gives points back. Only you regain any, by spending a counter.")
        return shifts

    @lazy
    def grid(self) -> "Grid":
        return Grid(self.fight, self.starts, self.shifts)

    @lazy
    def actions(self) -> frozenset[str]:
        """Those that are allowed at some point."""
        outlines = {placed.table.outline for placed in self.placed}
        return frozenset(
            name for each in outlines for point in each.points for name in point.actions
        )

    def full_shift(self, shift: Shift, handover: Handover) -> Shift:
        """A loss beyond the largest that matters counts as that, which keeps tables short."""
        taken, dealt, reach, spent, _, _ = shift
        bounds = self.fight.bounds
        most = bounds.foes_total if reach == Reach.SPILLS else bounds.largest_foe
        return Shift(min(taken, bounds.you), min(dealt, most), reach, spent, *handover[1:])

    def has(self, state: State) -> bool:
        """Whether its solution holds for this state too, which is at the start's cell."""
        slot, left = Slot(state.whose, state.condition), what_bounds(self.fight).at(state)
        most = self._most_left.get((slot, self.fight.foes.place(state.foes)))
        return bool(left and most) and tuple(map(max, left or (), most or ())) == most

    def holds(self, state: State) -> bool:
        """The same, for a state in any cell."""
        grid = self.grid
        levels = (state.ahead, grid.ahead), (state.counters, grid.counters), (state.you, grid.you)
        return all(level in axis.index for level, axis in levels) and self.has(state)

    def table_at(self, state: State) -> Table:
        block = self.fight.block(state.you, state.foes, state.counters)
        return self.turns[block][Slot(state.whose, state.condition)].table

    def _explore(self) -> None:
        """From the most that can be left in a slot, which bounds conditions that count up."""
        fight, foes = self.fight, len(self.fight.foes.fighters)
        most_left = self._most_left
        placed: dict[tuple[Slot, int], Iterable[PlacedTable]] = {}
        waiting: list[tuple[int, int, Left, Slot, int]] = []
        order, left_in = count(), what_bounds(fight)

        def come_to(slot: Slot, place: int, left: Left | None) -> None:
            self._slots[slot] = None
            if left and (place < foes or fight.fights > 1):
                known = most_left.get((slot, place))
                if left != known and (left := tuple(map(max, left, known or left))) != known:
                    most_left[slot, place] = left
                    heappush(waiting, (-left[0], next(order), left, slot, place))

        for start in self.starts:
            come_to(
                Slot(start.whose, start.condition), fight.foes.place(start.foes), left_in.at(start)
            )
        while waiting:
            _, _, left, slot, place = heappop(waiting)
            if left != most_left[slot, place]:
                continue
            if len(self._slots) > fight.rules.most_slots:
                raise fight.rules.remembers_too_much()
            if (slot, place) not in placed:
                placed[slot, place] = self._place(slot, place)
            for table, (whose, ends_round, next_fight) in placed[slot, place]:
                for (condition, hurts, spills), loss in left_in.losses(table.outline):
                    felled = fight.foes.alike(place) if spills else hurts
                    places = [0] if next_fight else [*range(place, place + felled + 1)]
                    if ends_round:  # it may have been the last
                        places = [*places, foes] if fight.hold_out > 1 else [foes]
                    self._slots[Slot(whose, condition)] = None
                    fresh = fight.next_foe(condition)
                    for each in places:
                        after = left_in.after(left, loss, None if each == place else each)
                        come_to(Slot(whose, condition if each == place else fresh), each, after)

    def _place(self, slot: Slot, place: int) -> Iterable[PlacedTable]:
        return self._place_in(self.turns, self.fight, slot, place)

    def _place_in(self, turns: Turns, fight: Fight, slot: Slot, place: int) -> list[PlacedTable]:
        found = dict[PlacedTable, None]()
        spent = tuple(counter.spent for counter in fight.counters)
        for block in self._blocks[place]:
            turn = fight.turn(*slot, *block)
            placed = PlacedTable(
                table_of(turn, fight.play, spent), fight.handover(slot.whose, turn.covers, place)
            )
            turns[block][slot], found[placed] = placed, None
        return list(found)


def _blocks_of(fight: Fight) -> list[list[Block]]:
    """By the nearest foe's place. The last lie between two fights."""
    counters = list(product(*(counter.bands for counter in fight.counters)))
    foes_bands = [*(foe.bands for foe in fight.foes.fighters), [0]]
    return [
        [Block(place, Bands(*bands)) for bands in product(fight.you.bands, of_the_foe, counters)]
        for place, of_the_foe in enumerate(foes_bands)
    ]


class Axis(Generic[Level]):
    """The levels that can come up, each after all that it falls to."""

    def __init__(
        self,
        starts: frozenset[Level],
        steps: frozenset[Hashable],
        after: Callable[[Level, Any], Level],
    ) -> None:
        waiting = list(starts)
        leads: dict[Level, list[Level]] = {}
        while waiting:
            if (level := waiting.pop()) not in leads:
                leads[level] = [after(level, step) for step in steps]
                waiting += set(leads[level])
        self.levels: list[Level] = sorted(leads)
        self.index: dict[Level, int] = {level: at for at, level in enumerate(self.levels)}
        self.after: Mapping[Hashable, list[int]] = {
            step: [self.index[leads[level][at]] for level in self.levels]
            for at, step in enumerate(steps)
        }
        """Where each step leads from each level."""

    def __len__(self) -> int:
        return len(self.levels)

    def depths(self, lengths: Mapping[Hashable, int]) -> list[int]:
        """The longest way down from each level."""
        depths: list[int] = []
        ways = [(self.after[step], length) for step, length in lengths.items()]
        for at in range(len(self)):
            below = [depths[after[at]] + length for after, length in ways if after[at] < at]
            depths.append(max(below, default=0))
        return depths


_axis = lru_cache(maxsize=256)(Axis)


class Grid:
    """The cells. No transition leads to a later one, in the order of these three axes."""

    def __init__(self, fight: Fight, starts: Sequence[State], shifts: set[Shift]) -> None:
        def axis(levels: Iterable[Level], steps: Iterable[Hashable], after: Any) -> Axis[Level]:
            return _axis(frozenset(levels), frozenset(steps), after)

        self._shifts, bounds = shifts, fight.bounds
        self.ahead = axis((s.ahead for s in starts), map(_on_the_foes, shifts), bounds.ahead_after)
        self.counters = axis(
            (s.counters for s in starts), (s.spent for s in shifts), counters_after
        )
        self.you = axis([0, *(s.you for s in starts)], (s.taken for s in shifts), bounds.you_after)
        self.shape = len(self.ahead), len(self.counters), len(self.you)

    def cell(self, state: State) -> tuple[int, int, int]:
        ahead, counters = self.ahead.index[state.ahead], self.counters.index[state.counters]
        return ahead, counters, self.you.index[state.you]

    def after(self, shift: Shift) -> tuple[list[int], list[int], list[int]]:
        """Where it leads on each axis."""
        ahead = self.ahead.after[_on_the_foes(shift)]
        return ahead, self.counters.after[shift.spent], self.you.after[shift.taken]

    @lazy
    def depths(self) -> tuple[list[int], list[int], list[int]]:
        """On each axis. A transition leads to a cell whose depths have a lower sum."""
        yours = self.you.depths({shift.taken: 1 for shift in self._shifts})
        ahead, counters = dict[Hashable, int](), dict[Hashable, int]()
        for shift in sorted(self._shifts, reverse=True):  # a step that heals must outweigh the rise
            length = 1 + max(yours) * (shift.taken < 0)
            ahead[_on_the_foes(shift)] = length if shift.next_fight else 1
            counters[shift.spent] = length
        return self.ahead.depths(ahead), self.counters.depths(counters), yours


def _on_the_foes(shift: Shift) -> Shift:
    return Shift(0, shift.dealt, shift.reach, (), shift.ends_round, shift.next_fight)
