"""How a hero chooses in a battle that is played out.

He solves a small sketch of his own fight. It has his own points, counters and condition, and the
real turns. But it keeps no foe's points: a blow that takes a third of them fells him one time in
three. Of the nearest foe's condition it keeps what a user's rules have made, since their choices
may be about nothing else. Once the hero's own foes are down he helps, until the battle is won or a
friend's foes come to him. What he has left then is worth what it does in the next encounter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_explorer import progress
from rules_explorer.fight.battle.day import Hero, Line, PartyDay
from rules_explorer.fight.played.arrays import Flags, Ints, Numbered
from rules_explorer.fight.played.turns import (
    Flat,
    Meeting,
    Role,
    Shape,
    Status,
    flat_for,
    freed,
    rested,
)
from rules_explorer.fight.pools import Reach
from rules_explorer.fight.rounded.graph import Floats
from rules_explorer.fight.turns import Order

_MOST_FOES = 2
"""In a sketch. The nearer stands for all that he has but the last."""
_ROUNDS, _ROUNDS_EXPLORED, _MOST_STATES = 6, 3, 150
_STOCKS = (0, 1, 2, 4, 9)
"""The amounts of a counter that a sketch has, besides all of it. It interpolates the others."""

# These are tuned by trial.
_FRIEND_FALLS, _LEFT_AFTER_A_FALL = 0.1, 0.5
"""The chance of that in a round, and how much of the party's chance it leaves."""
_OWN_SHARE = 0.7
"""How much of the next encounter turns on one hero."""
_LASTING_HARM = 0.4
"""The share of a foe's points that a lasting mark on him, such as a Wound, is worth."""

_WON, _FREE = 0, 1
"""The two stages that are no turn."""


class Prospect(NamedTuple):
    """What a hero expects of one encounter."""

    line: Line
    """His own foes, after any that may come to him."""
    own: int
    """How many of them he begins with."""
    helpers: float
    friends: float
    """The mean points dealt in a round by those who help him from the start, and by all others."""
    elsewhere: int
    """The points of his friends' foes."""


def prospects_of(day: PartyDay, place: int) -> tuple[Prospect, ...]:
    found = []
    for lines in day.encounters:
        own, others = lines[place], [k for at, e in enumerate(lines) if at != place for k in e]
        to_come = others[: max(0, (_MOST_FOES if own else 1) - len(own))]
        line, friends = (*to_come, *own), [at for at in range(len(lines)) if at != place]
        deals = {at: _usual_damage(day.heroes[at], line[-1]) for at in friends}
        is_first = bool(own) and not any(lines[:place])
        helpers = sum(deals[at] for at in friends if is_first and not lines[at])
        elsewhere = sum(day.heroes[place].foes[kind].points for kind in others)
        found.append(Prospect(line, len(own), helpers, sum(deals.values()), elsewhere))
    return tuple(found)


def _usual_damage(hero: Hero, kind: int) -> float:
    """As a helper, and rounded so that it is the same on every machine."""
    fight, foe = hero.fight, hero.foes[kind]
    bands = fight.you.band_at(fight.start.you), *fight.counter_bands(fight.start.counters)
    unhurt = kind, Status(foe.condition), foe.band_at(foe.points)
    order = Order(is_last=fight.you.steps == 1)
    meeting = Meeting(Role.HELPING, Status(fight.you.condition), bands, *unhurt, order)
    return round(flat_for(hero, meeting).mean_dealt(foe.points), 2)


class _Stage(NamedTuple):
    """A turn of the sketch."""

    role: Role
    kind: int
    order: Order
    goal: int
    """The points to deal before he has a foe fewer."""
    help: float = 0
    """The points that others deal after it."""
    next: int = 0
    next_after_a_kill: int = 0


class _State(NamedTuple):
    you: Status
    nearest: Status


class _Leads(NamedTuple):
    """Where a turn leads in one band. Each array has a row for each of its ends."""

    states: frozenset[int]
    places: Ints
    """Of the state and the points that it leaves, by the points before it."""
    places_after_a_kill: Ints
    dealt: Floats | None
    spending: Floats | None


class _Turn(NamedTuple):
    flat: Flat
    leads: _Leads
    points: slice
    stocks: Flags
    """Those two are the ones that it holds for."""


