"""Each position of a loop as an equation in the others, and sympy's solution of them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import sympy

from rules_explorer.explain.fights.positions import Leads, Spot, dead_ends
from rules_explorer.fight.solution import Solution
from rules_explorer.words import about, decimal, percent


class Unknown(NamedTuple):
    equation: str
    solved: str


def solved_loop(
    solution: Solution, loop: dict[Spot, Leads], letters: Mapping[Spot, str]
) -> dict[Spot, Unknown]:
    """It is in fractions where every way out of the loop ends the fight."""
    symbols, stuck = {p: sympy.Symbol(letters[p]) for p in loop}, dead_ends(loop)
    is_exact = all(p.is_over or p in loop for leads in loop.values() for p in leads)
    equations, sides = [], {}
    for position, leads in loop.items():
        inside = {} if position in stuck else {p: c for p, c in leads.items() if p in loop}
        known = sum((c * solution.value(p) for p, c in leads.items() if p not in loop), Fraction())
        unknown = sum(sympy.Rational(chance) * symbols[p] for p, chance in inside.items())
        equations.append(sympy.Eq(symbols[position], unknown + sympy.Rational(known)))
        terms = [_term(chance, letters[p]) for p, chance in inside.items()]
        if known or not terms:
            terms.append(_written(known, is_exact))
        sides[position] = " + ".join(terms)
    (found,) = sympy.linsolve(equations, list(symbols.values()))
    values = {p: Fraction(int(v.p), int(v.q)) for p, v in zip(loop, found, strict=True)}
    return {
        position: Unknown(
            f"{letters[position]} = {sides[position]}",
            f"{letters[position]} = {_written(value, is_exact)} = {percent(value)}",
        )
        for position, value in values.items()
    }


def _term(chance: Fraction, letter: str) -> str:
    return letter if chance == 1 else f"{about(chance)} × {letter}"


def _written(value: Fraction, is_exact: bool) -> str:
    return about(value) if is_exact or value.denominator == 1 else decimal(value)
