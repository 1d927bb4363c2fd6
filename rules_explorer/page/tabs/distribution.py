"""Distribution: exactly, at least or at most, for each amount."""

from rules_explorer.analysis.distributions import (
    MOST_TOTALS,
    amounts_of,
    in_order,
    read_as,
    totals_of,
)
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.columns import columns
from rules_explorer.charts.lines import ChartLine, lines
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, as_table, cell
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import Mean
from rules_explorer.question.inputs import Choice, Input
from rules_explorer.words import percent

TOTAL = "total"
READINGS = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}


def amounts(calculator: AnyCalculator) -> dict[str, str]:
    figures = calculator.all_figures
    means = {figure.name: figure.label for figure in figures if isinstance(figure, Mean)}
    return (
        means
        if isinstance(calculator, FightCalculator)
        else {**means, TOTAL: means.get(TOTAL, "The first roll's total")}
    )


def settings(calculator: AnyCalculator) -> tuple[Input, ...]:
    choices = amounts(calculator)
    return (
        Choice("amount", "Amount", next(iter(choices)), choices),
        Choice("reading", "Chance of", "exactly", READINGS),
    )


def draw(scene: Scene) -> Panel:
    calculator, amount, reading = scene.calculator, scene.settings.amount, scene.settings.reading
    found = totals_of(scene.odds) if amount == TOTAL else amounts_of(scene.odds, amount)
    if not found:
        return Panel(None, paragraph("Nothing is rolled here.", "rx-notice"))
    values = in_order({value for series in found for value in series.chances})
    least_hue = 1 if amount == TOTAL else 0  # 0 is the gray of doing nothing
    read = {
        (label, max(least_hue, calculator.hue(option))): read_as(reading, chances, values)
        for label, option, chances in found
    }
    across, up = amounts(calculator)[amount], f"Chance of {READINGS[reading].lower()} this"
    if len(values) > MOST_TOTALS and not isinstance(values[-1], str):
        curves = [ChartLine(*who, {int(v): c for v, c in row.items()}) for who, row in read.items()]
        chart = lines(curves, across, up, chances=True)
    else:
        series = {Key(label, palette.hue(hue)): row for (label, hue), row in read.items()}
        chart = columns(series, values, across, up, stacked=False)
    rows = ([str(value), *(percent(row[value]) for row in read.values())] for value in values)
    words = [value for value in values if isinstance(value, str)]
    aside = f"The {words[0]} has no number, and counts as the highest throw." if words else ""
    table = as_table([across, *(label for label, _ in read)], rows)

    def sheet() -> Rows:
        yield "series", amount, reading
        yield from ((label, v, cell(row[v])) for (label, _), row in read.items() for v in values)

    return Panel(chart, paragraph(aside, "rx-aside") + table, sheet)


TAB = Tab("distribution", "Distribution", draw, settings, lambda c: bool(amounts(c)))
