"""Where a position leads under a solved play, and the turns that pass with nobody hurt."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rules_explorer.fight.exact.cycle import stuck_slots
from rules_explorer.fight.model import Position
from rules_explorer.fight.solution import Solution

Spot = Position[Any]
Leads = dict[Spot, Fraction]
"""The chance of each next position."""


def leads_from(solution: Solution, position: Spot) -> Leads:
    forks = solution.board.forks_at(position)
    total, leads = sum(fork.ways for fork in forks), defaultdict[Spot, Fraction](Fraction)
    for fork, pick in zip(forks, solution.picks(position), strict=True):
        move = fork.moves[pick]
        for ways, effect in zip(move.ways, move.effects, strict=True):
            after = solution.fight.after(position, effect)
            leads[after] += Fraction(fork.ways * ways, total * move.total)
    return dict(leads)


def loop_from(solution: Solution, first: Spot) -> dict[Spot, Leads]:
    """This position, and those that follow it while nobody is hurt and can lead back to it."""
    if solution.fight.hold_out:  # each round then brings the end nearer
        return {first: leads_from(solution, first)}
    found, loop = [first], {}
    for position in found:  # the list grows as positions are found
        loop[position] = leads_from(solution, position)
        found += [after for after in _unhurt(position, loop[position]) if after not in found]
    return loop


def dead_ends(loop: dict[Spot, Leads]) -> set[Spot]:
    """The positions of a loop from which nobody can ever be hurt."""
    places = {position: place for place, position in enumerate(loop)}
    stays = [tuple((places[p], 1) for p in leads if p in places) for leads in loop.values()]
    stuck = stuck_slots(stays, [bool(leads.keys() - loop.keys()) for leads in loop.values()])
    return {position for position, place in places.items() if place in stuck}


def _unhurt(position: Spot, leads: Leads) -> Iterator[Spot]:
    return (after for after in leads if (after.you, after.foes) == (position.you, position.foes))
