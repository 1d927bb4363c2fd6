"""Seeded errands through the page, each step checked against what is on screen."""

import json
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from rules_explorer import calculate, explore
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import inputs_as
from rules_explorer.page.links import from_query
from rules_explorer.page.seated import owned_by
from rules_explorer.question.inputs import DiceInput, Number
from tests.characters import sheets
from tests.seeded import DICE, SINGLE_BLOWS
from tests.widgets.driven import Driven

NAMES, ROLES, PLACES = (
    st.sampled_from(["Al", "Bo", "Hobbit"]),
    st.sampled_from([HERO, FOE]),
    st.integers(0, 60),
)
FILES = [
    ("a.csv", b"name,game,speed,edition\nAl,gurps,7,4e\nBo,gurps,5,\n"),
    ("b.csv", b"name,game,role,armor,hp\nAl,one_ring,hero,6,\nBo,kloane,foe,,9\n"),
    ("c.csv", b"name,game,speed\nAl,gurps,9\n"),
    ("wren.gcs", json.dumps(sheets.knight()).encode()),
]
LINKS = [
    "calculator=gurps.riposte&character=Al&speed=3",
    "calculator=one_ring.hit&character=Hobbit&foe=Troll",
    "calculator=kloane.defend&foes=0&pin=name%3DA",
]


def nth(items, place):
    items = list(items)
    return items[place % len(items)]


class Errand(RuleBasedStateMachine):
    """Only Save, Save as, Remove, Undo and forgetting the party may change who is saved."""

    def __init__(self):
        super().__init__()
        self.page, self.party, self.kept = Driven(explore("gurps.attack")).arrive(), {}, {}

    def teardown(self):
        self.page.page.close()

    @property
    def workspace(self):
        return self.page.page._workspace

    def controls(self):
        return self.page.page._explorer._inputs._controls._made

    def note_the_party(self):
        self.party = deepcopy(dict(self.workspace.state.party.saved))

    @rule(which=PLACES, value=PLACES)
    def edit(self, which, value):
        declared, widget = nth(self.controls().values(), which)
        if isinstance(declared, DiceInput):
            widget.value = nth((*DICE, "2e8+4", "2d cut"), value)
        elif isinstance(declared, Number) and declared.between_steps:
            widget.value = nth(("2,5", "3", "x"), value)
        else:
            widget.value = nth(declared.values(self.workspace.setup.given()), value)

    @rule(which=PLACES)
    def unfold(self, which):
        folds = self.page.page._explorer._inputs._folds.values()
        if buttons := [button for of_a_side in folds for button in of_a_side]:
            nth(buttons, which).click()

    @rule(picker=st.sampled_from(["character", "foe", "held"]), which=PLACES)
    def pick(self, picker, which):
        with suppress(IndexError):  # only a sheet has weapons
            self.page[picker] = nth(self.page.find(f"rx-input-{picker}").options, which)[1]

    @rule(name=st.sampled_from(SINGLE_BLOWS))
    def ask_another_question(self, name):
        before = deepcopy(
            {game: numbers.values for game, numbers in self.workspace.state.games.items()}
        )
        self.page.ask("open", name)
        assert {game: n.values for game, n in self.workspace.state.games.items()} == before

    @rule(role=ROLES, name=st.just("") | NAMES)
    def save(self, role, name):
        self.page.ask(*((f"save_{role}_as", name) if name else ("save", role)))
        if self.page.text("rx-notices-cast").startswith("Saved"):
            state, shown = self.workspace.state, self.workspace.on_screen
            key = state.game.name, state.numbers.seats[role].name
            character = state.party.saved[key]
            self.party[key] = deepcopy(character)
            if not state.set_aside:
                if "foes_on_ally" in shown:
                    shown["foes"] += shown["foes_on_ally"]
                own = owned_by(role, state.game, inputs_as(role, character))
                for each, value in (own | state.numbers.seats[role].state).items():
                    assert shown.get(each, value) == value
            assert role not in state.setup.edited

    @rule(file=st.sampled_from(FILES))
    def upload(self, file):
        self.page.ask("upload", *file)
        assert self.party.items() <= self.workspace.state.party.saved.items()
        self.note_the_party()

    @rule(query=st.sampled_from(LINKS))
    def follow_a_link(self, query):
        before = self.workspace.state.games
        self.page.arrive(query=query, kind="link")
        assert self.workspace.state.games == before
        assert self.workspace.setup.given() == from_query(query, None)[0].given()

    @rule(request=st.sampled_from(["pin", "leave_visit", "keep_visit"]))
    def press(self, request):
        self.page.ask(request)
        self.page.ask("view", "odds")

    @rule(role=ROLES, request=st.sampled_from(["revert", "clear_state", "make_full"]))
    def put_back(self, role, request):
        self.page.ask(request, role)

    @rule(
        request=st.sampled_from([("undo",), ("remove", HERO), ("afresh", ""), ("afresh", "keep")])
    )
    def go_back(self, request):
        self.page.ask(*request)
        self.note_the_party()

    @rule()
    def start_a_new_kernel(self):
        before = self.workspace.state
        self.kept |= self.page.kept
        self.page.page.close()
        entries = {key: text for key, text in self.kept.items() if text}
        self.page = Driven(explore(before.place.calculator.name)).arrive(entries)
        assert self.workspace.state.games == before.games
        assert self.page.text("rx-notices-top") == ""

    @invariant()
    def a_saved_character_changes_only_on_save(self):
        assert self.workspace.state.party.saved == self.party

    @invariant()
    def the_answer_belongs_to_the_inputs_shown(self):
        told, answer = self.page.text("rx-verdict"), self.page.find("rx-live")
        calculator = self.workspace.setup.calculator
        shown = dict(answer.inputs)
        for name, (declared, widget) in self.controls().items():
            is_typed = isinstance(declared, Number) and declared.between_steps
            if answer.refusal and name in self.workspace.refusal.edits:
                continue
            assert (float(widget.value) if is_typed else widget.value) == shown[name]
        assert calculate(calculator, **shown).advice() in told
        linked, _ = from_query(self.page.page._bridge.query, None)
        assert vars(linked.given()) == shown
        assert bool(answer.refusal) == bool(self.workspace.refusal)


TestErrand = pytest.mark.slow(Errand.TestCase)
# Shrinking a failed errand takes over five minutes and hardly shortens it.
TestErrand.settings = settings(max_examples=40, stateful_step_count=40, phases=[Phase.generate])
