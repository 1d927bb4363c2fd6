"""One turn between any hero and any foe, as the arrays that draw it and weigh its choices."""

from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_explorer.fight import memory
from rules_explorer.fight.battle.day import Hero
from rules_explorer.fight.memory import Memory
from rules_explorer.fight.model import Conditions, Settled, Transition, TurnInPlay, as_he_is
from rules_explorer.fight.played.arrays import BITS, Ints, Numbered
from rules_explorer.fight.pools import EVERYTHING, Counter, can_spend
from rules_explorer.fight.rounded.graph import BARRED, Floats
from rules_explorer.fight.tables import Outline, Table, table_of
from rules_explorer.fight.turns import STEPPED_IN, Change, Order, Whose, bound, passes
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING, Outcome

_TIE = 1e-9


class Role(IntEnum):
    """The hero's, in a turn."""

    ATTACKING = 0
    HELPING = 1
    ATTACKED = 2
    GUARDING = 3


class Status(NamedTuple):
    """All that is remembered of one fighter, besides his points and counters."""

    condition: Any
    memory: Memory = ()


class Meeting(NamedTuple):
    """All that a turn's table depends on."""

    role: Role
    you: Status
    bands: tuple[int, ...]
    """Of his points, and then of each counter."""
    kind: int
    foe: Status
    foes_band: int
    order: Order
    seen: Outcome = NOTHING
    """What the attack has shown, that a guard steps into."""


def _statuses_in(now: Conditions) -> tuple[Status, Status]:
    yours, his = (tuple(e for e in now.memory if (e[1] >= 0) == side) for side in (False, True))
    return Status(now.you, yours), Status(now.foe, his)


def rested(hero: Hero, now: Status, start: Status) -> Status:
    return Status(hero.fight.rules.rested(now.condition, start.condition))


def freed(hero: Hero, now: Status) -> Status:
    """After a round with nobody to fight. Only his own turn can change what a house rule remembers
    of him, so that is forgotten if he helps without one."""
    rules = hero.fight.rules
    condition = rules.freed(now.condition, hero.fight.you.condition)
    return Status(condition, now.memory if rules.helps_as_himself else ())


def flat_for(hero: Hero, meeting: Meeting) -> "Flat":
    return _flat(_table_for(hero, meeting))


def _table_for(hero: Hero, meeting: Meeting) -> Table:
    role, yours, (band, *of_counters), kind, his, foes_band, order, seen = meeting
    fight, rules = hero.fight, hero.fight.rules
    is_foe, is_an_ally = role >= Role.ATTACKED, role == Role.HELPING and not rules.helps_as_himself
    now = Conditions(yours.condition, his.condition, tuple(sorted(yours.memory + his.memory)))
    kept = rules.kept_in(Whose(is_foe), is_an_ally=is_an_ally) if rules.kept else None
    if kept:
        rules = rules.recalling(memory.recalled(kept, now.memory, 0))
    you = as_he_is(fight.you, yours.condition, band)
    foe = as_he_is(hero.foes[kind], his.condition, foes_band)
    if fight.counters:
        order = order._replace(counters=tuple(map(Counter.span, fight.counters, of_counters)))
    if role == Role.GUARDING:
        assert hero.guarding
        turn = rules.guards_turn(foe, you, hero.guarding.how, seen)
        turn = turn._replace(change=bound(_noting_the_guard, turn.change))
    elif is_foe:
        turn = rules.foes_turn(foe, you, order)
    elif not is_an_ally:
        turn = rules.your_turn(you, foe, order)
    else:
        ally = rules.as_an_ally(you)
        turn = rules.allys_turn(ally, foe, order) if ally else passes("helps", None)
    actor = now.foe if is_foe else None if is_an_ally else now.you
    change = Settled(turn.change, now, actor, is_foe, not is_an_ally, kept, 0, 0)
    spent = tuple(counter.spent for counter in fight.counters)
    return table_of(TurnInPlay("", turn.does, turn.tree, change, turn.covers), fight.play, spent)


def _noting_the_guard(change: Callable[..., Change], outcome: Outcome, by: Any, on: Any) -> Change:
    """The foe's own turn settles his condition. Its place here says if the blow was met."""
    return change(outcome, by, on)._replace(by=bool(outcome[STEPPED_IN]))


class _Layer(NamedTuple):
    """Decision points that do not lead to each other."""

    points: Ints
    rivals: Ints
    """Each one's actions, as a row that is filled up with its first."""


