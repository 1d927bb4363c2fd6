"""What `calculate` returns."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from rules_explorer import words
from rules_explorer.catalog.games import calculator_named, is_listed
from rules_explorer.errors import BadInput, unknown
from rules_explorer.lazy import lazy
from rules_explorer.plain_dice import Dice
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import FiguresByOption, Mean, Prospect
from rules_explorer.question.inputs import Value
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from rules_explorer.rolls.tree import Node

if TYPE_CHECKING:
    from pandas import DataFrame

    from rules_explorer.charts.chart import Portable
    from rules_explorer.explain.formulas import Formula


class Answer:
    """Exact figures. It shows as a verdict and a table, in a notebook or a terminal."""

    def __init__(self, odds: Odds) -> None:
        self._odds, self._calculator, self._given = odds, odds.calculator, odds.given
        self._foe, self._caveats, self._weapons = odds.foe, odds.caveats, odds.weapons
        self.figures: dict[str, dict[str, Fraction]] = odds.figures
        """Each allowed option's figures."""
        self.exact = odds.exact
        """False for a fight that is too large for fractions. Its figures are good to 1e-10."""
        unlisted = odds.calculator.voice.unlisted
        self.unavailable = {o: why for o, why in odds.unavailable.items() if o not in unlisted}
        """Each forbidden option's reason."""
        self.assumed = {each.name: each.value for each in odds.caveats.assumed}
        """Each input that the answer uses and a character's file did not give: its value."""
        self.left_out = {each.name: each.reason for each in odds.caveats.left_out}
        """Each fact that is off its default, bears on the answer and is not modeled: the reason."""

    def __getstate__(self) -> dict[str, object]:
        """Trees of rolls hold functions, so a copy makes its own again if it needs them."""
        state = {name: part for name, part in vars(self).items() if name != "_odds"}
        if is_listed(self._calculator) and not self._calculator.house:
            state["_calculator"] = self._calculator.name
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _calculator=calculator_named(state["_calculator"]))

    @lazy
    def _odds(self) -> Odds:
        return Odds(
            self._calculator,
            self._given,
            may_round=True,
            foe=self._foe,
            caveats=self._caveats,
            weapons=self._weapons,
        )

    @property
    def inputs(self) -> dict[str, Value]:
        """Every input, defaults included."""
        return dict(vars(self._given))

    @property
    def course(self) -> dict[str, dict[str, Fraction]]:
        """How a fight goes under each option: its mean length, what is left, and so on."""
        return self._odds.course

    def verdict(self, aim: str = "", *, in_full: bool = False) -> str:
        """The best option and its price, for one of the calculator's aims or else its first.

        It is a headline and up to three points, unless it is asked for in full.
        """
        return verdict(self._odds, self._calculator.aim(aim)).as_text(in_full=in_full)

    def advice(self) -> str:
        """What to do: a whole fight's rule of thumb, or else the verdict's first sentence."""
        return verdict(self._odds, self._calculator.aim()).advice

    def working(self, *, exact: bool = False) -> str:
        """The rolls and sums behind the figures. A fight's long fractions need `exact`."""
        from rules_explorer.explain.text import as_text

        return as_text(self._odds, self._calculator.aim(), in_full=exact)

    def table(self, *, exact: bool = False) -> DataFrame:
        """The figures as `sweep` gives them: `option`, `figure` and `value`."""
        from rules_explorer.analysis.sweep_request import long_table

        rows = ((o, f, value) for o, row in self.figures.items() for f, value in row.items())
        return long_table(rows, (), exact)

    def chart(self, view: str = "odds", **settings: object) -> Portable:
        """One of the explorer's charts, in Altair. Views and settings are named as in a link."""
        from rules_explorer.export.notebook import chart_of

        return chart_of(self._odds, view, settings)

    def distribution(self, option: str, amount: str) -> Dice:
        """The chance of each value of an amount, such as the damage."""
        amounts = {f.name: f for f in self._calculator.all_figures if isinstance(f, Mean)}
        if not isinstance(amount, str) or amount not in amounts:
            raise unknown("amount", amount, amounts)
        totals = self._prospect(option).distribution(amount)
        return Dice._of(totals, f"{self._calculator.option(option).label}: {amounts[amount].label}")

    def formula(self, option: str, figure: str, *, of: Iterable[str] | None = None) -> Formula:
        """A figure as a sympy `expression`, with the `values` and `meanings` of its symbols.

        Those are the chances of its rolls, or else the inputs that `of` names.
        """
        from rules_explorer.explain.formulas import formula
        from rules_explorer.explain.sliders.formula import formula_in

        calculator, tree = self._calculator, self._prospect(option)
        if not isinstance(tree, Node) or (
            of is not None and isinstance(calculator, FightCalculator)
        ):
            raise BadInput(
                f"{calculator.name} is a whole fight, and has no formula: see working()."
            )
        if calculator.figure(figure) not in calculator.rolled_figures:
            raise BadInput(f"{figure} comes of a whole fight, and has no formula.")
        if of is not None:
            return formula_in(calculator, self._given, option, calculator.figure(figure).name, of)
        return formula(tree, calculator.figure(figure))

    def to_json(self, aim: str = "") -> str:
        """Fractions are written as text, such as "103/288", however long they are."""
        told = verdict(self._odds, self._calculator.aim(aim))
        return json.dumps(
            {
                "calculator": self._calculator.name,
                "inputs": self.inputs,
                "figures": _as_text(self.figures),
                "exact": self.exact,
                "unavailable": self.unavailable,
                "assumed": self.assumed,
                "left_out": self.left_out,
                "verdict": told.as_text(in_full=False),
                "details": told.details,
                "advice": told.advice,
                "course": _as_text(self.course),
            },
            indent=2,
        )

    def _prospect(self, option: str) -> Prospect:
        if (why := self._odds.unavailable.get(self._calculator.option(option).name)) is not None:
            raise BadInput(f"{option} is not allowed here. {why}")
        return self._odds.prospects[option]

    def __repr__(self) -> str:
        from rules_explorer.export.terminal import odds_text

        return odds_text(self._odds, self._calculator.aim(), exact=False)

    def _repr_html_(self) -> str:
        from rules_explorer.export.notebook import summary_html

        return summary_html(self._odds)


def _as_text(figures: FiguresByOption) -> dict[str, dict[str, str]]:
    return {
        option: {name: words.exact(value) for name, value in row.items()}
        for option, row in figures.items()
        if row
    }
