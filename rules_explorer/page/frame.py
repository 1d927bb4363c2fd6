"""A frame: the verdict, chart and notes of one answer. Those near a slider's value go ahead."""

import json
from collections.abc import Callable, Collection
from time import monotonic
from typing import Literal, NamedTuple

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.battles import telling
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.charts.chart import Chart
from rules_explorer.errors import BadInput, RuleError
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs import battle
from rules_explorer.page.tabs.tab import Panel, Rows
from rules_explorer.page.tabs.workshop import trial_of
from rules_explorer.question.inputs import Given, Value
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict


class Frame(NamedTuple):
    verdict: Markup
    chart: Chart | None = None
    notes: Markup = Markup()
    rows: Callable[[], Rows] | None = None
    lead: Markup = Markup()

    def packed(self) -> dict[str, str]:
        """Each part as text, so that the browser sees at a glance which parts changed."""
        parts = {"verdict": self.verdict, "notes": self.notes, "lead": self.lead}
        drawn = self.chart._asdict() if self.chart else {}
        return parts | {
            name: json.dumps(part) for name, part in drawn.items() if name != "portable"
        }


def verdict_of(setup: Setup, odds: Odds) -> Markup:
    return render(
        "verdict", verdict=verdict(odds, setup.aim), live=True, workshop=workshop_of(setup)
    )


def workshop_of(setup: Setup) -> str:
    """The game's question in which a rule is tried on the party."""
    return next((each.name for each in setup.game.calculators if trial_of(each)), "")


def frame_of(setup: Setup, odds: Odds, told: Markup) -> Frame:
    try:
        panel = setup.view.draw(setup.scene(odds))
    except Exception as error:  # a user's own rule can raise anything
        panel = Panel(None, notice_of(error))
    return Frame(told, panel.chart, panel.notes, panel.rows, panel.lead)


def battle_frame(setup: Setup, odds: BattleOdds, *, in_full: bool) -> Frame:
    """Only the battle's own view has the verdict in full. The others spend that time searching."""
    is_the_odds = setup.view is battle.ODDS
    with progress.stage(0, float(is_the_odds)):
        told = telling.verdict(odds, in_full=in_full and is_the_odds)
    with progress.stage(float(is_the_odds), 1):
        panel = setup.view.draw(battle.BattleScene(odds, Given(setup.settings_in_force()), in_full))
    shown = render("verdict", verdict=told, live=True, workshop="")
    return Frame(shown, panel.chart, panel.notes, panel.rows)


def notice_of(error: Exception) -> Markup:
    ours = isinstance(error, BadInput | RuleError)
    return paragraph(str(error) if ours else f"{type(error).__name__}: {error}", "rx-notice")


MOST_FRAMES = 41
BATCH_SECONDS = 0.03
"""The kernel answers nothing else during a batch, so it is short."""
TOTAL_SECONDS = 1.0
"""A costly view looks less far ahead."""


class FrameBatch(NamedTuple):
    frames: dict[Value, Frame | None]
    """None where the value has no answer, which is for the kernel to explain."""
    rest: Literal["now", "later", "none"]
    """When to ask for the rest. Later is once the slider has moved."""


def next_batch(setup: Setup, slider: str, have: Collection[Value]) -> FrameBatch:
    """The nearest frames that the browser does not have yet."""
    given = setup.given()
    values = setup.calculator.input(slider).values(given)
    nearest = sorted(values, key=lambda value: abs(value - given[slider]))[:MOST_FRAMES]
    frames, deadline = dict[Value, Frame | None](), monotonic() + BATCH_SECONDS
    for count, value in enumerate(nearest, 1):
        if value in have:
            continue
        if (began := monotonic()) > deadline:
            return FrameBatch(frames, "now")
        frames[value] = _frame(setup.setting({slider: value}))
        if count * (monotonic() - began) > TOTAL_SECONDS:
            return FrameBatch(frames, "later")
    return FrameBatch(frames, "later" if len(values) > MOST_FRAMES else "none")


def _frame(setup: Setup) -> Frame | None:
    try:
        odds = setup.odds()
        return frame_of(setup, odds, verdict_of(setup, odds))
    except Exception:  # a user's own rule can raise anything
        return None
