"""Working: the score, the tree of rolls and the sum; and a picture of the throws that count."""

from collections import defaultdict
from fractions import Fraction

from rules_explorer.analysis.distributions import first_roll, in_order
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Chart, Key
from rules_explorer.charts.columns import columns
from rules_explorer.explain.steps import Step
from rules_explorer.explain.working import working
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import (
    Panel,
    Rows,
    Scene,
    Tab,
    cell,
    figure_setting,
    if_allowed,
    option_setting,
)
from rules_explorer.rolls.tree import Roll

_BRANCH_HUES = (1, 4, 5, 3, 2, 6, 7)  # the last branch is gray


@if_allowed
def draw(scene: Scene) -> Panel:
    option = scene.option
    roll = first_roll(scene.odds.prospects[option.name])
    worked = working(scene.odds, option.name, [scene.figure])

    def sheet() -> Rows:
        yield "option", "depth", "step", "chance", "detail"
        yield from ((option.name, *row) for row in _flattened(worked.steps, depth=0))
        yield from ((option.name, 0, "The sum", "", line) for line in worked.sums)

    return Panel(
        _throws_that_count(roll) if roll and roll.source.labels else None,
        render("working", option=option, working=worked),
        sheet,
    )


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


TAB = Tab("working", "Working", draw, lambda c: (option_setting(c), figure_setting(c)), wordy=True)
