"""A battle's figures under each rule set, worked out when they are first read."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.analysis.rule_sets import rule_sets
from rules_explorer.battles.lineup import fight_of
from rules_explorer.battles.scenario import Scenario
from rules_explorer.errors import TooLarge
from rules_explorer.fight.battle.model import Course
from rules_explorer.lazy import lazy
from rules_explorer.question.fights import Contender, course_of, courses_of


class RuleSetCourse(NamedTuple):
    label: str
    course: Course
    is_ours: bool


class BattleOdds:
    def __init__(self, scenario: Scenario) -> None:
        scenario.require_a_battle()
        self.scenario, self.game, self.calculator = scenario, scenario.game, fight_of(scenario.game)
        self.course = course_of(scenario.battle())
        """Under the table's own rules."""

    @lazy
    def rule_sets(self) -> list[RuleSetCourse]:
        """The book, the text and any dialed rule. If that is too much, only the table's own."""
        scenario, contenders = self.scenario, contenders_of(self.scenario)
        battles = {each.label: scenario.battle(each.option, each.rulings) for each in contenders}
        matching = [label for label, battle in battles.items() if battle == scenario.battle()]
        ours = matching[-1] if matching else "Your table"
        battles[ours] = scenario.battle()
        with suppress(TooLarge):
            courses = courses_of(list(battles.values()))
            return [RuleSetCourse(n, c, n == ours) for n, c in zip(battles, courses, strict=True)]
        return [RuleSetCourse(ours, self.course, True)]

    @property
    def heroes(self) -> list[str]:
        """Their names, of which a repeated one is numbered."""
        names = [assignment.hero.name for assignment in self.scenario.lineup]
        return [
            f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]


def contenders_of(scenario: Scenario) -> list[Contender]:
    calculator = fight_of(scenario.game)
    return rule_sets(calculator, scenario.table, calculator.dials)


def figures_by_option(scenario: Scenario) -> dict[str, dict[str, float]]:
    """Raises TooLarge at once if they would take too long together."""
    options = list(dict.fromkeys(each.option for each in contenders_of(scenario)))
    courses = courses_of([scenario.battle(option) for option in options])
    return dict(zip(options, map(figures_of, courses), strict=True))


def figures_of(course: Course) -> dict[str, float]:
    return {
        "all_stand": course.all_stand,
        **{f"falls_{place}": chance for place, chance in enumerate(course.falls, start=1)},
        **{f"wounded_{place}": chance for place, chance in enumerate(course.wounded, start=1)},
        "rounds": course.rounds,
    }


def as_shown(chance: float) -> Fraction:
    """For `words`. Sums of floats may stray just outside of 0 to 1."""
    return min(max(Fraction(chance), Fraction(0)), Fraction(1))
