"""Importing Altair takes seconds, so a page does not wait for it before it must."""

import sys

from IPython.core.getipython import get_ipython

from rules_explorer.charts.offline import show_charts_offline
from rules_explorer.page import hosting


def prepare_for_altair() -> None:
    if hosting.in_app():
        # Most of that time goes to an optional grammar for IRIs, and no chart has one. A user's
        # own kernel is left as it is.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_the_next_cell)


def _before_the_next_cell(_: object) -> None:
    """It may draw a chart of the user's own."""
    if shell := get_ipython():
        shell.events.unregister("pre_run_cell", _before_the_next_cell)
    show_charts_offline()
