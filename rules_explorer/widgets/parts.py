"""Small parts of a page of widgets, and how to close them."""

from collections.abc import Iterable
from pathlib import Path
from typing import get_args

import ipywidgets

from rules_explorer.page.browsing import Spot
from rules_explorer.page.html import notices

STATIC = Path(__file__).parent / "static"


def static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(children, _dom_classes=style.split())


def html(style: str, value: str = "") -> ipywidgets.HTML:
    return ipywidgets.HTML(value, _dom_classes=style.split())


def set_class(widget: ipywidgets.DOMWidget, style: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(style)


def dispose(*widgets: ipywidgets.Widget) -> None:
    """ipywidgets keeps every widget until it is closed, its layout and style too."""
    for widget in widgets:
        parts = [getattr(widget, name, None) for name in ("layout", "style")]
        children = getattr(widget, "children", ())
        widget.close()
        dispose(*children, *(part for part in parts if isinstance(part, ipywidgets.Widget)))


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
