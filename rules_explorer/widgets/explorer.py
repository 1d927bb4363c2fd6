"""The explorer: one component for every calculator. It keeps a setup, and its parts in step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import ipywidgets

from rules_explorer.errors import BadInput
from rules_explorer.export.downloads import Download, chart_download, figures_download
from rules_explorer.games.catalog import CALCULATORS, GAMES, is_built_in
from rules_explorer.page.html import render
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.catalog import settings_of, tabs_of
from rules_explorer.page.tabs.tab import AUTOMATIC
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.widgets.cast import Cast
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.display import Display
from rules_explorer.widgets.input_panel import InputPanel
from rules_explorer.widgets.parts import box, dispose, html, replace_children, set_class


class Explorer:
    def __init__(
        self, setup: Setup, party: Party, changed: Callable[[Setup, Sequence[str]], None]
    ) -> None:
        self.setup, self._party, self._changed = setup, party, changed
        self._refused: dict[str, Value] = {}
        self.display, self._cast = Display(), Cast(party, self._pick)
        self._questions, self._settings = Controls(self._ask), Controls(self._adjust)
        self._inputs: InputPanel | None = None
        self._question_box, self._tab_box = box("rx-question-box"), box("rx-tab-box")
        self._settings_box, self._inputs_box = box("rx-settings"), box("rx-inputs-box")
        built_in = is_built_in(setup.calculator)
        characters = [html("", render("characters"))] if built_in else []
        self.widget = box(
            "rx-explorer",
            self._question_box,
            box("rx-side", self._cast.widget, self._inputs_box, *characters),
            box(
                "rx-main",
                self._tab_box,
                self._settings_box,
                self.display.answer,
                html("rx-actions", render("actions", linkable=built_in)),
            ),
        )

    def show(self, setup: Setup, messages: Sequence[str] = ()) -> None:
        """Go to any setup, and move every control to match."""
        before, self.setup, self._refused = self.setup, setup, {}
        self._party.remember(setup)
        self._cast.show(setup)
        new_question = self._inputs is None or setup.calculator is not before.calculator
        if new_question:
            self._build_for_question()
        if new_question or setup.view is not before.view:
            self._build_for_view()
        assert self._inputs
        self._inputs.show(vars(setup.given()))
        self._inputs.accept(setup.given())
        self._settings.show(setup.settings)
        self._tab_box.children[0].value = setup.view.name
        self._draw(messages)

    def set(self, name: str, text: str) -> None:
        """Change an input or a setting of the view, for a button that stands for such a change."""
        setup = self.setup
        for declared in settings_of(setup.calculator, setup.view):
            if declared.name == name:
                return self.show(
                    replace(setup, settings={**setup.settings, name: declared.read(text)})
                )
        value = setup.calculator.input(name).read(text)
        return self.show(setup.setting({name: value}))

    def show_fractions(self, wanted: bool) -> None:
        """A single blow's are always at hand. A fight's have to be worked out."""
        self.display.wants_fractions = wanted
        if isinstance(self.setup.calculator, FightCalculator) and not self._refused:
            self._draw()

    def download(self, kind: str) -> Download:
        if self.display.odds is None or self.display.busy:
            raise BadInput("There is no finished answer to download yet.")
        if kind == "csv":
            return figures_download(self.display.odds)
        return chart_download(self.setup, self.display.answer.frame.chart, kind)

    def close(self) -> None:
        self.display.close()
        if self._inputs:
            self._inputs.close()
        dispose(self.widget)

    def _build_for_question(self) -> None:
        setup, calculator = self.setup, self.setup.calculator
        if not self._question_box.children:
            questions = {
                each.name: f"{each.question} ({game.title})"
                for game in GAMES.values()
                for each in game.calculators
            }
            if not is_built_in(calculator):
                questions = {calculator.name: calculator.question}
            picker = Choice("question", "Question", calculator.name, questions)
            self._question_box.children = self._questions.row([picker], {})
        self._questions.show({"question": calculator.name})
        tabs = ipywidgets.ToggleButtons(
            options=[(view.label, name) for name, view in tabs_of(calculator).items()],
            value=setup.view.name,
            _dom_classes=["rx-tabs"],
        )
        tabs.observe(lambda change: self.look_at(change.new), "value")
        replace_children(self._tab_box, tabs)
        old, self._inputs = self._inputs, InputPanel(calculator, setup.given(), self._edit)
        self._inputs_box.children = [self._inputs.widget]
        if old:
            old.close()

    def _build_for_view(self) -> None:
        setup = self.setup
        settings = [
            each
            for each in settings_of(setup.calculator, setup.view)
            if not (isinstance(each, Choice) and len(each.choices.keys() - {AUTOMATIC}) == 1)
        ]
        self._settings_box.children = ()
        self._settings.close()
        self._settings_box.children = self._settings.row(settings, setup.settings)
        set_class(self.widget, "rx-wordy", setup.view.wordy)

    def _draw(self, messages: Sequence[str] = ()) -> None:
        self.display.draw(self.setup)
        self._changed(self.setup, messages)

    def _edit(self, name: str, value: Value) -> None:
        """A value that is refused waits, since a change to another input may make it legal."""
        assert self._inputs
        self._refused[name] = value
        try:
            setup = self.setup.setting(self._refused)
            given = setup.given()
        except BadInput as error:
            self._inputs.refuse(error)
            self.display.hold()
            return
        checked = {name: given[name] for name in self._refused}
        self.setup, self._refused = setup.setting(checked), {}
        self._draw()
        self._inputs.accept(given)
        self._inputs.follow(name, given)
        self._party.remember(self.setup)

    def _adjust(self, name: str, value: Value) -> None:
        self.setup = replace(self.setup, settings={**self.setup.settings, name: value})
        self._draw()

    def look_at(self, view: str) -> None:
        if view != self.setup.view.name:
            self.show(replace(self.setup, view_name=view))

    def _ask(self, _: str, calculator: Value) -> None:
        self.show(*self.setup.asking(CALCULATORS[str(calculator)]))

    def _pick(self, what: str, name: Value) -> None:
        party = self._party
        picks = {
            "character": party.pick_character,
            "foe": party.pick_foe,
            "held": party.pick_weapon,
        }
        try:
            self.show(*picks[what](self.setup, str(name)))
        except BadInput as error:
            self.show(self.setup, [str(error)])
