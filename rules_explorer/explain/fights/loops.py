"""The turns that pass with nobody hurt, as equations in each other, and sympy's solution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.fight.exact.cycle import stuck_slots
from rules_explorer.fight.model import State
from rules_explorer.fight.solution import Solution
from rules_explorer.words import about, decimal, percent

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution

AnyState = State
Leads = dict[AnyState, Fraction]
"""The chance of each next state."""


def loop_from(solution: "RoundedSolution", first: AnyState) -> dict[AnyState, Leads]:
    """This state, and those that follow it while no pool or counter changes."""
    if solution.fight.hold_out:  # each round then brings the end nearer
        return {first: solution.transitions(first)}
    found, loop = [first], {}
    for state in found:  # the list grows as states are found
        loop[state] = solution.transitions(state)
        found += [after for after in loop[state] if is_unhurt(first, after) and after not in found]
    return loop


def is_unhurt(before: AnyState, after: AnyState) -> bool:
    return (before.you, before.ahead, before.counters) == (after.you, after.ahead, after.counters)


def dead_ends(loop: dict[AnyState, Leads]) -> set[AnyState]:
    """The states of a loop from which nobody can ever be hurt."""
    places = {state: place for place, state in enumerate(loop)}
    stays = [tuple((places[p], 1) for p in leads if p in places) for leads in loop.values()]
    stuck = stuck_slots(stays, [bool(leads.keys() - loop.keys()) for leads in loop.values()])
    return {state for state, place in places.items() if place in stuck}


class Unknown(NamedTuple):
    equation: str
    solved: str


def solved_loop(
    solution: Solution, loop: dict[AnyState, Leads], letters: Mapping[AnyState, str]
) -> dict[AnyState, Unknown]:
    """It is in fractions where every way out of the loop ends the fight."""
    import sympy  # a story needs the loops, and not their solution

    symbols, stuck = {p: sympy.Symbol(letters[p]) for p in loop}, dead_ends(loop)
    is_exact = all(p.is_over or p in loop for leads in loop.values() for p in leads)
    equations, sides = [], {}
    for state, leads in loop.items():
        inside = {} if state in stuck else {p: c for p, c in leads.items() if p in loop}
        known = sum((c * solution.value(p) for p, c in leads.items() if p not in loop), Fraction())
        unknown = sum(sympy.Rational(chance) * symbols[p] for p, chance in inside.items())
        equations.append(sympy.Eq(symbols[state], unknown + sympy.Rational(known)))
        terms = [_term(chance, letters[p]) for p, chance in inside.items()]
        if known or not terms:
            terms.append(_written(known, is_exact))
        sides[state] = " + ".join(terms)
    (found,) = sympy.linsolve(equations, list(symbols.values()))
    values = {p: Fraction(int(v.p), int(v.q)) for p, v in zip(loop, found, strict=True)}
    return {
        state: Unknown(
            f"{letters[state]} = {sides[state]}",
            f"{letters[state]} = {_written(value, is_exact)} = {percent(value)}",
        )
        for state, value in values.items()
    }


def _term(chance: Fraction, letter: str) -> str:
    return letter if chance == 1 else f"{about(chance)} × {letter}"


def _written(value: Fraction, is_exact: bool) -> str:
    return about(value) if is_exact or value.denominator == 1 else decimal(value)
