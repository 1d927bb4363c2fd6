"""The one model of a page: what the user has set up, and each thing that can be done to it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from rules_explorer.battles import written
from rules_explorer.battles.lineup import Lineup
from rules_explorer.characters.character import HERO, Character
from rules_explorer.characters.revising import on_the_other_side, with_column_read
from rules_explorer.characters.roles import inputs_as_an_ally, number_of
from rules_explorer.errors import BadInput, unknown
from rules_explorer.page import storage
from rules_explorer.page.newcomers import names_of, still_unread, welcomed, with_changed
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.party import Party
from rules_explorer.page.refusal import Refusal, as_meant, sorted_out
from rules_explorer.page.seated import ROLES, SeatedFighter
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import PageState, Place, Visit
from rules_explorer.page.tabs import battle
from rules_explorer.page.tabs.catalog import settings_of, views_of
from rules_explorer.page.tabs.tab import MAX_PINS
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.checking import counted_together, find
from rules_explorer.question.inputs import Value
from rules_explorer.question.naming import ALLIES
from rules_explorer.words import LONGEST_NAME

MOST_UNDONE = 100

History = list[tuple[str, PageState]]
"""Each change in words, with the state before it."""


class Workspace:
    """A method that has something to tell returns it. One that cannot be done raises BadInput."""

    def __init__(self, calculator: AnyCalculator, party: Party) -> None:
        self.state = PageState(Place(calculator), party)
        self.refusal: Refusal | None = None
        self._history: History = []
        self._dragged = ""
        self._stored = self.state
        self._recalled: PageState | None = None

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def on_screen(self) -> dict[str, Value]:
        return {**vars(self.setup.given()), **(self.refusal.edits if self.refusal else {})}

    @property
    def last_change(self) -> str:
        """What Undo would take back."""
        if self.refusal:
            return "what was refused"
        return self._history[-1][0] if self._history else ""

    def require_legal_inputs(self) -> None:
        if self.refusal:
            raise BadInput(f"First put this right. {self.refusal.reason}")

    # Looking around changes no numbers.

    def go_to(self, place: Place) -> None:
        is_a_battles = self.refusal and not self.refusal.edits
        if place.calculator is not self.state.place.calculator or (
            is_a_battles and not Setup(place.calculator, {}, place.view_name).view.is_battle
        ):
            self.refusal = None
        self.state, self._dragged = replace(self.state, place=place), ""

    def resume(self, place: Place) -> None:
        """Where the user was, with the user's own numbers or any others that were played with."""
        visit = self.state.visit
        self.state = replace(self.state, visit=visit if visit and visit.has_blows else None)
        self.go_to(place)

    def go_home(self, place: Place) -> None:
        """With the user's own numbers."""
        self.resume(place)
        if self.state.is_visiting:
            self.leave_visit()

    def look_at(self, view: str) -> None:
        place = self.state.place
        if view not in (views := views_of(place.calculator)):
            raise unknown("view", view, views)
        self.go_to(place._replace(view_name=view))

    def adjust(self, setting: str, value: Value) -> None:
        setup, place = self.setup, self.state.place.with_no_search()
        declared = find(settings_of(setup.calculator, setup.view), setting, value)
        self.go_to(place._replace(settings={**place.settings, setting: as_meant(declared, value)}))

    # Numbers

    def edit(self, name: str, value: Value) -> None:
        setup, waiting = self.setup, self.refusal.edits if self.refusal else {}
        legal, refusal = sorted_out(setup, {**waiting, name: value})
        if legal:
            changes = counted_together(setup.calculator.inputs, setup.values, legal)
            state = self.state.with_numbers(self.state.numbers.setting(changes, self.state.party))
            if self._dragged == name:  # one drag is one change
                self.state = state
            else:
                self._change(f"the change to “{setup.calculator.input(name).label}”", state)
            self._dragged = name
        self.refusal = refusal

    def take_damage(self, amount: int, name: str, value: Value) -> None:
        """Each blow is a change of its own, and none changes a sheet."""
        state, waiting = self.state, self.refusal
        hurt = state.numbers.setting({name: value}, state.party, is_damage=True)
        self.record_a_blow(f"taking {amount} damage", hurt)
        self.refusal = waiting

    def record_a_blow(self, what: str, numbers: Numbers) -> None:
        """With no words for it, it is no change to undo."""
        state = self.state.with_numbers(numbers)
        if state.visit and state.is_visiting:
            state = replace(state, visit=state.visit._replace(has_blows=True))
        if what:
            self._change(what, state)
        self.state = state

    def put(self, name: str, text: str) -> None:
        """A fact of the game that this question need not have."""
        declared = find(self.state.game.inputs.values(), name, text)
        self._put(f"the change to “{declared.label}”", declared.name, declared.read(text))

    def clear(self, name: str) -> None:
        declared = find(self.state.game.inputs.values(), name, "")
        self._put(f"clearing “{declared.label}”", name, declared.in_the_text)

    def _put(self, what: str, name: str, value: Value) -> None:
        self._set(what, self.state.numbers.setting({name: value}, self.state.party))

    def apply(self, texts: Mapping[str, str]) -> None:
        """A setting of some dials or rulings, as one change."""
        known = self.setup.calculator.table_inputs
        dials = {name: find(known, name, text).read(text) for name, text in texts.items()}
        self._set("applying that rule", self.state.numbers.setting(dials, self.state.party))

    def try_on(self, request: str) -> str:
        """A change from Improve: its name, any weapon of his that it takes up, and its inputs."""
        (name, weapon, inputs), state = json.loads(request), self.state
        if weapon in state.numbers.seats[HERO].weapons(state.party):
            self.hold(HERO, weapon)
        else:
            known = self.setup.calculator.inputs
            changes = {each: find(known, each, v).check(v) for each, v in inputs.items()}
            self._set(f"trying {name}", state.numbers.setting(changes, state.party))
        self.go_to(self.state.place.with_no_search())
        return f"You are trying {name}. Undo takes it back."

    def go_back_to_the_text(self) -> None:
        numbers = self.state.numbers
        dials = [each for each in numbers.game.inputs.values() if each.is_dial]
        adopted = {each.name: each.in_the_text for each in dials if each.as_written is not None}
        numbers = numbers.without([each.name for each in dials])
        self._set("going back to the text", numbers.setting(adopted, self.state.party))

    def pick(self, role: str, name: str) -> None:
        self._set(
            f"picking {name or 'Custom'}", self.state.numbers.picking(role, name, self.state.party)
        )

    def take_as_an_ally(self, name: str) -> str:
        state = self.state
        if (character := state.party.find(state.game, HERO, name)) is None:
            raise unknown("ally", name, state.party.offered(state.game, HERO))
        changes = {**inputs_as_an_ally(character), ALLIES: state.numbers.values.get(ALLIES) or 1}
        self._set(f"taking {name} as an ally", state.numbers.setting(changes, state.party))
        gaps = state.party.filled_in(state.game, HERO, name)
        used = tuple(each for each in gaps if each.name in state.game.as_ally)
        return Caveats(used).what_is_assumed(of_a_party=True)

    def hold(self, role: str, weapon: str) -> None:
        seated = self.state.numbers.seats[role]
        self._seat(f"taking up {weapon}", seated.holding(weapon, self.state.party))

    def revert(self, role: str) -> None:
        self._seat("Revert", self.state.numbers.seats[role].reverted(self.state.party))

    def clear_state(self, role: str) -> None:
        self._seat("Reset", replace(self.state.numbers.seats[role], state={}))

    def make_full(self, role: str) -> None:
        """What is left of the pool becomes the sheet's score."""
        seated = self.state.numbers.seats[role]
        self._seat("the new full score", seated.showing(seated.values))

    def pin(self) -> None:
        self.require_legal_inputs()
        name = ", ".join(filter(None, map(self.setup.name_of, ROLES)))
        self._set("the pin", self.state.numbers.pinned(name))
        self.look_at("compare")

    def unpin(self, place: int) -> None:
        numbers = self.state.numbers
        self._set(
            "removing the pin",
            replace(numbers, pins=numbers.pins[:place] + numbers.pins[place + 1 :]),
        )

    # The battle

    def edit_the_lineup(self, request: str) -> None:
        """A refused value stays on screen, so the answer is dimmed until it is put right."""
        try:
            self._line_up("the change to the lineup", self.state.lineup_editor.after(request))
        except BadInput as error:
            if error.name:
                self.refusal = Refusal({}, "", str(error))
            raise

    def apply_a_lineup(self, query: str) -> None:
        self._line_up("applying that lineup", written.from_query(self.state.game, query))
        self.look_at(battle.ODDS.name)

    def _line_up(self, what: str, lineup: Lineup) -> None:
        self._set(what, replace(self.state.numbers, lineup=lineup))
        self.go_to(self.state.place.with_no_search())

    # The party

    def save(self, role: str) -> str:
        name = self.state.numbers.seats[role].name
        if not self.state.can_save(role):
            raise BadInput("These numbers need a name of their own: use Save as.")
        return self._save(role, name)

    def save_as(self, role: str, typed: str) -> str:
        name, state = " ".join(typed.split())[:LONGEST_NAME], self.state
        if not name:
            raise BadInput("Give these numbers a name.")
        if any(state.party.find(state.game, either, name) for either in ROLES):
            raise BadInput(f"There is already a character named “{name}”. Give another name.")
        return self._save(role, name)

    def remove(self, role: str) -> str:
        """The numbers stay on screen."""
        state, name = self.state, self.state.numbers.seats[role].name
        self._change(
            f"removing {name}", replace(state, party=state.party.without(state.game, name))
        )
        return f"{name} is no longer saved. Undo takes that back."

    def welcome(self, characters: Sequence[Character], *, numbered: bool = False) -> str:
        state, told = welcomed(self.state, characters, numbered=numbered)
        if state != self.state:
            self._change("the upload", state)
        return told

    def settle_namesakes(self, choice: str) -> str:
        """To `replace` those in the party, to keep `both`, or else to drop the new ones."""
        namesakes, state = self.state.namesakes, replace(self.state, namesakes=())
        if not namesakes:
            return ""
        if choice == "both":
            return self.welcome(namesakes, numbered=True)
        if choice != "replace":
            self._change("leaving the party as it was", state)
            return ""
        self._change(f"replacing {names_of(namesakes)}", with_changed(state, namesakes))
        return f"Replaced {names_of(namesakes)}. Undo takes that back."

    def read_column(self, heading: str, line: int) -> str:
        state, meant = self.state, self.state.game.lines[line]
        before = state.party.of_game(state.game)
        after = (with_column_read(each, heading, meant) for each in before)
        if not (changed := [each for each in after if each not in before]):
            return ""
        self._change(f"reading “{heading}”", with_changed(state, changed))
        return f"“{heading}” is now read as {meant.called}, for {names_of(changed)}."

    def move_to_the_other_side(self, name: str) -> str:
        state = self.state
        ours = {each.name: each for each in state.party.of_game(state.game)}
        if name not in ours:
            raise unknown("character", name, ours)
        moved = on_the_other_side(ours[name])
        self._change(f"moving {name}", with_changed(state, [moved]))
        now = f"{number} foes" if (number := number_of(moved)) > 1 else f"a {moved.role}"
        return f"{name} is now {now}. {still_unread([moved])}".strip()

    # Numbers from outside

    def visit(self, setup: Setup, source: str, origin: str = "") -> None:
        """Show them over the defaults, and leave the user's own as they are.

        Where blows were taken on an earlier visit, its link leads back to it.
        """
        numbers = Numbers.of(setup, self.state.party)
        place = Place(setup.calculator, setup.view_name, setup.settings)
        visit = Visit(numbers, source, origin, has_blows=setup.encounter is not None)
        state = replace(self.state, place=place, visit=visit)

        def is_the_same(other: PageState) -> bool:
            fight = other.numbers.encounters.get(setup.character)
            return other.setup.shows_the_same_as(state.setup) and setup.encounter in (None, fight)

        earlier, at_home = replace(self.state, place=place), replace(state, visit=None)
        if earlier.visit and earlier.visit.has_blows:
            if earlier.visit.origin == origin or is_the_same(earlier):
                self.go_to(place)
                return
            self._change("opening this link", state)
        if state.hides_own_numbers and is_the_same(at_home):
            state = at_home
        self.state, self.refusal, self._dragged = state, None, ""

    def leave_visit(self) -> None:
        self._change("going back to your set-up", replace(self.state, visit=None))

    def keep_visit(self) -> None:
        """The user's own unsaved characters and pins stay within reach."""
        state, numbers = self.state, self.state.numbers
        if own := state.games.get(state.game.name):
            pins = (*own.pins, *(pin for pin in numbers.pins if pin not in own.pins))
            waiting = {**own.with_those_picked(state.party), **numbers.waiting}
            for seated in numbers.seats.values():
                waiting.pop((seated.role, seated.name), None)
            lineup = own.lineup if numbers.lineup is None else numbers.lineup
            encounters = {**own.encounters, **numbers.encounters}
            numbers = replace(numbers, waiting=waiting, pins=pins[:MAX_PINS])
            numbers = replace(numbers, lineup=lineup, encounters=encounters)
        self._change("keeping these numbers", replace(state, visit=None).with_numbers(numbers))

    # Going back

    def start_afresh(self, *, keep_party: bool) -> str:
        party = self.state.party if keep_party else replace(self.state.party, saved={})
        self._change("starting afresh", PageState(Place(self.state.place.calculator), party))
        gone = (
            "numbers, rulings and pins" if keep_party else "numbers, rulings, pins and characters"
        )
        return f"Your {gone} are cleared. Undo brings them back."

    def undo(self) -> str:
        if self.refusal:
            self.refusal = None
            return "The input that was refused is put back."
        if not self._history:
            raise BadInput("There is nothing to undo.")
        (what, before), self._dragged = self._history.pop(), ""
        # One from the browser's store does not say where he was looking.
        self.state = replace(before, place=self.state.place) if before is self._recalled else before
        return f"Undid {what}."

    # The browser's store

    def restore(self, entries: storage.Entries, *, with_a_visit: bool = False) -> list[str]:
        """Take in what the browser kept, or what another open page has just changed."""
        entries = {
            key: text for key, text in entries.items() if with_a_visit or key != storage.VISIT
        }
        before = self.state
        self.state, problems = storage.updated(before, entries)
        self._stored, _ = storage.updated(self._stored, entries)
        self._history = _rebased(self._history, entries, self.state)
        self._dragged = ""
        if self.state.numbers != before.numbers:
            self.refusal = None
        return problems

    def recall_the_last_change(self, entries: storage.Entries) -> None:
        """From before the page was opened."""
        if found := storage.before_the_last_change(self.state, entries):
            self._history, self._recalled = [found], found[1]

    def unstored(self, *, with_notes: bool = True, with_undo: bool = False) -> storage.Entries:
        """The entries that have changed since this was last asked."""
        before, self._stored = self._stored, self.state
        entries = dict(storage.changes(before, self.state, with_notes=with_notes))
        if entries and with_undo:
            last = self._history[-1:]
            kept = (storage.last_change(*each, self.state, with_notes=with_notes) for each in last)
            entries[storage.LAST_CHANGE] = next(kept, None)
        return entries

    def _save(self, role: str, name: str) -> str:
        self.require_legal_inputs()
        state, seated = self.state, self.state.numbers.on_screen(role)
        party = state.party.with_saved(seated.as_character(name, state.party))
        numbers = state.numbers.seating(replace(seated, name=name, weapon=""))
        if encounter := numbers.encounters.get(seated.name) if role == HERO else None:
            numbers = replace(numbers, encounters={**numbers.encounters, name: encounter})
        self._change(f"saving {name}", replace(state, party=party).with_numbers(numbers))
        return f"Saved {name}."

    def _seat(self, what: str, seated: SeatedFighter) -> None:
        self._set(what, self.state.numbers.seating(seated))

    def _set(self, what: str, numbers: Numbers) -> None:
        self._change(what, self.state.with_numbers(numbers))

    def _change(self, what: str, state: PageState) -> None:
        self._history = [*self._history[-MOST_UNDONE + 1 :], (what, self.state)]
        self.state, self.refusal, self._dragged = state, None, ""


def _rebased(history: History, entries: storage.Entries, now: PageState) -> History:
    """With these entries in every state, and without the changes that they have written over."""
    states = [*(storage.updated(state, entries)[0] for _, state in history), now]
    return [
        (what, before)
        for (what, _), (before, after) in zip(history, pairwise(states), strict=True)
        if replace(before, place=after.place) != after
    ]
