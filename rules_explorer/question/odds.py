"""A calculator's answer for one set of inputs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from rules_explorer import progress, words
from rules_explorer.errors import Forbidden
from rules_explorer.fight.model import Fight, refuse_if_too_large
from rules_explorer.fight.solver import Solution
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import Aim, Figure, Play
from rules_explorer.question.inputs import Given, Value
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Node

FiguresByOption = dict[str, dict[str, Fraction]]


class Odds:
    """The plays of some options, by default all of them."""

    def __init__(
        self, calculator: Calculator, given: Given, options: Iterable[Option] | None = None
    ) -> None:
        self.calculator, self.given = calculator, given
        self.unavailable: dict[str, str] = {}
        rules: dict[str, Node | Fight] = {}
        for option in calculator.options if options is None else options:
            try:
                rule = option.rule(given)
            except Forbidden as reason:
                self.unavailable[option.name] = str(reason)
            else:
                rules[option.name] = rule if isinstance(rule, Fight) else finished(rule)
        refuse_if_too_large([rule for rule in rules.values() if isinstance(rule, Fight)])
        plays = progress.in_stages(_played, list(rules.values()))
        self.plays: dict[str, Play] = dict(zip(rules, plays, strict=True))

    @cached_property
    def figures(self) -> FiguresByOption:
        return self._table(self.calculator.figures)

    @cached_property
    def course(self) -> FiguresByOption:
        return self._table(self.calculator.course)

    @property
    def contenders(self) -> list[Option]:
        """The options that are legal here, under this table's rule set."""
        options = self.calculator.options
        return [o for o in options if o.name in self.plays and o.in_play(self.given)]

    def ranked(self, aim: Aim) -> list[list[Option]]:
        """The contenders from best to worst, with ties together and the simplest first."""
        figures = [self.calculator.figure(name) for name in aim.figures]
        ranks: dict[tuple[Fraction, ...], list[Option]] = {}
        for option in self.contenders:
            play = self.plays[option.name]
            merit = tuple(-f.of(play) if f.sign < 0 else f.of(play) for f in figures)
            ranks.setdefault(merit, []).append(option)
        return [ranks[merit] for merit in sorted(ranks, reverse=True)]

    def featured(self, aim: Aim) -> Option | None:
        """The option that the verdict is about."""
        if self.calculator.featured:
            return self.calculator.option(self.calculator.featured(self.given))
        ranks = self.ranked(aim)
        return ranks[0][0] if ranks else None

    def but(self, **changes: Value) -> Odds:
        """The odds with some inputs changed, to values that are known to be legal."""
        return Odds(self.calculator, self.given | changes)

    def _table(self, figures: Sequence[Figure]) -> FiguresByOption:
        def row(play: Play) -> dict[str, Fraction]:
            return {figure.name: words.printable(figure.of(play)) for figure in figures}

        rows = progress.in_stages(row, list(self.plays.values()))
        return dict(zip(self.plays, rows, strict=True))


def _played(rule: Node | Fight) -> Play:
    return Solution(rule) if isinstance(rule, Fight) else rule
