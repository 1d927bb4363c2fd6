"""The outermost widget of a cell: it carries the styles, and cleans up after itself."""

from weakref import WeakSet

import altair as alt
import ipywidgets
from IPython.core.getipython import get_ipython

from rules_explorer.widgets.bridge import Bridge
from rules_explorer.widgets.parts import dispose

_roots: WeakSet["Root"] = WeakSet()


class Root(ipywidgets.Box):  # type: ignore[misc]
    def __init__(self) -> None:
        self._bridge = Bridge(self._asked)
        super().__init__([self._bridge], _dom_classes=["rx", "rx-root"])
        self._cell, self._run = _running_cell()
        for earlier in list(_roots):
            if self._cell and earlier._cell == self._cell and earlier._run != self._run:
                earlier.close()  # its cell was run again, so nobody can see it any more
        _roots.add(self)
        if alt.renderers.active == "default":  # the default loads Vega from the internet
            alt.renderers.enable("jupyter", offline=True)

    def _asked(self, request: str, value: str, content: bytes) -> None:
        """A button of the page's HTML was pressed."""

    def close(self) -> None:
        if getattr(self, "comm", None):
            super().close()
            dispose(*self.children, self.layout)


def _running_cell() -> tuple[str, str]:
    """The notebook cell that is running and this run of it, where the front end tells."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return request.get("metadata", {}).get("cellId", ""), request.get("msg_id", "")
