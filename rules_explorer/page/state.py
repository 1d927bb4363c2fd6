"""All that the user has set up, as one value. Undo goes back to an earlier one."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import game_of
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.lineups import example_names
from rules_explorer.characters.roles import examples, inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.lazy import lazy
from rules_explorer.page import lineup
from rules_explorer.page.controls import set_aside
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.party import Party
from rules_explorer.page.seated import CUSTOM, ROLES, Values
from rules_explorer.page.setup import Setup, opening
from rules_explorer.page.tabs.find import SEARCHING
from rules_explorer.page.tabs.tab import Bench, Pin
from rules_explorer.page.tabs.workshop import MOST_PICKED, lineup_settings
from rules_explorer.question.calculator import AnyCalculator, legal_values
from rules_explorer.question.inputs import Side, Value


class Place(NamedTuple):
    """Where the user is looking."""

    calculator: AnyCalculator
    view_name: str = ""
    settings: Mapping[str, Value] = {}

    def moved_to(self, calculator: AnyCalculator) -> Place:
        """Within a game, the workshop keeps its lineup."""
        game = game_of(calculator)
        if game.name != game_of(self.calculator).name:
            return Place(calculator)
        kept = {each.name for question in game.calculators for each in lineup_settings(question)}
        return Place(calculator, "", {n: v for n, v in self.settings.items() if n in kept})

    def with_no_search(self) -> Place:
        """Any change ends a search, and waits to be asked for the next."""
        return self._replace(
            settings={n: v for n, v in self.settings.items() if n != SEARCHING.name}
        )


class Visit(NamedTuple):
    """Numbers that came from outside, and stand in front of the user's own."""

    numbers: Numbers
    source: str
    """Fits after 'from': 'a link'."""
    origin: str = ""
    """What tells its link from others."""
    has_blows: bool = False
    """Whether it has been played with, and so is stored."""


@dataclass(frozen=True)
class PageState:
    place: Place
    party: Party = field(default_factory=Party)
    games: Mapping[str, Numbers] = field(default_factory=dict)
    """Those whose numbers the user has touched. The others open on examples."""
    visit: Visit | None = None
    namesakes: tuple[Character, ...] = ()
    """Those of an upload who differ from someone in the party, until the user says which stays."""

    @lazy
    def game(self) -> Game:
        return game_of(self.place.calculator)

    @property
    def is_visiting(self) -> bool:
        return self.visit is not None and self.visit.numbers.game.name == self.game.name

    @property
    def hides_own_numbers(self) -> bool:
        return self.is_visiting and self.game.name in self.games

    @lazy
    def numbers(self) -> Numbers:
        if self.visit and self.is_visiting:
            return self.visit.numbers
        return self.games.get(self.game.name) or Numbers.of(
            opening(self.place.calculator), self.party
        )

    def is_edited(self, role: str) -> bool:
        return self.numbers.on_screen(role).is_edited(self.party)

    def can_save(self, role: str) -> bool:
        """Not over someone of the other side, nor a visit's numbers over the user's own."""
        name = self.numbers.seats[role].name
        known = self.party.find(self.game, role, name)
        return name != CUSTOM and not (known and (known.role != role or self.hides_own_numbers))

    def with_numbers(self, numbers: Numbers) -> PageState:
        """A visit that hides nothing becomes the user's own once it is changed."""
        if self.visit and self.hides_own_numbers:
            return replace(self, visit=self.visit._replace(numbers=numbers))
        visit = None if self.is_visiting else self.visit
        return replace(self, games={**self.games, self.game.name: numbers}, visit=visit)

    @lazy
    def setup(self) -> Setup:
        (calculator, view_name, settings), numbers = self.place, self.numbers
        setup = Setup(
            calculator,
            self._legal[0],
            view_name,
            settings,
            numbers.seats[HERO].name,
            numbers.seats[FOE].name,
            tuple(
                Pin(name, numbers.for_question(calculator, values)) for name, values in numbers.pins
            ),
            frozenset(r for r in ROLES if numbers.seats[r].name != CUSTOM and self.is_edited(r)),
            gaps=tuple(filter(None, (numbers.on_screen(r).gaps(self.party) for r in ROLES))),
            weapons=numbers.seats[HERO].at_hand(calculator, self.party),
        )
        if setup.view.is_battle:
            game, party, kept = self.game, self.party, numbers.lineup
            found = (
                lineup.opening(game, party) if kept is None else lineup.following(game, party, kept)
            )
            return replace(setup, lineup=found)
        if not (setup.view.is_workshop or setup.view.meets_the_partys_foes):
            return setup
        benches = {role: bench_for(role, calculator, self.party, numbers) for role in ROLES}
        return replace(setup, benches=benches)

    @property
    def lineup_editor(self) -> lineup.Editor:
        present = {
            name: (each.values, each.as_saved(self.party).values)
            for (role, name), each in self.numbers.with_those_picked(self.party).items()
            if role == HERO
        }
        return lineup.Editor(self.setup.scenario, self.party, present)

    @property
    def set_aside(self) -> list[str]:
        """What this question does not allow. It is kept for the questions that do."""
        return [set_aside(error, self.place.calculator.inputs) for error in self._legal[1]]

    @lazy
    def _legal(self) -> tuple[dict[str, Value], list[BadInput]]:
        calculator, numbers = self.place.calculator, self.numbers
        return legal_values(calculator, numbers.for_question(calculator, numbers.values))


MOST_EXAMPLES = {HERO: 6, FOE: 4}
ON_SCREEN = {HERO: "The hero on screen", FOE: "The foe on screen"}


def bench_for(role: str, calculator: AnyCalculator, party: Party, numbers: Numbers) -> Bench:
    """Whom the workshop can try a rule on, and who is picked until the user says otherwise."""
    game = numbers.game
    sides = (Side.YOU,) if role == HERO else (Side.FOE, Side.SITUATION)
    own = [each for name in party.offered(game, role) if (each := party.find(game, role, name))]
    fighters: dict[str, Values] = {}
    for character in (*own, *examples(game, role).values()):
        with suppress(BadInput):  # not everyone can take the other side
            inputs = inputs_as(role, character).items()
            fighters.setdefault(
                character.name, {n: v for n, v in inputs if game.inputs[n].side in sides}
            )
    fighters[ON_SCREEN[role]] = {
        n: v for n, v in numbers.values.items() if game.inputs[n].side in sides
    }
    ours = sorted(each.name for each in own if each.role == role)  # as the browser's store has them
    usual = ours or example_names(calculator, role)[: MOST_EXAMPLES[role]] or [ON_SCREEN[role]]
    assumed = [gap for each in own for gap in party.filled_in(game, role, each.name)]
    return Bench(fighters, usual[:MOST_PICKED], ours, assumed)
