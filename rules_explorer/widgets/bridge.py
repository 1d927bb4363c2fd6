"""The kernel's end of all that needs the browser: the address, its store, files and buttons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from rules_explorer.characters.files import MAX_BYTES
from rules_explorer.page import storage
from rules_explorer.page.hosting import binder_launch
from rules_explorer.page.html import content_css
from rules_explorer.widgets.parts import static

_THIS_KERNEL = uuid4().hex
_SCRIPTS = ("host.js", "address.js", "store.js", "lifeline.js", "controls.js", "bridge.js")


class Bridge(anywidget.AnyWidget):
    # anywidget takes one module, so these are joined, and only the last one exports.
    _esm = "\n".join(map(static, _SCRIPTS))
    _css = content_css() + static("explorer.css")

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

    def __init__(self, asked: Callable[[str, str, bytes], None]) -> None:
        super().__init__(launch=binder_launch())
        self._asked, self._upload = asked, bytearray()
        self.on_msg(self._received)

    def download(self, filename: str, content: bytes) -> None:
        self.send({"download": filename}, [content])

    def copy(self, text: str, *, is_query: bool) -> None:
        self.send({"copy": text, "is_query": is_query})

    def store(self, entries: Mapping[str, str | None]) -> None:
        self.send({"store": entries})

    def _received(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        request = message.get("ask")
        if request == "ping":
            self.send({"pong": True})
        elif request == "chunk":
            if message.get("first"):
                self._upload.clear()
            self._upload += buffers[0][: MAX_BYTES + 1 - len(self._upload)]
        elif request == "upload":
            content, self._upload = bytes(self._upload), bytearray()
            self._asked(request, str(message.get("value", "")), content)
        else:
            self._asked(str(request), str(message.get("value", "")), b"")
