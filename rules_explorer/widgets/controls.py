"""A widget for each kind of control."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

import ipywidgets

from rules_explorer.errors import BadInput
from rules_explorer.page.controls import Control, control_of
from rules_explorer.page.refusal import as_meant
from rules_explorer.question.inputs import Input, Number, Value
from rules_explorer.widgets.parts import dispose


class Controls:
    """Makes controls when they are first needed, and reports only the changes that a user makes."""

    def __init__(self, changed: Callable[[str, Value], None]) -> None:
        self._changed, self._quiet = changed, False
        self._made: dict[str, tuple[Input, ipywidgets.Widget]] = {}

    def widget(self, declared: Input, value: Value) -> ipywidgets.Widget:
        if declared.name not in self._made:
            widget = _widget(control_of(declared, value), declared.help)
            widget.observe(lambda change: self._report(declared.name, change.new), "value")
            self._made[declared.name] = declared, widget
        return self._made[declared.name][1]

    def row(self, inputs: Iterable[Input], values: Mapping[str, Value]) -> list[ipywidgets.Widget]:
        return [self.widget(each, values.get(each.name, each.default)) for each in inputs]

    def show(self, values: Mapping[str, Value]) -> None:
        with self._quietly():
            for name, (declared, widget) in self._made.items():
                value = values.get(name, declared.default)
                if isinstance(declared, Number) and declared.capped_by:
                    widget.max = max(widget.max, value)
                if not isinstance(widget, ipywidgets.Text):
                    widget.value = value
                elif not _means(widget.value, declared, value):
                    widget.value = str(value)

    def limit(self, name: str, highest: int) -> None:
        """Shorten a slider to what another input allows, but never move it."""
        if name in self._made:
            slider = self._made[name][1]
            shortest = slider.min + 1  # it cannot be drawn with no length
            slider.max = max(highest, slider.value, shortest)

    def close(self) -> None:
        dispose(*(widget for _, widget in self._made.values()))
        self._made.clear()

    def _report(self, name: str, value: Value) -> None:
        if not self._quiet:
            self._changed(name, value)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False


def _means(text: str, declared: Input, value: Value) -> bool:
    """Such text stays as it was typed, since the user may be at work on it again."""
    try:
        return as_meant(declared, text) == value
    except BadInput:
        return False


def _widget(control: Control, tooltip: str) -> ipywidgets.Widget:
    common = {
        "description": control.label,
        "tooltip": tooltip or None,
        "value": control.value,
        "_dom_classes": ["rx-control", f"rx-input-{control.name}"],
    }
    match control.kind:
        case "number":
            low, high, step = control.span
            slider = ipywidgets.IntSlider if step == 1 else ipywidgets.FloatSlider
            return slider(**common, min=low, max=high, step=step)
        case "switch":
            return ipywidgets.Checkbox(**common, indent=False)
        case "choice":
            options = [(label, name) for name, label in control.choices.items()]
            return ipywidgets.Dropdown(**common, options=options)
    return ipywidgets.Text(**common | {"value": str(control.value)}, continuous_update=False)
