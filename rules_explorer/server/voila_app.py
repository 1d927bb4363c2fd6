"""Voila, opening on the start page and not on a list of files."""

from typing import Any

from tornado.web import RequestHandler
from voila.app import Voila


class _ToStartPage(RequestHandler):
    def get(self) -> None:
        query = self.request.query
        self.redirect(
            f"{self.settings['base_url']}voila/render/start.ipynb{'?' if query else ''}{query}"
        )


def _set_xsrf_cookie(request: RequestHandler, **_: object) -> None:
    """Voila sets none, and so refuses its own page's request to end the kernel."""
    request.xsrf_token  # noqa: B018


class App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        self.voila_configuration.prelaunch_hook = _set_xsrf_cookie
        return [(self.server_url, _ToStartPage), *super().init_handlers()]
