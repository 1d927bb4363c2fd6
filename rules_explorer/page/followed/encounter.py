"""An encounter: how a fight began, and a list of what happened. This is all that is stored."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rules_explorer.battles.lineup import fight_of, inputs_for, party_play_of
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.migrations import all_upgraded, upgraded_in_a_fight
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.page.seated import owned_by
from rules_explorer.question.calculator import legal_values
from rules_explorer.question.checking import fitting_any
from rules_explorer.question.combat import Combat
from rules_explorer.question.inputs import Given, Side, Value
from rules_explorer.question.marks import marks_of

FOES_NAME = "foe"
Deed = tuple[str | int, ...]
"""A verb of `deeds`, and what it is told."""


class Event(NamedTuple):
    edits: Given = Given({})
    """Inputs that have changed since the last, and corrections by hand."""
    labels: tuple[str, ...] = ()
    """Then the branches and actions that were taken."""
    chance: float | None = None
    """To win, as it was shown just before."""
    deed: Deed = ()
    """Then anything else that happened at the table."""
    newcomer: Given = Given({})
    """The inputs of one who joins by that deed."""


class Encounter(NamedTuple):
    start: Given
    """The inputs that are off their defaults, and the foe's name."""
    events: tuple[Event, ...] = ()

    def then(self, event: Event) -> Encounter:
        return self._replace(events=(*self.events, event))


def combat_in(game: Game) -> type[Combat]:
    return party_play_of(game).combat


def facts_followed(game: Game, values: Mapping[str, Value]) -> dict[str, Value]:
    """Out of a game's values, every fact that an encounter goes by."""
    calculator = fight_of(game)
    legal, _ = legal_values(calculator, values)
    marks = (each.input for each in marks_of(combat_in(game).condition))
    inputs = (*(each for each in marks if each.name in game.inputs), *calculator.inputs)
    own = {each.name: each.default for each in inputs}
    return own | game.taken_apart({name: value for name, value in legal.items() if name in own})


class Owners(NamedTuple):
    """Of the facts. Those of the hero and the table's rulings are shared with every question."""

    foe: frozenset[str]
    """Each kind of foe has its own."""
    fight: frozenset[str]
    """Those, and all the others that one hero's fight does not share with another's."""


@lru_cache(maxsize=16)
def owners_in(game: Game) -> Owners:
    facts = facts_followed(game, {})
    shared = {
        *owned_by(HERO, game, facts),
        *(n for n in facts if game.inputs[n].side is Side.TABLE),
    }
    of_a_foe = {each.name for each in inputs_for(game, FOE)} - shared
    return Owners(frozenset(of_a_foe), frozenset(facts.keys() - shared))


def as_fields(encounter: Encounter) -> Any:
    """For JSON. An event that has no deed leaves out its last two parts."""
    return vars(encounter.start), [
        (vars(edits), labels, chance, *((deed, vars(newcomer)) if deed else ()))
        for edits, labels, chance, deed, newcomer in encounter.events
    ]


def from_fields(game: Game, start: Any, events: Any) -> Encounter:
    """Raises ValueError, LookupError, TypeError or AttributeError where they are not one's."""

    def plain(value: Any) -> int | str:
        if not isinstance(value, int | str):
            raise ValueError(value)
        return value

    def facts(values: Any) -> Given:
        own = {upgraded_in_a_fight(n): plain(v) for n, v in values.items() if n not in game.inputs}
        return Given(checked(game, {n: v for n, v in values.items() if n in game.inputs}) | own)

    def event(edits: Any, labels: Any, chance: Any, deed: Any = (), newcomer: Any = None) -> Event:
        told = tuple(map(str, labels)), chance and float(chance), tuple(map(plain, deed))
        return Event(facts(edits), *told, facts(newcomer or {}))

    return Encounter(facts(start), tuple(event(*each) for each in events))


def checked(game: Game, values: Any) -> dict[str, Value]:
    """Stored inputs, as they are named now."""
    return {name: checked_value(game, name, v) for name, v in all_upgraded(game, values).items()}


def checked_value(game: Game, name: str, value: object) -> Value:
    return fitting_any(game.every_declaration, name, lambda declared: declared.check(value))
