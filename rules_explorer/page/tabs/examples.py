"""Roll it: one example told step by step, and many throws settling toward the exact odds."""

from fractions import Fraction
from random import Random

from rules_explorer.charts.lines import ChartLine, lines
from rules_explorer.explain.story import Story, running_means
from rules_explorer.page.html import paragraph, render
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
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Chance
from rules_explorer.question.inputs import Choice, Input, Number

SEED = Number("seed", "Seed", 1, 1, 100)
POINTS = 100


def settings(calculator: AnyCalculator) -> tuple[Input, ...]:
    throws = Choice("throws", "Throws", "100", {"100": "100", "1000": "1,000"})
    return option_setting(calculator), figure_setting(calculator), throws, SEED


@if_allowed
def draw(scene: Scene) -> Panel:
    calculator, figure, prospect = (
        scene.calculator,
        scene.rolled_figure,
        scene.odds.prospects[scene.option.name],
    )
    dice, throws = Random(scene.settings.seed), int(scene.settings.throws)
    story = Story(calculator, prospect, dice)
    means, exact = running_means(prospect, figure, throws, dice), figure.of(prospect)
    counts = range(throws // POINTS, throws + 1, throws // POINTS)
    curves = [
        ChartLine("The throws so far", 1, {count: means[count - 1] for count in counts}),
        ChartLine("The exact figure", 4, {counts[0]: exact, throws: exact}),
    ]
    next_seed = scene.settings.seed % SEED.high + 1
    lead = render("rolled", play=scene.play, story=story, next_seed=next_seed)
    notes = paragraph(
        f"After {throws:,} throws, “{figure.label}” stands at {figure.show(Fraction(means[-1]))}."
        f" The exact figure is {figure.show(exact)}, and does not come from throws."
    )

    def sheet() -> Rows:
        yield "throws", f"{figure.name} so far", "exact"
        yield from ((count, means[count - 1], cell(exact)) for count in counts)

    chart = lines(curves, "Throws", figure.label, chances=isinstance(figure, Chance))
    return Panel(chart, notes, sheet, lead)


TAB = Tab("roll", "Roll it", draw, settings, wordy=True)
