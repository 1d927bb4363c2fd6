"""Where one option overtakes another, solved by sympy from the two formulas."""

from fractions import Fraction
from typing import NamedTuple

import sympy

from rules_explorer.explain.formulas import Formula, formula
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Given, Value
from rules_explorer.question.odds import Odds
from rules_explorer.question.presentation import BreakEven
from rules_explorer.rolls.tree import Node
from rules_explorer.words import exact, number, percent, sentence


class Crossing(NamedTuple):
    threshold: Fraction | None
    """What the unknown must exceed; None if it makes no difference."""
    first: Value | None
    """The lowest value of the input at which it does."""


def solve(calculator: AnyCalculator, rule: BreakEven, given: Given) -> Crossing | None:
    """None if the rules forbid one of the two options."""
    unknown, figure = sympy.Symbol(rule.unknown), calculator.figure(rule.figure)
    options = [calculator.option(name) for name in (rule.option, rule.rival)]
    formulas: dict[Value, list[Formula]] = {}
    for value in calculator.input(rule.input).values(given):
        plays = Odds(calculator, given | {rule.input: value}, options).prospects.values()
        pair = [formula(prospect, figure) for prospect in plays if isinstance(prospect, Node)]
        if len(pair) == 2 and unknown in pair[0].values:
            formulas[value] = pair
    if not formulas:
        return None
    option, rival = next(iter(formulas.values()))
    known = {symbol: value for symbol, value in option.values.items() if symbol != unknown}
    roots = sympy.solve(
        option.expression.subs(known) - rival.expression.subs(rival.values), unknown
    )
    if not roots:
        return Crossing(None, None)
    above = [value for value, pair in formulas.items() if pair[0].values[unknown] > roots[0]]
    return Crossing(Fraction(roots[0].p, roots[0].q), above[0] if above else None)


def in_words(calculator: AnyCalculator, rule: BreakEven, given: Given) -> str:
    declared, cases = calculator.input(rule.input), []
    for case, changes in rule.cases.items():
        crossing = solve(calculator, rule, given | changes)
        if crossing is None:
            cases.append(f"{case}, one of the two is not allowed")
        elif crossing.threshold is None:
            cases.append(f"{case}, never: the two are equal")
        else:
            limit = crossing.threshold
            rounded = number(limit) if limit > 1 else percent(limit)
            first = (
                f"from {declared.label} {crossing.first}" if crossing.first is not None else "never"
            )
            cases.append(
                f"{case}, {first} ({rule.unknown} must exceed {exact(limit)}, or {rounded})"
            )
    return sentence(f"{rule.subject}: {'; '.join(cases)}. Here {rule.unknown} is {rule.meaning}")
