"""One game's current numbers, and what picking a character does to them. Nothing here is lost."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_explorer.characters.character import FOE, HERO, LONGEST_NAME, Character
from rules_explorer.characters.roles import inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.games.game import Game
from rules_explorer.page.party import Party
from rules_explorer.page.pin import MAX_PINS, Pin
from rules_explorer.page.setup import Setup
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Input, Side, Value

Values = Mapping[str, Value]
SIDES = {HERO: Side.YOU, FOE: Side.FOE}
CUSTOM = ""


class Draft(NamedTuple):
    """A side's numbers as they were left, with no Save."""

    values: Values
    weapon: str = ""


class Loan(NamedTuple):
    """An input beyond a character's own side, which holds only while that character is picked."""

    lent: Value
    before: Value | None


@dataclass(frozen=True)
class Seat:
    """Who is on one side."""

    name: str = CUSTOM
    weapon: str = ""
    drafts: Mapping[str, Draft] = field(default_factory=dict)
    """Of the others who were picked before, by name."""
    loans: Mapping[str, Loan] = field(default_factory=dict)
    sheathed: Mapping[str, Mapping[str, Values]] = field(default_factory=dict)
    """Unsaved edits to weapons that are not in hand, by character and weapon."""


@dataclass(frozen=True)
class Numbers:
    game: Game = field(compare=False)
    values: Values = field(default_factory=dict)
    """Over the game's defaults, which every question shares. Table rulings are here too."""
    seats: Mapping[str, Seat] = field(default_factory=lambda: {HERO: Seat(), FOE: Seat()})
    pins: tuple[Pin, ...] = ()

    @classmethod
    def of(cls, setup: Setup, party: Party) -> Numbers:
        """As a link or a cell gives them."""
        game, seats = setup.game, {}
        own = {
            name: declared.default
            for name, declared in _with_own_defaults(setup.calculator, game).items()
        }
        for role, name in (HERO, setup.character), (FOE, setup.foe):
            character = party.find(game, role, name)
            weapon = _likeliest_weapon(game, role, character, setup.values) if character else ""
            inputs = _inputs_if_any(role, character, weapon)
            seats[role] = Seat(name, weapon, loans=_loans(game, role, inputs, before={}))
        pins = tuple(Pin(pin.name, {**own, **pin.values}) for pin in setup.pins)
        return cls(game, {**own, **setup.values}, seats, pins)

    def for_question(self, calculator: AnyCalculator, values: Values) -> dict[str, Value]:
        """Spelled out where the question would put a default of its own."""
        names = _with_own_defaults(calculator, self.game)
        return {**{name: self.game.inputs[name].default for name in names}, **values}

    def on_side(self, role: str) -> dict[str, Value]:
        return _on_side(self.game, role, self.values)

    def is_edited(self, role: str, party: Party) -> bool:
        seat = self.seats[role]
        if seat.name == CUSTOM:
            return False
        character = party.find(self.game, role, seat.name)
        return not character or self.differs(role, _inputs_if_any(role, character, seat.weapon))

    def differs(self, role: str, other: Values) -> bool:
        ours, theirs = (_in_effect(self.game, each) for each in (self.values, other))
        return _on_side(self.game, role, ours) != _on_side(self.game, role, theirs)

    def shows_the_same_as(self, other: Numbers) -> bool:
        def shown(numbers: Numbers) -> object:
            pins = [(pin.name, _in_effect(self.game, pin.values)) for pin in numbers.pins]
            names = [numbers.seats[role].name for role in SIDES]
            return _in_effect(self.game, numbers.values), names, pins

        return shown(self) == shown(other)

    def picking(self, role: str, name: str, party: Party) -> Numbers:
        """The side that is left keeps its edits, for when it is picked again."""
        seat, character = self.seats[role], party.find(self.game, role, name)
        drafts = self.drafts_on_leaving(role, party)
        inputs = inputs_as(role, character) if character else {}
        own, weapon = drafts.pop(name, Draft(_on_side(self.game, role, inputs)))
        values = {n: v for n, v in self.values.items() if n not in self.on_side(role)}
        for lent, (value, before) in seat.loans.items():
            if values.get(lent) == value:  # unless the user has changed it since
                del values[lent]
                values |= {} if before is None else {lent: before}
        loans = _loans(self.game, role, inputs, before=values)
        values |= {**{lent: loan.lent for lent, loan in loans.items()}, **own}
        return self._seated(role, Seat(name, weapon, drafts, loans, seat.sheathed), values)

    def drafts_on_leaving(self, role: str, party: Party) -> dict[str, Draft]:
        seat = self.seats[role]
        is_custom = seat.name == CUSTOM and self.differs(role, {})
        if is_custom or self.is_edited(role, party) or seat.weapon:
            return {**seat.drafts, seat.name: Draft(self.on_side(role), seat.weapon)}
        return dict(seat.drafts)

    def reverted(self, role: str, party: Party) -> Numbers:
        seat = self.seats[role]
        inputs = _inputs_if_any(role, party.find(self.game, role, seat.name), seat.weapon)
        values = {n: v for n, v in self.values.items() if n not in self.on_side(role)}
        return replace(self, values=values | _on_side(self.game, role, inputs))

    def holding(self, role: str, weapon: str, party: Party) -> Numbers:
        """Another weapon. Edits to the old one wait with it, and edits to anything else stay."""
        seat = self.seats[role]
        character = party.find(self.game, role, seat.name)
        assert character
        weapons, held = _weapons(self.game, role, character), weapon_in_hand(character, seat.weapon)
        of_weapons = set().union(*weapons.values())
        edits = dict(seat.sheathed.get(seat.name, {}))
        left = {name: v for name, v in self.values.items() if name in of_weapons}
        if _in_effect(self.game, left) != _in_effect(self.game, weapons[held]):
            edits[held] = left
        values = {name: v for name, v in self.values.items() if name not in of_weapons}
        values |= edits.pop(weapon, weapons[weapon])
        sheathed = {name: e for name, e in {**seat.sheathed, seat.name: edits}.items() if e}
        return self._seated(role, replace(seat, weapon=weapon, sheathed=sheathed), values)

    def as_character(self, role: str, name: str, party: Party) -> Character:
        """This side as it is shown, with all else that the picked character has."""
        seat, shown = self.seats[role], self.on_side(role)
        known = party.find(self.game, role, seat.name)
        if known is None or known.role != role:
            return Character(name, self.game.name, shown, role=role)
        others = {n: v for n, v in known.inputs.items() if self.game.inputs[n].side != SIDES[role]}
        weapons = dict(known.weapons)
        if weapons:  # the one in hand becomes the default, which comes first
            held, names = weapon_in_hand(known, seat.weapon), set().union(*weapons.values())
            del weapons[held]
            weapons = {held: {n: v for n, v in shown.items() if n in names}, **weapons}
        return replace(known, name=name, inputs=shown | others, weapons=weapons)

    def named(self, role: str, name: str) -> Numbers:
        """The same numbers, under the name that they were just saved as, or else as Custom."""
        seat = self.seats[role]
        drafts = {other: draft for other, draft in seat.drafts.items() if other != name}
        return self._seated(role, replace(seat, name=name, weapon="", drafts=drafts), self.values)

    def pinned(self, name: str) -> Numbers:
        if len(self.pins) == MAX_PINS:
            raise BadInput(f"There are {MAX_PINS} pins already. Remove one under Compare first.")
        letter = next(c for c in "ABCD" if not any(pin.name.startswith(c) for pin in self.pins))
        pin = Pin(f"{letter}: {name}"[:LONGEST_NAME] if name else letter, self.values)
        return replace(self, pins=(*self.pins, pin))

    def _seated(self, role: str, seat: Seat, values: Values) -> Numbers:
        return replace(self, values=values, seats={**self.seats, role: seat})


