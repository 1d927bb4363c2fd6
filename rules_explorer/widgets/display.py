"""The work that turns the explorer's state into the answer on the page."""

import time
from collections.abc import Collection
from dataclasses import replace

from markupsafe import Markup

from rules_explorer.core import progress
from rules_explorer.core.inputs import Value
from rules_explorer.core.odds import Odds
from rules_explorer.views.state import State
from rules_explorer.widgets.frame import Frame, frame_of, notice_of, verdict_of
from rules_explorer.widgets.live_answer import LiveAnswer
from rules_explorer.widgets.look_ahead import Batch, next_batch
from rules_explorer.widgets.runner import Publish, Runner

SLOW_SECONDS = 0.5


class Display:
    def __init__(self) -> None:
        self.odds: Odds | None = None
        self.answer = LiveAnswer(self._look_ahead)
        self._runner = Runner(lambda share: setattr(self.answer, "progress", share))
        self._shown: State | None = None
        self._was_slow = False

    def draw(self, state: State) -> None:
        """Quick work is done at once, which keeps a drag in step with the kernel."""
        slow = self._is_slow(state)
        self._runner.cancel()
        if slow:
            self.answer.wait("busy" if self._has_odds_for(state) else "stale")
        self._runner.submit(lambda publish: self._work(state, publish, slow), in_background=slow)

    def hold(self) -> None:
        """An input was refused, so the controls no longer tell which frame to show."""
        self._shown = None
        self.answer.edition += 1

    @property
    def busy(self) -> bool:
        return self.answer.status in ("busy", "stale")

    def resend(self) -> None:
        self._runner.resend(self.answer)

    def close(self) -> None:
        self._runner.cancel()
        self.odds = None

    def _is_slow(self, state: State) -> bool:
        return state.calculator.is_fight or self._was_slow

    def _has_odds_for(self, state: State) -> bool:
        odds = self.odds
        return bool(odds and odds.calculator is state.calculator and odds.given == state.given())

    def _look_ahead(self, slider: str, have: Collection[Value]) -> Batch:
        state = self._shown if self.answer.status == "ready" else None
        if state is None or self._is_slow(state) or slider not in self.answer.inputs:
            return Batch({}, "later")
        return next_batch(state, slider, have)

    def _work(self, state: State, publish: Publish, slow: bool) -> None:
        began, odds = time.monotonic(), self.odds
        try:
            if odds is None or not self._has_odds_for(state):
                with progress.stage(0, 0.4):
                    odds = Odds(state.calculator, state.given())
            told = verdict_of(state, odds)
        except Exception as error:  # a user's own rule can raise anything
            problem = notice_of(error)
            publish(lambda: self._show_failure(problem))
            return
        if slow:
            publish(lambda: self._show_verdict(odds, told))
        with progress.stage(0.4, 1):
            frame = frame_of(state, odds, told)
        self._was_slow = time.monotonic() - began > SLOW_SECONDS
        publish(lambda: self._show_frame(state, odds, frame))

    def _show_verdict(self, odds: Odds, told: Markup) -> None:
        self.odds = odds
        self.answer.show(self.answer.frame._replace(verdict=told), "busy")

    def _show_frame(self, state: State, odds: Odds, frame: Frame) -> None:
        before, self._shown, self.odds = self._shown, state, odds
        with self.answer.hold_sync():
            if before is None or replace(before, values=state.values) != state:
                self.answer.edition += 1
            self.answer.inputs = dict(vars(odds.given))
            self.answer.show(frame)

    def _show_failure(self, problem: Markup) -> None:
        """The last good chart stays, dimmed."""
        self.odds = None
        self.answer.show(self.answer.frame._replace(verdict=problem), "failed")
