"""House rule: the rule sets side by side over many situations, to see who gains and who loses."""

from fractions import Fraction

from markupsafe import Markup

from rules_explorer.analysis.rule_sets import RuleSetRow, rule_set_rows
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.fight.solution import ROUNDS
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, as_fight, cell, tiles_as_table
from rules_explorer.page.tabs.tiles import value_tile
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import Trial
from rules_explorer.question.figures import Figure
from rules_explorer.words import points


def draw(scene: Scene) -> Panel:
    trial, figure = _trial(scene.calculator), scene.figure
    assert trial
    rows = rule_set_rows(scene.calculator, scene.odds.given, trial, figure)
    solved = [row for row in rows if row.value is not None]
    largest = max(abs(row.gain) for row in rows) or Fraction(1)
    tiles = [_tile(row, figure, largest) for row in rows]
    baseline, *others = (each.label for each in trial.rule_sets)
    legend = [Key(f"Better than “{baseline}”", palette.shade(1)), Key("Worse", palette.shade(-1))]
    chart = grid(tiles, f"Chance to {scene.aim.label}", "", legend, trial.heading)
    summaries = Markup().join(paragraph(_summary(label, baseline, solved)) for label in others)
    gaps = "" if solved == rows else "A dash marks a fight that is too large to solve."
    table = tiles_as_table(tiles, trial.heading)
    lengths = _lengths(scene, trial) if trial.own else Markup()

    def sheet() -> Rows:
        yield "situation", "rule set", figure.name, "gain"
        yield from ((r.situation, r.rule_set, cell(r.value), cell(r.gain)) for r in rows)

    return Panel(chart, lengths + summaries + paragraph(gaps, "rx-aside") + table, sheet)


def _lengths(scene: Scene, trial: Trial) -> Markup:
    """Whether the last rule set makes the fight at hand shorter."""
    rounds = scene.calculator.figure(ROUNDS)
    first, *_, last = rule_set_rows(
        scene.calculator, scene.odds.given, trial._replace(situations={}), rounds
    )
    if not (first.value and last.value):
        return Markup()
    effect = "shorter" if last.gain < 0 else "longer"
    if rounds.is_close(first.value, last.value):
        effect = "about as long"
    return paragraph(
        f"Under “{last.rule_set}”, {trial.own.lower()} is {effect}: {rounds.show(last.value)}"
        f" rounds on average, against {rounds.show(first.value)} under “{first.rule_set}”.",
        "rx-lead",
    )


def _tile(row: RuleSetRow, figure: Figure, largest_gain: Fraction) -> Tile:
    tile = value_tile(row.rule_set, row.situation, figure, row.value, top=Fraction(1))
    if row.value is None:
        return tile
    told = f"{tile.text} ({figure.show_gap(row.gain)})" if row.gain else tile.text
    color = palette.shade(float(row.gain / largest_gain))
    return tile._replace(color=color, text=told, short=tile.text, meaning=told)


def _summary(label: str, baseline: str, rows: list[RuleSetRow]) -> str:
    gains = {row.situation: row.gain for row in rows if row.rule_set == label}
    if not gains:
        return ""
    helped, hurt = (
        sum(gain > 0 for gain in gains.values()),
        sum(gain < 0 for gain in gains.values()),
    )
    most, least = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
    text = (
        f"Against “{baseline}”, “{label}” helps in {helped} of these {len(gains)} fights"
        f" and hurts in {hurt}."
    )
    if helped:
        text += f" Largest gain: {most}, {points(gains[most])}."
    if hurt:
        text += f" Largest loss: {least}, {points(gains[least])}."
    return text


def _trial(calculator: AnyCalculator) -> Trial | None:
    fight = as_fight(calculator)
    return fight.trial if fight else None


TAB = Tab("house_rule", "House rule", draw, suits=lambda c: _trial(c) is not None, wordy=True)
