"""The heroes and foes that a house rule is tried on, and the fights between them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_explorer.question.calculator import AnyCalculator, given_for, legal_values
from rules_explorer.question.fights import Circumstance
from rules_explorer.question.inputs import Given, Side, Value

Fighters = Mapping[str, Mapping[str, Value]]
"""Each one's inputs, by name."""


class Pair(NamedTuple):
    hero: str
    foe: str


Fights = Mapping[Pair, Given]


class Pairings(NamedTuple):
    heroes: Fighters
    foes: Fighters

    def fights(self, calculator: AnyCalculator, table: Given) -> Fights:
        """Each hero against each foe, over the defaults and under one table's rulings."""
        rulings = {e.name: table[e.name] for e in calculator.inputs if e.side is Side.TABLE}
        fights = {}
        for hero, own in self.heroes.items():
            for foe, theirs in self.foes.items():
                values, _ = legal_values(calculator, {**own, **theirs, **rulings})
                fights[Pair(hero, foe)] = given_for(calculator, values)
        return fights


def under(fights: Fights, circumstances: Iterable[Circumstance]) -> Fights:
    inputs = {name: value for each in circumstances for name, value in each.inputs.items()}
    return {pair: given | inputs for pair, given in fights.items()}


def as_written(calculator: AnyCalculator, given: Given) -> Given:
    return given | {dial.name: dial.in_the_text for dial in calculator.dials}
