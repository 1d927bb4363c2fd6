"""Python's end of the messages to and from a browser, through a kernel or from a worker."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules_explorer.characters.files import MAX_BYTES

Send = Callable[[dict[str, Any], Sequence[bytes]], None]
Asked = Callable[[str, str, bytes], None]
"""Takes a request, its value, and the content of an upload."""


class Channel:
    def __init__(self, send: Send, asked: Asked) -> None:
        self._send, self._asked, self._upload = send, asked, bytearray()
        self.ticket = 0
        """The phone page numbers its requests, to know which of them an answer has taken in."""

    def tell(self, **message: object) -> None:
        self._send(message, [])

    def download(self, filename: str, content: bytes) -> None:
        self._send({"download": filename}, [content])

    def copy(self, text: str, *, is_query: bool) -> None:
        self.tell(copy=text, is_query=is_query)

    def store(self, entries: Mapping[str, str | None]) -> None:
        self.tell(store=entries, ticket=self.ticket)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        request, value = str(message.get("ask")), str(message.get("value", ""))
        self.ticket = message.get("ticket", self.ticket)
        if request == "ping":
            self.tell(pong=True)
        elif request == "chunk":
            if message.get("first"):
                self._upload.clear()
            self._upload += buffers[0][: MAX_BYTES + 1 - len(self._upload)]
        elif request == "upload":
            content, self._upload = bytes(self._upload), bytearray()
            self._asked(request, value, content)
        else:
            self._asked(request, value, b"")
