"""A state as entries for the browser to keep, and back. This is format 1.

Each character and each game is an entry of its own, so that two open pages write over nothing
but what they changed. A later format takes another prefix, and reads these entries too.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import starmap
from typing import Any

from rules_explorer.characters.character import Character, Report
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.catalog import GAMES, listed_games
from rules_explorer.games.game import Game
from rules_explorer.page.numbers import SIDES, Draft, Loan, Numbers, Seat
from rules_explorer.page.pin import MAX_PINS, Pin
from rules_explorer.page.state import State
from rules_explorer.question.inputs import Value

PREFIX = "rules-explorer/1/"

Entries = Mapping[str, str | None]
"""JSON texts by key. None is an entry that is gone."""


def changes(before: State, after: State, *, with_notes: bool = True) -> Entries:
    old, new = _parts(before), _parts(after)
    changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    return {key: _written(new[key], with_notes) if key in new else None for key in changed}


def updated(state: State, entries: Entries) -> tuple[State, list[str]]:
    """With these entries read in, and a message for each that cannot be."""
    saved, games, problems = dict(state.party.saved), dict(state.games), []
    known = listed_games()
    for key, text in entries.items():
        try:
            match key.removeprefix(PREFIX).split("/", 2):
                case ["character", game, name] if text is None:
                    saved.pop((game, name), None)
                case ["character", game, name] if text:
                    saved[game, name] = _character(GAMES[game], name, json.loads(text))
                case ["game", game] if text is None:
                    games.pop(game, None)
                case ["game", game] if text and game in known:  # its rules file may be away
                    games[game] = _numbers(known[game], json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            what = shown(key.removeprefix(PREFIX))
            problems.append(f"What this browser kept as {what} cannot be read, and is left out.")
    return replace(state, party=replace(state.party, saved=saved), games=games), problems


def _parts(state: State) -> dict[str, Character | Numbers]:
    return {
        **{f"{PREFIX}character/{game}/{name}": c for (game, name), c in state.party.saved.items()},
        **{f"{PREFIX}game/{name}": numbers for name, numbers in state.games.items()},
    }


def _written(part: Character | Numbers, with_notes: bool) -> str:
    if isinstance(part, Character):
        part = part if with_notes else part.for_players()
        fields = {name: v for name, v in asdict(part).items() if name not in ("name", "game")}
    else:
        seats = {role: asdict(seat) for role, seat in part.seats.items()}
        fields = {"values": part.values, "seats": seats, "pins": part.pins}
    return json.dumps(fields)


def _character(game: Game, name: str, fields: Any) -> Character:
    if fields["role"] not in SIDES:
        raise ValueError(fields["role"])
    return Character(
        name,
        game.name,
        _values(game, fields["inputs"]),
        Report(**{part: tuple(map(str, lines)) for part, lines in fields["report"].items()}),
        {label: _values(game, inputs) for label, inputs in fields["weapons"].items()},
        fields["role"],
        {heading: str(text) for heading, text in fields["notes"].items()},
        bool(fields.get("is_sheet")),
    )


def _numbers(game: Game, fields: Any) -> Numbers:
    seats = {role: _seat(game, fields["seats"][role]) for role in SIDES}
    pins = tuple(Pin(str(name), _values(game, values)) for name, values in fields["pins"])
    return Numbers(game, _values(game, fields["values"]), seats, pins[:MAX_PINS])


def _seat(game: Game, fields: Any) -> Seat:
    drafts = {
        name: Draft(_values(game, values), str(weapon))
        for name, (values, weapon) in fields["drafts"].items()
    }
    lent = _values(game, {name: lent for name, (lent, _) in fields["loans"].items()})
    before = _values(game, {n: was for n, (_, was) in fields["loans"].items() if was is not None})
    loans = {name: Loan(value, before.get(name)) for name, value in lent.items()}
    sheathed = {
        name: {label: _values(game, values) for label, values in weapons.items()}
        for name, weapons in fields["sheathed"].items()
    }
    return Seat(str(fields["name"]), str(fields["weapon"]), drafts, loans, sheathed)


def _values(game: Game, values: Any) -> dict[str, Value]:
    upgraded = starmap(game.upgraded, values.items())
    return {name: _value(game, name, value) for name, value in upgraded}


def _value(game: Game, name: str, value: object) -> Value:
    """It may fit the range of any of the game's questions."""
    for declared in game.every_declaration:
        if declared.name == name:
            with suppress(BadInput):
                return declared.check(value)
    raise ValueError(name)
