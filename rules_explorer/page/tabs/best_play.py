"""A fight's Map: the best choice in each decision state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.fight.advice import Advice, Tip
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.tabs.odds import table_html
from rules_explorer.page.tabs.tab import (
    Panel,
    Pressed,
    Rows,
    Scene,
    Tab,
    as_fight,
    cell,
    tiles_as_table,
)
from rules_explorer.page.tabs.tiles import initials
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import Advisor
from rules_explorer.question.figures import CLOSE_CHANCE
from rules_explorer.question.inputs import Input, Number
from rules_explorer.question.maps import ASKED
from rules_explorer.words import percent, points


def draw(scene: Scene) -> Panel:
    advisor = _advisor(scene.calculator)
    assert advisor
    advice = advisor.advise(scene.odds.facts, scene.settings)
    if not advice.tips:
        nothing = paragraph("With these rules and inputs there is no choice to map.", "rx-notice")
        return Panel(None, nothing + table_html(scene))
    chosen = {tip.action for tip in advice.tips.values() if tip.value}
    used = {choice: advice.labels[choice] for choice in advice.labels if choice in chosen}
    marks = initials(label for label, _ in used.values())
    tiles = []
    for place, tip in advice.tips.items():
        if not tip.value:
            tiles.append(
                Tile(*place, palette.BLANK, "–", "–", "lost, whatever you do", place == advice.now)
            )
            continue
        label, hue = used[tip.action]
        color = palette.hue(hue)
        close = tip.second and tip.cost < CLOSE_CHANCE
        tiles.append(
            Tile(
                *place,
                palette.tint(color) if close else color,
                label,
                marks[label],
                _told(advice, tip),
                current=place == advice.now,
            )
        )
    legend = [Key(f"{marks[label]}: {label}", palette.hue(hue)) for label, hue in used.values()]
    if not all(tip.value for tip in advice.tips.values()):
        legend.append(Key("Lost anyway", palette.hue(0), "–"))
    chart = grid(tiles, advice.across, advice.down, legend, "The best choice at each moment")
    costliest = max(advice.tips, key=lambda place: advice.tips[place].cost)
    notes = render(
        "advice",
        advice=advice,
        setting=ASKED,
        costliest=costliest if advice.tips[costliest].cost else None,
        told=_told(advice, advice.tips[costliest]),
    )
    notes += table_html(scene) + tiles_as_table(tiles, advice.across)
    return Panel(chart, notes, partial(_rows, advice))


def _rows(advice: Advice) -> Rows:
    yield advice.across, advice.down, "best", "value", "second best", "its cost"
    for place, tip in advice.tips.items():
        # The chart's minus sign is not one that a spreadsheet reads.
        at = [int(text.replace("−", "-")) if text.lstrip("−").isdigit() else text for text in place]
        yield *at, tip.action, cell(tip.value), tip.second, cell(tip.cost)


def _told(advice: Advice, tip: Tip) -> str:
    best = f"{advice.labels[tip.action][0]} ({percent(tip.value)})"
    if not tip.second:
        return best
    cost = f"costs {points(tip.cost)}" if tip.cost else "is as good"
    return f"{best}; {advice.labels[tip.second][0]} {cost}"


def _advisor(calculator: AnyCalculator) -> Advisor[Any] | None:
    fight = as_fight(calculator)
    return fight.advisor if fight else None


@dataclass(frozen=True, eq=False)
class _Asked(Pressed, Number):
    pass


def _moment(calculator: AnyCalculator) -> Sequence[Input]:
    advisor = _advisor(calculator)
    return (*advisor.inputs, _Asked(ASKED, "The choice", 0, 0, 99)) if advisor else ()


TAB = Tab("map", "Map", draw, _moment, suits=lambda c: _advisor(c) is not None)
