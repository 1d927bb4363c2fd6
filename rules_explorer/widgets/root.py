"""The outermost widget of a cell: it carries the styles, and cleans up after itself."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import ipywidgets
from IPython.core.getipython import get_ipython

from rules_explorer.widgets.bridge import Bridge
from rules_explorer.widgets.libraries import prepare_libraries
from rules_explorer.widgets.parts import dispose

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
