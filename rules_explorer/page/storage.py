"""A state as entries for the browser to keep, and back. This is format 1.

Each character and each game is an entry of its own, so that two open pages write over nothing
but what they changed. A later format takes another prefix, and reads these entries too.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any
from zlib import crc32

from rules_explorer.battles import written
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES, listed_games
from rules_explorer.characters.character import Character, Report
from rules_explorer.characters.party.columns import inputs_by_name
from rules_explorer.errors import shown
from rules_explorer.page.followed.encounter import as_fields, checked, checked_value, from_fields
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.party import Party
from rules_explorer.page.seated import NOBODY, ROLES, SeatedFighter, owned_by
from rules_explorer.page.state import PageState, Visit
from rules_explorer.page.tabs.tab import MAX_PINS, Pin

PREFIX = "rules-explorer/1/"
VISIT = f"{PREFIX}visit"
"""A link's numbers, once blows have been taken on them."""
LAST_CHANGE = f"{PREFIX}last-change"
"""What takes it back, for a phone that has been reloaded."""

Entries = Mapping[str, str | None]
"""JSON texts by key. None is an entry that is gone."""


def changes(before: PageState, after: PageState, *, with_notes: bool = True) -> Entries:
    old, new = _parts(before), _parts(after)
    changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    return {key: _written(new[key], with_notes) if key in new else None for key in changed}


def last_change(what: str, before: PageState, now: PageState, *, with_notes: bool) -> str | None:
    """Nothing for one that forgets a character, who must not linger in the browser."""
    back, forward = (
        changes(*each, with_notes=with_notes) for each in ((now, before), (before, now))
    )
    if not back or before.party.saved.keys() - now.party.saved.keys():
        return None
    return json.dumps({"what": what, "back": back, "after": _digest(forward)})


