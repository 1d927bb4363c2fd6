"""Lay an option's trees for all values of some inputs over each other, and write them as one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import prod
from typing import Any

import sympy

from rules_explorer import progress
from rules_explorer.errors import BadInput, TooLarge, shown
from rules_explorer.explain.formulas import Formula
from rules_explorer.explain.sliders.feat import COUNTERS, by_feat
from rules_explorer.explain.sliders.steps import NoFormula, Point, fitted
from rules_explorer.explain.sliders.totals import by_total
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.figures import Chance, Figure
from rules_explorer.question.inputs import Given, Number, Value
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.tree import NOTHING, Both, Node, Outcome, Repeat, Roll
from rules_explorer.words import listed

MAX_INPUTS, MAX_POINTS = 3, 10_000

Trees = Mapping[Point, Node]


def formula_in(
    calculator: AnyCalculator, given: Given, option: str, figure: str, names: object
) -> Formula:
    """It holds at every value of these inputs that allows the option, with the others as given."""
    inputs = _checked(calculator, names)
    anywhere = given | {each.name: each.default for each in inputs}
    try:
        expression = _expression(calculator.as_written, anywhere, option, figure, inputs)
    except NoFormula as reason:
        raise BadInput(
            f"“{calculator.figure(figure).label}” has no short formula in"
            f" {listed(f'“{each.label}”' for each in inputs)}, because {reason}."
            " Try other inputs, or sweep these.",
            "of",
        ) from None
    symbols = {sympy.Symbol(each.name): each for each in inputs}
    return Formula(
        expression,
        {symbol: sympy.Rational(str(given[each.name])) for symbol, each in symbols.items()},
        {symbol: each.label for symbol, each in symbols.items()}
        | {counter: meaning for counter, meaning in COUNTERS.items() if expression.has(counter)},
    )


def _checked(calculator: AnyCalculator, names: object) -> tuple[Number, ...]:
    several: Iterable[Any] = (
        names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    )
    inputs = [calculator.input(name) for name in islice(several, MAX_INPUTS + 1)]
    numbers = tuple(each for each in dict.fromkeys(inputs) if isinstance(each, Number))
    if not 1 <= len(inputs) == len(numbers) <= MAX_INPUTS:
        raise BadInput(
            f"of={shown(names)} is not allowed: name 1 to {MAX_INPUTS} different inputs that are"
            " numbers.",
            "of",
        )
    return numbers


@lru_cache(maxsize=32)
def _expression(
    calculator: AnyCalculator, given: Given, option: str, figure: str, inputs: tuple[Number, ...]
) -> sympy.Expr:
    names = [each.name for each in inputs]
    widest = given | {each.name: each.high for each in inputs}
    axes = [each.values(widest) for each in inputs]
    if (count := prod(map(len, axes))) > MAX_POINTS:
        raise TooLarge(
            f"These inputs have {count:,} combinations, and the limit is {MAX_POINTS:,}."
            " Name fewer of them."
        )
    trees: dict[Point, Node] = {}

    def add(values: Sequence[Value]) -> None:
        try:
            here = given_for(calculator, vars(given) | dict(zip(names, values, strict=True)))
        except BadInput:  # one input may cap another
            return
        tree = Odds(calculator, here, [calculator.option(option)]).prospects.get(option)
        if isinstance(tree, Node):
            trees[tuple(Fraction(str(value)) for value in values)] = tree

    progress.in_stages(add, list(product(*axes)))
    return _SliderWriter(calculator.figure(figure), sympy.symbols(names)).write(trees)


class _SliderWriter:
    def __init__(self, figure: Figure, symbols: Sequence[sympy.Symbol]) -> None:
        self.figure, self.symbols = figure, symbols
        self.at_least_once = isinstance(figure, Chance)

    def write(self, trees: Trees) -> sympy.Expr:
        first, *others = (self.figure.of(tree) for tree in trees.values())
        if all(value == first for value in others):
            return sympy.Rational(first)
        if any(isinstance(tree, Repeat) for tree in trees.values()):
            return self._repeated(trees)
        if any(isinstance(tree, Both) for tree in trees.values()):
            return self._both(trees)
        rolls = {point: tree for point, tree in trees.items() if isinstance(tree, Roll)}
        if len(rolls) == len(trees):
            return self._roll(rolls)
        if rolls:
            raise NoFormula("the rule rolls dice at some of their values, and none at others")
        amounts = {point: int(self.figure.of(tree)) for point, tree in trees.items()}
        return fitted(amounts, self.symbols, "the amount")

    def _repeated(self, trees: Trees) -> sympy.Expr:
        counts, parts = {}, {}
        for point, tree in trees.items():
            part, counts[point] = (tree.part, tree.count) if isinstance(tree, Repeat) else (tree, 1)
            if part == NOTHING:
                counts[point] = 0
            else:
                parts[point] = part
        one, tries = self.write(parts), fitted(counts, self.symbols, "the number of tries")
        return 1 - (1 - one) ** tries if self.at_least_once else tries * one

    def _both(self, trees: Trees) -> sympy.Expr:
        pairs = {point: _as_two(tree) for point, tree in trees.items()}
        first, second = (self.write({p: pair[n] for p, pair in pairs.items()}) for n in (0, 1))
        return 1 - (1 - first) * (1 - second) if self.at_least_once else first + second

    def _roll(self, rolls: Mapping[Point, Roll]) -> sympy.Expr:
        source = next(iter(rolls.values())).source
        if any(roll.source.labels is None for roll in rolls.values()):
            raise NoFormula(f"they change what each total of “{source.name}” does")
        kinds = {type(roll.source.throws.recipe) for roll in rolls.values()}
        if len(kinds) > 1 or not all(roll.source.thrown for roll in rolls.values()):
            raise NoFormula(f"“{source.name}” is not one roll of dice")
        branches: dict[str, dict[Point, Node]] = defaultdict(dict)
        for point, roll in rolls.items():
            for label, _, then in roll.branches:
                branches[label][point] = then
        worth = {label: self.write(trees) for label, trees in branches.items()}
        return (by_feat if source.throws.recipe else by_total)(rolls, worth, self.symbols)


def _as_two(tree: Node) -> tuple[Node, Node]:
    """A part that is nothing has left no mark on the tree."""
    if isinstance(tree, Both):
        return tree.first, tree.second
    return (tree, NOTHING) if isinstance(tree, Outcome) else (NOTHING, tree)
