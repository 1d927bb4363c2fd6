"""The heroes and foes that a house rule is tried on, and the fights between them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_explorer.question.calculator import AnyCalculator, given_for, legal_values
from rules_explorer.question.fights import FIRST, Circumstance
from rules_explorer.question.inputs import Given, Input, Side, Value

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
        """Each hero against each foe, under one table's rulings and with its first to strike."""
        shared = (
            each for each in calculator.inputs if each.side is Side.TABLE or each.name == FIRST
        )
        rulings = {each.name: table[each.name] for each in shared}
        fights = {}
        for hero, own in self.heroes.items():
            for foe, theirs in self.foes.items():
                values, _ = legal_values(calculator, {**own, **theirs, **rulings})
                fights[Pair(hero, foe)] = given_for(calculator, values)
        return fights


def under(fights: Fights, circumstances: Iterable[Circumstance]) -> Fights:
    inputs = {name: value for each in circumstances for name, value in each.inputs.items()}
    return {pair: given | inputs for pair, given in fights.items()}


def in_the_text(inputs: Iterable[Input]) -> dict[str, Value]:
    return {each.name: each.in_the_text for each in inputs}


def off_the_text(inputs: Iterable[Input], table: Given) -> list[Input]:
    return [each for each in inputs if table[each.name] != each.in_the_text]
