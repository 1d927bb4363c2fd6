"""Voila, opening on the start page, with a limit on its kernels."""

import asyncio
import threading
import time
import webbrowser
from typing import Any, ClassVar

import traitlets
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from rules_explorer.page.html import render
from rules_explorer.server.invitation import host_for_this_machine, print_invitation

RETRY_SECONDS = 10
WAIT_FOR_A_SEAT_SECONDS = 4


class _ToStartPage(RequestHandler):
    def get(self) -> None:
        query = self.request.query
        self.redirect(
            f"{self.settings['base_url']}voila/render/start.ipynb{'?' if query else ''}{query}"
        )


class _Seating(TornadoVoilaHandler):  # type: ignore[misc]
    """Each page has a kernel of its own, of over 100 MB."""

    _on_their_way: ClassVar[set["_Seating"]] = set()
    """Requests that have a seat, and whose kernels may not be counted yet."""

    async def get(self, path: str) -> None:
        # A player who reloads asks for the new page while the old one's kernel is ending.
        deadline = time.monotonic() + WAIT_FOR_A_SEAT_SECONDS
        while self._is_full() and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        if not path.endswith(".ipynb"):
            await super().get(path)
        elif self._is_full():
            self._turn_away()
        else:
            self._on_their_way.add(self)
            try:
                await super().get(path)
            finally:
                self._on_their_way.discard(self)

    def _is_full(self) -> bool:
        taken = len(self.kernel_manager.list_kernel_ids()) + len(self._on_their_way)
        return bool(taken >= self.settings["max_players"])

    def _turn_away(self) -> None:
        self.set_status(503)
        self.set_header("Retry-After", RETRY_SECONDS)
        self.set_header("Cache-Control", "no-store")
        seats = self.settings["max_players"]
        self.write(str(render("table_is_full", seats=seats, seconds=RETRY_SECONDS)))

    def write(self, chunk: str) -> None:
        self._on_their_way.discard(self)  # Voila starts the kernel before it writes anything
        super().write(chunk)


class App(Voila):  # type: ignore[misc]
    max_players = traitlets.Int(1).tag(config=True)

    def init_settings(self) -> dict[str, Any]:
        return {**super().init_settings(), "max_players": self.max_players}

    def init_handlers(self) -> list[Any]:
        handlers = [
            (path, _Seating if handler is TornadoVoilaHandler else handler, *more)
            for path, handler, *more in super().init_handlers()
        ]
        return [(f"{self.server_url}?", _ToStartPage), *handlers]

    def listen(self) -> None:
        # The port is known only once Voila has found a free one, and then it does not return.
        IOLoop.current().add_callback(self._announce)
        super().listen()

    @property
    def connection_url(self) -> str:
        return f"http://{host_for_this_machine(self.ip)}:{self.port}{self.base_url}"

    def launch_browser(self) -> None:
        """Voila's own adds the base URL twice. Some browsers do not return until they close."""
        threading.Thread(target=webbrowser.open, args=[self.connection_url], daemon=True).start()

    def _announce(self) -> None:
        print(f"The app is at {self.connection_url}")
        print(f"It serves the notebooks in {self.root_dir}")
        print_invitation(self.ip, self.port, self.base_url)
        print("To stop, press Ctrl-C.", flush=True)
