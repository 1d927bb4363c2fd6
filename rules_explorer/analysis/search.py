"""Find a rule: try each setting of some dials, and rank the settings by a goal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.lineup import Pair, in_the_text
from rules_explorer.analysis.option_worth import losses_in
from rules_explorer.analysis.rule_sets import mean_of
from rules_explorer.analysis.samples import Request, samples
from rules_explorer.errors import BadInput, TooLarge
from rules_explorer.fight.engine import seconds_for
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import FightCalculator, Trial
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.odds import problems_of

MAX_DIALS, MAX_ANSWERS, MAX_SECONDS = 3, 20_000, 600
AS_GOOD = Fraction(1, 1000)
"""Settings this near to each other on the goal are ranked by the size of their change."""

Setting = tuple[Value, ...]
"""A value for each dial that is searched."""


class Goal(NamedTuple):
    label: str
    measure: str
    heading: str
    higher_is_better: bool = False


GOALS = {
    "book": Goal("Stay nearest to the book", "from_book", "From the book"),
    "even": Goal("Treat the heroes most evenly", "unevenness", "Gap between heroes"),
    "options": Goal("Make every option worth taking", "weakest_option", "Weakest option", True),
    "target": Goal("Bring a figure to a value", "figure", "Figure"),
}


class TargetValue(NamedTuple):
    option: str
    figure: str
    value: Fraction


class Found(NamedTuple):
    setting: Setting
    change: int
    """In steps of the dials, from the text."""
    measures: Mapping[str, Fraction]


@dataclass(frozen=True)
class Search:
    calculator: AnyCalculator
    fights: tuple[tuple[Pair, Given], ...]
    dials: tuple[tuple[str, tuple[Value, ...]], ...]
    """Each with the values to try."""
    goal: str
    target: TargetValue | None = None

    @property
    def trial(self) -> Trial | None:
        return self.calculator.trial if isinstance(self.calculator, FightCalculator) else None

    @property
    def size(self) -> int:
        return prod(len(values) for _, values in self.dials)

    @property
    def goals(self) -> list[str]:
        """Those that can be measured here."""
        return [goal for goal in goals_of(self.calculator) if goal != "target" or self.target]

    def measures(self, goal: str, settings: Sequence[Setting]) -> list[Fraction | None]:
        """One for each setting, or None where it forbids the target's option.

        It goes fight by fight, since one fight's settings share most of their tables.
        """
        names = [name for name, _ in self.dials]
        found: dict[Setting, dict[str, list[Fraction]]] = {setting: {} for setting in settings}

        def measure(fight: tuple[Pair, Given]) -> None:
            pair, given = fight
            turned = [given | dict(zip(names, setting, strict=True)) for setting in found]
            for of_it, values in zip(
                found.values(), self._in_one_fight(goal, pair, turned), strict=True
            ):
                for whose, value in values.items():
                    of_it.setdefault(whose, []).append(value)

        progress.in_stages(measure, self.fights)
        return [_of_all_fights(goal, found[setting].values()) for setting in settings]

    def _in_one_fight(
        self, goal: str, pair: Pair, settings: list[Given]
    ) -> Sequence[Mapping[str, Fraction]]:
        """For each setting: by the choice or the hero whose mean it counts for."""
        if goal == "options":
            return progress.in_stages(lambda given: losses_in(self.calculator, given), settings)
        if goal == "even":
            return [{pair.hero: gain} for gain in self._gains(settings)]
        if goal == "book":
            return [{"": abs(gain)} for gain in self._gains(settings)]
        assert self.target
        values = self._figures(settings, self.target.option, self.target.figure)
        return [{} if value is None else {"": value} for value in values]

    def change(self, setting: Setting) -> int:
        dials = [self.calculator.input(name) for name, _ in self.dials]
        return sum(map(steps_from_the_text, dials, setting))

    def _gains(self, settings: list[Given]) -> list[Fraction]:
        """Over the book."""
        assert self.trial
        _, book, rulings = self.trial.book
        (theirs,) = self._figures(
            [settings[0] | in_the_text(self.calculator.dials) | rulings], book, "win"
        )
        ours = self._figures(settings, self.trial.text.option, "win")
        return [win - theirs for win in ours if win is not None and theirs is not None]

    def _figures(self, settings: list[Given], option: str, figure: str) -> list[Fraction | None]:
        found = samples(
            self.calculator, [Request(given, (option,)) for given in settings], (figure,)
        )
        if any(each.too_large for each in found):
            raise TooLarge("Under one of these settings the fight is too large to solve.")
        return [each.of(option, figure) for each in found]


def goals_of(calculator: AnyCalculator) -> list[str]:
    trial = calculator.trial if isinstance(calculator, FightCalculator) else None
    if trial is None:
        return ["target"]
    return [goal for goal in GOALS if goal != "options" or trial.choices]


def steps_from_the_text(dial: Input, value: Value) -> int:
    values = dial.values(Given({}))
    return abs(values.index(value) - values.index(dial.in_the_text))


def refuse_if_too_large(search: Search, *, on_every_goal: bool = False) -> None:
    trial, each = search.trial, 1
    if trial and (search.goal == "options" or on_every_goal):
        each += len(trial.choices)
    answers, seconds = search.size * len(search.fights) * each, 0.0
    if answers <= MAX_ANSWERS and isinstance(search.calculator, FightCalculator):
        name = search.target.option if search.target else trial.text.option if trial else ""
        for _, given in search.fights:
            fights = problems_of([search.calculator.option(name)], search.calculator.facts(given))
            seconds += search.size * each * seconds_for(fights, exact=False)
    if answers > MAX_ANSWERS or seconds > MAX_SECONDS:
        size = f"about {seconds / 60:,.0f} minutes" if seconds else f"{answers:,} answers"
        raise TooLarge(
            f"Trying {search.size:,} settings here takes {size}, and the limit is {MAX_ANSWERS:,}"
            f" answers and {MAX_SECONDS // 60} minutes. Try fewer values, dials, heroes or foes."
        )


def best_settings(search: Search, most: int | None) -> list[Found]:
    """The best first. Only those that are returned are measured on the other goals."""
    refuse_if_too_large(search, on_every_goal=most is None or most * 4 > search.size)
    with progress.stage(0, 0.85):
        ranked = _ranked(search)[:most]
    with progress.stage(0.85, 1):
        return progress.in_stages(lambda setting: measured(search, setting), ranked)


def measured(search: Search, setting: Setting) -> Found:
    values = {GOALS[goal].measure: search.measures(goal, [setting])[0] for goal in search.goals}
    measures = {name: value for name, value in values.items() if value is not None}
    return Found(setting, search.change(setting), measures)


@lru_cache(maxsize=8)
def _ranked(search: Search) -> list[Setting]:
    settings = list(product(*(values for _, values in search.dials)))
    values = search.measures(search.goal, settings)
    misses = {s: _miss(search, v) for s, v in zip(settings, values, strict=True) if v is not None}
    if not misses:
        raise BadInput("The rules forbid that option under every one of these settings.")
    least = min(misses.values())
    return sorted(
        misses, key=lambda s: ((misses[s] - least) // AS_GOOD, search.change(s), misses[s])
    )


def _miss(search: Search, value: Fraction) -> Fraction:
    """Lower is better."""
    if search.goal == "target" and search.target:
        return abs(value - search.target.value)
    return -value if GOALS[search.goal].higher_is_better else value


def _of_all_fights(goal: str, groups: Iterable[Sequence[Fraction]]) -> Fraction | None:
    means = [mean_of(values) for values in groups]
    if goal == "even":
        return max(means) - min(means)
    if goal == "options":  # what is lost by forbidding the option that matters least
        return min(means, default=Fraction(0))
    return means[0] if means else None
