"""A calculator's controls: the few that matter in view, and the rest folded away."""

from collections.abc import Callable, Mapping

import ipywidgets
from markupsafe import Markup

from rules_explorer.errors import BadInput
from rules_explorer.page.html import paragraph
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import DiceInput, Given, Number, Side, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, dispose, html, set_class


class InputPanel:
    def __init__(
        self, calculator: AnyCalculator, given: Given, changed: Callable[[str, Value], None]
    ) -> None:
        self._calculator, self._given = calculator, given
        self._controls = Controls(changed)
        self._problem, self._at_fault = html("rx-problem"), ""
        self._readings = {
            each: html("rx-reading") for each in calculator.inputs if isinstance(each, DiceInput)
        }
        self._unfolded: set[Side] = set()
        sides = [side for side in Side if any(each.side is side for each in calculator.inputs)]
        self._headings = {
            side: html("", Markup("<h2>{}</h2>").format(side.value)) for side in sides
        }
        self._folds = {side: self._fold(side) for side in sides if self._folded(side)}
        self._groups = {side: box("rx-group") for side in sides}
        self.widget = box("rx-inputs", *self._groups.values())
        self._lay_out()

    def show(self, values: Mapping[str, Value]) -> None:
        self._controls.show(values)

    def follow(self, edited: str, given: Given) -> None:
        """Move the controls that an edited text may have set."""
        for name in self._calculator.input(edited).may_set:
            self._controls.move(name, given[name])

    def accept(self, given: Given) -> None:
        self._given, self._at_fault = given, ""
        self._lay_out()

    def refuse(self, error: BadInput) -> None:
        self._problem.value = Markup('<p role="alert">{}</p>').format(str(error))
        self._at_fault = error.name
        if error.name not in self._calculator.main_inputs:
            self._unfolded.add(self._calculator.input(error.name).side)
        self._lay_out()

    def close(self) -> None:
        self._controls.close()
        dispose(self.widget, self._problem, *self._readings.values())

    def _folded(self, side: Side) -> list[str]:
        inputs, main = self._calculator.inputs, self._calculator.main_inputs
        return [each.name for each in inputs if each.side is side and each.name not in main]

    def _fold(self, side: Side) -> ipywidgets.Button:
        def toggle(_: object) -> None:
            self._unfolded ^= {side}
            self._lay_out()

        button = ipywidgets.Button(_dom_classes=["rx-more", f"rx-more-{side.name.lower()}"])
        button.on_click(toggle)
        return button

    def _lay_out(self) -> None:
        calculator, given = self._calculator, self._given
        for side, group in self._groups.items():
            main = [name for name in calculator.main_inputs if calculator.input(name).side is side]
            children = [self._headings[side], *self._with_problem(main)]
            if fold := self._folds.get(side):
                folded, is_open = self._folded(side), side in self._unfolded
                changed = sum(given[name] != calculator.input(name).default for name in folded)
                label = f"{len(folded)} more" if main else f"Show {len(folded)}"
                fold.description = f"{label} ({changed} changed)" if changed else label
                set_class(fold, "rx-open", is_open)
                children += [fold, *self._with_problem(folded if is_open else [])]
            group.children = children
        for declared in calculator.inputs:
            if isinstance(declared, Number) and declared.is_capped:
                self._controls.limit(declared.name, declared.highest(given))

    def _with_problem(self, names: list[str]) -> list[ipywidgets.Widget]:
        widgets = []
        for name in names:
            declared = self._calculator.input(name)
            widgets.append(self._controls.widget(declared, self._given[name]))
            if name == self._at_fault:
                widgets.append(self._problem)
            elif isinstance(declared, DiceInput):
                self._readings[declared].value = paragraph(declared.reading(self._given[name]))
                widgets.append(self._readings[declared])
        return widgets
