"""The frames that the kernel sends ahead. tests/browser shows that the page uses them."""

from itertools import count

import pytest

from rules_explorer import explore
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.frame import BATCH_SECONDS, TOTAL_SECONDS
from rules_explorer.question.inputs import Number
from rules_explorer.rules import Calculator, Chance, Option, Outcome, roll
from rules_explorer.widgets import display
from tests.saying import says
from tests.seeded import SINGLE_BLOWS
from tests.widgets.driven import Driven


def tick(monkeypatch, seconds):
    """A clock that gains this much each time it is read."""
    ticks = count()
    monkeypatch.setattr("rules_explorer.page.frame.monotonic", lambda: next(ticks) * seconds)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    tick(monkeypatch, 0)
    monkeypatch.setattr(display, "SLOW_SECONDS", float("inf"))


def test_looking_ahead_gives_every_value_and_changes_nothing():
    page = Driven(explore("one_ring.hit", injury=16))
    before = page.frame, page.page._bridge.query, page["armor"]
    frames, rest = page.ahead("armor", have=[3])
    assert (list(frames), rest) == ([2, 4, 1, 5, 0, 6], "none")
    assert says("Absorb", 1.75).search(frames[5]["verdict"])
    assert "Halved 58.5%" in frames[5]["data"]
    assert (page.frame, page.page._bridge.query, page["armor"]) == before


@pytest.mark.parametrize("name", SINGLE_BLOWS)
def test_a_frame_sent_ahead_is_the_one_that_the_move_gives(name):
    page, calculator = Driven(explore(name)), CALCULATORS[name]
    slider = next(n for n in calculator.main_inputs if isinstance(calculator.input(n), Number))
    frames, _ = page.ahead(slider)
    assert len(frames) > 1
    for value, frame in frames.items():
        page[slider] = value
        assert frame in (None, page.frame.packed())


def test_a_long_slider_is_covered_around_its_value():
    frames, rest = Driven(explore("gurps.survival", hp=50)).ahead("hp")
    assert (sorted(frames), rest) == (list(range(30, 71)), "later")


def test_a_value_that_would_be_refused_has_no_frame():
    frames, _ = Driven(explore("gurps.survival", hp_lost=60)).ahead("hp")
    assert [value for value in sorted(frames) if frames[value] is None] == list(range(1, 10))


def test_a_value_where_a_users_rule_breaks_has_no_frame():
    def rule(given):
        needed = 6 // given.skill
        hit = roll("Attack", "1d6").case("hit", lambda die: die >= needed, Outcome(hit=True))
        return hit.otherwise("miss")

    mine = Calculator(
        "mine",
        "Do I hit?",
        inputs=[Number("skill", "Skill", 1, 0, 2)],
        options=[Option("swing", "Swing", rule)],
        figures=[Chance("hit", "Hit")],
    )
    frames, _ = Driven(explore(mine)).ahead("skill")
    assert frames[0] is None
    assert "66.7%" in frames[2]["notes"]


def test_a_batch_is_short_and_the_next_one_goes_on(monkeypatch):
    tick(monkeypatch, BATCH_SECONDS / 4.5)
    page = Driven(explore("one_ring.hit"))
    frames, rest = page.ahead("armor")
    assert (list(frames), rest) == ([3, 2], "now")
    assert list(page.ahead("armor", have=frames)[0]) == [4, 1]


def test_a_costly_view_looks_less_far(monkeypatch):
    monkeypatch.setattr("rules_explorer.page.frame.BATCH_SECONDS", float("inf"))
    tick(monkeypatch, TOTAL_SECONDS / 2.5)
    frames, rest = Driven(explore("one_ring.hit")).ahead("armor")
    assert (list(frames), rest) == ([3, 2, 4], "later")


def test_nothing_is_sent_for_a_fight_or_for_the_last_questions_slider():
    page = Driven(explore("kloane.fight", foes=1))
    page.text("rx-verdict")
    assert page.ahead("ac")[0] == {}
    page.ask("open", "one_ring.hit")
    assert page.ahead("ac")[0] == {}


def test_nothing_is_sent_while_an_input_is_refused():
    page = Driven(explore("gurps.attack"))
    page["damage"] = "2d6 fire"
    assert page.ahead("attack_skill")[0] == {}
    page["damage"] = "2d6"
    assert 12 in page.ahead("attack_skill")[0]
