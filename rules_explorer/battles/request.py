"""A battle as a program asks for it: names, characters and mappings, or a lineup in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from rules_explorer.battles.in_words import lineup_in_words
from rules_explorer.battles.lineup import (
    FIRST,
    MOST_GROUPS,
    MOST_HEROES,
    Assignment,
    Lineup,
    Member,
    fight_of,
    member_of,
    party_play_of,
)
from rules_explorer.battles.scenario import NOT_IN_A_BATTLE, Scenario, table_inputs
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import ARGUMENTS, found_for
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.checking import check_all, find
from rules_explorer.question.inputs import Given, Input, Layer, Side, Value
from rules_explorer.scalars import plain
from rules_explorer.words import LONGEST_NAME

_SHAPE = 'a list of (hero, [groups of foes]), such as [("Hobbit", ["Two goblins"])]'


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]


def inputs_for(game: Game, role: str) -> list[Input]:
    """Either side may say how the two stand, as by the height between them."""
    side, tactics = Side.YOU if role == HERO else Side.FOE, party_play_of(game).tactics
    return [
        each
        for each in fight_of(game).inputs
        if each.side is side
        or (role == HERO and each.name in tactics)
        or (
            each.side is Side.SITUATION
            and each.layer is not Layer.TABLE
            and each.name not in (*tactics, FIRST, *NOT_IN_A_BATTLE)
        )
    ]


def requested(
    game: Game, lineup: object, table: Mapping[str, object], party: Sequence[Character] = ()
) -> Scenario:
    """A ruling that is not given is the one in the characters' own rows, where they agree."""
    assignments = (
        lineup_in_words(game, lineup, party)
        if isinstance(lineup, str)
        else _assignments(game, lineup)
    )
    members = [
        member.values(game)
        for assignment in assignments
        for member in (assignment.hero, *assignment.groups)
    ]
    agreed = {
        each.name: stated.pop()
        for each in table_inputs(game)
        if len(stated := {values[each.name] for values in members if each.name in values}) == 1
    }
    scenario = Scenario(game, assignments, check_all(table_inputs(game), {**agreed, **table}))
    scenario.require_a_battle()
    return scenario


def _assignments(game: Game, lineup: object) -> Lineup:
    assignments, nameless = [], list[Given]()
    for place, entry in enumerate(_some(lineup, MOST_HEROES, "heroes"), start=1):
        if not (isinstance(entry, tuple | list) and len(entry) == 2):
            raise BadInput(f"{shown(entry)} is not allowed in a lineup: give {_SHAPE}.", "lineup")
        hero, foes = member_from(game, HERO, entry[0]), entry[1]
        groups: list[Member] = []
        for each in _some([foes] if _is_one(foes) else foes, MOST_GROUPS, "groups on one hero"):
            if not (group := member_from(game, FOE, each)).name:
                nameless += [group.changes] * (group.changes not in nameless)
                group = group._replace(name=f"Foe {nameless.index(group.changes) + 1}")
            groups += group.in_groups(game)
        _some(groups, MOST_GROUPS, "groups on one hero")
        assignments.append(
            Assignment(hero._replace(name=hero.name or f"Hero {place}"), tuple(groups))
        )
    return tuple(assignments)


def _is_one(wanted: object) -> bool:
    return isinstance(wanted, str | Mapping | Character)


def _some(items: object, most: int, what: str) -> list[object]:
    if _is_one(items) or not isinstance(items, Iterable):
        raise BadInput(f"{shown(items)} is not allowed in a lineup: give {_SHAPE}.", "lineup")
    if len(some := list(islice(items, most + 1))) > most:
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
