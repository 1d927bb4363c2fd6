"""All that the explorer shows at one moment, as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_explorer.battles.lineup import Lineup
from rules_explorer.battles.scenario import Scenario, table_inputs
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import game_of
from rules_explorer.catalog.sheet import Gaps
from rules_explorer.characters.character import FOE
from rules_explorer.lazy import lazy
from rules_explorer.page.followed.encounter import Encounter
from rules_explorer.page.tabs.catalog import settings_of, views_of
from rules_explorer.page.tabs.tab import Bench, Pin, Scene, Tab
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.checking import counted_apart, edited
from rules_explorer.question.figures import Aim
from rules_explorer.question.inputs import Choice, Given, Side, Value
from rules_explorer.question.odds import Odds, Weapons


class Asked(NamedTuple):
    """All of a set-up that its answer depends on."""

    calculator: AnyCalculator
    given: Given
    foe: str
    caveats: Caveats
    weapons: Weapons

    def odds(self, *, exact: bool = False) -> Odds:
        calculator, given, foe, caveats, weapons = self
        return Odds(calculator, given, exact=exact, foe=foe, caveats=caveats, weapons=weapons)


@dataclass(frozen=True)
class Setup:
    calculator: AnyCalculator
    values: Mapping[str, Value] = field(default_factory=dict)
    """Over the question's own defaults. They may serve the game's other questions too."""
    view_name: str = ""
    settings: Mapping[str, Value] = field(default_factory=dict)
    character: str = ""
    foe: str = ""
    pins: tuple[Pin, ...] = ()
    edited: frozenset[str] = frozenset()
    """The roles whose numbers are not those that the named character has."""
    benches: Mapping[str, Bench] = field(default_factory=dict)
    """For a view of the workshop. Like `edited`, it comes from the party and is not in a link."""
    lineup: Lineup | None = None
    """For a view of a battle."""
    gaps: tuple[Gaps, ...] = ()
    """Of those who are picked. These come from the party too."""
    weapons: Weapons = ()
    encounter: Encounter | None = None
    """Only in a link that opens a fight under way."""

    @property
    def game(self) -> Game:
        return game_of(self.calculator)

    @lazy
    def view(self) -> Tab:
        return views_of(self.calculator)[self.view_name or self.calculator.pictures.opens_on]

    @property
    def aim(self) -> Aim:
        return self.calculator.aim(str(self.settings.get("aim", "")))

    def given(self) -> Given:
        return self._given

    @lazy
    def _given(self) -> Given:
        return given_for(self.calculator, self.values)

    @property
    def foe_name(self) -> str:
        """For the verdict: only while the foe's numbers are its own."""
        return "" if FOE in self.edited else self.foe

    @lazy
    def asked(self) -> Asked:
        caveats = self.game.caveats(self.calculator, self.values, self.gaps)
        return Asked(self.calculator, self.given(), self.foe_name, caveats, self.weapons)

    def odds(self) -> Odds:
        return self.asked.odds()

    def settings_in_force(self) -> dict[str, Value]:
        declared = settings_of(self.calculator, self.view)
        settings = {each.name: self.settings.get(each.name, each.default) for each in declared}
        for each in declared:  # views share settings, and one may offer more than another
            if isinstance(each, Choice) and settings[each.name] not in each.choices:
                settings[each.name] = each.default
        return self.view.settle(self.calculator, settings)

    @property
    def rulings(self) -> dict[str, Value]:
        inputs = self.game.inputs
        return {name: v for name, v in self.values.items() if inputs[name].side is Side.TABLE}

    @lazy
    def scenario(self) -> Scenario:
        values = {**self.values, **vars(self.given())}
        table = {e.name: values.get(e.name, e.default) for e in table_inputs(self.game)}
        return Scenario(self.game, self.lineup or (), Given(table))

    def scene(self, odds: Odds) -> Scene:
        return Scene(
            odds, self.aim, Given(self.settings_in_force()), self.pins, self.benches, self.rulings
        )

    def setting(self, changes: Mapping[str, Value]) -> "Setup":
        values = edited(self.calculator.inputs, self.values, changes)
        moved = [name for name, value in changes.items() if self.values.get(name) != value]
        return replace(self, values=values, gaps=tuple(each.without(moved) for each in self.gaps))

    def shows_the_same_as(self, other: "Setup") -> bool:
        def shown(setup: Setup) -> object:
            pins = [(name, self.game.off_default(values)) for name, values in setup.pins]
            return (
                self.game.off_default(setup.values),
                setup.character,
                setup.foe,
                pins,
                setup.lineup,
            )

        return shown(self) == shown(other)

    def name_of(self, role: str) -> str:
        name = self.foe if role == FOE else self.character
        return f"{name} (edited)" if name and role in self.edited else name

    def changed_inputs(self) -> list[str]:
        """Those of this question that are not at their defaults, in labels."""
        given = self.given()
        return [
            f"{each.label}: {each.show(given[each.name])}"
            for each in self.calculator.inputs
            if given[each.name] != each.default
        ]


def inputs_told(changed: Sequence[str]) -> str:
    if not changed:
        return "All inputs at their defaults"
    return f"{'; '.join(changed)}; all else at its default"


def opening(calculator: AnyCalculator) -> Setup:
    """On the examples that make its choice a real one."""
    game, hero, foe = game_of(calculator), calculator.pictures.hero, calculator.pictures.foe
    values = {**game.heroes.get(hero, {}), **game.foes.get(foe, {})}
    return Setup(calculator, counted_apart(calculator.inputs, values, {}), character=hero, foe=foe)
