"""Map: two inputs, colored by the best option or by a figure."""

from fractions import Fraction

from rules_explorer.analysis.samples import best_options, headline_value
from rules_explorer.analysis.sweeps import map_rows
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import (
    Panel,
    Rows,
    Scene,
    Tab,
    axis_setting,
    cell,
    sweepable,
    tiles_as_table,
)
from rules_explorer.page.tabs.tiles import initials, value_tile
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Choice, Input, Value
from rules_explorer.words import listed

BEST = "best"
TIE = Key("A tie", palette.tint(palette.hue(0)), "=")

_Colored = tuple[list[Tile], list[Key], str, Rows]
"""The tiles, the legend, what they show, and the same for a spreadsheet."""


def settings(calculator: AnyCalculator) -> tuple[Input, ...]:
    colors = {} if calculator.voice.featured else {BEST: "The best option"}
    colors |= {figure.name: figure.label for figure in calculator.figures}
    return (
        Choice("color", "Color by", next(iter(colors)), colors),
        axis_setting(calculator, "across", "Across", calculator.pictures.across, 0),
        axis_setting(calculator, "down", "Down", calculator.pictures.down, 1),
    )


def settle(calculator: AnyCalculator, chosen: dict[str, Value]) -> dict[str, Value]:
    """Sweep shares its input with this view, so both axes can come to be the same."""
    pictures = calculator.pictures
    others = (
        chosen["down"],
        pictures.down,
        pictures.across,
        *(e.name for e in sweepable(calculator)),
    )
    return chosen | {"down": next(name for name in others if name and name != chosen["across"])}


def draw(scene: Scene) -> Panel:
    across, down = (scene.calculator.input(scene.settings[axis]) for axis in ("across", "down"))
    picks = scene.settings.color == BEST and scene.calculator.picks_for(scene.aim)
    color = _by_best if picks else _by_figure
    tiles, legend, about, found = color(scene, across, down)
    chart = grid(tiles, across.label, down.label, legend, about)
    table = tiles_as_table(tiles, f"{down.label} / {across.label}")
    return Panel(chart, paragraph(f"{about}.") + table, lambda: found)


def _by_best(scene: Scene, across: Input, down: Input) -> _Colored:
    calculator = scene.calculator
    rows = map_rows(
        scene.odds.given, across, down, lambda g: best_options(calculator, g, scene.aim)
    )
    sole_winners = {row.found[0] for row in rows if len(row.found) == 1}
    marks = initials(option.label for option in calculator.options if option.name in sole_winners)
    keys = {
        option.label: Key(
            f"{marks[option.label]}: {option.label}", palette.hue(calculator.hue(option))
        )
        for option in calculator.options
        if option.name in sole_winners
    }
    tiles = []
    for row in rows:
        best = [calculator.option(name).label for name in row.found]
        if not best:
            color, mark, meaning = palette.BLANK, "–", "nothing is allowed"
        elif len(best) > 1:
            color, mark, meaning = TIE.color, "=", f"{listed(best)} tie"
        else:
            color, mark, meaning = keys[best[0]].color, marks[best[0]], best[0]
        place = across.show(row.across), down.show(row.down)
        tiles.append(Tile(*place, color, mark, mark, meaning, current=row.is_now))
    legend = list(keys.values())
    if any(len(row.found) > 1 for row in rows):
        legend.append(TIE)
    corners = (
        scene.odds.given | {across.name: r.across, down.name: r.down} for r in (rows[0], rows[-1])
    )
    provisos = {calculator.voice.proviso(calculator.facts(given)) for given in corners}
    proviso = provisos.pop() if len(provisos) == 1 else ""
    sheet: Rows = [
        (across.name, down.name, "best"),
        *((r.across, r.down, " ".join(r.found)) for r in rows),
    ]
    return tiles, legend, f"The best option to {scene.aim.label} {proviso}".strip(), sheet


def _by_figure(scene: Scene, across: Input, down: Input) -> _Colored:
    calculator, color = scene.calculator, scene.settings.color
    figure = scene.figure if color == BEST else calculator.figure(color)
    rows = map_rows(scene.odds.given, across, down, lambda g: headline_value(calculator, g, figure))
    top = max((row.found for row in rows if row.found), default=Fraction(0))
    tiles = [
        value_tile(across.show(x), down.show(y), figure, value, top)._replace(current=is_now)
        for x, y, value, is_now in rows
    ]
    featured = scene.odds.featured(scene.aim) if calculator.voice.featured else None
    whose = f"“{featured.label}”" if featured else "the option that does best on it"
    sheet: Rows = [
        (across.name, down.name, figure.name),
        *((r.across, r.down, cell(r.found)) for r in rows),
    ]
    return tiles, [], f"“{figure.label}” for {whose}", sheet


TAB = Tab(
    "map",
    "Map",
    draw,
    settings,
    lambda c: not isinstance(c, FightCalculator) and len(sweepable(c)) > 1,
    settle=settle,
)
