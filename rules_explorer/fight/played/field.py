"""Many days of one party at once, with a row for each. It knows the order of a battle's turns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rules_explorer import progress
from rules_explorer.fight.battle.day import MOST_ROUNDS, Lines, PartyDay
from rules_explorer.fight.played.arrays import Flags, Ints, seeds, thrown
from rules_explorer.fight.played.cast import Cast
from rules_explorer.fight.played.player import BLOW_MET, Ends, HerosTurns, TurnRows
from rules_explorer.fight.played.sketch import after_a_rest
from rules_explorer.fight.played.turns import Role
from rules_explorer.fight.pools import Reach

_IDLE_ROUNDS = 12
"""A battle in which no turn could have hurt anyone for so many in a row is a stalemate."""
_COST_OF_A_CALL, _PLACES_IN_A_TURN = 1_500, 8
"""Work is counted in turns. These price NumPy's calls, and going along a line of foes."""
_NEVER = 10**6


class Field:
    """Arrays are by hero, and then by row. A line of foes has their places between the two. All
    are contiguous, so `ravel` gives a view to write to, which is quicker than `put`."""

    def __init__(self, day: PartyDay, cast: Cast, first: int, rows: int) -> None:
        self._day, self._cast, self._seeds = day, cast, seeds(first, rows)
        self._rules, heroes = day.heroes[0].fight.rules, day.heroes
        self.points = np.array([np.full(rows, hero.fight.start.you) for hero in heroes])
        self.counters = [[np.full(rows, n) for n in hero.fight.start.counters] for hero in heroes]
        self.statuses = np.zeros_like(self.points)
        self.players: Sequence[HerosTurns] = ()
        self.going_on = np.arange(rows)
        """The rows in which the party has won every encounter so far."""
        self.is_stalled = np.zeros(rows, bool)
        self.rounds = np.zeros(rows, np.int64)
        self.fell_in = np.full_like(self.points, _NEVER)
        """The round of the day, from 1."""
        self.fighting = np.zeros((len(heroes), MOST_ROUNDS * len(day.encounters) + 1), np.int64)
        """By round of the day: in how many rows he has foes after it."""
        self.turns = 0
        """How many have been played, as a measure of work."""

    def rest(self) -> None:
        rows = self.going_on
        for hero, player in enumerate(self.players):
            self.points[hero, rows] = after_a_rest(player.hero, self.points[hero].take(rows))
            self.statuses[hero, rows] = player.rested(self.statuses[hero].take(rows))

    def fight(self, encounter: int) -> None:
        self._line_up(encounter, self._day.encounters[encounter])
        rows, is_won = self.going_on, np.zeros(len(self.rounds), bool)
        halves = [self._heroes_half, self._foes_half]
        for count in range(MOST_ROUNDS):
            if not len(rows):
                break
            progress.report(0)
            self._occasion = encounter, count
            self._begin_a_round(rows)
            for half in halves[::-1] if self._day.heroes[0].fight.first.is_foe else halves:
                half(rows)
            self.rounds[rows] += 1
            rounds, stands = self.rounds[rows], self.points.take(rows, axis=1) > 0
            has_foes = self._counts.take(rows, axis=1) > 0
            for hero, fell_in in enumerate(self.fell_in):
                fallen = rows.compress(~stands[hero])
                fell_in[fallen] = np.minimum(fell_in[fallen], self.rounds[fallen])
                found = np.bincount(rounds.compress(stands[hero] & has_foes[hero]))
                self.fighting[hero, : len(found)] += found
            someone_stands, foes_are_left = stands.any(axis=0), has_foes.any(axis=0)
            is_won[rows] = someone_stands & ~foes_are_left
            rows = rows.compress(someone_stands & foes_are_left)
            self._idle[rows] += 1
            self.is_stalled[rows[(is_idle := self._idle[rows] > _IDLE_ROUNDS)]] = True
            rows = rows[~is_idle]
        self.is_stalled[rows] = True
        self.going_on = np.flatnonzero(is_won)

    def _line_up(self, encounter: int, lines: Lines) -> None:
        self.players = self._cast.players(self._day, encounter)
        shape = len(lines), sum(map(len, lines)) + 1, len(self.rounds)
        self._foes, self._foes_points = np.zeros((2, *shape), np.int32)
        self._counts = np.array([np.full(shape[2], len(line)) for line in lines])
        self._idle = np.zeros(shape[2], np.int64)
        for hero, line in enumerate(lines):
            for place, kind in enumerate(line):
                self._foes[hero, place] = self._cast.fresh(kind)
                self._foes_points[hero, place] = self._day.heroes[hero].foes[kind].points

    def _begin_a_round(self, rows: Ints) -> None:
        for hero in range(len(self.players)):
            fallen = rows.compress(self.points[hero].take(rows) == 0)
            if len(left := fallen[self._counts[hero].take(fallen) > 0]):
                self._move_on(hero, left)
        self._fights = self._counts.take(rows, axis=1) > 0
        self._has_guarded = np.zeros(self.points.shape, bool)
        for hero, player in enumerate(self.players):
            free = rows.compress(~self._fights[hero] & (self.points[hero].take(rows) > 0))
            self.statuses[hero][free] = player.freed(self.statuses[hero].take(free))

    def _move_on(self, fallen: int, rows: Ints) -> None:
        """Each of his foes goes to the hero in reach who has the fewest just then."""
        is_behind = np.array([[hero.is_out_of_reach] for hero in self._day.heroes])
        barred = _NEVER * (2 * (self.points.take(rows, axis=1) == 0) + is_behind)
        counts = self._counts[fallen].take(rows)
        for place in range(counts.max()):
            some = rows[moves := counts > place]
            heroes = (self._counts.take(some, axis=1) + barred.compress(moves, 1)).argmin(axis=0)
            ends = self._counts[heroes, some]
            for line in self._foes, self._foes_points:
                line[heroes, ends, some] = line[fallen, place].take(some)
            self._counts[heroes, some] = ends + 1
            self.turns += len(some) + _COST_OF_A_CALL // 4
        self._counts[fallen, rows] = 0
        for hero in range(len(self.players)) if self._rules.like_foes_join else ():
            kinds = self._kinds_in_line(hero, rows)
            firsts = np.full(kinds.shape, _NEVER)
            for kind in np.unique(kinds[kinds >= 0]):
                firsts = np.where(kinds == kind, (kinds == kind).argmax(axis=0), firsts)
            order = firsts.argsort(axis=0, kind="stable")
            for line in self._foes[hero], self._foes_points[hero]:
                line[: len(order), rows] = line[order, rows]

    def _heroes_half(self, rows: Ints) -> None:
        front = self._fights.argmax(axis=0)
        for hero, player in enumerate(self.players):
            own = rows.compress(self._fights[hero])
            for step in range(player.hero.fight.you.steps):
                self._attack(hero, Role.ATTACKING, step, own, np.full(len(own), hero))
        for hero, player in enumerate(self.players):
            free = (~self._fights[hero]).nonzero()[0]
            for step in range(player.hero.fight.you.steps if self._rules.helps_as_himself else 1):
                self._attack(hero, Role.HELPING, step, rows[free], front[free])

    def _attack(self, hero: int, role: Role, step: int, rows: Ints, whose: Ints) -> None:
        """On the nearest foe in the line of the hero that `whose` gives."""
        counts = self._counts.take(whose * len(self.rounds) + rows)
        able = ((counts > 0) & (self.points[hero].take(rows) > 0)).nonzero()[0]
        if len(able):
            rows, whose, counts = rows[able], whose[able], counts[able]
            standing = counts if self._rules.finds_thresholds else 1
            foes = counts * (role == Role.ATTACKING)
            self._turn(hero, role, rows, whose, 0, (step,), foes=foes, step=step, standing=standing)

    def _foes_half(self, rows: Ints) -> None:
        for hero in range(len(self.players)):
            own = rows.compress(self._fights[hero])
            places, steps, nth = 0 * own, 0 * own, 0
            while True:
                counts = self._counts[hero].take(own)
                acts = ((places < counts) & (self.points[hero].take(own) > 0)).nonzero()[0]
                if not len(acts):
                    break
                own, places, steps, nth = own[acts], places[acts], steps[acts], nth + 1
                places, steps = self._be_attacked(hero, own, places, steps, nth)
        for hero in range(len(self.players)):
            left = rows[(self.points[hero].take(rows) == 0) & self._fights[hero]]
            if len(left):
                line = self._foes[hero, : self._counts[hero, left].max()]
                foes = line[:, left].astype(np.int64)
                line[:, left] = self._cast.waited(foes.ravel()).reshape(foes.shape)

    def _be_attacked(
        self, hero: int, rows: Ints, places: Ints, steps: Ints, nth: int
    ) -> tuple[Ints, Ints]:
        """Returns the place and the step of the next to act."""
        counts, rules = self._counts[hero].take(rows), self._rules
        kinds = self._cast.kinds.take(self._foes[hero].take(places * len(self.rounds) + rows))
        steps_left = self._cast.steps[kinds] - steps - 1
        alike: Any = 1
        if rules.like_foes_join:
            line = self._kinds_in_line(hero, rows)
            alike = ((line == kinds) & (np.arange(len(line))[:, np.newaxis] >= places)).sum(axis=0)
        ends, is_down = self._turn(
            *(hero, Role.ATTACKED, rows, hero, places, (nth,)),
            foes=counts,
            step=steps,
            is_nearest=places == 0,
            alike=alike,
            has_more_to_come=counts - places + steps_left > 1,
            standing=counts if rules.finds_thresholds else 1,
            is_guarded=self._day.is_guarded(hero),
        )
        goes_on = (steps_left > 0) & ~is_down
        return places + ends.covers * ~(goes_on | is_down), (steps + 1) * goes_on

    def _turn(
        self,
        hero: int,
        role: Role,
        rows: Ints,
        whose: Any,
        places: Any,
        occasion: tuple[int, ...],
        **order: Any,
    ) -> tuple[Ends, Flags]:
        """Between a hero, and the foe at a place in someone's line. Says where that one fell."""
        at = (whose * self._foes.shape[1] + places) * self._foes.shape[2] + rows
        foes = self._foes.take(at).astype(np.int64)
        points, own_seeds = self.points[hero].take(rows), self._seeds.take(rows)
        counters = [each.take(rows) for each in self.counters[hero]]
        statuses, cast = self.statuses[hero].take(rows), self._cast
        bands = cast.bands[cast.kinds[foes], self._foes_points.take(at)] if cast.has_bands else 0

        def dice(some: Any, throw: int) -> Ints:
            return thrown(
                own_seeds[some], (*self._occasion, hero, max(role, Role.HELPING), *occasion, throw)
            )

        def step_in(some: Ints, seen: Ints) -> Ints:
            return self._step_in(hero, rows[some], places[some], seen, occasion)

        asked = TurnRows(foes, bands, role, statuses, points, counters, **order)
        ends = self.players[hero].play(asked, dice, step_in)
        self.turns += len(rows) + _COST_OF_A_CALL
        self.statuses[hero][rows] = ends.status
        if len(hit := (ends.taken != 0).nonzero()[0]):
            left = np.maximum(points[hit] - ends.taken[hit], 0)
            self.points[hero][rows[hit]] = np.minimum(left, self.players[hero].hero.most_points)
        for counter, left, spent in zip(self.counters[hero], counters, ends.spent, strict=True):
            counter[rows] = np.maximum(0, left - spent)
        self._idle[rows if ends.could_hurt.all() else rows[ends.could_hurt > 0]] = 0
        is_down = np.zeros(len(rows), bool)
        if role != Role.GUARDING:
            changed = (ends.foe != foes).nonzero()[0]
            self._foes.put(at[changed], ends.foe[changed])
            if len(hurt := (ends.dealt > 0).nonzero()[0]):
                is_down[hurt] = self._hurt(at[hurt], ends.dealt[hurt], ends.reach[hurt])
        return ends, is_down

    def _step_in(
        self, friend: int, rows: Ints, places: Ints, seen: Ints, occasion: tuple[int, ...]
    ) -> Ints:
        is_met = np.zeros(len(rows), np.int64)
        for hero, (*_, guarding) in enumerate(self._day.heroes):
            if guarding and guarding.friend == friend:
                is_ready = (self.points[hero].take(rows) > 0) & ~self._has_guarded[hero, rows]
                if len(some := np.flatnonzero(is_ready & (is_met == 0))):
                    self._has_guarded[hero, rows[some]] = True
                    where = hero, Role.GUARDING, rows[some], friend, places[some], occasion
                    ends, _ = self._turn(*where, foes=0 * some, seen=seen[some])
                    is_met[some] = ends.foe == BLOW_MET
        return is_met

    def _hurt(self, at: Ints, dealt: Ints, reach: Ints) -> Flags:
        """The foes at these places in all the lines. One who falls leaves his."""
        before = self._foes_points.take(at)
        left = before - dealt
        is_down: Flags = left < 1
        if np.count_nonzero(reach):
            left[(reach == Reach.SPARES) & (before > 1) & is_down] = 1
            is_down = left <= (reach == Reach.FINISHES)
        self._foes_points.ravel()[at] = left * ~is_down
        if not len(down := is_down.nonzero()[0]):
            return is_down
        at, spare, reach = at.take(down), -left.take(down), reach.take(down)
        kinds, width = self._cast.kinds[self._foes.take(at)], self._foes.shape[2]
        heroes, places = np.divmod(at // width, self._foes.shape[1])
        whose = at - (heroes * (self._foes.shape[1] - 1) + places) * width
        self._counts.ravel()[whose] = counts = self._counts.take(whose) - 1
        behind = counts - places
        if len(some := np.flatnonzero(behind)):
            counts = behind[some]
            steps = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
            moving = at[some].repeat(counts) + steps * width
            self.turns += len(moving) // _PLACES_IN_A_TURN
            for line in self._foes, self._foes_points:
                line.ravel()[moving] = line.take(moving + width)
        if (spills := reach == Reach.SPILLS).any():
            spills &= (spare > 0) & (behind > 0) & (self._cast.kinds[self._foes.take(at)] == kinds)
            self._hurt(at[spills], spare[spills], reach[spills])
        return is_down

    def _kinds_in_line(self, hero: int, rows: Ints) -> Ints:
        """By place and row, with −1 beyond the end of a line."""
        counts = self._counts[hero].take(rows)
        kinds = self._cast.kinds[self._foes[hero, : counts.max()].take(rows, axis=1)]
        self.turns += kinds.size // _PLACES_IN_A_TURN
        return np.where(np.arange(len(kinds))[:, np.newaxis] < counts, kinds, -1)
