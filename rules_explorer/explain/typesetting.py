"""Formulas as MathML. Browsers typeset it themselves, so it needs no script and no network."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy
from sympy.printing.mathml import MathMLPresentationPrinter

_MOST_ON_A_LINE = 30
"""In operations."""


class _Printer(MathMLPresentationPrinter):  # type: ignore[misc]
    def _print_Piecewise(self, cases: sympy.Piecewise) -> Any:  # noqa: N802
        """sympy's own puts all the cases on one line."""
        rows = [
            [self._print(piece), self._text("otherwise")]
            if when is sympy.true
            else [
                self._print(piece),
                self._row(self._text("if\N{NO-BREAK SPACE}"), self._print(when)),
            ]
            for piece, when in cases.args
        ]
        table = self._table(rows)
        table.setAttribute("class", "rx-cases")
        return table

    def lines(self, terms: Sequence[sympy.Expr]) -> Any:
        rows = []
        for place, term in enumerate(terms):
            is_taken = term.could_extract_minus_sign()
            sign = "−" if is_taken else "+" if place else ""
            rows.append([self._text(sign, "mo"), self._print(-term if is_taken else term)])
        return self._table(rows)

    def _table(self, rows: Iterable[Iterable[Any]]) -> Any:
        cells = ([self._element("mtd", cell) for cell in row] for row in rows)
        table = self._element("mtable", *(self._element("mtr", *row) for row in cells))
        table.setAttribute("displaystyle", "true")
        return table

    def _row(self, *parts: Any) -> Any:
        return self._element("mrow", *parts)

    def _text(self, text: str, tag: str = "mtext") -> Any:
        return self._element(tag, self.dom.createTextNode(text))

    def _element(self, tag: str, *children: Any) -> Any:
        element = self.dom.createElement(tag)
        for child in children:
            element.appendChild(child)
        return element


def mathml(expression: sympy.Expr) -> str:
    return _math(_Printer({"mul_symbol": "dot"})._print(expression))


def in_lines(expression: sympy.Expr) -> str:
    """A long sum has a line for each term, the shortest first."""
    parts = (sympy.expand_mul(term, deep=False) for term in sympy.Add.make_args(expression))
    terms = sorted((t for part in parts for t in sympy.Add.make_args(part)), key=sympy.count_ops)
    if len(terms) == 1 or expression.count_ops() <= _MOST_ON_A_LINE:
        return mathml(expression)
    return _math(_Printer({"mul_symbol": "dot"}).lines(terms))


def _math(element: Any) -> str:
    markup = element.toxml().replace("<mo>-</mo>", "<mo>−</mo>").replace("<mn>-", "<mn>−")
    return f'<math displaystyle="true">{markup}</math>'
