"""A cell's outermost widget, which cleans up after itself, and its bridge to the browser."""

from typing import NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from rules_explorer.characters.files import MAX_BYTES
from rules_explorer.page import storage
from rules_explorer.page.browsing import Asked, Channel
from rules_explorer.page.hosting import binder_launch
from rules_explorer.page.html import scripts, styles
from rules_explorer.widgets.libraries import prepare_libraries
from rules_explorer.widgets.parts import dispose, static

_THIS_KERNEL = uuid4().hex
_SCRIPTS = ("lifeline.js", "controls.js", "bridge.js")


class Bridge(anywidget.AnyWidget):
    # anywidget takes one module, so these are joined, and only the last one exports.
    _esm = "\n".join((scripts(), *map(static, _SCRIPTS)))
    _css = styles() + static("explorer.css") + static("battle.css")

    opening = traitlets.Unicode().tag(sync=True)
    """What tells this page from others in its notebook. Without it, the browser keeps nothing."""
    kernel = traitlets.Unicode(_THIS_KERNEL).tag(sync=True)
    query = traitlets.Unicode().tag(sync=True)
    """What the address should hold."""
    visiting = traitlets.Bool().tag(sync=True)
    """Whether the numbers in it are not the ones that are stored."""
    launch = traitlets.Unicode().tag(sync=True)
    prefix = traitlets.Unicode(storage.PREFIX).tag(sync=True)
    max_upload = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, asked: Asked) -> None:
        super().__init__(launch=binder_launch())
        self.channel = Channel(lambda message, buffers: self.send(message, list(buffers)), asked)
        self.on_msg(lambda _, message, buffers: self.channel.receive(message, buffers))


MOST_OTHER_TABS = 4
"""A reload counts as a new tab, so the oldest are closed."""

_roots: WeakKeyDictionary["Root", None] = WeakKeyDictionary()
"""The oldest first."""


class _Run(NamedTuple):
    cell: str
    tab: str
    request: str


class Root(ipywidgets.Box):  # type: ignore[misc]
    def __init__(self) -> None:
        self._bridge = Bridge(self._asked)
        super().__init__([self._bridge], _dom_classes=["rx", "rx-root"])
        self._run = _running_cell()
        self._close_outdated()
        _roots[self] = None
        prepare_libraries()

    def _close_outdated(self) -> None:
        """Those of this cell's earlier runs. Another browser tab may still show its own."""
        cell, tab, request = self._run
        earlier = [r for r in _roots if cell and r._run.cell == cell and r._run.request != request]
        elsewhere = [root for root in earlier if root._run.tab != tab]
        for root in earlier:
            if root not in elsewhere[-MOST_OTHER_TABS:]:
                root.close()

    def _asked(self, request: str, value: str, content: bytes) -> None:
        """A button of the page's HTML was pressed."""

    def close(self) -> None:
        if getattr(self, "comm", None):
            _roots.pop(self, None)
            super().close()
            dispose(*self.children, self.layout)


def _running_cell() -> _Run:
    """The notebook cell that is running and this run of it, where the front end tells."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell, header = request.get("metadata", {}).get("cellId", ""), request.get("header", {})
    return _Run(cell, header.get("session", ""), request.get("msg_id", ""))
