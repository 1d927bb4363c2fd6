"""How a day ends: computed as far as that is quick, and played out beyond."""

from contextlib import suppress
from functools import lru_cache

from rules_explorer import progress
from rules_explorer.errors import TooLarge
from rules_explorer.fight.battle.day import Ending, Estimate, Hero, PartyDay, Standings
from rules_explorer.fight.battle.model import Course
from rules_explorer.fight.battle.solver import solved
from rules_explorer.fight.battle.space import PATIENT, QUICK
from rules_explorer.fight.engine import state_space
from rules_explorer.fight.played.tally import played_out


@lru_cache(maxsize=64)
def ending_of(day: PartyDay) -> Ending:
    with progress.stage(0, 0.5):
        course = to_the_first_fall(day)
    if course and _is_the_whole_of(day, course):
        return _with_nothing_after_a_fall(course)
    with progress.stage(0.5, 1):
        played = played_out(day).ending
    if not course:
        return played

    def between(figure: Estimate, least: float, most: float = 1) -> Estimate:
        return figure._replace(value=min(max(figure.value, least), most))

    return played._replace(
        party_wins=between(played.party_wins, course.all_stand),
        down=tuple(
            between(down, first, course.someone_falls)
            for down, first in zip(played.down, course.falls, strict=True)
        ),
        all_stand=Estimate(course.all_stand),
        someone_falls=Estimate(course.someone_falls),
        falls=tuple(map(Estimate, course.falls)),
    )


def by_round(day: PartyDay) -> list[Standings]:
    if (course := to_the_first_fall(day)) and _is_the_whole_of(day, course):
        return [
            Standings(e.fallen, e.fighting, 1 - e.won - e.someone_fallen) for e in course.by_round
        ]
    return played_out(day).by_round


def _is_the_whole_of(day: PartyDay, course: Course) -> bool:
    return len(day.heroes) == 1 or not course.someone_falls


@lru_cache(maxsize=64)
def to_the_first_fall(day: PartyDay) -> Course | None:
    """None where it cannot be computed, or not quickly. A lone hero's fight is worth a wait."""
    lines, *later = day.encounters
    with suppress(TooLarge):
        others = (any(lines[:at] + lines[at + 1 :]) for at in range(len(lines)))
        helpers = [hero for hero, may_help in zip(day.heroes, others, strict=True) if may_help]
        if not (later or any(hero.guarding for hero in day.heroes)) and all(
            map(_is_plain, helpers)
        ):
            return solved(day.first_battle, QUICK if len(day.heroes) > 1 else PATIENT)
    return None


def _is_plain(hero: Hero) -> bool:
    """Whether he helps as an ally would: with no choice, and with no change to himself."""
    fight = hero.against((0,)).fight
    if not fight.rules.helps_as_himself:
        return True
    if any(fight.start.counters) or fight.you.steps > 1:
        return False
    if fight.rules.finds_thresholds and fight.you.condition:  # a user's turn may read any of it
        return False
    blocks = state_space(fight).turns.values()
    turns = {e.table.outline for of in blocks for slot, e in of.items() if not slot.whose.is_foe}
    return not any(
        any(len(point.actions) > 1 for point in each.points) or any(s.taken for s in each.shifts)
        for each in turns
    )


def _with_nothing_after_a_fall(course: Course) -> Ending:
    won, falls = Estimate(course.all_stand), tuple(map(Estimate, course.falls))
    return Ending(
        party_wins=won,
        stalemate=Estimate(course.stalemate),
        down=falls,
        wounded=tuple(map(Estimate, course.wounded)),
        rounds=Estimate(course.rounds),
        all_stand=won,
        someone_falls=Estimate(course.someone_falls),
        falls=falls,
    )
