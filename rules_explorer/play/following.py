"""Following a fight: each tap adds to the hero's encounter, and the page's numbers go with it."""

import json
from collections.abc import Mapping
from dataclasses import replace

from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import inputs_as
from rules_explorer.errors import BadInput, unknown
from rules_explorer.page.followed.deeds import LEFT, corrections, position_of
from rules_explorer.page.followed.encounter import (
    FOES_NAME,
    Deed,
    Encounter,
    Event,
    combat_in,
    facts_followed,
    owners_in,
)
from rules_explorer.page.followed.position import HERO_NUMBER, Position, harm_for
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.refusal import as_meant
from rules_explorer.page.state import PageState
from rules_explorer.page.workspace import Workspace
from rules_explorer.question.fights import FIRST
from rules_explorer.question.inputs import Given, Input, Layer, Value
from rules_explorer.question.marks import marks_in


def encounter_in(state: PageState) -> Encounter | None:
    return state.numbers.encounters.get(state.numbers.seats[HERO].name)


def about_to_begin(state: PageState) -> Encounter:
    game, values = state.game, state.numbers.values
    facts = {name: v for name, v in facts_followed(game, values).items() if name in values}
    return Encounter(Given({**game.off_default(facts), FOES_NAME: state.numbers.seats[FOE].name}))


def _edits(state: PageState, encounter: Encounter) -> Given:
    """What has changed of the hero or the table's rulings since its last event, on any page."""
    known, own = position_of(state.game, encounter).facts, owners_in(state.game).fight
    now = facts_followed(state.game, state.numbers.values).items()
    return Given({name: v for name, v in now if name not in own and known[name] != v})


def brought_up_to_date(state: PageState) -> Encounter:
    encounter = encounter_in(state) or about_to_begin(state)
    edits = _edits(state, encounter)
    return encounter.then(Event(edits)) if vars(edits) else encounter


def position_in(state: PageState) -> Position:
    return position_of(state.game, brought_up_to_date(state))


