"""The explorer: one component for every calculator. It shows a workspace, and keeps no state."""

from collections.abc import Callable
from functools import lru_cache, partial

import ipywidgets
from markupsafe import Markup

from rules_explorer.battles import telling
from rules_explorer.catalog.games import GAMES, game_of, is_listed, listed_games
from rules_explorer.page.browsing import Action, Spot
from rules_explorer.page.html import render
from rules_explorer.page.seated import ROLES
from rules_explorer.page.seats import (
    PICKERS,
    allies_to_pick,
    lists_of,
    party_tools,
    seat_report,
    seat_state,
    seat_tools,
)
from rules_explorer.page.state import PageState
from rules_explorer.page.tabs.find import SEARCHING
from rules_explorer.page.workspace import Workspace
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.display import Display
from rules_explorer.widgets.input_panel import InputPanel
from rules_explorer.widgets.parts import Notices, box, dispose, html, set_class
from rules_explorer.widgets.views import Views

Act = Callable[[Spot, Action], None]
"""Does something to the workspace, shows the result, and tells at a spot what there is to tell."""


class Explorer:
    def __init__(self, workspace: Workspace, notices: Notices, act: Act, *, has_home: bool) -> None:
        self._workspace, self._act, self._has_home = workspace, act, has_home
        self._is_listed = is_listed(workspace.setup.calculator)
        self._calculator: AnyCalculator | None = None
        self._inputs: InputPanel | None = None
        self.display = Display()
        self._views = Views(
            lambda view: act("top", partial(workspace.look_at, view)),
            lambda name, value: act("top", partial(workspace.adjust, name, value)),
        )
        roles = ROLES if self._is_listed else ()
        self._seats = [SeatPanel(role, partial(self._seat_asked, role)) for role in roles]
        self._questions, self._undo = html("rx-questions"), html("rx-undo")
        self._inputs_box, self._party_tools = box("rx-inputs-box"), html("rx-party-tools")
        self._states, self._lineup = html("rx-states"), html("rx-posts")
        self._party_fold = ipywidgets.Button(
            description="Your party: upload, download", _dom_classes=["rx-more", "rx-more-party"]
        )
        self._party_fold.on_click(self._toggle_party)
        party = box("rx-party", self._party_fold, notices.at["party"], self._party_tools)
        cast = box("rx-cast", *(seat.widget for seat in self._seats), notices.at["cast"])
        self.widget = box(
            "rx-explorer",
            box("rx-question-box", self._questions, self._undo),
            box("rx-side", cast, self._lineup, party, self._inputs_box, self._states),
            box(
                "rx-main",
                self._views.tabs,
                self._views.settings,
                self.display.answer,
                html("rx-actions", render("actions", linkable=self._is_listed)),
                notices.at["actions"],
            ),
        )

    def show(self) -> None:
        """The answer goes first, since a drag waits for it."""
        workspace = self._workspace
        state, setup, refusal = workspace.state, workspace.setup, workspace.refusal
        self.display.show(setup, refusal.reason if refusal else "")
        if self._inputs is None or setup.calculator is not self._calculator:
            self._inputs = self._build_for(setup.calculator)
        is_battle = setup.view.is_battle
        self._questions.value = _questions(setup.calculator, self._has_home, is_battle)
        self._lineup.value = state.lineup_editor.html() if is_battle else ""
        self._inputs.allies.value = allies_to_pick(workspace.state)
        self._inputs.lead_with_dials(setup.view.is_workshop)
        self._inputs.show(setup.given(), workspace.on_screen)
        self._inputs.blame(*((refusal.at_fault, refusal.reason) if refusal else ("", "")))
        self._views.show(setup)
        for seat in self._seats:
            seat.show(state)
        self._states.value = Markup().join(map(seat_state, state.numbers.seats.values()))
        self._party_tools.value = party_tools(state)
        self._undo.value = render("undo", what=workspace.last_change)
        set_class(self.widget, "rx-searching", setup.settings_in_force().get(SEARCHING.name))
        set_class(self.widget, "rx-no-characters", state.game.name not in GAMES)
        set_class(self.widget, "rx-battle", is_battle)
        set_class(self.widget, "rx-workshop", setup.view.is_workshop and not is_battle)
        set_class(self.widget, "rx-wordy", setup.view.wordy)

    def blame(self, name: str, reason: str) -> None:
        """For a number that was typed beside a slider, and not taken."""
        assert self._inputs
        self._inputs.blame(name, reason)

    def close(self) -> None:
        self.display.close()
        self._views.close()
        if self._inputs:
            self._inputs.close()
        dispose(self.widget)

    def _build_for(self, calculator: AnyCalculator) -> InputPanel:
        self._calculator = calculator
        inputs = InputPanel(calculator, self._edit)
        inputs.show(self._workspace.setup.given(), self._workspace.on_screen)
        self._inputs_box.children = [inputs.widget]
        if self._inputs:
            self._inputs.close()
        return inputs

    def _edit(self, name: str, value: Value) -> None:
        self._act("top", partial(self._workspace.edit, name, value))

    def _seat_asked(self, role: str, request: str, chosen: str) -> None:
        change = self._workspace.pick if request == "pick" else self._workspace.hold
        self._act("cast", partial(change, role, chosen))

    def _toggle_party(self, fold: ipywidgets.Button) -> None:
        set_class(fold, "rx-open", "rx-open" not in fold._dom_classes)


@lru_cache(maxsize=4)
def _questions(calculator: AnyCalculator, has_home: bool, is_battle: bool) -> Markup:
    game = game_of(calculator)
    return render(
        "questions",
        has_home=has_home,
        games=listed_games().values() if is_listed(calculator) else [game],
        game=game,
        calculator=calculator,
        battle=telling.QUESTION,
        is_battle=is_battle,
    )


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

    def show(self, state: PageState) -> None:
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
