"""Where a roll's counts come from: its dice as a polynomial, and each branch's terms."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

import sympy

from rules_explorer.analysis.distributions import Total, in_order
from rules_explorer.dice.distribution import Distribution
from rules_explorer.rolls.feat import T_ICON, FeatDice, success_die
from rules_explorer.rolls.throws import Throws
from rules_explorer.rolls.tree import Roll
from rules_explorer.words import listed, number

MOST_POLYNOMIAL_TERMS = 80
X, T = sympy.symbols("x t")


class Count(NamedTuple):
    label: str
    by_total: dict[Total, int]

    @property
    def ways(self) -> int:
        return sum(self.by_total.values())

    @property
    def totals(self) -> str:
        numbers = [number(total) for total in self.by_total if isinstance(total, int)]
        span = [" to ".join(dict.fromkeys((numbers[0], numbers[-1])))] if numbers else []
        return listed([*span, *(f"the {t}" for t in self.by_total if isinstance(t, str))])


def generating_polynomial(throws: Throws[Hashable]) -> sympy.Expr | None:
    """One factor for each die. Multiplied out, x^n t^m counts the ways to n pips and m T icons."""
    if sum(rolls * (len(die.ways) - 1) for die, rolls in throws.factors) > MOST_POLYNOMIAL_TERMS:
        return None
    factors = [_polynomial(die) ** rolls for die, rolls in throws.factors]
    if isinstance(recipe := throws.recipe, FeatDice):
        faces = success_die(recipe.weary).ways.items()
        marked = sympy.Add(
            *(n * X ** (worth % T_ICON) * T ** (worth // T_ICON) for worth, n in faces)
        )
        factors[-1] = marked**recipe.dice
    return sympy.Mul(*factors)


def multiplied_out(polynomial: sympy.Expr) -> dict[str, sympy.Expr]:
    """In two parts, where some throws have a T."""
    every, plain = (sympy.expand(polynomial.subs(T, marks)) for marks in (1, 0))
    return {"": every} if every == plain else {"With no T": plain, "With a T": every - plain}


def counts_of(roll: Roll) -> list[Count]:
    """For a roll with cases. An amount has a branch for each total, and nothing to add up."""
    if roll.source.labels is None:
        return []
    ways = {branch.label: Counter[Total]() for branch in roll.branches}
    for throw in roll.source.throws.each():
        ways[roll.source.label_of(throw.reading)][throw.total] += throw.ways
    return [
        Count(label, {total: found[total] for total in in_order(set(found)) if found[total]})
        for label, found in ways.items()
    ]


def _polynomial(die: Distribution) -> sympy.Expr:
    return sympy.Add(*(ways * X**face for face, ways in die.ways.items()))
