"""Map: two inputs, colored by the best option or by a figure."""

from fractions import Fraction
from itertools import product

from rules_explorer import progress
from rules_explorer.analysis.what_if import headline_value, spread, winners
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, axis_setting, cells_as_table, sweepable
from rules_explorer.page.tabs.tiles import initials, value_cell
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.inputs import Choice, Given, Input, Number
from rules_explorer.words import listed

MOST_COLUMNS, MOST_ROWS = 9, 7
BEST = "best"
TIE = Key("A tie", palette.tint(palette.hue(0)), "=")

Places = dict[tuple[str, str], Given]


def settings(calculator: Calculator) -> tuple[Input, ...]:
    colors = {} if calculator.headline else {BEST: "The best option"}
    colors |= {figure.name: figure.label for figure in calculator.figures}
    return (
        Choice("color", "Color by", next(iter(colors)), colors),
        axis_setting(calculator, "across", "Across", calculator.opening.across, 0),
        axis_setting(calculator, "down", "Down", calculator.opening.down, 1),
    )


def draw(scene: Scene) -> Panel:
    calculator, given = scene.calculator, scene.odds.given
    across, down = (calculator.input(scene.settings[axis]) for axis in ("across", "down"))
    if across is down:
        return Panel(None, paragraph("Pick two different inputs for the map.", "rx-notice"))
    rows = spread(down, given, MOST_ROWS)
    places = {
        (across.show(x), down.show(y)): given | {across.name: x, down.name: y}
        for y, x in product(
            rows[::-1] if isinstance(down, Number) else rows, spread(across, given, MOST_COLUMNS)
        )
    }
    color = _by_best if scene.settings.color == BEST else _by_figure
    cells, legend, about = color(scene, places)
    cells = [cell._replace(current=places[cell[:2]] == given) for cell in cells]
    chart = grid(cells, across.label, down.label, legend, about)
    return Panel(
        chart, paragraph(f"{about}.") + cells_as_table(cells, f"{down.label} / {across.label}")
    )


def _by_best(scene: Scene, places: Places) -> tuple[list[Tile], list[Key], str]:
    calculator = scene.calculator
    found = progress.in_stages(lambda g: winners(calculator, g, scene.aim), list(places.values()))
    marks = initials(o.label for o in calculator.options if [o.name] in found)

    def key(option: Option) -> Key:
        return Key(f"{marks[option.label]}: {option.label}", palette.hue(calculator.hue(option)))

    cells = []
    for place, names in zip(places, found, strict=True):
        best = [calculator.option(name) for name in names]
        if not best:
            cells.append(Tile(*place, palette.BLANK, "–", "–", "nothing is allowed"))
        elif len(best) > 1:
            cells.append(Tile(*place, TIE.color, "=", "=", f"{listed(o.label for o in best)} tie"))
        else:
            mark = marks[best[0].label]
            cells.append(Tile(*place, key(best[0]).color, mark, mark, best[0].label))
    legend = [key(option) for option in calculator.options if option.label in marks]
    legend += [TIE] * any(len(names) > 1 for names in found)
    return cells, legend, f"The best option to {scene.aim.label}"


def _by_figure(scene: Scene, places: Places) -> tuple[list[Tile], list[Key], str]:
    calculator, figure = scene.calculator, scene.calculator.figure(scene.settings.color)
    values = progress.in_stages(
        lambda given: headline_value(calculator, given, figure.name), list(places.values())
    )
    top = max(filter(None, values), default=Fraction(0))
    cells = [value_cell(*place, figure, v, top) for place, v in zip(places, values, strict=True)]
    featured = scene.odds.featured(scene.aim) if calculator.headline else None
    whose = f"“{featured.label}”" if featured else "the option that does best on it"
    return cells, [], f"“{figure.label}” for {whose}"


TAB = Tab("map", "Map", draw, settings, lambda c: not c.is_fight and len(sweepable(c)) > 1)
