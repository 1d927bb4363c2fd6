"""Working: the score, the tree of rolls and the sum; and a picture of the throws that count."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rules_explorer.analysis.distributions import first_roll, in_order
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Chart, Key
from rules_explorer.charts.columns import columns
from rules_explorer.explain.steps import Step
from rules_explorer.explain.working import working
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import (
    Panel,
    Pressed,
    Rows,
    Scene,
    Tab,
    as_fight,
    cell,
    figure_setting,
    if_allowed,
    option_setting,
)
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Input, Value
from rules_explorer.rolls.tree import Roll

if TYPE_CHECKING:
    from rules_explorer.explain.fights.sheet import Sheet

_BRANCH_HUES = (1, 4, 5, 3, 2, 6, 7)  # the last branch is gray

_LONGEST_PATH = 200


@dataclass(frozen=True, eq=False)
class _PathSetting(Pressed):
    @property
    def allowed(self) -> str:
        return f"up to {_LONGEST_PATH} whole numbers with hyphens between them, such as 2-0-1"

    def check(self, value: object) -> Value:
        if not re.fullmatch(rf"([0-9]{{1,4}}(-[0-9]{{1,4}}){{,{_LONGEST_PATH - 1}}})?", str(value)):
            raise self.refusal(value)
        return str(value)


PATH = _PathSetting("path", "Positions opened", "")


def settings(calculator: AnyCalculator) -> list[Input]:
    followed = [PATH] if as_fight(calculator) else []
    return [option_setting(calculator), figure_setting(calculator), *followed]


@if_allowed
def draw(scene: Scene) -> Panel:
    option = scene.option
    path = [int(place) for place in vars(scene.settings).get(PATH.name, "").split("-") if place]
    worked = working(scene.odds, option.name, [scene.figure], path, in_full=True)
    roll = None if worked.sheets else first_roll(scene.odds.prospects[option.name])

    def sheet() -> Rows:
        yield "option", "depth", "step", "chance", "detail"
        yield from ((option.name, *row) for row in _flattened(worked.steps, depth=0))
        if worked.sheets:
            yield from ((option.name, *row) for row in _position_rows(worked.sheets[-1]))
        yield from ((option.name, 0, "The sum", "", line) for line in worked.sums)

    return Panel(
        _throws_that_count(roll) if roll and roll.source.labels else None,
        render("fight_working" if worked.sheets else "working", play=scene.play, working=worked),
        sheet,
    )


def _position_rows(sheet: "Sheet") -> Rows:
    for stop in sheet.stops:
        yield 0, f"{stop.letter}: {stop.title}", "", stop.turn
        yield from _flattened(stop.steps, depth=1)
        for title, ways in stop.choices:
            yield 1, title, "", ""
            for way in ways:
                yield 2, way.label, cell(way.worth), "taken" if way.is_taken else ""
                yield from _flattened(way.steps, depth=3)
    yield from ((0, each.equation, "", each.solved) for each in sheet.unknowns())


def _flattened(steps: list[Step], depth: int) -> Rows:
    for step in steps:
        yield depth, step.title, cell(step.chance), step.detail
        yield from _flattened(step.steps, depth + 1)


def _throws_that_count(roll: Roll) -> Chart:
    source = roll.source
    chances: dict[str, dict[int | str, Fraction]] = {
        branch.label: defaultdict(Fraction) for branch in roll.branches
    }
    for throw in source.throws.each():
        chances[source.label_of(throw.reading)][throw.total] += Fraction(throw.ways, roll.total)
    series = {}
    for place, (label, ways, _) in enumerate(roll.branches, start=1):
        hue = 0 if place == len(roll.branches) else _BRANCH_HUES[(place - 1) % len(_BRANCH_HUES)]
        series[Key(f"{label}: {ways:,} of {roll.total:,}", palette.hue(hue))] = chances[label]
    totals = in_order({total for row in chances.values() for total in row})
    across = f"{source.name}: total of {source.throws.name}"
    return columns(series, totals, across, "Share of throws", stacked=True)


TAB = Tab("working", "Working", draw, settings, wordy=True)
