"""What the worker calls. It can be imported only under Pyodide."""

import json
import os
import site
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pyodide.ffi import can_run_sync, run_sync, to_js

from rules_explorer import progress
from rules_explorer.catalog.own_rules import RULES_VARIABLE
from rules_explorer.site.standalone import Standalone, lent_party

_MOST_SECONDS_AHEAD = 0.5
"""Not every browser can cut work short, so only short work is done on a guess."""


class Worker:
    """`has_news` lets the browser's messages in, and tells whether there were any."""

    def __init__(
        self,
        party: str,
        rules: str,
        post: Callable[[str, object], None],
        has_news: Callable[[], Awaitable[bool]],
    ) -> None:
        self._post, self._has_news = post, has_news
        libraries = Path(site.getsitepackages()[0])
        os.environ[RULES_VARIABLE] = os.pathsep.join(str(libraries / n) for n in json.loads(rules))
        self._page = Standalone(lent_party(json.loads(party)), self._send)
        self._stages: Iterator[dict[str, Any]] = iter(())
        self._screen = self._before = self._page.screen()
        self._began = self._next_report = 0.0

    def receive(self, message: str, buffers: Any) -> None:
        self._page.channel.receive(json.loads(message), [each.to_bytes() for each in buffers])

    def begin(self) -> bool:
        """Send the screen's first stage. Returns whether the others need NumPy."""
        self._before, self._screen = self._screen, self._page.screen()
        self._stages, self._began = self._screen.stages(), time.monotonic()
        self._send(next(self._stages), [])
        return self._screen.is_slow

    def go_on(self) -> bool:
        """Send its next stage. Returns whether to go on."""
        self._next_report = time.monotonic() + progress.REPORT_SECONDS
        try:
            with progress.watched(self._watch):
                self._send(next(self._stages), [])
        except progress.Superseded:
            return False
        except StopIteration:
            if self._screen.is_slow and time.monotonic() - self._began < _MOST_SECONDS_AHEAD:
                self._screen.prepare_for_a_step_on_from(self._before)
            return False
        return True

    def _watch(self, share: float) -> None:
        if time.monotonic() < self._next_report:
            return
        self._page.channel.tell(progress=share)
        if can_run_sync() and run_sync(self._has_news()):
            raise progress.Superseded
        self._next_report = time.monotonic() + progress.REPORT_SECONDS

    def _send(self, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        self._post(json.dumps(message), to_js(list(buffers)))