def full_score(state: PageState, position: Position) -> int:
    fighter = position.model.you
    return state.numbers.seats[HERO].full or fighter.points - fighter.below_zero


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
        deed = ("rolled", labels.pop()["rolled"]) if isinstance(labels[-1], dict) else ()
        if (encounter := encounter_in(state)) and len(encounter.events) == count:
            encounter = encounter.then(Event(_edits(state, encounter), tuple(labels), chance, deed))
            self._keep(_last_step(state, encounter), encounter, state)

    def do(self, request: str) -> None:
        """A verb of `deeds` and some numbers, with any that was picked after an =: `hurt 2=5`."""
        verb, *numbers = request.replace("=", " ").split()
        self._add((verb, *map(int, numbers)))

    def add_a_foe(self, name: str) -> None:
        """One more of a kind that is in the fight, or else one of the party's or an example."""
        state = self._workspace.state
        alike = [each.inputs for each in position_in(state).foes if each.kind == name]
        character = state.party.find(state.game, FOE, name)
        if not (alike or character):
            raise unknown(FOE, name, state.party.offered(state.game, FOE))
        inputs = inputs_as(FOE, character) if character and not alike else vars(alike[-1])
        self._add(("join", name, 1), Given(state.game.taken_apart(inputs)))

    def _add(self, deed: Deed, newcomer: Given = Given({})) -> None:  # noqa: B008
        state = self._workspace.state
        if encounter_in(state) is None:
            return
        encounter = brought_up_to_date(state).then(Event(deed=deed, newcomer=newcomer))
        self._keep(_last_step(state, encounter), encounter, state)

    def take_damage(self, amount: int) -> str:
        self._add(("hurt", HERO_NUMBER, amount))
        position = position_in(self._workspace.state)
        if position.by_hand:
            return f"{amount} damage calls for a roll. Make it in “My fight, blow by blow”."
        return f"{position.log[-1].told}."

    def correction(self, name: str) -> tuple[Input, Value] | None:
        """The fact of this name that only the encounter has, and its value."""
        state = self._workspace.state
        if encounter_in(state) is None or name in state.game.inputs:
            return None
        position = position_in(state)
        found = corrections(position, full_score(state, position)).items()
        return next((each for each in found if each[0].name == name), None)

    def correct(self, declared: Input, value: Value) -> None:
        state, edit = self._workspace.state, Given({declared.name: as_meant(declared, value)})
        encounter = brought_up_to_date(state).then(Event(edit))
        self._keep(f"the change to “{declared.label}”", encounter, state)

    def keep_in_step(self, before: PageState | None) -> None:
        """After each request. What it changed of this fight's own facts since `before` becomes an
        event, and the page's foe is then the one whom the hero faces."""
        state = self._workspace.state
        if (encounter := encounter_in(state)) is None:
            return
        hero, foe = (state.numbers.seats[role].name for role in (HERO, FOE))
        if before and (before.numbers.seats[HERO].name, encounter_in(before)) == (hero, encounter):
            was, now = (facts_followed(state.game, each.numbers.values) for each in (before, state))
            own = owners_in(state.game)
            if before.numbers.seats[FOE].name != foe:
                inputs = {n: v for n, v in state.numbers.values.items() if n in own.foe}
                event = Event(deed=("join", foe, int(now[COUNT])), newcomer=Given(inputs))
            else:
                event = Event(Given({n: now[n] for n in sorted(own.fight) if was[n] != now[n]}))
            encounter = brought_up_to_date(state).then(event) if event != Event() else encounter
        try:
            numbers = _showing(state, encounter, {})
        except BadInput:  # as with too many foes. The page goes back to what the fight has.
            self._workspace.state = before or state
            raise
        if numbers != state.numbers:
            self._workspace.record_a_blow("", numbers)

    @property
    def last_step(self) -> str:
        """What `take_back` would."""
        state = self._workspace.state
        return _last_step(state, brought_up_to_date(state)) if encounter_in(state) else ""

    def take_back(self) -> str:
        """For a step from before the page was opened, which Undo has no record of."""
        state, what = self._workspace.state, self.last_step
        if not what:
            raise BadInput("There is nothing to undo.")
        encounter = brought_up_to_date(state)
        earlier = encounter._replace(events=encounter.events[:-1])
        was, now = (position_of(state.game, each).facts for each in (earlier, encounter))
        undone = {name: value for name, value in was.items() if now[name] != value}
        self._keep("", earlier if encounter.events else None, state, undone)
        return f"Undid {what}."

    def next_fight(self, left: str) -> str:
        """`left` is what the hero has after a rest, or `all` for one that heals everything."""
        state = self._workspace.state
        if encounter_in(state) is None:
            return ""
        position, game = position_in(state), state.game
        kept = position.heros_state | _between_fights(position)
        if left not in ("", "all") and (found := self.correction(LEFT)):
            you = int(found[0].read(left)) + position.model.you.below_zero
            kept |= harm_for(game, position.facts, you)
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
        if encounter:
            facts = {**(facts or {}), **position_of(state.game, encounter).heros_state}
        numbers = _showing(state, encounter, facts or {})
        if heals:  # Hope does not come back with a night's rest
            counters, hero = combat_in(state.game).counters, numbers.seats[HERO]
            numbers = numbers.seating(
                replace(hero, state={n: v for n, v in hero.state.items() if n in counters})
            )
        self._workspace.record_a_blow(what, numbers)


def _showing(state: PageState, encounter: Encounter | None, facts: Mapping[str, Value]) -> Numbers:
    """The page's numbers with this as the hero's fight, and with these facts of his."""
    numbers, name = state.numbers, state.numbers.seats[HERO].name
    others = {hero: each for hero, each in numbers.encounters.items() if hero != name}
    if facts:
        numbers = numbers.setting(facts, state.party, is_damage=True)
    if encounter is None:
        return replace(numbers, encounters=others)
    return numbers.in_the_fight(encounter, state.party)


def _last_step(state: PageState, encounter: Encounter) -> str:
    if not encounter.events:
        return "the fight's start"
    *earlier, last = encounter.events
    if last.labels or last.deed[:1] == ("rolled",):
        return f"“{last.deed[1] if last.deed else last.labels[-1]}”"
    before = position_of(state.game, encounter._replace(events=tuple(earlier)))
    told = position_of(state.game, encounter).log[len(before.log) :]
    return f"“{told[0].told}”" if told and told[0].told else "the last step"


def _between_fights(position: Position) -> dict[str, Value]:
    """The hero's marks that do not last."""
    inputs = position.game.inputs
    marks = (each.input for each in marks_in(position.model) if not each.mark.lasts)
    return {
        e.name: e.default for e in marks if e.name in inputs and inputs[e.name].layer is Layer.STATE
    }
