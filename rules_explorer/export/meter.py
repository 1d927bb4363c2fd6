"""A progress bar for work that turns out to be long, in a terminal or a notebook."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

from rules_explorer import progress

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


@contextmanager
def meter(label: str) -> Iterator[None]:
    """Where something already watches the progress, it goes on doing so, and no bar is drawn."""
    if progress.is_watched() or not (_in_notebook() or sys.stderr.isatty()):
        yield
        return
    with ExitStack() as bars:
        draw: Callable[[float], None] | None = None
        next_draw = monotonic() + QUIET_SECONDS

        def watch(share: float) -> None:
            nonlocal draw, next_draw
            if monotonic() >= next_draw:
                draw = draw or bars.enter_context(_bar(label))
                draw(share)
                next_draw = monotonic() + _REDRAW_SECONDS

        with progress.watched(watch):
            yield


def _in_notebook() -> bool:
    return "ipykernel" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def _bar(label: str) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share, refresh=True)
