"""Sweep: any figure against any input."""

from collections.abc import Mapping
from fractions import Fraction

from rules_explorer import progress
from rules_explorer.analysis.what_if import TOO_LARGE, Sample, leaders, sample, spread
from rules_explorer.charts.chart import Chart
from rules_explorer.charts.grid import grid
from rules_explorer.charts.lines import Line, lines
from rules_explorer.page.html import paragraph
from rules_explorer.page.table import listed_options
from rules_explorer.page.tabs.odds import table_html
from rules_explorer.page.tabs.tab import (
    Panel,
    Scene,
    Tab,
    as_table,
    axis_setting,
    figure_setting,
    shown_or_dash,
    sweepable,
)
from rules_explorer.page.tabs.tiles import value_cell
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import Chance, Figure
from rules_explorer.question.inputs import Input, Number, Value
from rules_explorer.words import listed

MOST_POINTS, MOST_FIGHTS = 40, 7


def sweep(scene: Scene, across: Input) -> dict[Value, Sample]:
    calculator, given, figures = scene.calculator, scene.odds.given, (scene.figure.name,)
    values = spread(across, given, MOST_FIGHTS if calculator.is_fight else MOST_POINTS)
    samples = progress.in_stages(
        lambda value: sample(calculator, given | {across.name: value}, figures), values
    )
    return dict(zip(values, samples, strict=True))


def draw(scene: Scene) -> Panel:
    calculator, figure = scene.calculator, scene.figure
    across = calculator.input(scene.settings.across)
    samples = sweep(scene, across)
    options = [o for o in calculator.options if any(o.name in s.values for s in samples.values())]
    rows = [
        [across.show(value), *(shown_or_dash(figure, s.of(o.name, figure.name)) for o in options)]
        for value, s in samples.items()
    ]
    equivalent = as_table([across.label, *(option.label for option in options)], rows)
    gaps = paragraph(TOO_LARGE if any(not s.values for s in samples.values()) else "", "rx-aside")
    if not isinstance(across, Number):
        return Panel(_grid(scene, across, samples), table_html(scene) + gaps + equivalent)
    changes = _lead_changes(calculator, figure, samples)
    curves = [
        Line(
            o.label,
            calculator.hue(o),
            {float(v): s.of(o.name, figure.name) for v, s in samples.items()},
        )
        for o in options
    ]
    chart = lines(
        curves,
        across.label,
        figure.label,
        chances=isinstance(figure, Chance),
        now=scene.odds.given[across.name],
        crossings=[(float(value), height) for value, _, height in changes],
    )
    since = "from" if len(samples) >= len(across.values(scene.odds.given)) else "by"  # some skipped
    told = [f"{option.label} {since} {across.show(value)}" for value, option, _ in changes]
    story = (
        f"As “{across.label}” rises, the lead passes to {listed(told, 'and then')}." if told else ""
    )
    return Panel(chart, paragraph(story) + table_html(scene) + gaps + equivalent)


def _lead_changes(
    calculator: Calculator, figure: Figure, samples: Mapping[Value, Sample]
) -> list[tuple[Value, Option, Fraction]]:
    """Each value at which none of the options that have led so far is still among the best."""
    changes, leading = [], set[str]()
    for value, found in samples.items():
        best = leaders(calculator, found, figure.name)
        if leading and best and leading.isdisjoint(best):
            changes.append((value, calculator.option(best[0]), found.values[best[0]][figure.name]))
        leading = (leading & set(best)) or set(best) or leading
    return changes


def _grid(scene: Scene, across: Input, samples: Mapping[Value, Sample]) -> Chart:
    figure, given = scene.figure, scene.odds.given
    possible = {name for found in samples.values() for name in found.values}
    listed_now = {option for option, _ in listed_options(scene.odds) if option.in_play(given)}
    heights = [row[figure.name] for found in samples.values() for row in found.values.values()]
    top = max(heights, default=Fraction(0))
    cells = [
        value_cell(
            across.show(value), option.label, figure, found.of(option.name, figure.name), top
        )._replace(current=value == given[across.name])
        for option in scene.calculator.options
        if option.name in possible or option in listed_now
        for value, found in samples.items()
    ]
    return grid(cells, f"{figure.label}, by {across.label.lower()}", "", [], figure.label)


TAB = Tab(
    "sweep",
    "Sweep",
    draw,
    lambda c: (figure_setting(c), axis_setting(c, "across", "Across", c.opening.across, 0)),
    suits=lambda calculator: bool(sweepable(calculator)),
)
