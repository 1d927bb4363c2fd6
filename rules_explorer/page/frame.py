"""A frame: the verdict, the chart and the notes of one answer, which change together."""

import json
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.charts.chart import Chart
from rules_explorer.errors import BadInput, RuleError
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import Panel, Rows
from rules_explorer.page.tabs.workshop import trial_of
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


def notice_of(error: Exception) -> Markup:
    ours = isinstance(error, BadInput | RuleError)
    return paragraph(str(error) if ours else f"{type(error).__name__}: {error}", "rx-notice")
