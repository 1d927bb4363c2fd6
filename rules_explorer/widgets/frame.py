"""A frame: the verdict, the chart and the notes of one answer, which change together."""

import json
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.charts.chart import Chart
from rules_explorer.core.errors import BadInput, RuleError
from rules_explorer.core.odds import Odds
from rules_explorer.core.verdict import verdict
from rules_explorer.views.html import paragraph, render
from rules_explorer.views.state import State
from rules_explorer.views.view import Panel


class Frame(NamedTuple):
    verdict: Markup
    chart: Chart | None = None
    notes: Markup = Markup()

    def packed(self) -> dict[str, str]:
        """Each part as text, so that the browser sees at a glance which parts changed."""
        parts = {"verdict": self.verdict, "notes": self.notes}
        drawn = self.chart._asdict() if self.chart else {}
        return parts | {name: json.dumps(part) for name, part in drawn.items()}


def verdict_of(state: State, odds: Odds) -> Markup:
    return render("verdict", verdict=verdict(odds, state.aim))


def frame_of(state: State, odds: Odds, told: Markup) -> Frame:
    try:
        panel = state.view.draw(state.scene(odds))
    except Exception as error:  # a user's own rule can raise anything
        panel = Panel(None, notice_of(error))
    return Frame(told + paragraph(panel.lead, "rx-lead"), panel.chart, panel.notes)


def notice_of(error: Exception) -> Markup:
    ours = isinstance(error, BadInput | RuleError)
    return paragraph(str(error) if ours else f"{type(error).__name__}: {error}", "rx-notice")
