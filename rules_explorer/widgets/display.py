"""The answer on the page: the verdict, the chart and the notes, and the work that makes them."""

import time

from markupsafe import Markup

from rules_explorer.core import progress
from rules_explorer.core.errors import BadInput, RuleError
from rules_explorer.core.odds import Odds
from rules_explorer.core.verdict import verdict
from rules_explorer.views.html import paragraph, render
from rules_explorer.views.state import State
from rules_explorer.views.view import Panel
from rules_explorer.widgets.live_chart import LiveChart
from rules_explorer.widgets.parts import box, html, progress_bar, set_class
from rules_explorer.widgets.runner import Publish, Runner

SLOW_SECONDS = 0.5


class Display:
    def __init__(self) -> None:
        self.odds: Odds | None = None
        self.chart = LiveChart()
        self.notes = html("rx-notes")
        self._verdict = html("rx-verdict", paragraph("Working it out…", "rx-headline"))
        self._progress = progress_bar()
        self.stage = box("rx-stage", self._verdict, self._progress, self.chart)
        self._runner = Runner(lambda share: setattr(self._progress, "value", share))
        self._was_slow = False

    def draw(self, state: State) -> None:
        """Quick work is done at once, which keeps a drag in step with the kernel."""
        slow = state.calculator.is_fight or self._was_slow
        self._runner.cancel()
        if slow:
            self._progress.value = 0
            set_class(self.stage, "rx-busy", True)
            set_class(self.stage, "rx-stale", not self._has_odds_for(state))
        self._runner.submit(lambda publish: self._work(state, publish, slow), in_background=slow)

    @property
    def busy(self) -> bool:
        return "rx-busy" in self.stage._dom_classes

    def resend(self) -> None:
        self._runner.resend(self.stage, self._verdict, self.chart, self.notes)

    def close(self) -> None:
        self._runner.cancel()
        self.odds = None

    def _has_odds_for(self, state: State) -> bool:
        odds = self.odds
        return bool(odds and odds.calculator is state.calculator and odds.given == state.given())

    def _work(self, state: State, publish: Publish, slow: bool) -> None:
        began, odds = time.monotonic(), self.odds
        try:
            if odds is None or not self._has_odds_for(state):
                with progress.stage(0, 0.4):
                    odds = Odds(state.calculator, state.given())
            told = render("verdict", verdict=verdict(odds, state.aim))
        except Exception as error:  # a user's own rule can raise anything
            problem = _problem(error)
            publish(lambda: self._show_failure(problem))
            return
        if slow:
            publish(lambda: self._show_verdict(odds, told))
        try:
            with progress.stage(0.4, 1):
                panel = state.view.draw(state.scene(odds))
        except Exception as error:
            panel = Panel(None, _problem(error))
        self._was_slow = time.monotonic() - began > SLOW_SECONDS
        publish(lambda: self._show_panel(odds, told, panel))

    def _show_verdict(self, odds: Odds, told: Markup) -> None:
        self.odds, self._verdict.value = odds, told
        set_class(self.stage, "rx-stale", False)

    def _show_panel(self, odds: Odds, told: Markup, panel: Panel) -> None:
        self.chart.show(panel.chart)  # first, since the browser takes longest over it
        self._show_verdict(odds, told + paragraph(panel.lead, "rx-lead"))
        self.notes.value = panel.notes
        set_class(self.notes, "rx-no-chart", panel.chart is None)
        set_class(self.stage, "rx-failed", False)
        set_class(self.stage, "rx-busy", False)

    def _show_failure(self, problem: Markup) -> None:
        """The last good chart stays, dimmed."""
        self.odds, self._verdict.value = None, problem
        set_class(self.stage, "rx-failed", True)
        set_class(self.stage, "rx-stale", False)
        set_class(self.stage, "rx-busy", False)


def _problem(error: Exception) -> Markup:
    ours = isinstance(error, BadInput | RuleError)
    return paragraph(str(error) if ours else f"{type(error).__name__}: {error}", "rx-notice")
