"""Who is on each side: the lists to pick from, their weapons, and Save, Save as and Revert."""

from collections.abc import Callable

import ipywidgets

from rules_explorer.page.seats import PICKERS, lists_of, seat_report, seat_tools
from rules_explorer.page.state import State
from rules_explorer.question.inputs import Choice
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, html


class SeatPanel:
    """`ask` is told the request, `pick` or `hold`, and what was chosen."""

    def __init__(self, role: str, ask: Callable[[str, str], None]) -> None:
        self._role = role
        self._controls = Controls(
            lambda name, value: ask("pick" if name == PICKERS[role][0] else "hold", str(value))
        )
        self._lists: list[Choice] = []
        self._pickers, self._tools, self._report = (
            box("rx-pickers"),
            html("rx-seat-tools"),
            html("rx-report"),
        )
        self.widget: ipywidgets.Box = box(
            f"rx-seat rx-seat-{role}", self._pickers, self._tools, self._report
        )

    def show(self, state: State) -> None:
        chosen = lists_of(state, self._role)
        lists, values = list(chosen), {each.name: value for each, value in chosen.items()}
        if _entries(lists) != _entries(self._lists):
            self._controls.close()
            self._lists, self._pickers.children = lists, self._controls.row(lists, values)
        self._controls.show(values)
        self._tools.value = seat_tools(state, self._role)
        self._report.value = seat_report(state, self._role)


def _entries(lists: list[Choice]) -> list[list[tuple[str, str]]]:
    return [list(each.choices.items()) for each in lists]
