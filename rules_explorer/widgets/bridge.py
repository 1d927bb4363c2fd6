"""The kernel's end of all that needs the browser: the address, the clipboard, files and buttons."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from rules_explorer.characters.files import MAX_BYTES
from rules_explorer.page.hosting import binder_launch
from rules_explorer.page.html import content_css
from rules_explorer.widgets.parts import static


class Bridge(anywidget.AnyWidget):
    _esm = static("bridge.js")
    _css = content_css() + static("explorer.css")

    query = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    """What the address should hold. None leaves the address alone."""
    launch = traitlets.Unicode().tag(sync=True)
    max_upload = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, asked: Callable[[str, str, bytes], None]) -> None:
        super().__init__(launch=binder_launch())
        self._asked, self._upload = asked, bytearray()
        self.on_msg(self._received)

    def download(self, filename: str, content: bytes) -> None:
        self.send({"download": filename}, [content])

    def _received(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        request = message.get("ask")
        if request == "ping":
            self.send({"pong": True})
        elif request == "chunk":
            if message.get("first"):
                self._upload.clear()
            self._upload += buffers[0][: MAX_BYTES + 1 - len(self._upload)]
        else:
            content, self._upload = bytes(self._upload), bytearray()
            self._asked(str(request), str(message.get("value", "")), content)
