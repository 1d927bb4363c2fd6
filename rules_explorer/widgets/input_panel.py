"""A calculator's controls: the few that matter in view, and the rest folded away by topic."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets
from markupsafe import Markup

from rules_explorer.page.controls import sections_of
from rules_explorer.page.html import paragraph
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import DiceInput, Given, Input, Number, Side, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, dispose, html, set_class


class InputPanel:
    def __init__(
        self,
        calculator: AnyCalculator,
        changed: Callable[[str, Value], None],
    ) -> None:
        self._calculator, self._controls = calculator, Controls(changed)
        self._given, self._on_screen = Given({}), dict[str, Value]()
        self._problem, self._at_fault = html("rx-problem"), ""
        self.allies = html("")
        self._readings = {
            each: html("rx-reading") for each in calculator.inputs if isinstance(each, DiceInput)
        }
        sections = sections_of(calculator)
        self._main = {side: main for side, main, _ in sections}
        self._headings = {
            side: html("", Markup("<h2>{}</h2>").format(side.value)) for side in self._main
        }
        self._folds = {side: {self._button(): f for f in folds} for side, _, folds in sections}
        self._open: set[ipywidgets.Button] = set()
        self._dials_lead = False
        self._groups = {side: box(f"rx-group rx-group-{side.name.lower()}") for side in self._main}
        self.widget = box("rx-inputs", *self._groups.values())

    def show(self, given: Given, on_screen: Mapping[str, Value]) -> None:
        """They differ by the edits that were refused."""
        self._given, self._on_screen = given, dict(on_screen)
        self._controls.show(on_screen)
        self._lay_out()

    def lead_with_dials(self, leading: bool) -> None:
        """They unfold as they come to the top, and can be folded again."""
        if leading and not self._dials_lead:
            folds = self._folds.get(Side.TABLE, {})
            self._open |= {button for button, fold in folds.items() if fold.has_dials}
        self._dials_lead = leading
        set_class(self.widget, "rx-dials-lead", leading)

    def blame(self, name: str, reason: str) -> None:
        self._problem.value = Markup('<p role="alert">{}</p>').format(reason) if name else ""
        if name != self._at_fault:
            self._at_fault = name
            for folds in self._folds.values():
                self._open |= {b for b, f in folds.items() if name in [e.name for e in f.inputs]}
            self._lay_out()

    def close(self) -> None:
        self._controls.close()
        dispose(self.widget, self._problem, self.allies, *self._readings.values())

    def _button(self) -> ipywidgets.Button:
        button = ipywidgets.Button(_dom_classes=["rx-more"])
        button.on_click(self._toggle)
        return button

    def _toggle(self, button: ipywidgets.Button) -> None:
        self._open ^= {button}
        self._lay_out()

    def _lay_out(self) -> None:
        calculator, given = self._calculator, self._given
        for side, group in self._groups.items():
            children = [self._headings[side], *self._widgets(self._main[side])]
            for button, fold in self._folds[side].items():
                button.description = fold.heading(given)
                set_class(button, "rx-open", button in self._open)
                children += [button, *self._widgets(fold.inputs if button in self._open else [])]
                children += [self.allies] * (fold.has_allies and button in self._open)
            group.children = children
        for declared in calculator.inputs:
            if isinstance(declared, Number) and declared.capped_by:
                self._controls.limit(declared.name, declared.highest(given))

    def _widgets(self, inputs: Sequence[Input]) -> list[ipywidgets.Widget]:
        widgets = []
        for declared in inputs:
            name = declared.name
            widgets.append(self._controls.widget(declared, self._on_screen[name]))
            if name == self._at_fault:
                widgets.append(self._problem)
            elif isinstance(declared, DiceInput) and self._on_screen[name] == self._given[name]:
                self._readings[declared].value = paragraph(declared.reading(self._given[name]))
                widgets.append(self._readings[declared])
        return widgets
