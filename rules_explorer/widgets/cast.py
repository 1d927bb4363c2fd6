"""Who is on each side: the lists to pick from, their weapons, and Save, Save as and Revert."""

from collections.abc import Callable

import ipywidgets

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import examples_for
from rules_explorer.page.html import render
from rules_explorer.page.numbers import CUSTOM, weapon_in_hand
from rules_explorer.page.state import State
from rules_explorer.question.inputs import Choice
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.parts import box, html

_PICKERS = {HERO: ("character", "Character"), FOE: ("foe", "Foe")}
_WEAPONS = {HERO: ("held", "Your weapon"), FOE: ("foe_held", "The foe's weapon")}


class SeatPanel:
    """`ask` is told the request, `pick` or `hold`, and what was chosen."""

    def __init__(self, role: str, ask: Callable[[str, str], None]) -> None:
        self._role = role
        self._controls = Controls(
            lambda name, value: ask("pick" if name == _PICKERS[role][0] else "hold", str(value))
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
        role, game, seat = self._role, state.game, state.numbers.seats[self._role]
        known = state.party.find(game, role, seat.name)
        lists = [Choice(*_PICKERS[role], CUSTOM, self._names(state))]
        values = {lists[0].name: seat.name}
        if known and len(known.weapons) > 1:
            held = weapon_in_hand(known, seat.weapon)
            lists.append(Choice(*_WEAPONS[role], held, {label: label for label in known.weapons}))
            values[lists[1].name] = held
        if [list(e.choices.items()) for e in lists] != [
            list(e.choices.items()) for e in self._lists
        ]:
            self._controls.close()
            self._lists, self._pickers.children = lists, self._controls.row(lists, values)
        self._controls.show(values)
        is_edited = role in state.setup.edited
        self._tools.value = render(
            "seat",
            role=role,
            is_edited=is_edited,
            is_known=known is not None,
            is_custom=seat.name == CUSTOM and state.numbers.differs(role, {}),
            can_save=is_edited and state.can_save(role),
        )
        self._report.value = render("report", character=known) if known else ""

    def _names(self, state: State) -> dict[str, str]:
        role, seat = self._role, state.numbers.seats[self._role]
        names = {CUSTOM: "Custom", **{name: name for name in state.party.offered(state.game, role)}}
        for name in examples_for(state.game, role) if role == FOE else state.game.heroes:
            names.setdefault(name, f"{name} (example)")
        for name in sorted((*seat.drafts, seat.name)):  # a link may name someone who is not saved
            names.setdefault(name, name)
        return names
