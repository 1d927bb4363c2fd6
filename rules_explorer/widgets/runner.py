"""Run long work off the kernel's thread. The newest request wins, and cancels the one before."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import ipywidgets

from rules_explorer import progress

Publish = Callable[[Callable[[], None]], None]
"""Makes a change to the page, unless a newer request has come in."""

_THREAD = "rules-explorer"


def wait_for_threads() -> None:
    for thread in threading.enumerate():
        if thread.name == _THREAD:
            thread.join()


class Runner:
    def __init__(self, show_progress: Callable[[float], None]) -> None:
        self._show_progress = show_progress
        self._lock = threading.RLock()
        self._newest = object()

    def cancel(self) -> object:
        with self._lock:
            self._newest = object()
            return self._newest

    def resend(self, widget: ipywidgets.Widget) -> None:
        with self._lock:
            widget.send_state()

    def submit(self, work: Callable[[Publish], None], *, in_background: bool) -> None:
        ticket, next_report = self.cancel(), time.monotonic() + progress.REPORT_SECONDS

        def publish(change: Callable[[], None]) -> None:
            with self._lock:
                if ticket is not self._newest:
                    raise progress.Superseded
                change()

        def watch(share: float) -> None:
            nonlocal next_report
            if ticket is not self._newest:
                raise progress.Superseded
            if time.monotonic() > next_report:
                next_report = time.monotonic() + progress.REPORT_SECONDS
                publish(lambda: self._show_progress(share))

        def run() -> None:
            with suppress(progress.Superseded), progress.watched(watch):
                work(publish)

        if in_background:
            threading.Thread(target=run, daemon=True, name=_THREAD).start()
        else:
            work(publish)
