"""Whom the workshop's views can try a rule on, and who is picked until the user says otherwise."""

from contextlib import suppress

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.lineups import example_names
from rules_explorer.characters.roles import examples, inputs_as
from rules_explorer.errors import BadInput
from rules_explorer.page.fighter import Values
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.party import Party
from rules_explorer.page.tabs.tab import Bench
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Side

MOST_AT_FIRST = {HERO: 6, FOE: 4}
ON_SCREEN = {HERO: "The hero on screen", FOE: "The foe on screen"}


def bench_for(role: str, calculator: AnyCalculator, party: Party, numbers: Numbers) -> Bench:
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
    usual = [each.name for each in own if each.role == role] or example_names(calculator, role)
    return Bench(fighters, usual[: MOST_AT_FIRST[role]] or [ON_SCREEN[role]])
