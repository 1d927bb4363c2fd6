"""Sweep: any figure against any input."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules_explorer.analysis.changes import with_its_weight
from rules_explorer.analysis.samples import Request, samples, spread
from rules_explorer.analysis.sweeps import SweepRow, lead_changes, sweep_rows
from rules_explorer.catalog.games import game_of
from rules_explorer.charts.chart import Chart
from rules_explorer.charts.grid import grid
from rules_explorer.charts.lines import ChartLine, lines
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.table import listed_options
from rules_explorer.page.tabs.odds import table_html
from rules_explorer.page.tabs.tab import (
    Panel,
    Rows,
    Scene,
    Tab,
    as_fight,
    as_table,
    axis_setting,
    cell,
    figure_setting,
    shown_or_dash,
    sweepable,
)
from rules_explorer.page.tabs.tiles import value_tile
from rules_explorer.question.figures import Chance
from rules_explorer.question.inputs import Given, Input, Number, Switch, Value
from rules_explorer.words import listed, mid_sentence

MOST_POINTS, MOST_FIGHTS = 40, 20
GAPS = "A dash marks what the rules forbid, or what is too large to solve."

_WEIGHED = Switch("weighed", "Count the weight of gear", True)

_Heights = Mapping[tuple[Value, str], Fraction]
"""By the input's value and the option."""


def draw(scene: Scene) -> Panel:
    calculator, given, figure = scene.calculator, scene.odds.given, scene.figure
    across = calculator.input(scene.settings.across)
    values = spread(across, given, MOST_FIGHTS if as_fight(calculator) else MOST_POINTS)
    outfit = game_of(calculator).outfit
    is_gear = outfit.weighs(across.name) and _WEIGHED.name in vars(scene.settings)

    def at(point: Given) -> Request:
        if not (is_gear and scene.settings.weighed):
            return Request(point)
        return Request(
            given | with_its_weight(calculator, given, {across.name: point[across.name]})
        )

    rows = sweep_rows(
        given,
        {across.name: values},
        lambda points: samples(calculator, list(map(at, points)), (figure.name,)),
    )
    facts = [calculator.facts(given | {across.name: at}) for (at,) in {row.at for row in rows}]
    rows = [row for row in rows if not all(calculator.voice.is_moot(f, row.option) for f in facts)]
    heights = {(row.at[0], row.option): row.value for row in rows}
    options = [o for o in calculator.options if any(row.option == o.name for row in rows)]
    equivalent = as_table(
        [across.label, *(option.label for option in options)],
        (
            [across.show(x), *(shown_or_dash(figure, heights.get((x, o.name))) for o in options)]
            for x in values
        ),
    )
    has_gaps = len({row.at for row in rows}) < len(values)
    notes = table_html(scene) + paragraph(GAPS if has_gaps else "", "rx-aside") + equivalent

    def sheet() -> Rows:
        yield across.name, "option", "figure", "value"
        yield from ((*row.at, row.option, row.figure, cell(row.value)) for row in rows)

    if not isinstance(across, Number):
        return Panel(_grid(scene, across, values, heights), notes, sheet)
    changes = lead_changes(rows, figure)
    curves = [
        ChartLine(o.label, calculator.hue(o), {float(x): heights.get((x, o.name)) for x in values})
        for o in options
    ]
    chart = lines(
        curves,
        across.label,
        figure.label,
        chances=isinstance(figure, Chance),
        now=given[across.name],
        crossings=[(float(row.at[0]), row.value) for row in changes],
    )
    since = "from about" if len(values) < len(across.values(given)) else "from"
    story = paragraph(_story(scene, across, changes, since))
    if not is_gear:
        return Panel(chart, story + notes, sheet)
    load, is_weighed = calculator.input(outfit.load).label, scene.settings.weighed
    lead = render("weighed", load=load, is_weighed=is_weighed)
    how = f"with its weight counted in {load}" if is_weighed else f"with {load} held still"
    return Panel(
        chart._replace(description=f"{chart.description}, {how}"), story + notes, sheet, lead
    )


def _story(scene: Scene, across: Input, changes: Sequence[SweepRow], since: str) -> str:
    if not changes:
        return ""
    told = [
        f"{scene.calculator.option(row.option).label} leads {since} {across.show(row.at[0])}"
        for row in changes
    ]
    return f"As “{across.label}” rises, {listed(told, 'and then')}."


def _grid(scene: Scene, across: Input, values: Sequence[Value], heights: _Heights) -> Chart:
    figure, odds = scene.figure, scene.odds
    possible = {name for _, name in heights}
    listed_now = {option for option, _ in listed_options(odds) if option.in_play(odds.facts)}
    top = max(heights.values(), default=Fraction(0))
    tiles = [
        value_tile(
            across.show(value), option.label, figure, heights.get((value, option.name)), top
        )._replace(current=value == odds.given[across.name])
        for option in scene.calculator.options
        if option.name in possible or option in listed_now
        for value in values
    ]
    return grid(tiles, f"{figure.label}, by {mid_sentence(across.label)}", "", [], figure.label)


TAB = Tab(
    "sweep",
    "Sweep",
    draw,
    lambda c: (
        figure_setting(c, with_the_course=True),
        axis_setting(c, "across", "Across", c.pictures.across, 0),
        *[_WEIGHED] * bool(as_fight(c) and game_of(c).outfit.load),
    ),
    suits=lambda calculator: bool(sweepable(calculator)),
    hidden=lambda _: [_WEIGHED.name],
)
