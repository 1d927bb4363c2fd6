"""Options: is each one ever worth taking, in this fight and across the party's?"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.lineup import Pair, off_the_text
from rules_explorer.analysis.option_worth import WorthRow, worth_rows
from rules_explorer.analysis.rule_sets import mean_of
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, cell
from rules_explorer.page.tabs.workshop import (
    fights_in,
    lineup_html,
    lineup_settings,
    on_trial,
    trial_of,
)
from rules_explorer.question.figures import CLOSE_CHANCE
from rules_explorer.words import percent, points

DEAD, ALWAYS_RIGHT = Fraction(1, 10_000), Fraction(95, 100)
ON_SCREEN = Pair("The hero on screen", "The foe on screen")


class Worth(NamedTuple):
    choice: str
    share: str
    loss: str
    judgment: str


def draw(scene: Scene) -> Panel:
    calculator, trial = on_trial(scene)
    with progress.stage(0, 0.1):
        here = worth_rows(calculator, {ON_SCREEN: scene.odds.given})
    with progress.stage(0.1, 1):
        across = worth_rows(calculator, fights_in(scene))

    def sheet() -> Rows:
        yield "hero", "against", "option", "share of decisions", "lost without it"
        yield from ((*r.pair, r.choice, cell(r.share), cell(r.loss)) for r in (*here, *across))

    tables = {
        title: [_worth(choice, rows) for choice in trial.choices]
        for title, rows in (
            ("Across these heroes and foes", across),
            ("In the fight on screen", here),
        )
    }
    rule = (
        "your rule"
        if off_the_text(calculator.table_inputs, scene.odds.given)
        else f"“{trial.text.label}”"
    )
    return Panel(None, render("option_worth", tables=tables, rule=rule), sheet, lineup_html(scene))


def _worth(choice: str, every_row: Sequence[WorthRow]) -> Worth:
    rows = [row for row in every_row if row.choice == choice]
    if not rows:
        return Worth(choice, "–", "–", "It is not open here, or there is no doing without it.")
    share, loss = mean_of([row.share for row in rows]), mean_of([row.loss for row in rows])
    most = max(rows, key=lambda row: row.loss)
    if most.loss < DEAD:
        judgment = "Dead: nothing is lost without it."
    elif min(row.share for row in rows) >= ALWAYS_RIGHT:
        judgment = "Always right, or as good as: there is no real choice."
    elif most.loss < CLOSE_CHANCE:
        judgment = "Nearly dead: it is never worth half a point."
    else:
        judgment = "A real choice"
        if len(rows) > 1:
            real = sum(row.loss >= CLOSE_CHANCE for row in rows)
            judgment += f" in {real} of {len(rows)} fights. Most for {most.pair.hero} against"
            judgment += f" {most.pair.foe}: {points(most.loss)}"
        judgment += "."
    return Worth(choice, percent(share), points(loss) if loss else "nothing", judgment)


TAB = Tab(
    "options",
    "Options",
    draw,
    lineup_settings,
    suits=lambda calculator: bool((trial := trial_of(calculator)) and trial.choices),
    wordy=True,
    has_chart=False,
    is_workshop=True,
)
