"""Who gains: the book, the text and your own version side by side, for your heroes."""

from fractions import Fraction
from functools import partial

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.analysis.lineup import Pair
from rules_explorer.analysis.rule_sets import (
    CrowdRow,
    RuleSetRow,
    crowd_rows,
    rule_set_rows,
    rule_sets,
)
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, cell, tiles_as_table
from rules_explorer.page.tabs.who_gains import causes, named, reversals, summaries
from rules_explorer.page.tabs.workshop import (
    benched,
    fights_in,
    lineup_html,
    lineup_settings,
    on_trial,
    trial_of,
)
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Input
from rules_explorer.words import number, percent, points

_SHOWN = {"win": "Chance to win", "rounds": "Mean rounds", "crowd": "How many they can take on"}
_FULL_SHADE = Fraction(1, 50)
_Cell = tuple[Pair, str, Fraction | None, str]
"""A fight, a rule set, and the figure with its words."""


def settings(calculator: AnyCalculator) -> list[Input]:
    trial = trial_of(calculator)
    shown = {
        name: label for name, label in _SHOWN.items() if name != "crowd" or (trial and trial.crowd)
    }
    return [Choice("show", "Show", "win", shown), *lineup_settings(calculator)]


def draw(scene: Scene) -> Panel:
    (calculator, trial), fights, show = on_trial(scene), fights_in(scene), scene.settings.show
    contenders = rule_sets(calculator, scene.odds.given, calculator.table_inputs)
    with progress.stage(0, 0.2):
        rows = rule_set_rows(calculator, fights, contenders)
    with progress.stage(0.2, 0.5 if show == "crowd" else 1):
        ours = contenders[-1]
        first, *others = summaries(rows, trial) or [""]
        told = [*causes(scene), *others, *reversals(scene, ours, contenders[0], named(ours.label))]
    cells: list[_Cell]
    if show == "crowd":
        with progress.stage(0.5, 1):
            crowds = crowd_rows(calculator, trial.crowd, fights, contenders)
        cells = [(r.pair, r.rule_set, Fraction(r.most), _crowd(r)) for r in crowds]
        sheet = partial(_crowd_sheet, crowds)
    else:
        cells, sheet = [_figure(row, show) for row in rows], partial(_sheet, rows)
    tiles = _tiles(cells, trial.book.label, as_points=show == "win")
    legend = [
        Key(f"More than “{trial.book.label}”", palette.shade(1)),
        Key("Less", palette.shade(-1)),
    ]
    asides = [benched(scene)]
    if show == "crowd":
        asides.append(
            "The most foes of that kind against whom the hero still wins more often than not,"
            " whatever number the foe's name gives. A + means that no more can be solved."
        )
    if any(value is None for _, _, value, _ in cells):
        asides.append("A dash marks a fight that is too large to solve.")
    lead = paragraph(first) + lineup_html(scene)
    notes = Markup().join(map(paragraph, told)) + paragraph(" ".join(asides).strip(), "rx-aside")
    notes += render("battle/on_the_battle", question=calculator.name)
    notes += tiles_as_table(tiles, "Hero / foe")
    return Panel(grid(tiles, _SHOWN[show], "", legend, _SHOWN[show]), notes, sheet, lead)


def _figure(row: RuleSetRow, show: str) -> _Cell:
    value, written = (row.win, percent) if show == "win" else (row.rounds, number)
    return row.pair, row.rule_set, value, "–" if value is None else written(value)


def _crowd(row: CrowdRow) -> str:
    return str(row.most) if row.is_the_limit else f"{row.most}+"


def _tiles(cells: list[_Cell], book: str, *, as_points: bool) -> list[Tile]:
    baseline = {pair: value for pair, rule_set, value, _ in cells if rule_set == book}
    gains = [
        Fraction(0) if value is None or (base := baseline[pair]) is None else value - base
        for pair, _, value, _ in cells
    ]
    # A gap of next to nothing stays pale, even where it is the largest.
    largest, tiles = max(_FULL_SHADE, *map(abs, gains)), []
    for (pair, rule_set, value, text), gain in zip(cells, gains, strict=True):
        gap = points(gain).removesuffix(" points") if as_points else number(abs(gain))
        told = f"{text} ({'+' if gain > 0 else '−'}{gap})" if gain and gap[0].isdigit() else text
        color = palette.BLANK if value is None else palette.shade(float(gain / largest))
        tiles.append(Tile(rule_set, f"{pair.hero} / {pair.foe}", color, told, text, told))
    return tiles


def _sheet(rows: list[RuleSetRow]) -> Rows:
    yield "hero", "against", "rule set", "win", "rounds"
    yield from ((*row.pair, row.rule_set, cell(row.win), cell(row.rounds)) for row in rows)


def _crowd_sheet(rows: list[CrowdRow]) -> Rows:
    yield "hero", "against", "rule set", "most foes", "may be more"
    yield from ((*row.pair, row.rule_set, row.most, not row.is_the_limit) for row in rows)


TAB = Tab(
    "house_rule",
    "Who gains",
    draw,
    settings,
    suits=lambda calculator: trial_of(calculator) is not None,
    wordy=True,
    is_workshop=True,
)
