"""Other lineups to try: who takes whom, and how many of a foe.

Each is screened by a few thousand battles on the same dice. Only the best are worked out in full.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.battles.lineup import (
    MOST_GROUPS,
    Lineup,
    Member,
    encounters_in,
    kinds_in,
    most_in_a_group,
    number_of,
    with_assignments,
    with_encounter,
)
from rules_explorer.battles.moves import in_reach, moves
from rules_explorer.battles.odds import ending_of
from rules_explorer.battles.scenario import Scenario
from rules_explorer.fight.battle.day import Ending, Estimate
from rules_explorer.question.inputs import Choice

FALL, LOSS = "fall", "loss"
BY = Choice("by", "Go by", FALL, {FALL: "The first fall", LOSS: "The party's loss"})

MOST_FOES = 60
"""Of one kind, that How many? tries."""
_MOST_IN_FULL, _MOST_LOOKED_AT = 4, 8
_A_GLANCE, _A_LOOK = 3_000, 15_000
"""In battles."""
_TO_SEARCH, _TO_ADVISE = 120_000_000, 35_000_000
"""In turns played. A search may take as much again to look at the best, and to work them out."""
_PATIENCE, _LEAST_GAIN = 3, 0.002
"""A search ends after so many steps in a row that gain less than this."""


class Tried(NamedTuple):
    lineup: Lineup
    ending: Ending


class FoundLineups(NamedTuple):
    by: str
    solved: list[Tried]
    """With the present lineup among them."""
    best: Tried
    tried: int
    ran_out: bool
    """Whether it stopped for want of work to spend."""
    is_the_most: bool = False
    """Whether the best has as many foes as can be tried."""


def risk_of(ending: Ending, by: str) -> Estimate:
    return ending.party_loses if by == LOSS else ending.someone_falls


def _danger(ending: Ending, by: str) -> float:
    """To rank by. A stalemate is no way out of it."""
    return round(1 - (ending.party_wins if by == LOSS else ending.all_stand).value, 9)


class _Screen:
    def __init__(
        self, scenario: Scenario, by: str, work: int, kinds: Sequence[Member] = ()
    ) -> None:
        from rules_explorer.fight.played.tally import Trials  # the phone starts without NumPy

        self._scenario, self._by, self._trials, self._work = scenario, by, Trials(), work
        self._kinds = list(dict.fromkeys((*kinds_in(scenario.lineup), *kinds)))
        self.glances: dict[Lineup, Ending] = {}
        self.glance(scenario.lineup)
        self._work += self._trials.work  # most of which is tabling, and serves them all

    @property
    def is_spent(self) -> bool:
        return self._trials.work >= self._work

    def glance(self, lineup: Lineup) -> float:
        if lineup not in self.glances:
            self.glances[lineup] = self._played(lineup, _A_GLANCE)
        return _danger(self.glances[lineup], self._by)

    def safest(self, lineups: Iterable[Lineup], most: int) -> list[Lineup]:
        """By a closer look at the likeliest, as far as there is work for it."""
        likeliest, looks = (
            sorted(lineups, key=self.glance)[: min(2 * most + 1, _MOST_LOOKED_AT)],
            {},
        )
        for lineup in likeliest:
            if self._trials.work < 1.5 * self._work:
                looks[lineup] = _danger(self._played(lineup, _A_LOOK), self._by)
        return sorted(looks, key=looks.__getitem__)[:most] or likeliest[:1]

    def in_full(self, lineups: Iterable[Lineup]) -> list[Tried]:
        """The first two, and as many more as there is work for."""
        from rules_explorer.fight.played.tally import MOST_BATTLES

        each = self._trials.turns_in_a_battle * MOST_BATTLES
        chosen = list(dict.fromkeys(lineups))[: max(2, int(self._work / each))]
        days = [self._scenario.lined_up(lineup).day() for lineup in chosen]
        return list(map(Tried, chosen, progress.in_stages(ending_of, days)))

    def _played(self, lineup: Lineup, battles: int) -> Ending:
        share = min(1, self._trials.work / (1.5 * self._work))
        with progress.stage(share, share):
            day = self._scenario.lined_up(lineup).day(kinds=self._kinds)
            return self._trials.played(day, battles).ending


@lru_cache(maxsize=8)
def who_takes_whom(scenario: Scenario, by: str) -> FoundLineups:
    """Best first from the present lineup, a move at a time."""
    start, order, idle = scenario.lineup, count(1), 0
    with progress.stage(0, 0.6):
        screen = _Screen(scenario, by, _TO_SEARCH)
        waiting = [(least := screen.glance(start), 0, start)]
        while waiting and idle < _PATIENCE and not screen.is_spent:
            for lineup, _ in moves(scenario.lined_up(heappop(waiting)[-1])):
                if lineup not in screen.glances and not screen.is_spent:
                    heappush(waiting, (screen.glance(lineup), next(order), lineup))
            found = min(least, waiting[0][0]) if waiting else least
            least, idle = found, 0 if found < least - _LEAST_GAIN else idle + 1
        ran_out = screen.is_spent
        safest = screen.safest(screen.glances, _MOST_IN_FULL)
    with progress.stage(0.6, 1):
        solved = sorted(screen.in_full([start, *safest]), key=lambda t: _danger(t.ending, by))
    return FoundLineups(by, solved, solved[0], len(screen.glances), ran_out)


@lru_cache(maxsize=32)
def best_move(scenario: Scenario, by: str) -> tuple[str, Ending] | None:
    """One change that lowers this risk, in words, and the battle after it."""
    orders: dict[Lineup, str] = {}
    with progress.stage(0, 0.7):
        screen = _Screen(scenario, by, _TO_ADVISE)
        for lineup, order in moves(scenario):
            if not screen.is_spent and screen.glance(lineup) < screen.glance(scenario.lineup):
                orders.setdefault(lineup, order)
        if not orders:
            return None
        (best,) = screen.safest(orders, 1)
    with progress.stage(0.7, 1):
        return orders[best], screen.in_full([best])[0].ending


@lru_cache(maxsize=8)
def how_many(scenario: Scenario, kind: Member, risk: float, by: str) -> FoundLineups:
    """Each number is handed out afresh, in the safest of a few ways."""
    dealt: dict[int, Lineup] = {}

    def is_under(number: int) -> bool:
        if number not in dealt:
            dealt[number] = min(_handouts(scenario, kind, number), key=screen.glance)
        return risk_of(screen.glances[dealt[number]], by).value < risk

    with progress.stage(0, 0.5):
        screen = _Screen(scenario, by, _TO_SEARCH, [kind])
        most = next((n for n in range(MOST_FOES, 1, -1) if any(_handouts(scenario, kind, n))), 1)
        under = _last_under(is_under, most, lambda: screen.is_spent)
        ran_out = screen.is_spent and under < most and under + 1 not in dealt
        nearest = [n for n in (under, under + 1, under - 1, under + 2) if 1 <= n <= most]
        for number in nearest[: 1 if ran_out else None]:
            is_under(number)
    with progress.stage(0.5, 1):
        solved = screen.in_full(dealt[n] for n in nearest if n in dealt)
        best = min(solved, key=lambda each: abs(risk_of(each.ending, by).value - risk))
        if scenario.lineup not in (each.lineup for each in solved):
            solved += screen.in_full([scenario.lineup])
    solved.sort(key=lambda each: number_of(kind, each.lineup))
    return FoundLineups(by, solved, best, len(screen.glances), ran_out, under == most)


def _last_under(is_under: Callable[[int], bool], most: int, is_spent: Callable[[], bool]) -> int:
    """By doubling, and then by halving. It is 0 if even one is over."""
    low, high = 0, most + 1
    while high - low > 1 and not (low and is_spent()):
        tried = min(2 * low + 1, most) if high > most else (low + high) // 2
        low, high = (tried, high) if is_under(tried) else (low, tried)
    return low


def encounter_of(kind: Member, lineup: Lineup) -> int:
    """The one whose number of him How many? changes."""
    battles = enumerate(encounters_in(lineup))
    return next((nth for nth, battle in battles if number_of(kind, battle)), 0)


def _handouts(now: Scenario, kind: Member, number: int) -> Iterator[Lineup]:
    """Evenly among all, evenly among those who have some now, and all on each one. A hero who is
    out of reach gets some only if he has some."""
    nth, most = encounter_of(kind, now.lineup), most_in_a_group(now.game)
    battle = encounters_in(now.lineup)[nth]
    holders = [place for place, each in enumerate(battle) if each.how_many(kind)]
    everyone = sorted({*holders, *in_reach(now)}) or list(range(len(battle)))
    alone = ((place,) for place in in_reach(now))
    for takers in filter(None, dict.fromkeys((tuple(everyone), tuple(holders), *alone))):
        shares = dict.fromkeys(range(len(battle)), 0)
        others = [each.foes - each.how_many(kind) for each in battle]
        for _ in range(number):
            shares[min(takers, key=lambda place: others[place] + shares[place])] += 1
        after = with_assignments(
            battle,
            {place: battle[place].with_so_many(kind, n, most) for place, n in shares.items()},
        )
        if all(len(each.groups) <= MOST_GROUPS for each in after):
            yield with_encounter(now.lineup, nth, after)
