"""A battle as a program asks for it: names, characters and mappings, or a lineup in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from rules_explorer.battles.in_words import followed_in_words, lineup_in_words
from rules_explorer.battles.lineup import (
    MOST_GROUPS,
    MOST_HEROES,
    MOST_LATER,
    REST,
    Assignment,
    Lineup,
    Member,
    encounters_in,
    inputs_for,
    kinds_in,
    member_of,
)
from rules_explorer.battles.scenario import Scenario, table_inputs
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import ARGUMENTS, found_for
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.checking import check_all, find
from rules_explorer.question.inputs import Given, Value
from rules_explorer.scalars import plain
from rules_explorer.words import LONGEST_NAME

_SHAPE = 'a list of (hero, [groups of foes]), such as [("Hobbit", ["Two goblins"])]'
THEN, _THEN_SHAPE = "then", 'a list of encounters, each with every hero\'s foes: [[["Troll"], []]]'


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]


def requested(
    game: Game, lineup: object, table: Mapping[str, object], party: Sequence[Character] = ()
) -> Scenario:
    """A ruling that is not given is the one in the characters' own rows, where they agree."""
    table = dict(table)
    later, rest = table.pop(THEN, ()), REST.check(plain(table.pop(REST.name, 0)))
    nameless = list[Given]()
    assignments = (
        lineup_in_words(game, lineup, party)
        if isinstance(lineup, str)
        else _assignments(game, lineup, nameless)
    )
    for each in _some([later] if isinstance(later, str) else later, THEN, _THEN_SHAPE):
        if len(encounters_in(assignments)) > MOST_LATER:
            raise BadInput(f"Over {MOST_LATER} later encounters are not allowed.", THEN)
        assignments = _followed_by(game, assignments, each, party, nameless)
    if rest and len(encounters_in(assignments)) == 1:
        raise BadInput(
            f"rest={rest} is not allowed with one encounter: a rest comes before a later one. Add"
            f" that with {THEN!r}, or leave the rest out.",
            REST.name,
        )
    assignments = tuple(each._replace(rest=int(rest)) for each in assignments)
    everyone = *(each.hero for each in assignments), *kinds_in(assignments)
    members = [member.values(game) for member in everyone]
    agreed = {
        each.name: stated.pop()
        for each in table_inputs(game)
        if len(stated := {values[each.name] for values in members if each.name in values}) == 1
    }
    scenario = Scenario(game, assignments, check_all(table_inputs(game), {**agreed, **table}))
    scenario.require_a_battle()
    return scenario


def _assignments(game: Game, lineup: object, nameless: list[Given]) -> Lineup:
    assignments = []
    for place, entry in enumerate(_at_most(lineup, MOST_HEROES, "heroes"), start=1):
        if not (isinstance(entry, tuple | list) and len(entry) == 2):
            raise BadInput(f"{shown(entry)} is not allowed in a lineup: give {_SHAPE}.", "lineup")
        hero = member_from(game, HERO, entry[0])
        hero = hero._replace(name=hero.name or f"Hero {place}")
        assignments.append(Assignment(hero, _groups(game, entry[1], nameless)))
    return tuple(assignments)


def _groups(game: Game, foes: object, nameless: list[Given]) -> tuple[Member, ...]:
    """`nameless` has the inputs of each kind that has been given a number for a name."""
    groups: list[Member] = []
    for each in _at_most([foes] if _is_one(foes) else foes, MOST_GROUPS, "groups on one hero"):
        if not (group := member_from(game, FOE, each)).name:
            nameless += [group.changes] * (group.changes not in nameless)
            group = group._replace(name=f"Foe {nameless.index(group.changes) + 1}")
        groups += group.in_groups(game)
    _at_most(groups, MOST_GROUPS, "groups on one hero")
    return tuple(groups)


def _followed_by(
    game: Game, lineup: Lineup, encounter: object, party: Sequence[Character], nameless: list[Given]
) -> Lineup:
    if isinstance(encounter, str):
        return followed_in_words(game, lineup, encounter, party)
    if len(foes := _some(encounter, THEN, _THEN_SHAPE)) != len(lineup):
        raise BadInput(
            f"{shown(encounter)} is not allowed in then: give one list of foes for each of the"
            f" heroes, which is {len(lineup)} in all, with [] for one who has none.",
            THEN,
        )
    groups = (_groups(game, each, nameless) for each in foes)
    return tuple(e._replace(later=(*e.later, g)) for e, g in zip(lineup, groups, strict=True))


def _is_one(wanted: object) -> bool:
    return isinstance(wanted, str | Mapping | Character)


def _some(items: object, name: str, shape: str) -> list[object]:
    """No more of them than it takes to see that they are too many."""
    if _is_one(items) or not isinstance(items, Iterable):
        where = "a lineup" if name == "lineup" else name
        raise BadInput(f"{shown(items)} is not allowed in {where}: give {shape}.", name)
    return list(islice(items, MOST_GROUPS + 1))


def _at_most(items: object, most: int, what: str) -> list[object]:
    if len(some := _some(items, "lineup", _SHAPE)) > most:
        raise BadInput(f"Over {most} {what} are not allowed. Split it into two battles.", "lineup")
    return some


def member_from(game: Game, role: str, wanted: object) -> Member:
    """A mapping may name a `character` or a `foe`, as `calculate` does, and give it a `name`."""
    inputs = dict(wanted) if isinstance(wanted, Mapping) else {ARGUMENTS[role]: wanted}
    character, name = plain(inputs.pop(ARGUMENTS[role], None)), plain(inputs.pop("name", ""))
    member = Member("", Given({}))
    if character is not None or not isinstance(wanted, Mapping):
        member = member_of(role, found_for(game, role, character))
    if not isinstance(name, str):
        raise BadInput(f"name={shown(name)} is not allowed: give some text.", "name")
    declared = inputs_for(game, role)
    changes: dict[str, Value] = {n: find(declared, n, v).check(plain(v)) for n, v in inputs.items()}
    number = int(changes.pop(COUNT, member.number))
    return member._replace(
        name=name[:LONGEST_NAME] or member.name, changes=Given(changes), number=number
    )
