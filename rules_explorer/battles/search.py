"""Other lineups to try: who takes whom, and how many of a foe."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, count, product
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.battles.estimate import Estimator
from rules_explorer.battles.lineup import (
    MOST_GROUPS,
    Lineup,
    Member,
    handed,
    most_handed_out,
    named,
    reordered,
    with_assignments,
)
from rules_explorer.battles.scenario import Scenario
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import TooLarge
from rules_explorer.fight.battle.model import Course
from rules_explorer.fight.battle.space import size_of
from rules_explorer.question.fights import course_of

MOST_SOLVED, MOST_TRIED = 5, 2_000
_SECONDS_TO_RANK, _SECONDS_TO_SOLVE = 20, 60
_SECONDS_TO_ADVISE = 4


class Tried(NamedTuple):
    lineup: Lineup
    course: Course


class FoundLineups(NamedTuple):
    solved: list[Tried]
    """With the present lineup among them."""
    best: Tried
    tried: int
    is_all: bool
    """Whether nothing was left untried."""


class Move(NamedTuple):
    lineup: Lineup
    heroes: tuple[int, ...]
    """The places of those whom it may relieve."""
    order: str


def _tried(scenario: Scenario, lineup: Lineup) -> Tried:
    return Tried(lineup, course_of(scenario.lined_up(lineup).battle()))


def _risk(tried: Tried) -> float:
    return round(1 - tried.course.all_stand, 9)


@lru_cache(maxsize=8)
def who_takes_whom(scenario: Scenario) -> FoundLineups:
    """Best first from the present lineup, a move at a time, by the estimate."""
    estimator, start = Estimator(scenario, _SECONDS_TO_RANK), scenario.lineup
    risks: dict[Lineup, float | None] = {start: estimator.risk(start)}
    waiting, order = [(0.0, 0, start)], count(1)
    with progress.stage(0, 0.5):
        while waiting and len(risks) < MOST_TRIED:
            for lineup, _, _ in moves(scenario.lined_up(heappop(waiting)[-1]), scenario):
                if lineup not in risks:
                    share = max(estimator.spent, len(risks) / MOST_TRIED)
                    with progress.stage(min(share, 1), min(share, 1)):
                        risk = risks[lineup] = estimator.risk(lineup)
                    if risk is not None:
                        heappush(waiting, (risk, next(order), lineup))
    ranked = _safest_first(risks)
    with progress.stage(0.5, 1):
        solved = _in_full(scenario, [start, *_varied(ranked)], _SECONDS_TO_SOLVE)
    solved.sort(key=_risk)
    return FoundLineups(solved, solved[0], len(ranked), not waiting and len(ranked) == len(risks))


def _safest_first(risks: dict[Lineup, float | None]) -> list[Lineup]:
    """Without those that are too large to guess at."""
    known = {lineup: risk for lineup, risk in risks.items() if risk is not None}
    return sorted(known, key=known.__getitem__)


def _varied(ranked: Sequence[Lineup]) -> list[Lineup]:
    """The estimate errs alike on two orders of one handout, so other handouts come first."""
    by_handout: dict[frozenset[object], Lineup] = {}
    for lineup in ranked:
        by_handout.setdefault(frozenset((hero, frozenset(g)) for hero, g in lineup), lineup)
    firsts = list(by_handout.values())[: MOST_SOLVED - 1]
    return list(dict.fromkeys([*firsts, *ranked]))[:MOST_SOLVED]


def _in_full(scenario: Scenario, lineups: Iterable[Lineup], seconds: float) -> list[Tried]:
    """The first, and as many more as there is time for."""
    first, *others = dict.fromkeys(lineups)
    chosen = [first]
    for lineup in others:
        with suppress(TooLarge):
            if (takes := size_of([scenario.lined_up(lineup).battle()]).seconds) <= seconds:
                chosen, seconds = [*chosen, lineup], seconds - takes
    return [
        each for each in progress.in_stages(lambda c: _if_in_reach(scenario, c), chosen) if each
    ]


def _if_in_reach(scenario: Scenario, lineup: Lineup) -> Tried | None:
    try:
        return _tried(scenario, lineup)
    except TooLarge:
        return None


@lru_cache(maxsize=32)
def best_move(scenario: Scenario, hero: int) -> tuple[str, Course] | None:
    """One change that relieves this hero, in words, and the battle after it."""
    if size_of([scenario.battle()]).seconds > _SECONDS_TO_ADVISE:
        return None
    estimator = Estimator(scenario, _SECONDS_TO_ADVISE)
    orders = {m.lineup: m.order for m in moves(scenario, scenario) if hero in m.heroes and m.order}
    with progress.stage(0, 0.4):
        risks = dict(zip(orders, progress.in_stages(estimator.risk, list(orders)), strict=True))
    ranked = _safest_first(risks)
    with progress.stage(0.4, 1):
        best = min(
            _in_full(scenario, [scenario.lineup, *ranked[:2]], 2 * _SECONDS_TO_ADVISE), key=_risk
        )
    return (orders[best.lineup], best.course) if best.lineup in orders else None


def moves(now: Scenario, start: Scenario) -> Iterator[Move]:
    """Nobody gets more foes than is usual, or than someone had at the start."""
    game, lineup, most = now.game, now.lineup, most_handed_out(now.game)
    limit = max(most, *(assignment.foes for assignment in start.lineup))
    in_reach = [
        place for place, assignment in enumerate(lineup) if not now.is_out_of_reach(assignment.hero)
    ]
    heroes = [named(game, HERO, assignment.hero) for assignment in lineup]
    for giver, taker in product(in_reach, in_reach):
        for place, group in enumerate(lineup[giver].groups if giver != taker else ()):
            for number in dict.fromkeys((group.number, 1)):
                after = handed(lineup, giver, place, number, taker, most)
                if after[taker].foes <= limit and len(after[taker].groups) <= MOST_GROUPS:
                    what = named(game, FOE, group, is_known=True)
                    what = what if number == group.number else f"one of {what}"
                    if sum(assignment.how_many(group) > 0 for assignment in lineup) > 1:
                        what += f" on {heroes[giver]}"
                    yield Move(after, (giver,), f"give {what} to {heroes[taker]}")
    for one, other in combinations(in_reach, 2):
        first, second = lineup[one], lineup[other]
        if first.groups and second.groups and first.groups != second.groups:
            traded = {
                one: first._replace(groups=second.groups),
                other: second._replace(groups=first.groups),
            }
            order = f"let {heroes[one]} and {heroes[other]} trade foes"
            yield Move(with_assignments(lineup, traded), (one, other), order)
    busy = [place for place, assignment in enumerate(lineup) if assignment.groups]
    for hero in busy:
        for ahead in busy[: busy.index(hero)]:
            order = f"have the others help {heroes[hero]} first" if ahead == busy[0] else ""
            yield Move(reordered(lineup, hero, ahead), (hero,), order)
        for place, group in enumerate(groups := lineup[hero].groups):
            if group != groups[0]:
                assignment = lineup[hero].attacking_first(place)
                order = f"have {heroes[hero]} attack {named(game, FOE, group, is_known=True)} first"
                yield Move(with_assignments(lineup, {hero: assignment}), (hero,), order)


@lru_cache(maxsize=8)
def how_many(scenario: Scenario, kind: Member, risk: float) -> FoundLineups:
    """From the present number, one more or one fewer at a time, until the risk is passed."""
    solved = [now := _tried(scenario, scenario.lineup)]
    adding = now.course.someone_falls < risk or not number_of(kind, now.lineup)
    is_all = True
    while (solved[-1].course.someone_falls < risk) == adding or not number_of(
        kind, solved[-1].lineup
    ):
        lineup = (_with_one_more if adding else _with_one_fewer)(
            scenario.lined_up(solved[-1].lineup), kind
        )
        with progress.stage(1 - 1 / len(solved) ** 0.5, 1 - 1 / (len(solved) + 1) ** 0.5):
            tried = lineup and _if_in_reach(scenario, lineup)
        if not tried:
            is_all = not adding
            break
        solved.append(tried)
    solved = sorted(solved, key=lambda each: number_of(kind, each.lineup))
    with_some = [each for each in solved if number_of(kind, each.lineup)] or solved
    best = min(with_some, key=lambda each: abs(each.course.someone_falls - risk))
    return FoundLineups(solved, best, len(solved), is_all)


def number_of(kind: Member, lineup: Lineup) -> int:
    return sum(assignment.how_many(kind) for assignment in lineup)


def _with_one_more(now: Scenario, kind: Member) -> Lineup | None:
    """For the first of those with the fewest foes. One out of reach gets only more of his own."""
    lineup, most = now.lineup, most_handed_out(now.game)
    after = {
        place: assignment.joined_by(kind, most)
        for place, assignment in enumerate(lineup)
        if assignment.how_many(kind) < most
        and (assignment.how_many(kind) or not now.is_out_of_reach(assignment.hero))
    }
    places = [place for place, assignment in after.items() if len(assignment.groups) <= MOST_GROUPS]
    place = min(places, key=lambda each: lineup[each].foes, default=None)
    return None if place is None else with_assignments(lineup, {place: after[place]})


def _with_one_fewer(now: Scenario, kind: Member) -> Lineup | None:
    """From the last of those with the most foes. One always stays."""
    lineup = now.lineup
    if number_of(kind, lineup) <= 1:
        return None
    place = max(
        (at for at, assignment in enumerate(lineup) if assignment.how_many(kind)),
        key=lambda at: (lineup[at].foes, at),
    )
    group = max(at for at, each in enumerate(lineup[place].groups) if each.kind == kind)
    return with_assignments(lineup, {place: lineup[place].without(group, 1)})
