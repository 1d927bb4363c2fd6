"""Messages, each shown by the part of the page that caused it."""

from collections.abc import Iterable
from typing import get_args

from rules_explorer.page.browsing import Spot
from rules_explorer.page.html import notices
from rules_explorer.widgets.parts import dispose, html


class Notices:
    def __init__(self) -> None:
        self.at = {spot: html(f"rx-notices rx-notices-{spot}") for spot in get_args(Spot)}

    def tell(self, spot: Spot, messages: Iterable[str]) -> None:
        """These replace all earlier ones, wherever those are."""
        told = notices(messages)
        for each, widget in self.at.items():
            widget.value = told if each == spot else ""

    def close(self) -> None:
        dispose(*self.at.values())
