"""The kernel's end of the answer on the page: a frame, and how the work on the next one stands."""

from collections.abc import Callable, Collection
from typing import Any, Literal

import anywidget
import traitlets

from rules_explorer.charts import vega
from rules_explorer.page.frame import Frame, FrameBatch
from rules_explorer.page.html import paragraph, scripts
from rules_explorer.question.inputs import Value
from rules_explorer.widgets.parts import static

Status = Literal["ready", "adding", "busy", "stale", "failed"]
"""Adding: it all holds, and more is to come. Busy: only the verdict holds. Stale: nothing does."""

_SCRIPTS = ("live_chart.js", "look_ahead.js", "live_answer.js")
WORKING = Frame(paragraph("Working it out…", "rx-headline"))
LookAhead = Callable[[str, Collection[Value]], FrameBatch]


class LiveAnswer(anywidget.AnyWidget):
    # anywidget takes one module, so these are joined, and only the last one exports.
    _esm = "\n".join((scripts(["patch.js"]), *map(static, _SCRIPTS)))

    packed = traitlets.Dict().tag(sync=True)
    status = traitlets.Unicode("ready").tag(sync=True)
    refusal = traitlets.Unicode().tag(sync=True)
    """Why the frame is not for the inputs on screen, if it is not."""
    progress = traitlets.Float().tag(sync=True)
    inputs = traitlets.Dict().tag(sync=True)
    """The inputs that the frame is for."""
    edition = traitlets.Int().tag(sync=True)
    """Goes up when more than inputs changed. The browser then forgets what was sent ahead."""

    def __init__(self, look_ahead: LookAhead | None = None) -> None:
        self.frame = WORKING
        super().__init__(packed=self.frame.packed(), _dom_classes=["rx-live"])
        self._look_ahead = look_ahead
        self.on_msg(self._received)

    def show(self, frame: Frame, status: Status = "ready") -> None:
        with self.hold_sync():
            self.frame, self.packed, self.status = frame, frame.packed(), status

    def wait(self, status: Status) -> None:
        with self.hold_sync():
            self.status, self.progress = status, 0

    def _received(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message["ask"] == "vega":
            self.send({"vega": True}, [vega.bundle()])
        elif self._look_ahead:
            frames, rest = self._look_ahead(message["slider"], message["have"])
            packed = [(value, frame and frame.packed()) for value, frame in frames.items()]
            self.send({"slider": message["slider"], "frames": packed, "rest": rest})
