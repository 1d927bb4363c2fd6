"""One game's numbers, as layers: the table and the blow, and each side's sheet and state."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rules_explorer.battles.lineup import Lineup
from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.lazy import lazy
from rules_explorer.page.followed.deeds import position_of
from rules_explorer.page.followed.encounter import Encounter, facts_followed, owners_in
from rules_explorer.page.lineup import as_sent
from rules_explorer.page.party import Party
from rules_explorer.page.seated import NOBODY, ROLES, SeatedFighter, Values, owned_by
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import MAX_PINS, Pin
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.checking import counted_apart, counted_together, edited
from rules_explorer.question.inputs import Input, Value
from rules_explorer.words import LONGEST_NAME


@dataclass(frozen=True)
class Numbers:
    game: Game = field(compare=False)
    shared: Values
    """The table and the blow, which stay whoever is picked."""
    seats: Mapping[str, SeatedFighter]
    """Who is picked, by role."""
    brought: Mapping[str, Values]
    """What each of them says beyond himself, such as an archer's height. It leaves with him."""
    waiting: Mapping[tuple[str, str], SeatedFighter] = field(default_factory=dict)
    """By role and name: those who were picked before, and differ from what the party holds."""
    pins: tuple[Pin, ...] = ()
    lineup: Lineup | None = None
    """The battle's, once the user has changed it."""
    encounters: Mapping[str, Encounter] = field(default_factory=dict)
    """The fight that each hero is in the middle of, by his name."""

    @classmethod
    def of(cls, setup: Setup, party: Party) -> Numbers:
        """As a link or a cell gives them."""
        game, inputs = setup.game, setup.calculator.inputs
        own = {each.name: each.default for each in _with_own_defaults(setup.calculator, game)}
        values = counted_together(inputs, {}, {**own, **setup.values})
        seats = {
            role: SeatedFighter(game, role, name).recognized(values, party)
            for role, name in zip(ROLES, (setup.character, setup.foe), strict=True)
        }
        brought = {
            role: dict(_brought_by(seated, party).items() & values.items())
            for role, seated in seats.items()
        }
        pins = [Pin(name, counted_together(inputs, {}, {**own, **v})) for name, v in setup.pins]
        shared = _without(owned_by(NOBODY, game, values), set[str]().union(*brought.values()))
        lineup = setup.lineup and as_sent(game, party, setup.lineup)
        numbers = cls(game, shared, seats, brought, pins=tuple(pins), lineup=lineup)
        if not setup.encounter:
            return numbers
        now = position_of(game, setup.encounter).heros_state
        return numbers.setting(now, party, is_damage=True).in_the_fight(setup.encounter, party)

    @lazy
    def values(self) -> dict[str, Value]:
        """All the layers as flat inputs, over the game's defaults."""
        seateds = (seated.values for seated in self.seats.values())
        layers = self.shared, *seateds, *self.brought.values()
        return {name: value for layer in layers for name, value in layer.items()}

    def for_question(self, calculator: AnyCalculator, values: Values) -> dict[str, Value]:
        """Spelled out where the question would put a default of its own."""
        names = (each.name for each in _with_own_defaults(calculator, self.game))
        defaults = {name: self.game.inputs[name].default for name in names}
        return counted_apart(calculator.inputs, {**defaults, **values}, {})

    def on_screen(self, role: str) -> SeatedFighter:
        """With whatever the other side says of him."""
        return self.seats[role].showing(self.values, self.seats[role].full)

    def setting(self, changes: Values, party: Party, *, is_damage: bool = False) -> Numbers:
        """Each goes to its layer. Until a hero is hurt, a pool above the saved one is an edit."""
        inputs, pool, seats = self.game.inputs.values(), self.game.pool, {}
        for role, seated in self.seats.items():
            full = seated.full
            if pool in changes and pool not in seated.state and not is_damage:
                full = min(full, seated.saved_full(party))
            seats[role] = seated.showing(edited(inputs, seated.values, changes), full)
        shared = {**self.shared, **owned_by(NOBODY, self.game, changes)}
        return replace(self.without(changes), shared=shared, seats=seats)

    def without(self, names: Collection[str]) -> Numbers:
        """With these facts of the table and the blow at their defaults."""
        brought = {role: _without(values, names) for role, values in self.brought.items()}
        return replace(self, shared=_without(self.shared, names), brought=brought)

    def picking(self, role: str, name: str, party: Party) -> Numbers:
        """The one who leaves keeps his edits and his state, for when he is picked again."""
        if character := party.find(self.game, role, name):
            inputs_as(role, character)  # it refuses one who cannot take this side
        waiting = self.with_those_picked(party, [role])
        seated = waiting.pop((role, name), None) or SeatedFighter(self.game, role, name).as_saved(
            party
        )
        own = _brought_by(seated, party)
        brought = {other: _without(values, own) for other, values in self.brought.items()}
        return replace(self, waiting=waiting, brought={**brought, role: own}).seating(seated)

    def with_those_picked(
        self, party: Party, roles: Collection[str] = ROLES
    ) -> dict[tuple[str, str], SeatedFighter]:
        """Who would be waiting if these seats were left."""
        leaving = (self.seats[role] for role in roles)
        return {
            **self.waiting,
            **{(each.role, each.name): each for each in leaving if not each.is_untouched(party)},
        }

    def seating(self, seated: SeatedFighter) -> Numbers:
        """He takes his side as he is, whatever the other side said of it."""
        role = seated.role
        return replace(
            self,
            seats={**self.seats, role: seated},
            brought={r: _without(v, owned_by(role, self.game, v)) for r, v in self.brought.items()},
            waiting={key: each for key, each in self.waiting.items() if key != (role, seated.name)},
        )

    def in_the_fight(self, encounter: Encounter, party: Party) -> Numbers:
        """With this as the hero's fight. The foe and the situation are then as it has them."""
        game, position = self.game, position_of(self.game, encounter)
        own, foe = owners_in(game).fight, position.target
        wanted = {n: v for n, v in {**position.facts, **vars(foe.inputs)}.items() if n in own}
        numbers = replace(self, encounters={**self.encounters, self.seats[HERO].name: encounter})
        if numbers.seats[FOE].name != foe.kind:
            numbers = numbers.picking(FOE, foe.kind, party)
        now, wanted = facts_followed(game, numbers.values), facts_followed(game, wanted)
        changes = {name: wanted[name] for name in own if now[name] != wanted[name]}
        return numbers.setting(changes, party) if changes else numbers

    def pinned(self, name: str) -> Numbers:
        if len(self.pins) == MAX_PINS:
            raise BadInput(f"There are {MAX_PINS} pins already. Remove one under Compare first.")
        letter = next(c for c in "ABCD" if not any(pin.name.startswith(c) for pin in self.pins))
        pin = Pin(f"{letter}: {name}"[:LONGEST_NAME] if name else letter, self.values)
        return replace(self, pins=(*self.pins, pin))


def _brought_by(seated: SeatedFighter, party: Party) -> dict[str, Value]:
    inputs = seated.saved_inputs(party)
    return _without(inputs, owned_by(seated.role, seated.game, inputs))


def _without(values: Values, names: Collection[str]) -> dict[str, Value]:
    return {name: value for name, value in values.items() if name not in names}


def _with_own_defaults(calculator: AnyCalculator, game: Game) -> list[Input]:
    return [each for each in calculator.inputs if each.default != game.inputs[each.name].default]
