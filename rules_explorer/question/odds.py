"""A calculator's answer for one set of inputs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules_explorer import progress, words
from rules_explorer.errors import Forbidden
from rules_explorer.fight.gambit import played_out
from rules_explorer.fight.model import Fight, Gambit
from rules_explorer.fight.solution import Solution
from rules_explorer.lazy import lazy
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.figures import Aim, Figure, Prospect
from rules_explorer.question.inputs import Given, Value
from rules_explorer.question.left_out import LeftOut
from rules_explorer.question.ranking import ranks
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Node

_Rule = Node | Fight[Any] | Gambit[Any]


class Odds:
    """The prospects of some options, by default all. Only a fight is ever not `exact`."""

    def __init__(
        self,
        calculator: AnyCalculator,
        given: Given,
        options: Iterable[AnyOption] | None = None,
        *,
        exact: bool = True,
        foe: str = "",
        left_out: tuple[LeftOut, ...] = (),
    ) -> None:
        self.given, self.facts = given, calculator.facts(given)
        self.calculator = calculator.worded_for(self.facts)
        self.foe = foe
        """The name of the character whose numbers the foe has, if any."""
        self.left_out = left_out
        rules, self.unavailable = _rules_of(
            calculator.options if options is None else options, self.facts
        )
        fights = _fights_in(rules.values())
        self.exact = exact or not fights
        solutions = dict(zip(fights, _solved(fights, exact) if fights else (), strict=True))
        self.prospects = {name: _prospect(rule, solutions) for name, rule in rules.items()}

    @lazy
    def figures(self) -> dict[str, dict[str, Fraction]]:
        return self._table(self.calculator.figures)

    @lazy
    def course(self) -> dict[str, dict[str, Fraction]]:
        calculator = self.calculator
        return self._table([f for f in calculator.all_figures if f not in calculator.figures])

    @property
    def contenders(self) -> list[AnyOption]:
        """The options that are legal here, under this table's rule set."""
        options = self.calculator.options
        return [o for o in options if o.name in self.prospects and o.in_play(self.facts)]

    def ranked(self, aim: Aim) -> Iterator[list[AnyOption]]:
        """The contenders from best to worst, with ties together and the simplest first."""
        figures = [self.calculator.figure(name) for name in aim.figures]
        return ranks(self.contenders, figures, lambda o, f: f.of(self.prospects[o.name]))

    def best(self, aim: Aim) -> list[AnyOption]:
        return next(self.ranked(aim), [])

    def featured(self, aim: Aim) -> AnyOption | None:
        """The option that the verdict is about."""
        if featured := self.calculator.voice.featured:
            return self.calculator.option(featured(self.facts))
        return next(iter(self.best(aim)), None)

    def at(self, **changes: Value) -> "Odds":
        """The same question with some other inputs."""
        if all(self.given[name] == value for name, value in changes.items()):
            return self
        return Odds(self.calculator, self.given | changes, exact=self.exact)

    def _table(self, figures: Sequence[Figure]) -> dict[str, dict[str, Fraction]]:
        def row(prospect: Prospect) -> dict[str, Fraction]:
            return {figure.name: words.printable(figure.of(prospect)) for figure in figures}

        rows = progress.in_stages(row, list(self.prospects.values()))
        return dict(zip(self.prospects, rows, strict=True))


def _solved(fights: Sequence[Fight[Any]], exact: bool) -> Sequence[Solution]:
    from rules_explorer.fight.engine import solve_all  # a single blow starts faster without it

    return solve_all(fights, exact=exact)


def _prospect(rule: _Rule, solutions: Mapping[Fight[Any], Solution]) -> Prospect:
    if isinstance(rule, Gambit):
        return played_out(rule, solutions[rule.fight])
    return solutions[rule] if isinstance(rule, Fight) else rule


def _rules_of(
    options: Iterable[AnyOption], facts: object
) -> tuple[dict[str, _Rule], dict[str, str]]:
    """The tree or the fight of each option that is allowed, and the reason for each that is not."""
    rules: dict[str, _Rule] = {}
    reasons: dict[str, str] = {}
    for option in options:
        try:
            rule = option.rule(facts)
        except Forbidden as reason:
            reasons[option.name] = str(reason)
        else:
            rules[option.name] = rule if isinstance(rule, Fight | Gambit) else finished(rule)
    return rules, reasons


def _fights_in(rules: Iterable[_Rule]) -> list[Fight[Any]]:
    return [r.fight if isinstance(r, Gambit) else r for r in rules if not isinstance(r, Node)]


def fights_of(options: Iterable[AnyOption], facts: object) -> list[Fight[Any]]:
    rules, _ = _rules_of(options, facts)
    return _fights_in(rules.values())
