"""Seeded inputs for any calculator."""

from random import Random

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.question.calculator import legal_values
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import DiceInput, Given, Number

SINGLE_BLOWS = [
    name for name, calculator in CALCULATORS.items() if not isinstance(calculator, FightCalculator)
]
FIGHTS = [
    name for name, calculator in CALCULATORS.items() if isinstance(calculator, FightCalculator)
]
DICE = ("0d6", "1d4-3", "1d6", "2d+1", "12", "3dx2", "4d6kh3", "2d8+3")
# Fights stay small, so that many can be solved.
FIGHT_CAPS = {"endurance": 11, "foe_endurance": 9, "foes": 2, "hold_out": 2, "hp": 12, "foe_hp": 6}
FIGHT_CAPS |= {"hope_points": 1, "fights": 2, "allies": 1}
CROWDED_CAPS = {"hp": 5, "foe_hp": 3}


def seeded_inputs(name, count, *, corners=False):
    calculator, dice = CALCULATORS[name], Random(name)
    for _ in range(count):
        values = {each.name: each.default for each in calculator.inputs}
        share = dice.choice((0.15, 0.4, 1))
        for each in calculator.inputs:
            if dice.random() < share:
                choices = DICE if isinstance(each, DiceInput) else each.values(Given(values))
                ends = corners and isinstance(each, Number)
                values[each.name] = dice.choice((choices[0], choices[-1]) if ends else choices)
        if calculator.solves_fights:
            is_crowded = name in SINGLE_BLOWS or (name == "gurps.duel" and values["foes"] > 1)
            caps = FIGHT_CAPS | CROWDED_CAPS if is_crowded else FIGHT_CAPS
            values |= {key: min(values[key], cap) for key, cap in caps.items() if key in values}
        yield legal_values(calculator, values)[0]
