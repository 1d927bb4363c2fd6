"""Who a house rule is tried on, where a program names them."""

from collections.abc import Iterable, Mapping
from itertools import islice, product

from rules_explorer.analysis.lineup import Fights, Pair
from rules_explorer.catalog.games import game_of
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import found_for, with_inputs
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Side

MOST_ON_A_SIDE = 50


def example_names(calculator: AnyCalculator, role: str) -> list[str]:
    """Those that a fight's house rule is tried on by default. Other questions have none."""
    if not (isinstance(calculator, FightCalculator) and calculator.trial):
        return []
    game, (heroes, foes) = game_of(calculator), calculator.trial.examples
    return list((heroes or game.heroes) if role == HERO else (foes or game.foes))


def fights_between(
    calculator: AnyCalculator, heroes: object, foes: object, inputs: Mapping[str, object]
) -> Fights:
    """All under the same table rulings, so any in a character's own row are left out."""
    rulings = {each.name: each.default for each in calculator.inputs if each.side is Side.TABLE}
    fights = {}
    for hero, foe in product(
        side_of(calculator, HERO, heroes, "heroes"), side_of(calculator, FOE, foes, "against")
    ):
        cast = {role: each for role, each in ((HERO, hero), (FOE, foe)) if each}
        pair = Pair(*(each.name if each else "" for each in (hero, foe)))
        fights[pair] = given_for(calculator, with_inputs(calculator, cast, {**rulings, **inputs}))
    return fights


def side_of(
    calculator: AnyCalculator, role: str, wanted: object, argument: str
) -> list[Character | None]:
    if wanted is None:
        wanted = example_names(calculator, role)
        if not wanted:
            return [None]
    several = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    found = [
        found_for(game_of(calculator), role, each) for each in islice(several, MOST_ON_A_SIDE + 1)
    ]
    if not 1 <= len({each.name for each in found}) == len(found) <= MOST_ON_A_SIDE:
        raise BadInput(
            f"{argument}={shown([each.name for each in found])} is not allowed: give 1 to"
            f" {MOST_ON_A_SIDE} characters, each with a name of its own.",
            argument,
        )
    return list(found)
