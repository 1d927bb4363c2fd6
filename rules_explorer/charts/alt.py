"""Altair, imported when a chart is first made. The site has the views' names, but no Altair."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from altair import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):  # tools that look over every module ask for these
            raise AttributeError(name)
        return getattr(import_module("altair"), name)
