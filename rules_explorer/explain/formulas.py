"""A figure as a sympy formula in named chances. Import this only when one is asked for."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

import sympy

from rules_explorer.explain.steps import roll_identity
from rules_explorer.question.figures import Chance, Figure
from rules_explorer.rolls.tree import Both, Node, Repeat, Roll


class Formula(NamedTuple):
    """`expression.subs(values)` is the exact figure; with `.doit()`, if it holds a sum."""

    expression: sympy.Expr
    values: dict[sympy.Symbol, sympy.Rational]
    meanings: dict[sympy.Symbol, str]


def formula(tree: Node, figure: Figure) -> Formula:
    writer = _Writer(figure)
    expression = writer.write(tree)
    used = [symbol for symbol in writer.values if symbol in expression.free_symbols]
    return Formula(
        expression, {s: writer.values[s] for s in used}, {s: writer.meanings[s] for s in used}
    )


class _Writer:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.at_least_once = figure, isinstance(figure, Chance)
        self.values: dict[sympy.Symbol, sympy.Rational] = {}
        self.meanings: dict[sympy.Symbol, str] = {}
        self._symbols: dict[Hashable, sympy.Symbol] = {}
        self._written: dict[Node, sympy.Expr] = {}

    def write(self, node: Node) -> sympy.Expr:
        if node not in self._written:
            self._written[node] = self._write(node)
        return self._written[node]

    def _write(self, node: Node) -> sympy.Expr:
        if isinstance(node, Roll):
            return self._amount(node) if node.source.labels is None else self._roll(node)
        if isinstance(node, Both):
            first, second = self.write(node.first), self.write(node.second)
            return 1 - (1 - first) * (1 - second) if self.at_least_once else first + second
        if isinstance(node, Repeat):
            one = self.write(node.part)
            tries = self._named("n", "", "the number of tries", Fraction(node.count))
            return 1 - (1 - one) ** tries if self.at_least_once else tries * one
        return sympy.Rational(self.figure.of(node))

    def _roll(self, roll: Roll) -> sympy.Expr:
        chances = self._branch_chances(roll)
        leading_to: dict[sympy.Expr, sympy.Expr] = defaultdict(int)
        for chance, child in zip(chances, roll.children, strict=True):
            leading_to[self.write(child)] += chance
        if len(leading_to) == 1:
            return next(iter(leading_to))
        return sympy.Add(*(chance * follows for follows, chance in leading_to.items()))

    def _branch_chances(self, roll: Roll) -> list[sympy.Expr]:
        source = roll.source
        letter = source.symbol or source.name[:1].upper() or "R"
        title = source.name + "".join(f" against {score.value}" for score in source.scores)

        def chance(place: int, subscript: str) -> sympy.Symbol:
            label, ways, _ = roll.branches[place]
            meaning = f"{title}: the chance of “{label}”"
            return self._named(
                letter, subscript, meaning, Fraction(ways, roll.total), roll_identity(roll)
            )

        if len(roll.branches) == 2:
            return [chance(0, ""), 1 - chance(0, "")]
        return [chance(place, str(place + 1)) for place in range(len(roll.branches))]

    def _amount(self, roll: Roll) -> sympy.Expr:
        value = self.figure.of(roll)
        if all(self.figure.of(child) == value for child in roll.children):
            return sympy.Rational(value)
        kind, letter = ("chance of", "q") if self.at_least_once else ("mean", "m")
        source = roll.source
        meaning = f"{source.name} ({source.throws.name}): the {kind} “{self.figure.label}”"
        return self._named(letter, "", meaning, value)

    def _named(
        self, letter: str, subscript: str, meaning: str, value: Fraction, source: Hashable = None
    ) -> sympy.Symbol:
        key = meaning, value, source
        if key not in self._symbols:
            while (
                symbol := sympy.Symbol(f"{letter}_{subscript}" if subscript else letter)
            ) in self.values:
                letter += "\N{PRIME}"
            self._symbols[key] = symbol
            self.values[symbol], self.meanings[symbol] = sympy.Rational(value), meaning
        return self._symbols[key]
