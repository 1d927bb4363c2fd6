"""Odds: what can come of each option, and the table of figures."""

from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.charts import palette
from rules_explorer.charts.bars import Bar, bars
from rules_explorer.charts.chart import Key
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.table import figures_table, listed_options
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, as_fight, as_table
from rules_explorer.question.calculator import AnyOption
from rules_explorer.question.figures import Result, result_chances
from rules_explorer.question.odds import Odds
from rules_explorer.words import exact, number, percent

_SPREADSHEET_DIGITS = 15
_ROUNDED = "Rounded. Tick “Exact fractions” and download again for the fraction."


def table_html(scene: Scene) -> Markup:
    return render("figures", table=figures_table(scene.odds, scene.aim))


class Outcomes(NamedTuple):
    lines: list[list[Bar]]
    legend: list[Key]
    table: list[list[str]]
    """The same in words, with the headings first."""


def outcomes_of(odds: Odds) -> Outcomes:
    calculator, pictures = odds.calculator, odds.calculator.pictures
    results = sorted(calculator.results, key=lambda result: -result.tone.value)
    columns = pictures.side_by_side(odds) if pictures.side_by_side else {"": odds}
    shown, rows, seen = [], [["Option", *(result.label for result in results)]], set()
    for option, label in listed_options(odds):
        if not option.in_play(odds.facts):
            continue
        if option.name in odds.unavailable:
            shown.append([Bar(label, (), odds.unavailable[option.name])])
            continue
        shown.append([])
        for heading, there in columns.items():
            chances = result_chances(there.prospects[option.name], calculator.results)
            parts = [(_key(r), chances[r]) for r in results if chances[r]]
            shown[-1].append(
                Bar(f"… {heading}" if heading else _with_figure(there, option, label), parts)
            )
            rows.append([f"{label} {heading}".strip(), *(percent(chances[r]) for r in results)])
            seen |= {result for result in results if chances[result]}
    return Outcomes(shown, [_key(result) for result in results if result in seen], rows)


def draw(scene: Scene) -> Panel:
    odds = scene.odds
    lines, legend, (headings, *rows) = outcomes_of(odds)
    chart = bars(lines, legend, "What can come of each option")
    equivalent = as_table(headings, rows)
    caption = paragraph(scene.calculator.pictures.caption, "rx-aside")
    notes = caption + _pointers(scene) + table_html(scene) + _winners_margin(scene) + equivalent
    return Panel(chart, notes, partial(_rows, odds))


def _rows(odds: Odds) -> Rows:
    yield "option", "figure", "value", "numerator", "denominator", "note"
    for option in odds.calculator.options:
        if option.name in odds.unavailable:
            yield option.name, "", "", "", "", odds.unavailable[option.name]
            continue
        for name, value in {**odds.figures[option.name], **odds.course[option.name]}.items():
            if not odds.exact:
                yield option.name, name, float(value), "", "", _ROUNDED
                continue
            # Two columns, since a spreadsheet reads 7/27 as a date.
            top, _, bottom = exact(value).partition("/")
            yield option.name, name, float(value), _cell(top), _cell(bottom or "1"), ""


def _cell(digits: str) -> str | int:
    """A spreadsheet would round a longer number, so that stays text."""
    return int(digits) if len(digits) <= _SPREADSHEET_DIGITS else digits


def _with_figure(odds: Odds, option: AnyOption, label: str) -> str:
    if not (name := odds.calculator.pictures.labeled_with):
        return label
    return f"{label}: {name} {odds.calculator.figure(name).show(odds.figures[option.name][name])}"


def _pointers(scene: Scene) -> Markup:
    fight = as_fight(scene.calculator)
    return render("pointers", advice=fight.advisor, trial=fight.trial) if fight else Markup()


def _winners_margin(scene: Scene) -> Markup:
    option = scene.odds.featured(scene.aim)
    if not option or "left" not in (course := scene.odds.course[option.name]):
        return Markup()
    label = scene.calculator.figure("left").label
    won = scene.odds.figures[option.name][scene.aim.figures[0]]
    if not won:
        return Markup()
    return paragraph(
        f"“{label}” counts a lost fight as 0. In the fights won under “{option.label}”,"
        f" it is {number(course['left'] / won)} on average.",
        "rx-aside",
    )


def _key(result: Result) -> Key:
    return Key(result.label, palette.TONES[result.tone])


TAB = Tab("odds", "Outcomes", draw)