def weapon_in_hand(character: Character, weapon: str) -> str:
    return weapon if weapon in character.weapons else next(iter(character.weapons), "")


def _weapons(game: Game, role: str, character: Character) -> dict[str, Values]:
    """What each one decides, under the names that this side has for it."""
    armed = {
        label: _on_side(game, role, _inputs_if_any(role, character, label))
        for label in character.weapons
    }
    names = set[str]().union(*character.weapons.values())
    names |= {game.as_foe[name] for name in names if name in game.as_foe}
    return {label: {n: v for n, v in each.items() if n in names} for label, each in armed.items()}


def _likeliest_weapon(game: Game, role: str, character: Character, values: Values) -> str:
    """A link has the weapon's numbers, and not its name. Nothing stands for the default one."""
    shown = _in_effect(game, values).items()
    misfits = {
        label: len(dict(shown ^ _in_effect(game, inputs).items()))
        for label, inputs in _weapons(game, role, character).items()
    }
    label = min(misfits, key=misfits.__getitem__, default="")
    return "" if label == weapon_in_hand(character, "") else label


def _inputs_if_any(role: str, character: Character | None, weapon: str) -> dict[str, Value]:
    """Nothing for someone who is not known, or who cannot take this side."""
    if character and weapon in character.weapons:
        character = character.with_weapon(weapon)
    try:
        return inputs_as(role, character) if character else {}
    except BadInput:
        return {}


def _on_side(game: Game, role: str, values: Values) -> dict[str, Value]:
    return {name: v for name, v in values.items() if game.inputs[name].side is SIDES[role]}


def _loans(game: Game, role: str, inputs: Values, before: Values) -> dict[str, Loan]:
    own = _on_side(game, role, inputs)
    return {name: Loan(v, before.get(name)) for name, v in inputs.items() if name not in own}


def _in_effect(game: Game, values: Values) -> dict[str, Value]:
    return {n: v for n, v in values.items() if v != game.inputs[n].default}


def _with_own_defaults(calculator: AnyCalculator, game: Game) -> dict[str, Input]:
    return {e.name: e for e in calculator.inputs if e.default != game.inputs[e.name].default}
