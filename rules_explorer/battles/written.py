"""A lineup as the pairs of a query, for links and the browser's store.

Each `hero` is followed by a `group` for each of his groups. For each later encounter comes a `then`
with his rest, and its groups. The value of a hero or a group is a query too: the `name`, any
`number` and `held` weapon, the sheet's inputs, and this battle's changes with `now.` in front.
A user's own character also has `gaps`: his score to spend, and the inputs that were filled in.
"""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl, quote, urlencode

from rules_explorer.battles.lineup import (
    MOST_GROUPS,
    MOST_HEROES,
    MOST_LATER,
    REST,
    Assignment,
    Lineup,
    Member,
    fight_of,
    guard_inputs,
    member_of,
)
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.migrations import all_upgraded
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import examples_for
from rules_explorer.errors import BadInput, unknown
from rules_explorer.question.checking import read_as_any
from rules_explorer.question.inputs import Given, Number, Value, as_text
from rules_explorer.words import LONGEST_NAME

KEYS = "hero", "group", "then"
Pairs = list[tuple[str, str]]
_CHANGE = "now."


def to_pairs(game: Game, lineup: Lineup) -> Pairs:
    pairs = []
    for assignment in lineup:
        pairs.append(("hero", _text(game, HERO, assignment.hero)))
        for nth, groups in enumerate(assignment.encounters):
            pairs += [("then", str(assignment.rest))] * (nth > 0)
            pairs += (("group", _text(game, FOE, group)) for group in groups)
    return pairs


def as_query(game: Game, lineup: Lineup) -> str:
    return urlencode(to_pairs(game, lineup), quote_via=quote)


def from_query(game: Game, query: str) -> Lineup:
    return from_pairs(game, parse_qsl(query))


def from_pairs(game: Game, pairs: Iterable[tuple[str, str]]) -> Lineup:
    assignments: list[Assignment] = []
    for key, text in pairs:
        if key == "hero":
            assignments.append(Assignment(_member(game, HERO, text)))
        elif key == "then" and assignments:
            last = assignments[-1]
            assignments[-1] = last._replace(later=(*last.later, ()), rest=int(REST.read(text)))
        elif key == "group" and assignments:
            *earlier, groups = assignments[-1].encounters
            assignments[-1] = assignments[-1].meeting(
                (*earlier, (*groups, _member(game, FOE, text)))
            )
        if len(assignments) > MOST_HEROES or any(
            len(each.later) > MOST_LATER or len(each.encounters[-1]) > MOST_GROUPS
            for each in assignments[-1:]
        ):
            raise BadInput(
                f"Over {MOST_HEROES} heroes, {MOST_GROUPS} groups on one or {MOST_LATER} later"
                " encounters are not allowed."
            )
    if len({len(each.later) for each in assignments}) > 1:
        raise BadInput("Its heroes do not all have the same encounters.")
    return tuple(assignments)


def telling_apart(game: Game, sheet: Given) -> dict[str, Value]:
    """Its values that differ from the defaults, and any that would otherwise follow others."""
    inputs, values = game.inputs, vars(sheet)
    follow = {n: v for n, v in values.items() if isinstance(e := inputs[n], Number) and e.follows}
    return game.off_default(values) | follow


def _text(game: Game, role: str, member: Member) -> str:
    example = examples_for(game, role).get(member.name)
    is_example = example is not None and member_of(role, example).sheet == member.sheet
    fields: dict[str, Value] = {
        "name": member.name,
        **({"number": member.number} if role == FOE else {}),
        **({"held": member.weapon} if member.weapon else {}),
        **({"sent": True} if member.is_sent else {}),
        **({"example": True} if is_example else telling_apart(game, member.sheet)),
        **(_gaps(game, role, member.sheet, member.gaps) if member.gaps else {}),
        **{_CHANGE + name: value for name, value in vars(member.changes).items()},
    }
    return urlencode({key: as_text(value) for key, value in fields.items()}, quote_via=quote)


def _gaps(game: Game, role: str, sheet: Given, gaps: Gaps) -> dict[str, Value]:
    """With what he states though it is the default, or it would pass for assumed."""
    named = (line.input_for(is_foe=role == FOE) for line in game.lines)
    stated = {n: sheet[n] for n in named if n in vars(sheet) and game.inputs[n].default}
    return {**stated, "gaps": " ".join((str(gaps.to_spend), *sorted(gaps.filled_in)))}


def _member(game: Game, role: str, query: str) -> Member:
    texts = dict(parse_qsl(query))
    name, weapon = texts.pop("name", "Nameless")[:LONGEST_NAME], texts.pop("held", "")
    number = int(fight_of(game).input(COUNT).read(texts.pop("number", "1")))
    is_sent, is_example = bool(texts.pop("sent", "")), bool(texts.pop("example", ""))
    gaps = None
    if stored := re.fullmatch(r"([0-9]{1,2})([ a-z_]*)", texts.pop("gaps", "")):
        gaps = Gaps(name, role == FOE, frozenset(stored[2].split()), int(stored[1]))
    changes = {
        key.removeprefix(_CHANGE): texts.pop(key) for key in list(texts) if key.startswith(_CHANGE)
    }
    sheet, examples = _values(game, texts), examples_for(game, role)
    if is_example and name not in examples:
        raise unknown("example", name, examples)
    if is_example:
        sheet = member_of(role, examples[name]).sheet
    return Member(name, sheet, _values(game, changes), number, weapon, is_sent, gaps)


def _values(game: Game, texts: Mapping[str, str]) -> Given:
    upgraded = all_upgraded(game, texts).items()
    declared = [*game.every_declaration, *guard_inputs(game)]
    return Given({n: read_as_any(declared, n, as_text(v)) for n, v in upgraded})
