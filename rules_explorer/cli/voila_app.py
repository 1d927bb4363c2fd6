"""Voila, opening on the start page and not on a list of files."""

from typing import Any

from tornado.web import RequestHandler
from voila.app import Voila


class _ToStartPage(RequestHandler):
    def get(self) -> None:
        query = self.request.query
        self.redirect(f"{self.settings['base_url']}voila/render/start.ipynb{query and '?'}{query}")


class App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        return [(self.server_url, _ToStartPage), *super().init_handlers()]