class Sketch:
    """Each stage's values are by state, points and stock."""

    def __init__(self, hero: Hero, prospects: tuple[Prospect, ...]) -> None:
        self._hero, self._prospect, fight = hero, prospects[0], hero.fight
        self._amounts = [
            sorted({each.start, *(n for n in _STOCKS if n < each.start)}) for each in fight.counters
        ]
        self.stocks = tuple(product(*self._amounts))
        self._fresh, self._states = Status(hero.foes[0].condition), Numbered[_State]()
        self._start = _State(Status(fight.you.condition), self._fresh)
        self._bands = np.array([-1, *map(fight.you.band_at, range(1, hero.most_points + 1))])
        spans = {band: np.flatnonzero(self._bands == band) for band in self._bands[1:].tolist()}
        self._spans = {band: slice(each[0], each[-1] + 1) for band, each in spans.items()}
        self._stages: dict[int, _Stage] = {}
        self._levels: list[range] = []
        """The stages of a round against so many foes. With none, he helps."""
        for level in range(min(_MOST_FOES, len(self._prospect.line)) + 1):
            self._add_a_round(level)
        self._known: dict[tuple[Shape, int, int, Status, Status | None], _Leads] = {}
        self._turns = self._explored()
        later = sketch_of(hero, prospects[1:]) if prospects[1:] else None
        won = np.array([self._worth_of_winning(later, each.you) for each in self._states.values])
        hopeful = won * np.linspace(0.1, 0.6, won.shape[1])[:, np.newaxis]
        self._values = {**dict.fromkeys(self._stages, hopeful), _WON: won}
        for _ in range(_ROUNDS):
            progress.report(0)
            self._values[_FREE] = self._while_free()
            for stage in (each for stages in self._levels for each in reversed(stages)):
                self._values[stage] = self._improved(stage)

    @property
    def size(self) -> int:
        """How many turns it has."""
        return sum(len(turns) for states in self._turns.values() for turns in states.values())

    def level_of(self, foes: Ints) -> Ints:
        return np.minimum(foes, len(self._levels) - 1)

    def stock_at(self, counters: list[Ints]) -> Any:
        """The place of the largest stock that these amounts cover."""
        place: Any = 0
        for amounts, left in zip(self._amounts, counters, strict=True):
            floors = np.searchsorted(amounts, range(amounts[-1] + 1), "right") - 1
            place = place * len(amounts) + floors[left]
        return place

    def stage_of(self, meeting: Meeting, level: int, has_more_to_come: bool) -> int:
        """The one that stands for a real turn."""
        if meeting.role == Role.ATTACKED:
            return self._levels[level][-1 - has_more_to_come]
        return self._levels[level][meeting.order.step]

    def picks(self, flat: Flat, meeting: Meeting, at: int) -> NDArray[np.uint8]:
        """By decision point, points and stock. In a turn that leads off the sketch, he takes the
        plainest action."""
        stage = self._stages[at]
        shape = len(flat.shape.outline.points), len(self._bands), len(self.stocks)
        picks = np.zeros(shape, np.uint8)
        if not flat.shape.has_a_choice:
            return picks
        if at in self._levels[1]:
            stage = stage._replace(goal=self._hero.foes[meeting.kind].points)
        leads = self._leads(flat, meeting, self._fresh, self._states.find)
        points = self._in(meeting)
        met = self._turns.get(stage.next)
        if -1 not in leads.states and (not met or met.keys() >= leads.states):
            ends = self._ends(leads, stage)
        else:
            ends = np.zeros((*leads.places.shape, len(self.stocks)))
        flat.weighed(ends, self.stocks, picks[:, points])
        return picks

    def _add_a_round(self, level: int) -> None:
        hero, (line, _own, helpers, friends, elsewhere) = self._hero, self._prospect
        behind = line[len(line) - max(0, level - 1) :]
        nearest = line[: len(line) - len(behind)][0 if level == _MOST_FOES else -1 :]
        line = nearest[0], *behind
        goal = sum(hero.foes[kind].points for kind in nearest) if level else max(1, elsewhere)
        steps, standing = hero.fight.you.steps, max(1, level)
        turns = [
            _Stage(Role.ATTACKING, line[0], Order(n, False, 1, n == steps - 1, standing), goal)
            for n in range(steps)
        ]
        turns[-1] = turns[-1]._replace(help=helpers if level else friends)
        place = 0
        while place < level:
            kind, steps = line[place], hero.foes[line[place]].steps
            alike = line[place:].count(kind) if hero.fight.rules.like_foes_join else 1
            for step in range(steps):
                is_last = place == level - 1 and step == steps - 1 and not hero.guarding
                order = Order(step, place == 0, alike, is_last, level)
                turns.append(_Stage(Role.ATTACKED, kind, order, goal))
            start = next(self._meetings(turns[-1], self._start))[0]
            place += flat_for(hero, start).covers
        stages = range(first := _FREE + 1 + len(self._stages), first + len(turns))
        onward = [*pairwise(stages), (stages[-1], first if level else _FREE)]
        for (at, following), turn in zip(onward, turns, strict=True):
            after_a_kill = _FREE if level and elsewhere else _WON
            if level > 1:
                below = self._levels[-1]
                after_a_kill = below[following - first if turn.role == Role.ATTACKING else 0]
            self._stages[at] = turn._replace(next=following, next_after_a_kill=after_a_kill)
        self._levels.append(stages)

    def _meetings(self, stage: _Stage, state: _State) -> Iterator[tuple[Meeting, Flags]]:
        """In each set of bands, with whether each stock is in it."""
        foe = self._hero.foes[stage.kind]
        his = state.nearest if _is_with_the_nearest(stage) else self._fresh
        unhurt = stage.kind, his, foe.band_at(foe.points)
        of_stocks = list(map(self._hero.fight.counter_bands, self.stocks))
        for band, bands in product(self._spans, sorted(set(of_stocks))):
            meeting = Meeting(stage.role, state.you, (band, *bands), *unhurt, stage.order)
            yield meeting, np.array([each == bands for each in of_stocks])

    def _in(self, meeting: Meeting) -> slice:
        """The points of his band."""
        return self._spans[meeting.bands[0]]

    def _explored(self) -> dict[int, dict[int, list[_Turn]]]:
        """The turns of each stage, in each state that it comes to in the first few rounds."""
        hero, turns = self._hero, {stage: dict[int, Any]() for stage in self._stages}
        start, most = self._states(self._start), len(self._levels[-1])
        waiting = [(stage, start, 0) for stage in self._stages]
        for at, state, depth in waiting:  # it grows, so the nearest states come first
            now = self._states.values[state]
            if at == _FREE:
                waiting.append((self._levels[0][0], self._states(self._freed(now)), depth))
                waiting.append((self._levels[1][0], state, depth))
            if at in (_WON, _FREE) or state in turns[at] or len(turns[at]) == _MOST_STATES:
                continue
            stage = self._stages[at]
            found = turns[at][state] = [
                _Turn(flat, leads, self._in(meeting), stocks)
                for meeting, stocks in self._meetings(stage, now)
                for flat in [flat_for(hero, meeting)]
                for leads in [self._leads(flat, meeting, now.nearest, self._states)]
            ]
            if depth < _ROUNDS_EXPLORED * most:
                states = sorted({each for turn in found for each in turn.leads.states})
                onward = product((stage.next, stage.next_after_a_kill), states)
                waiting += [(following, each, depth + 1) for following, each in onward]
        return turns

    def _leads(
        self, flat: Flat, meeting: Meeting, nearest: Status, number: Callable[[_State], int]
    ) -> _Leads:
        """`number` gives each state that it leads to its place, or else −1."""
        waiting = None if _is_with_the_nearest(meeting) else nearest
        key = flat.shape, meeting.bands[0], meeting.kind, meeting.foe, waiting
        if key not in self._known:
            self._known[key] = self._new_leads(flat.shape, meeting, waiting, number)
        return self._known[key]

    def _new_leads(
        self,
        shape: Shape,
        meeting: Meeting,
        waiting: Status | None,
        number: Callable[[_State], int],
    ) -> _Leads:
        foe, (taken, dealt, reach) = self._hero.foes[meeting.kind], shape.shifts.T
        states = np.array(
            [
                [
                    number(_State(yours, nearest))
                    for nearest in (waiting or self._kept(his), self._fresh)
                ]
                for yours, his in shape.statuses
            ]
        )
        marked = np.array([self._is_marked(meeting.foe, his) for _, his in shape.statuses])
        dealt = dealt + marked[shape.condition_of_end] * _LASTING_HARM * foe.points
        dealt = np.where(reach == Reach.SPILLS, dealt, np.minimum(dealt, foe.points))
        points = np.arange(len(self._bands))[self._in(meeting)]
        left = np.minimum(np.maximum(points - taken[:, np.newaxis], 0), self._hero.most_points)
        spent, amounts = [end.shift.spent for end in shape.ends], tuple(map(tuple, self._amounts))
        places, after_a_kill = (
            states[shape.condition_of_end].T[..., np.newaxis] * len(self._bands) + left
        )
        return _Leads(
            frozenset(states.ravel().tolist()),
            places,
            after_a_kill,
            dealt[:, np.newaxis, np.newaxis] if dealt.any() else None,
            np.array([_spending(amounts, each) for each in spent]) if any(spent) else None,
        )

    def _kept(self, foe: Status) -> Status:
        is_a_users = self._hero.fight.rules.finds_thresholds
        return foe if is_a_users else self._fresh._replace(memory=foe.memory)

    def _freed(self, now: _State) -> _State:
        return now._replace(you=freed(self._hero, now.you))

    def _is_marked(self, before: Status, after: Status) -> bool:
        """Whether a turn has left a lasting mark on a foe, which the sketch does not keep."""
        lasting = (rested(self._hero, each, self._fresh) for each in (before, after))
        return self._kept(after).condition != after.condition and len(set(lasting)) > 1

    def _ends(self, leads: _Leads, stage: _Stage) -> Floats:
        def values_at(at: int, places: Ints) -> Floats:
            return self._values[at].reshape(-1, len(self.stocks)).take(places, axis=0)

        ends = values_at(stage.next, leads.places)
        if leads.dealt is not None or stage.help:
            dealt = stage.help + (0 if leads.dealt is None else leads.dealt)
            after_a_kill = values_at(stage.next_after_a_kill, leads.places_after_a_kill)
            ends += np.minimum(1, dealt / stage.goal) * (after_a_kill - ends)
        return ends if leads.spending is None else ends @ leads.spending

    def _improved(self, at: int) -> Floats:
        """A state that was not explored is taken for the first."""
        values, stage = np.zeros_like(self._values[_WON]), self._stages[at]
        for state, turns in self._turns[at].items():
            for flat, leads, points, stocks in turns:
                found = flat.weighed(self._ends(leads, stage), self.stocks)
                np.copyto(values[state, points], found, where=stocks)
            if not state:
                values[1:] = values[0]
        return values

    def _while_free(self) -> Floats:
        helping, fighting = (self._values[stages[0]] for stages in self._levels[:2])
        free = [max(0, self._states.find(self._freed(each))) for each in self._states.values]
        values: Floats = (1 - _FRIEND_FALLS) * helping[free]
        values += _FRIEND_FALLS * _LEFT_AFTER_A_FALL * fighting
        return values

    def _worth_of_winning(self, later: Sketch | None, status: Status) -> Floats:
        hero, worth = self._hero, np.ones((len(self._bands), len(self.stocks)))
        if later:
            level = min(later._prospect.own, _MOST_FOES)
            first = later._levels[level][hero.fight.you.steps * (level and hero.fight.first.is_foe)]
            values = later._values[first if level else _FREE]
            state = later._states.find(
                self._start._replace(you=rested(hero, status, self._start.you))
            )
            share = values[max(0, state)] / (values.max() or 1)
            worth += _OWN_SHARE * (share[after_a_rest(hero, np.arange(len(worth)))] - 1)
        worth[0] = 0
        return worth


sketch_of = lru_cache(maxsize=64)(Sketch)


def _is_with_the_nearest(turn: _Stage | Meeting) -> bool:
    return turn.role < Role.ATTACKED or turn.order.is_nearest


def after_a_rest(hero: Hero, points: Ints) -> Ints:
    return np.maximum(points, np.minimum(points + hero.rest, hero.fight.start.you)) * (points > 0)


@lru_cache(maxsize=256)
def _spending(amounts: tuple[tuple[int, ...], ...], spent: tuple[int, ...]) -> Floats:
    """How much each stock's value counts in that of what is left of another."""
    matrices = [
        np.array([np.interp(np.array(each) - less, each, unit) for unit in np.eye(len(each))])
        for each, less in zip(amounts, spent or (0,) * len(amounts), strict=True)
    ]
    return reduce(np.kron, matrices)
