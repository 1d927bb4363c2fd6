"""A calculator's answer for one set of inputs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from rules_explorer import progress, words
from rules_explorer.errors import Forbidden, TooLarge
from rules_explorer.fight.model import Fight, FirstAction
from rules_explorer.lazy import lazy
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.fights import courses_of
from rules_explorer.question.figures import Aim, AllStand, Figure, Outlook, Prospect, ranks
from rules_explorer.question.inputs import Given, Value
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Node, plainly

Problem = Fight | FirstAction
Weapons = tuple[tuple[str, Given], ...]
"""The hero's other weapons and uses of them: each one's label, and the inputs that it decides."""


class Odds:
    """The prospects of some options, by default all. Only a fight is ever not `exact`.

    With `may_round`, one that is too large for fractions is rounded, and not refused.
    """

    def __init__(
        self,
        calculator: AnyCalculator,
        given: Given,
        options: Iterable[AnyOption] | None = None,
        *,
        exact: bool = True,
        may_round: bool = False,
        foe: str = "",
        caveats: Caveats = Caveats(),
        weapons: Weapons = (),
    ) -> None:
        self.given, self.facts = given, calculator.facts(given)
        self.calculator = calculator.worded_for(self.facts)
        self.weapons, self.foe = weapons, foe
        """The name of the character whose numbers the foe has, if any."""
        rules, self.unavailable = _rules_of(
            calculator.options if options is None else options, self.facts
        )
        of_the_house = calculator.house_left_out(given) if calculator.house else ()
        self.caveats = caveats._replace(
            left_out=tuple(dict.fromkeys((*caveats.left_out, *of_the_house)))
        )
        problems = {name: rule for name, rule in rules.items() if not isinstance(rule, Node)}
        self.exact = exact or not (problems or calculator.solves_fights)
        self.is_too_large_for_fractions = False
        solved = self._solved(problems, may_round) if problems else {}
        self.prospects: dict[str, Prospect] = {
            name: rule if isinstance(rule, Node) else solved[name] for name, rule in rules.items()
        }

    def value(self, option: str, figure: Figure) -> Fraction:
        if isinstance(figure, AllStand):
            return self._all_stand[option]
        return figure.of((self._fights if isinstance(figure, Outlook) else self.prospects)[option])

    @lazy
    def _all_stand(self) -> dict[str, Fraction]:
        options = map(self.calculator.option, self.prospects)
        battles = {each.name: each.battle(self.facts) for each in options if each.battle}
        courses = zip(battles, courses_of(list(battles.values())), strict=True)
        return {name: course.all_stand_tidied for name, course in courses}

    @lazy
    def _fights(self) -> dict[str, Prospect]:
        """One too large for fractions is rounded, so that the single blow still has its answer."""
        options = map(self.calculator.option, self.prospects)
        problems = {each.name: each.fight(self.facts) for each in options if each.fight}
        return self._solved(problems, may_round=True)

    def _solved(self, problems: Mapping[str, Problem], may_round: bool) -> dict[str, Prospect]:
        from rules_explorer.fight.engine import solve_all  # a single blow starts faster without it

        try:
            solved = solve_all(list(problems.values()), exact=self.exact)
        except TooLarge:
            if not (self.exact and may_round):
                raise
            solved = solve_all(list(problems.values()), exact=False)
            self.exact, self.is_too_large_for_fractions = False, True
        return dict(zip(problems, solved, strict=True))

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
        return ranks(self.contenders, figures, lambda o, f: self.value(o.name, f))

    def best(self, aim: Aim) -> list[AnyOption]:
        return next(self.ranked(aim), [])

    def featured(self, aim: Aim) -> AnyOption | None:
        """The option that the verdict is about."""
        if featured := self.calculator.voice.featured:
            return self.calculator.option(featured(self.facts))
        return next(iter(self.best(aim)), None)

    def as_advised(self, aim: Aim) -> "Odds":
        """With any input that the verdict picks, such as a retreat."""
        picks = self.calculator.voice.picks
        return self.at(**picks(self.facts, self, aim)) if self.contenders else self

    def play(self, option: AnyOption) -> str:
        return ", ".join(filter(None, (option.label, self.calculator.voice.proviso(self.facts))))

    def at(self, **changes: Value) -> "Odds":
        """The same question with some other inputs."""
        if all(self.given[name] == value for name, value in changes.items()):
            return self
        return Odds(self.calculator, self.given | changes, exact=self.exact)

    def _table(self, figures: Sequence[Figure]) -> dict[str, dict[str, Fraction]]:
        def row(option: str) -> dict[str, Fraction]:
            return {figure.name: words.printable(self.value(option, figure)) for figure in figures}

        rows = progress.in_stages(row, list(self.prospects))
        return dict(zip(self.prospects, rows, strict=True))


def _rules_of(
    options: Iterable[AnyOption], facts: object
) -> tuple[dict[str, Node | Problem], dict[str, str]]:
    """The tree or the fight of each option that is allowed, and the reason for each that is not."""
    rules: dict[str, Node | Problem] = {}
    reasons: dict[str, str] = {}
    for option in options:
        try:
            rule = option.rule(facts)
        except Forbidden as reason:
            reasons[option.name] = str(reason)
        else:
            rules[option.name] = (
                rule if isinstance(rule, Fight | FirstAction) else plainly(finished(rule))
            )
    return rules, reasons


def problems_of(options: Sequence[AnyOption], facts: object) -> list[Problem]:
    rules, _ = _rules_of(options, facts)
    ahead = [each.fight(facts) for each in options if each.fight and each.name in rules]
    return [*(rule for rule in rules.values() if not isinstance(rule, Node)), *ahead]
