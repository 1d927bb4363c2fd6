"""Distribution: exactly, at least or at most, for each amount."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate

from rules_explorer.analysis.distributions import MOST_COLUMNS, first_roll, in_order
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.columns import columns
from rules_explorer.charts.lines import Line, lines
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, as_table
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.figures import Mean
from rules_explorer.question.inputs import Choice, Input
from rules_explorer.words import percent

TOTAL = "total"
READINGS = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}

Chances = Mapping[int | str, Fraction]


def amounts(calculator: Calculator) -> dict[str, str]:
    figures = (*calculator.figures, *calculator.course)
    means = {figure.name: figure.label for figure in figures if isinstance(figure, Mean)}
    return means if calculator.is_fight else {**means, TOTAL: "The first roll's total"}


def settings(calculator: Calculator) -> tuple[Input, ...]:
    choices = amounts(calculator)
    return (
        Choice("amount", "Amount", next(iter(choices)), choices),
        Choice("reading", "Chance of", "exactly", READINGS),
    )


def draw(scene: Scene) -> Panel:
    amount, reading = scene.settings.amount, scene.settings.reading
    found = _totals(scene) if amount == TOTAL else _amounts(scene, amount)
    if not found:
        return Panel(None, paragraph("Nothing is rolled here.", "rx-notice"))
    values = in_order({value for chances in found.values() for value in chances})
    read = {who: _read(chances, values, reading) for who, chances in found.items()}
    across, up = amounts(scene.calculator)[amount], f"Chance of {READINGS[reading].lower()} this"
    if len(values) > MOST_COLUMNS and not isinstance(values[-1], str):
        curves = [Line(*who, {int(v): c for v, c in row.items()}) for who, row in read.items()]
        chart = lines(curves, across, up, chances=True)
    else:
        series = {Key(label, palette.hue(hue)): row for (label, hue), row in read.items()}
        chart = columns(series, values, across, up, stacked=False)
    rows = ([str(value), *(percent(row[value]) for row in read.values())] for value in values)
    words = [value for value in values if isinstance(value, str)]
    aside = f"The {words[0]} has no number, and counts as the highest throw." if words else ""
    return Panel(
        chart, paragraph(aside, "rx-aside") + as_table([across, *(w[0] for w in read)], rows)
    )


def _amounts(scene: Scene, name: str) -> dict[tuple[str, int], Chances]:
    found: dict[tuple[str, int], Chances] = {}
    for option in scene.odds.contenders:
        chances = scene.odds.plays[option.name].distribution(name).chances()
        found[option.label, scene.calculator.hue(option)] = dict(chances.items())
    return found


def _totals(scene: Scene) -> dict[tuple[str, int], Chances]:
    """One series for each different set of dice."""
    found: dict[str, tuple[int, Chances]] = {}
    for option in scene.odds.contenders:
        if roll := first_roll(scene.odds.plays[option.name]):
            ways: Counter[int | str] = Counter()
            for throw in roll.source.throws.each():
                ways[throw.total] += throw.ways
            chances = {total: Fraction(count, roll.total) for total, count in ways.items()}
            hue = scene.calculator.hue(option) or 1
            found.setdefault(roll.source.throws.name, (hue, chances))
    return {(dice, hue): chances for dice, (hue, chances) in found.items()}


def _read(chances: Chances, values: Sequence[int | str], reading: str) -> Chances:
    order = values[::-1] if reading == "at_least" else values
    each = [chances.get(value, Fraction(0)) for value in order]
    read = dict(zip(order, each if reading == "exactly" else accumulate(each), strict=True))
    return {value: read[value] for value in values}


TAB = Tab("distribution", "Distribution", draw, settings, lambda c: bool(amounts(c)))
