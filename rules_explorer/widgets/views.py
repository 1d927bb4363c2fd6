"""The tabs, the views under the open one, and that view's settings."""

from collections.abc import Callable, Sequence

import ipywidgets

from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.catalog import groups_of, settings_of
from rules_explorer.page.tabs.tab import AUTOMATIC, Pressed, Tab
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Input, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box


class Views:
    def __init__(
        self, look_at: Callable[[str], None], adjust: Callable[[str, Value], None]
    ) -> None:
        self._look_at, self._settings = look_at, Controls(adjust)
        self._shown: tuple[AnyCalculator, Tab] | None = None
        self._is_showing = False
        self._last_in: dict[str, str] = {}
        """The view that each tab was left on."""
        self._tabs = ipywidgets.ToggleButtons(_dom_classes=["rx-tabs"])
        self._views = ipywidgets.ToggleButtons(_dom_classes=["rx-views"])
        self._tabs.observe(lambda change: self._chosen(self._last_in.get(change.new)), "value")
        self._views.observe(lambda change: self._chosen(change.new), "value")
        self.tabs, self.settings = box("rx-tab-box", self._tabs, self._views), box("rx-settings")

    def show(self, setup: Setup) -> None:
        calculator, view, chosen = setup.calculator, setup.view, setup.settings_in_force()
        calculator = calculator.worded_for(calculator.facts(setup.given()))
        if self._shown != (calculator, view):
            self._shown, self._is_showing = (calculator, view), True
            self._show_tabs(calculator, view)
            self._is_showing = False
            self.settings.children = ()
            self._settings.close()
        shown = [e for e in _worth_showing(calculator, view) if e.name not in view.hidden(chosen)]
        self.settings.children = self._settings.row(shown, chosen)
        self._settings.show(chosen)

    def close(self) -> None:
        self._settings.close()

    def _show_tabs(self, calculator: AnyCalculator, view: Tab) -> None:
        groups = groups_of(calculator, of_a_battle=view.is_battle)
        for name, views in groups.items():
            if self._last_in.get(name) not in [each.name for each in views]:
                self._last_in[name] = views[0].name
        group = next(name for name, views in groups.items() if view in views)
        self._last_in[group] = view.name
        _offer(self._tabs, [(name, name) for name in groups], group)
        _offer(self._views, [(each.label, each.name) for each in groups[group]], view.name)
        self._views.layout.display = None if len(groups[group]) > 1 else "none"

    def _chosen(self, view: str | None) -> None:
        if view and not self._is_showing:
            self._look_at(view)


def _offer(buttons: ipywidgets.ToggleButtons, options: Sequence[tuple[str, str]], now: str) -> None:
    with buttons.hold_sync():
        buttons.options = tuple(options)
        buttons.value = now


def _worth_showing(calculator: AnyCalculator, view: Tab) -> list[Input]:
    return [
        each
        for each in settings_of(calculator, view)
        if not isinstance(each, Pressed) and not (each.name == "aim" and view.is_workshop)
        if not (isinstance(each, Choice) and len(each.choices.keys() - {AUTOMATIC}) == 1)
    ]
