"""Import the large libraries before a widget starts a thread.

Altair takes NumPy and pandas from `sys.modules`, half made if another thread is importing them. A
submodule, such as `sympy.abc`, does not wait for another thread's import of its package either.
"""

import sys
from importlib import import_module

from IPython.core.getipython import get_ipython

from rules_explorer.charts.vega import show_charts_offline
from rules_explorer.page import hosting
from rules_explorer.widgets.runner import wait_for_threads


def prepare_libraries() -> None:
    if not hosting.in_app():
        _import_all()
        return
    # A player's page runs only our code, which never imports pandas, and Altair and sympy only
    # from the top. So these two, which take seconds, can wait for a chart or a formula.
    import_module("numpy")
    # Most of Altair's time goes to an optional grammar for IRIs, and no chart has one.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_the_next_cell)


def _before_the_next_cell(_: object) -> None:
    """A notebook with more cells may import anything, and draw charts of its own."""
    if shell := get_ipython():
        shell.events.unregister("pre_run_cell", _before_the_next_cell)
    wait_for_threads()
    _import_all()


def _import_all() -> None:
    for name in ("numpy", "pandas", "sympy", "altair"):
        import_module(name)
    show_charts_offline()