class Shape:
    """An outline in arrays. A *node* is one of its ends, or after those one of its points."""

    def __init__(self, outline: Outline) -> None:
        self.outline, ends = outline, Numbered[Transition]()
        leads = [lead for action in outline.actions for lead in action.leads]
        found = np.array([~e if isinstance(e, int) else ends(e) for e in leads])
        self.ends, self.sources = ends.values, np.array(outline.sources)
        self.nodes: Ints = np.where(found < 0, len(self.ends) + ~found, found)
        """Where each lead of each action goes."""
        conditions = Numbered[Conditions]()
        self.condition_of_end = np.array([conditions(end.condition) for end in self.ends])
        self.statuses = [_statuses_in(each) for each in conditions.values]
        """The hero's and the foe's, in each condition."""
        self.shifts: Ints = np.minimum([end.shift[:3] for end in self.ends], EVERYTHING)
        """For each end: what is taken, what is dealt, and its reach."""
        sizes = [len(action.leads) for action in outline.actions]
        self.owners: Ints = np.repeat(np.arange(len(sizes)), sizes)
        self.last_leads = np.cumsum(sizes) - 1
        self.first_actions = list(accumulate((len(p.actions) for p in outline.points), initial=1))
        self.has_a_choice = any(len(point.actions) > 1 for point in outline.points)
        self.can_hurt = any(end.shift.dealt > 0 or end.shift.taken > 0 for end in self.ends)

    @lazy
    def layers(self) -> list[_Layer]:
        depths: list[int] = []
        for point in self.outline.points:
            onward = (e for a in point.actions.values() for e in a.leads if isinstance(e, int))
            depths.append(1 + max((depths[each] for each in onward), default=0))
        runs, layers = [range(*each) for each in pairwise(self.first_actions)], []
        for depth in sorted(set(depths)):
            points = [at for at, each in enumerate(depths) if each == depth]
            width = max(len(runs[at]) for at in points)
            rivals = [[*runs[at], *[runs[at][0]] * (width - len(runs[at]))] for at in points]
            layers.append(_Layer(np.array(points), np.array(rivals)))
        return layers


shape_of = lru_cache(maxsize=2048)(Shape)


@lru_cache(maxsize=2048)
def _bars(shape: Shape, stocks: tuple[tuple[int, ...], ...]) -> list[Floats]:
    """For each layer: what to add to an action's value, to bar one that he cannot pay for."""
    needs = [action.needs for action in shape.outline.actions]
    rows = {each: [not can_spend(left, each) for left in stocks] for each in set(needs)}
    bars = BARRED * np.array([rows[each] for each in needs])
    return [bars[layer.rivals.T, np.newaxis] for layer in shape.layers]


class Flat:
    """A table in arrays."""

    def __init__(self, table: Table) -> None:
        self.shape, self.covers = shape_of(table.outline), table.turn.covers
        self.chances: Floats = np.array(table.dice.chances)[self.shape.sources]

    @property
    def edges(self) -> Ints:
        """The leads' chances end to end, with those of action *a* between *a* and *a* + 1."""
        owners, totals = self.shape.owners, np.cumsum(self.chances)
        within = np.rint((totals - owners) * 2**BITS).astype(np.int64)
        within = np.minimum(np.maximum(within, 0), 2**BITS)
        within[self.shape.last_leads] = 2**BITS
        edges: Ints = within + (owners << BITS)
        return edges

    @lazy
    def _matrices(self) -> list[tuple[Ints, Floats]]:
        """For each layer and then the first roll: the nodes that it leads to, and the chances."""
        shape = self.shape
        actions, nodes = len(shape.outline.actions), len(shape.ends) + len(shape.outline.points)
        whole = np.bincount(shape.owners * nodes + shape.nodes, self.chances, actions * nodes)
        found = []
        for rows in (*(layer.rivals.T.ravel() for layer in shape.layers), np.zeros(1, int)):
            part = whole.reshape(actions, nodes)[rows]
            found.append((used := np.flatnonzero(part.any(axis=0)), part[:, used]))
        return found

    def mean_dealt(self, most: int) -> float:
        """With no blow counted at more than so much, and nothing spent."""
        ends = np.minimum(self.shape.shifts[:, 1], most) / most
        ends *= [not end.shift.spent for end in self.shape.ends]
        return most * float(self.weighed(ends[:, np.newaxis, np.newaxis], ((),))[0, 0])

    def weighed(
        self, ends: Floats, stocks: tuple[tuple[int, ...], ...], picks: NDArray[Any] | None = None
    ) -> Floats:
        """The turn's value by points and stock, from that of each end. It fills in any `picks`."""
        shape, cells = self.shape, ends.shape[1:]
        values = np.empty((len(ends) + len(shape.outline.points), ends[0].size))
        values[: len(ends)] = ends.reshape(len(ends), -1)
        *of_layers, (used, chances) = self._matrices
        for at, ((points, rivals), (nodes, matrix)) in enumerate(
            zip(shape.layers, of_layers, strict=True)
        ):
            worth = (matrix @ values[nodes]).reshape(*rivals.T.shape, *cells)
            if stocks[0]:
                worth += _bars(shape, stocks)[at]
            best = worth.max(axis=0)
            values[len(ends) + points] = best.reshape(len(points), -1)
            if picks is not None:
                picks[points] = (worth >= best - _TIE * np.abs(best)).argmax(axis=0)
        result: Floats = (chances @ values[used]).reshape(cells)
        return result


_flat = lru_cache(maxsize=2048)(Flat)
