"""Following a fight: each tap adds to the hero's encounter, and his state goes with it."""

import json
from collections.abc import Mapping
from dataclasses import replace

from rules_explorer.battles.lineup import FIRST
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import BadInput
from rules_explorer.page.encounter import (
    FOES_NAME,
    LEFT,
    Encounter,
    Event,
    Position,
    combat_in,
    facts_followed,
    position_of,
)
from rules_explorer.page.refusal import as_meant
from rules_explorer.page.state import PageState
from rules_explorer.page.workspace import Workspace
from rules_explorer.question.inputs import Given, Input, Layer, Value
from rules_explorer.question.marks import marks_in


def encounter_in(state: PageState) -> Encounter | None:
    return state.numbers.encounters.get(state.numbers.seats[HERO].name)


def _facts(state: PageState) -> dict[str, Value]:
    return facts_followed(state.game, state.numbers.values, state.numbers.seats[FOE].name)


def about_to_begin(state: PageState) -> Encounter:
    facts = _facts(state)
    name = facts.pop(FOES_NAME)
    return Encounter(Given({**state.game.off_default(facts), FOES_NAME: name}))


def _edits(state: PageState, encounter: Encounter) -> dict[str, Value]:
    """What has changed on the Sheet, or in another question, since its last event."""
    return position_of(state.game, encounter).edits_to(_facts(state))


def position_in(state: PageState) -> Position:
    encounter = encounter_in(state) or about_to_begin(state)
    return position_of(state.game, encounter.then(Event(Given(_edits(state, encounter)))))


class Follower:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def begin(self, first: str) -> None:
        state = self._workspace.state
        if encounter_in(state) is None:
            self._workspace.require_legal_inputs()
            chosen = {FIRST: state.setup.calculator.input(FIRST).read(first)}
            state = state.with_numbers(state.numbers.setting(chosen, state.party))
            self._keep("the fight's start", about_to_begin(state), state)

    def report(self, tap: str) -> None:
        """A tap says how many events came before it, so a second one on the same button is idle."""
        (count, chance, *labels), state = json.loads(tap), self._workspace.state
        if (encounter := encounter_in(state)) and len(encounter.events) == count:
            event = Event(Given(_edits(state, encounter)), tuple(labels), chance)
            self._keep(f"“{labels[-1]}”", encounter.then(event), state)

    def correction(self, name: str) -> tuple[Input, Value] | None:
        """The fact of this name that only the encounter has, and its value."""
        state = self._workspace.state
        if encounter_in(state) is None or name in state.game.inputs:
            return None
        return next(
            (each for each in position_in(state).corrections.items() if each[0].name == name), None
        )

    def correct(self, declared: Input, value: Value) -> None:
        state = self._workspace.state
        encounter = encounter_in(state)
        assert encounter
        edits = {**_edits(state, encounter), declared.name: as_meant(declared, value)}
        self._keep(f"the change to “{declared.label}”", encounter.then(Event(Given(edits))), state)

    def take_back(self) -> str:
        """For a step from before the page was opened, which Undo has no record of."""
        state = self._workspace.state
        if (encounter := encounter_in(state)) is None:
            raise BadInput("There is nothing to undo.")
        earlier = encounter._replace(events=encounter.events[:-1]) if encounter.events else None
        self._keep("", earlier, state)
        return "Undid the last step."

    def next_fight(self, left: str) -> str:
        """`left` is what the hero has after a rest, or `all` for one that heals everything."""
        state = self._workspace.state
        if encounter_in(state) is None:
            return ""
        position, game = position_in(state), state.game
        if left not in ("", "all"):
            (pool,) = (each for each in position.corrections if each.name == LEFT)
            position = position.edited({LEFT: pool.read(left)})
        kept = position.heros_state | _between_fights(position)
        self._keep("going on to the next fight", None, state, kept, heals=left == "all")
        if left == "all":
            return "You are whole again."
        return f"Next fight. Your {combat_in(game).points} and any lasting harm go with you."

    def _keep(
        self,
        what: str,
        encounter: Encounter | None,
        state: PageState,
        facts: Mapping[str, Value] | None = None,
        *,
        heals: bool = False,
    ) -> None:
        numbers, name = state.numbers, state.numbers.seats[HERO].name
        others = {hero: each for hero, each in numbers.encounters.items() if hero != name}
        if encounter:
            others[name], facts = encounter, position_of(state.game, encounter).heros_state
        numbers = replace(
            numbers.setting(facts or {}, state.party, is_damage=True), encounters=others
        )
        if heals:  # Hope does not come back with a night's rest
            counters, hero = combat_in(state.game).counters, numbers.seats[HERO]
            numbers = numbers.seating(
                replace(hero, state={n: v for n, v in hero.state.items() if n in counters})
            )
        self._workspace.record_a_blow(what, numbers)


def _between_fights(position: Position) -> dict[str, Value]:
    """The hero's marks that do not last."""
    inputs = position.game.inputs
    marks = (each.input for each in marks_in(position.moment.fight) if not each.mark.lasts)
    return {
        e.name: e.default for e in marks if e.name in inputs and inputs[e.name].layer is Layer.STATE
    }
