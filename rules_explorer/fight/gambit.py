"""A gambit and the solved fight after it, as one tree of rolls."""

from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.model import Gambit, Position
from rules_explorer.fight.solution import Solution
from rules_explorer.rolls.throws import Throws
from rules_explorer.rolls.tree import NOTHING, Branch, Node, Outcome, Roll, Source


class Onward(NamedTuple):
    """The recipe of a step that stands for the rest of a fight."""

    solution: Solution
    position: Position[Any]


def leads_to(gambit: Gambit[Any]) -> dict[Position[Any], Fraction]:
    """The chance of each position after it."""
    chances: dict[Position[Any], Fraction] = {}
    for outcome, chance in gambit.tree.outcomes().items():
        after = gambit.fight.after(gambit.fight.start, gambit.effect(outcome))
        chances[after] = chances.get(after, 0) + chance
    return chances


def played_out(gambit: Gambit[Any], solution: Solution) -> Node:
    fight = gambit.fight
    won = Outcome(**{fight.turns.goal: True})

    def the_rest(outcome: Outcome) -> Node:
        after = fight.after(fight.start, gambit.effect(outcome))
        ways, total = solution.tidied(solution.value(after)).as_integer_ratio()
        if ways in (0, total):
            return won if ways else NOTHING
        readings = {"won": ways, "lost": total - ways}
        throws = Throws(fight.describe(after), readings, tuple, (), recipe=Onward(solution, after))
        labels = {label: label for label in throws.readings}
        source = Source("The rest of the fight", throws, (), "W", labels, thrown=False)
        return Roll(source, (Branch("won", ways, won), Branch("lost", total - ways, NOTHING)))

    return gambit.tree.then(the_rest)
