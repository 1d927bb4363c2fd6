"""The changes to a lineup that a search tries, each with its order in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from rules_explorer.battles.lineup import (
    GUARDS,
    MOST_GROUPS,
    Lineup,
    Member,
    declarations,
    encounters_in,
    handed,
    most_in_a_group,
    named,
    party_play_of,
    reordered,
    with_assignments,
    with_encounter,
)
from rules_explorer.battles.scenario import Scenario
from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE
from rules_explorer.question.inputs import Value
from rules_explorer.words import listed, mid_sentence, spelled

ORDINALS = "first", "second", "third", "fourth"
Places = tuple[int, ...]


class Move(NamedTuple):
    lineup: Lineup
    order: str


def moves(now: Scenario) -> Iterator[Move]:
    """The boldest come first, since a search may run out of work before the last."""
    yield from _postures(now, _together)
    for change in _all_on_one, _handed_over:
        for nth, battle in enumerate(encounters_in(now.lineup)):
            when = f" in the {ORDINALS[nth]} encounter" * now.is_a_day
            for after, order in change(now, battle):
                if all(len(each.groups) <= MOST_GROUPS for each in after):
                    yield Move(with_encounter(now.lineup, nth, after), order + when)
    yield from _postures(now, lambda _, able: ((each,) for each in able))
    yield from _guards(now)
    busy = [place for place, each in enumerate(now.lineup) if any(each.encounters)]
    for ahead, hero in combinations(busy, 2):
        before = "first" if ahead == busy[0] else f"before {now.called[ahead]}"
        order = f"have the others help {now.called[hero]} {before}"
        yield Move(reordered(now.lineup, hero, ahead), order)


def _with(now: Scenario, places: Sequence[int], changes: Mapping[str, Value]) -> Lineup:
    heroes = {place: now.lineup[place].hero.with_tactics(now.game, changes) for place in places}
    return with_assignments(
        now.lineup, {p: now.lineup[p]._replace(hero=h) for p, h in heroes.items()}
    )


def _helpers(now: Scenario) -> list[Places]:
    """In each encounter."""
    battles = encounters_in(now.lineup)
    return [tuple(place for place, e in enumerate(each) if not e.groups) for each in battles]


def _together(now: Scenario, able: Places) -> Iterator[Places]:
    for free in _helpers(now):
        yield tuple(place for place in able if place in free)
    yield able


def _postures(now: Scenario, who: Callable[[Scenario, Places], Iterable[Places]]) -> Iterator[Move]:
    """`who` is told those who can take a posture, and gives each set of them to try."""
    for name, values in party_play_of(now.game).postures.items():
        declared = now.game.inputs[name]
        held = [each.hero.values(now.game).get(name, declared.default) for each in now.lineup]
        for value in values:
            able = tuple(at for at, each in enumerate(held) if each in values and each != value)
            posture = f"{mid_sentence(declared.show(value))} {mid_sentence(declared.label)}"
            for places in filter(None, who(now, able)):
                heroes = listed(now.called[place] for place in places)
                if len(places) > 1 and [places] == _helpers(now):
                    heroes = f"the {spelled(len(places))} helpers"
                yield Move(_with(now, places, {name: value}), f"put {heroes} in {posture}")


def _guards(now: Scenario) -> Iterator[Move]:
    if not (guarding := party_play_of(now.game).guarding):
        return
    how, places = declarations(now.game)[guarding.choice], range(len(now.lineup))
    for guard, friend, way in product(places, places, guarding.tried):
        if guard != friend and any(now.lineup[friend].encounters):
            after = _with(now, [guard], {GUARDS.name: friend + 1, how.name: way})
            order = f"have {now.called[guard]} guard {now.called[friend]} with a {how.show(way)}"
            if now.lined_up(after).day().heroes[guard].can_guard:
                yield Move(after, order)
    for guard in (place for place in places if now.lineup[place].hero.guards):
        after = _with(now, [guard], {GUARDS.name: 0, how.name: how.default})
        yield Move(after, f"have {now.called[guard]} stop guarding")


def in_reach(now: Scenario) -> list[int]:
    return [place for place, each in enumerate(now.lineup) if not now.is_out_of_reach(each.hero)]


def _all_on_one(now: Scenario, battle: Lineup) -> Iterator[Move]:
    most, places = most_in_a_group(now.game), in_reach(now)
    for taker in places:
        after, givers = battle, [each for each in places if each != taker and battle[each].groups]
        for giver in givers:
            for group in battle[giver].groups:
                after = handed(after, giver, 0, group.number, taker, most)
        if sum(len(battle[each].groups) for each in givers) > 1:
            whose = "all the foes" if len(places) == len(battle) else "all the foes in reach"
            yield Move(after, f"let {now.called[taker]} take {whose}")


def _one_of(game: Game, group: Member) -> str:
    is_a_noun = group.name in game.nouns
    return f"one of {named(game, FOE, group, is_known=True)}" if is_a_noun else f"one {group.name}"


def _handed_over(now: Scenario, battle: Lineup) -> Iterator[Move]:
    game, heroes, places = now.game, now.called, in_reach(now)
    for giver, taker in product(places, places):
        for place, group in enumerate(battle[giver].groups if giver != taker else ()):
            for number in dict.fromkeys((group.number, 1)):
                what = named(game, FOE, group, is_known=True)
                what = what if number == group.number else _one_of(game, group)
                if sum(assignment.how_many(group) > 0 for assignment in battle) > 1:
                    what += f" on {heroes[giver]}"
                after = handed(battle, giver, place, number, taker, most_in_a_group(game))
                yield Move(after, f"give {what} to {heroes[taker]}")
    for one, other in combinations(places, 2):
        first, second = battle[one], battle[other]
        if first.groups and second.groups and first.groups != second.groups:
            traded = {
                one: first._replace(groups=second.groups),
                other: second._replace(groups=first.groups),
            }
            order = f"let {heroes[one]} and {heroes[other]} trade foes"
            yield Move(with_assignments(battle, traded), order)
    for hero, assignment in enumerate(battle):
        for place, group in enumerate(assignment.groups):
            if group.kind != assignment.groups[0].kind:
                order = f"have {heroes[hero]} attack {named(game, FOE, group, is_known=True)} first"
                yield Move(
                    with_assignments(battle, {hero: assignment.attacking_first(place)}), order
                )
