"""A hero and the foes that he is improved against, where a program or a command names them."""

from collections.abc import Mapping

from rules_explorer.analysis.improving import Improver, can_improve
from rules_explorer.catalog.games import listed_calculators
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.lineups import side_of
from rules_explorer.characters.roles import cast_for, other_weapons, with_inputs
from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.words import listed


def improver_for(
    calculator: AnyCalculator, character: object, foes: object, inputs: Mapping[str, object]
) -> Improver:
    if not can_improve(calculator):
        names = [name for name, each in listed_calculators().items() if can_improve(each)]
        raise BadInput(
            f"{calculator.name} is not allowed: give a whole fight that has gear, upgrades or a"
            f" number with skill=True, such as {listed(names, 'or')}."
        )
    cast, inputs = cast_for(calculator, character, None, inputs)
    against = [None] if foes is None else side_of(calculator, FOE, foes, "foe")
    casts = (cast | {FOE: foe} if foe else cast for foe in against)
    fights = [given_for(calculator, with_inputs(calculator, each, inputs)) for each in casts]
    return Improver(calculator, fights, other_weapons(calculator, cast.get(HERO)))