def before_the_last_change(state: PageState, entries: Entries) -> tuple[str, PageState] | None:
    """Unless another page has written over it since."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        fields = json.loads(entries[LAST_CHANGE] or "")
        if fields["after"] == _digest({key: entries.get(key) for key in fields["back"]}):
            before, problems = updated(state, fields["back"])
            is_before_the_visit = fields["back"].get(VISIT, "") is None
            before = replace(before, visit=None) if is_before_the_visit else before
            return None if problems else (str(fields["what"]), before)
    return None


def _digest(entries: Entries) -> int:
    return crc32(json.dumps(sorted(entries.items())).encode())


def updated(state: PageState, entries: Entries) -> tuple[PageState, list[str]]:
    """With these entries read in, and a message for each that cannot be."""
    saved, games, visit, problems = dict(state.party.saved), dict(state.games), state.visit, []
    known, party = listed_games(), replace(state.party, saved=saved)
    for key, text in sorted(entries.items()):  # so characters come before the games that pick them
        try:
            match key.removeprefix(PREFIX).split("/", 2):
                case ["character", game, name] if text is None:
                    saved.pop((game, name), None)
                case ["character", game, name] if text and game in GAMES:
                    saved[game, name] = _character(GAMES[game], name, json.loads(text))
                case ["game", game] if text is None:
                    games.pop(game, None)
                case ["game", game] if text and game in known:  # its rules file may be away
                    games[game] = _numbers(known[game], _parsed(known[game], text), party)
                case ["visit"] if text and (fields := json.loads(text))["game"] in known:
                    numbers = _numbers(of_it := known[fields["game"]], _parsed(of_it, text), party)
                    visit = Visit(numbers, "a link", str(fields["origin"]), has_blows=True)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            what = shown(key.removeprefix(PREFIX))
            problems.append(f"What this browser kept as {what} cannot be read, and is left out.")
    return replace(state, party=party, games=games, visit=visit), problems


def _parts(state: PageState) -> dict[str, Character | Numbers | Visit]:
    return {
        **({VISIT: state.visit} if state.visit and state.visit.has_blows else {}),
        **{f"{PREFIX}character/{game}/{name}": c for (game, name), c in state.party.saved.items()},
        **{f"{PREFIX}game/{name}": numbers for name, numbers in state.games.items()},
    }


def _written(part: Character | Numbers | Visit, with_notes: bool) -> str:
    if isinstance(part, Character):
        part = part if with_notes else part.for_players()
        fields = {name: v for name, v in asdict(part).items() if name not in ("name", "game")}
    elif isinstance(part, Visit):
        fields = {"game": part.numbers.game.name, "origin": part.origin, **_fields(part.numbers)}
    else:
        fields = _fields(part)
    return json.dumps(fields)


def _fields(numbers: Numbers) -> dict[str, object]:
    seats = {role: _seat_fields(numbers, role) for role in ROLES}
    fields: dict[str, object] = {"values": numbers.values, "seats": seats, "pins": numbers.pins}
    if house := numbers.game.house:
        fields["house"] = [each.name for rule in house for each in rule.inputs]
        fields["adoptions"] = _adoptions(numbers.game)
    if numbers.lineup is not None:
        fields["lineup"] = written.to_pairs(numbers.game, numbers.lineup)
    if numbers.encounters:
        fields["encounters"] = {hero: as_fields(e) for hero, e in numbers.encounters.items()}
    return fields


def _adoptions(game: Game) -> list[tuple[str, str]]:
    return [(each.name, rule.adoption) for rule in game.house for each in rule.inputs]


def _parsed(game: Game, text: str) -> Any:
    """Without the dials of any house rule that has since been dropped, changed or adopted again."""
    fields, now = json.loads(text), _adoptions(game)
    own = fields.get("house", ())
    outdated = [name for name, each in fields.get("adoptions", ()) if (name, each) not in now]

    def holds(name: str, value: object) -> bool:
        if name in outdated:
            return False
        with suppress(ValueError):
            return name not in own or checked_value(game, name, value) is not None
        return False

    return json.loads(text, object_hook=lambda part: {n: v for n, v in part.items() if holds(n, v)})


def _character(game: Game, name: str, fields: Any) -> Character:
    if fields["role"] not in ROLES:
        raise ValueError(fields["role"])
    inputs, in_a_file = fields["inputs"], inputs_by_name(game)
    counts = {n: in_a_file[n].check(v) for n, v in inputs.items() if n in game.sheet.counts}
    return Character(
        name,
        game.name,
        checked(game, {n: v for n, v in inputs.items() if n not in counts}) | counts,
        Report(**{part: tuple(map(str, lines)) for part, lines in fields["report"].items()}),
        {label: checked(game, inputs) for label, inputs in fields["weapons"].items()},
        fields["role"],
        {heading: str(text) for heading, text in fields["notes"].items()},
        bool(fields.get("is_sheet")),
        checked(game, fields.get("lacks", {})),
    )


def _seat_fields(numbers: Numbers, role: str) -> dict[str, object]:
    """A seated fighter's values are flat, so a hurt hero's full score stands beside them."""
    picked, brought = numbers.seats[role], numbers.brought[role]
    others = [each for each in numbers.waiting.values() if each.role == role]
    beneath = {
        **numbers.shared,
        **{n: v for f in numbers.seats.values() for n, v in f.values.items()},
    }
    return {
        "name": picked.name,
        "weapon": picked.weapon,
        "drafts": {each.name: (each.values, each.weapon) for each in others},
        "loans": {name: (value, beneath.get(name)) for name, value in brought.items()},
        "sheathed": {f.name: f.other_weapons for f in (picked, *others) if f.other_weapons},
        "full": {each.name: each.full for each in (picked, *others) if each.full},
    }


def _numbers(game: Game, fields: Any, party: Party) -> Numbers:
    values, brought = checked(game, fields["values"]), {}
    for role in ROLES:
        loans = fields["seats"][role]["loans"].items()
        lent = checked(game, {name: value for name, (value, _) in loans}).items() & values.items()
        his = owned_by(role, game, values)  # some inputs have become a seated fighter's own since
        brought[role] = {name: value for name, value in lent if name not in his}
        beneath = checked(game, {name: was for name, (_, was) in loans if was is not None})
        values = {n: v for n, v in values.items() if n not in brought[role]}
        values |= {n: v for n, v in beneath.items() if n in brought[role]}
    seats, waiting = {}, {}
    for role in ROLES:
        seat = fields["seats"][role]
        seats[role] = _fighter(
            SeatedFighter(game, role, str(seat["name"]), str(seat["weapon"])), values, seat, party
        )
        for name, (own, weapon) in seat["drafts"].items():
            waiting[role, name] = _fighter(
                SeatedFighter(game, role, name, str(weapon)), own, seat, party
            )
    pins = tuple(Pin(str(name), checked(game, pinned)) for name, pinned in fields["pins"])
    lineup = written.from_pairs(game, fields["lineup"]) if "lineup" in fields else None
    kept = fields.get("encounters", {}).items()
    encounters = {hero: from_fields(game, *each) for hero, each in kept}
    shared = owned_by(NOBODY, game, values)
    return Numbers(game, shared, seats, brought, waiting, pins[:MAX_PINS], lineup, encounters)


def _fighter(who: SeatedFighter, values: Any, seat: Any, party: Party) -> SeatedFighter:
    """Where no full score was stored, it is the saved one."""
    game, full = who.game, seat.get("full", {}).get(who.name)
    full = checked_value(game, game.pool, full) if full else who.saved_full(party)
    weapons = seat["sheathed"].get(who.name, {})
    others = {label: checked(game, edits) for label, edits in weapons.items()}
    return replace(who.showing(checked(game, values), int(full)), other_weapons=others)
