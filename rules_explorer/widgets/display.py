"""The work that turns the explorer's setup into the answer on the page."""

import time
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.errors import BadInput, TooLarge
from rules_explorer.page.frame import (
    Frame,
    FrameBatch,
    battle_frame,
    frame_of,
    next_batch,
    notice_of,
    verdict_of,
)
from rules_explorer.page.html import paragraph
from rules_explorer.page.setup import Asked, Setup
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Value
from rules_explorer.question.odds import Odds
from rules_explorer.widgets.live_answer import WORKING, LiveAnswer, Status
from rules_explorer.widgets.runner import Publish, Runner

SLOW_SECONDS = 0.5


class Display:
    def __init__(self) -> None:
        self.odds: Odds | BattleOdds | None = None
        self.answer = LiveAnswer(self._look_ahead)
        self._runner = Runner(lambda share: setattr(self.answer, "progress", share))
        self._wanted: Setup | None = None
        self._shown: Setup | None = None
        self._was_slow = False
        self.wants_fractions = False

    def show(self, setup: Setup, refusal: str) -> None:
        """While an input is refused, the answer for the others is dimmed under the reason."""
        self.answer.refusal = refusal
        if setup != self._wanted:
            self._draw(setup)

    def show_fractions(self, wanted: bool) -> None:
        """A single blow's are always at hand. A fight's have to be worked out."""
        self.wants_fractions = wanted
        if self._wanted and self._wanted.calculator.solves_fights:
            self._draw(self._wanted)

    def finished(self) -> tuple[Odds | BattleOdds, Frame]:
        if self.odds is None or self.answer.status != "ready":
            raise BadInput("The answer was not ready. Press again once it is shown.")
        return self.odds, self.answer.frame

    def _draw(self, setup: Setup) -> None:
        """Quick work is done at once, which keeps a drag in step with the kernel."""
        before, self._wanted, slow = self._wanted, setup, self._is_slow(setup)
        self._runner.cancel()
        if slow and before and _question_of(before) != _question_of(setup):
            self.answer.show(WORKING, "stale")
        elif slow:
            self.answer.wait("busy" if self._has_odds_for(setup) else "stale")
        work = self._work_on_a_battle if setup.view.is_battle else partial(self._work, slow=slow)
        self._runner.submit(partial(work, setup), in_background=slow)

    def resend(self) -> None:
        self._runner.resend(self.answer)

    def rest(self) -> None:
        """While it is out of sight. The next `show` draws afresh."""
        self._runner.cancel()
        self._wanted = None
        self.answer.show(WORKING, "stale")

    def close(self) -> None:
        self._runner.cancel()
        self.odds = None

    def _is_slow(self, setup: Setup) -> bool:
        is_a_fight = isinstance(setup.calculator, FightCalculator)
        return is_a_fight or setup.view.is_workshop or self._was_slow

    def _has_odds_for(self, setup: Setup) -> bool:
        odds = self.odds
        if isinstance(odds, BattleOdds):
            return setup.view.is_battle and odds.scenario == setup.scenario
        return (
            odds is not None
            and not setup.view.is_battle
            and setup.asked
            == Asked(odds.calculator.as_written, odds.given, odds.foe, odds.caveats, odds.weapons)
        )

    def _look_ahead(self, slider: str, have: Collection[Value]) -> FrameBatch:
        setup = self._shown if self.answer.status == "ready" and not self.answer.refusal else None
        if setup is None or self._is_slow(setup) or slider not in self.answer.inputs:
            return FrameBatch({}, "later")
        return next_batch(setup, slider, have)

    def _work(self, setup: Setup, publish: Publish, *, slow: bool) -> None:
        began, odds = time.monotonic(), self.odds
        try:
            if not isinstance(odds, Odds) or not self._has_odds_for(setup):
                with progress.stage(0, 0.2):
                    odds = setup.odds()
            told = verdict_of(setup, odds)
        except Exception as error:  # a user's own rule can raise anything
            problem = notice_of(error)
            publish(lambda: self._show_failure(problem))
            return
        if slow:
            publish(lambda: self._show_verdict(odds, told))
        final, caveat, done = odds, Markup(), 0.2
        if self.wants_fractions and not odds.exact:
            with progress.stage(done, 0.6):
                final, caveat = _in_fractions(setup, odds)
            done = 0.6
        with progress.stage(done, 1):
            frame = frame_of(setup, final, told + caveat)
        if self._shown:  # the first frame also waits for Altair
            self._was_slow = time.monotonic() - began > SLOW_SECONDS
        publish(lambda: self._show_frame(setup, final, frame))

    def _work_on_a_battle(self, setup: Setup, publish: Publish) -> None:
        """The table's own battle is shown first, since all the rest takes several times as long."""

        def show(frame: Frame, status: Status) -> None:
            self._shown, self.odds = setup, odds
            self.answer.show(frame, status)

        try:
            with progress.stage(0, 0.25):
                odds = BattleOdds(setup.scenario)
            publish(partial(show, battle_frame(setup, odds, in_full=False), "adding"))
            with progress.stage(0.25, 1):
                publish(partial(show, battle_frame(setup, odds, in_full=True), "ready"))
        except Exception as error:  # a user's own rule can raise anything
            publish(partial(self._show_failure, notice_of(error)))

    def _show_verdict(self, odds: Odds, told: Markup) -> None:
        self.odds = odds
        self.answer.show(self.answer.frame._replace(verdict=told), "busy")

    def _show_frame(self, setup: Setup, odds: Odds, frame: Frame) -> None:
        before, self._shown, self.odds = self._shown, setup, odds
        with self.answer.hold_sync():
            if before is None or _beside_its_inputs(before) != _beside_its_inputs(setup):
                self.answer.edition += 1
            self.answer.inputs = dict(vars(odds.given))
            self.answer.show(frame)

    def _show_failure(self, problem: Markup) -> None:
        self.odds = None
        self.answer.show(Frame(problem), "failed")


def _question_of(setup: Setup) -> object:
    return setup.calculator, setup.view.is_battle


def _beside_its_inputs(setup: Setup) -> Setup:
    """The game's other facts count too, since a verdict names those that it leaves out."""
    others = {name: v for name, v in setup.values.items() if name not in vars(setup.given())}
    return replace(setup, values=others, edited=frozenset())


def _in_fractions(setup: Setup, odds: Odds) -> tuple[Odds, Markup]:
    """Or as they are, with the reason."""
    try:
        return setup.asked.odds(exact=True), Markup()
    except TooLarge as error:
        return odds, paragraph(f"These figures are rounded. {error}", "rx-notice")
