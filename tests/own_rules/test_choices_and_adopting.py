"""A house rule may hold a choice, and one that is on, counts."""

import json
import random
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from rules_explorer import calculate, explore, sweep
from rules_explorer.catalog.games import calculator_named
from rules_explorer.errors import TooLarge
from rules_explorer.fight import size
from rules_explorer.page import storage
from rules_explorer.page.party import Party
from rules_explorer.page.workspace import Workspace
from rules_explorer.rules import (
    NOTHING,
    HouseRule,
    Number,
    Outcome,
    RuleError,
    adopt,
    choose,
)
from tests.lessons.test_in_code import new_choices, run
from tests.play.test_encounter import begun
from tests.widgets.driven import Driven

SMALL = {
    **{"hp": 4, "foe_hp": 3, "dr": 0, "foe_dr": 0, "damage": "2", "weapon_damage": "2", "fp": 2},
    **{"weapon_skill": 9, "attack_skill": 11, "speed": 6, "foe_speed": 5, "ht": 10, "foe_ht": 12},
    **{"weapon": "none", "foe_weapon": "none", "shield_skill": 0, "foe_shield_skill": 0},
    **{"can_retreat": False, "foe_can_retreat": False, "deceptive": False, "knockdown_ends": False},
    **{"high_pain_threshold": True, "foe_high_pain_threshold": True},
}


@pytest.fixture(autouse=True)
def no_rule_stays_adopted():
    yield
    adopt()


@pytest.fixture(scope="module")
def maneuvers():
    names = run("a_new_choice")
    return dict(zip(("all_out", "feverish"), new_choices(names), strict=True))


@cache
def at_most(number):
    return sum(sum(dice) <= number for dice in product(range(1, 7), repeat=3)) / 216


@cache
def by_brute_force(may_go_all_out, most_fp):
    """The SMALL duel, by the rules as written, with each value improved until none moves."""

    def dodges(base, hp, full, spent=0, bonus=0):
        for is_halved in 3 * hp < full, 3 * (2 - spent) < 2:
            base = -(-base // 2) if is_halved else base
        return at_most(min(max(base + bonus, 4), 16))

    yours = dict.fromkeys(product(range(-3, 5), range(-2, 4), range(3)), 0.0)

    def theirs(you, foe, spent, is_open):
        if foe <= -3:
            return 1.0

        def after(stops, spent):
            return stops * yours[you, foe, spent] + (1 - stops) * yours.get(
                (you - 2, foe, spent), 0
            )

        hit = after(0 if is_open else dodges(9, you, 4, spent), spent)
        if spent < most_fp and not is_open:
            hit = max(hit, after(dodges(9, you, 4, spent, 2), spent + 1))
        critical, hits, acts = at_most(4), at_most(11), at_most(12) if foe <= 0 else 1
        attacked = (
            critical * after(0, spent) + (hits - critical) * hit + (1 - hits) * after(1, spent)
        )
        return acts * attacked + 1 - acts

    def attack(you, foe, spent, is_open):
        critical, hits = at_most(4), at_most(9 + 4 * is_open)
        lands = critical + (hits - critical) * (1 - dodges(8, foe, 3))
        return lands * theirs(you, foe - 2, spent, is_open) + (1 - lands) * theirs(
            you, foe, spent, is_open
        )

    for _ in range(150):
        for state in yours:
            best = max(attack(*state, is_open) for is_open in {False, may_go_all_out})
            yours[state] = best * (at_most(10) if state[0] <= 0 else 1)
    return yours[4, 3, 0]


@pytest.mark.parametrize(
    "names", [(), ("all_out",), ("feverish",), ("all_out", "feverish")], ids=str
)
def test_the_two_maneuvers_agree_with_a_brute_force_count(maneuvers, names):
    adopt(*(maneuvers[name] for name in names))
    expected = by_brute_force("all_out" in names, 2 * ("feverish" in names))
    assert float(calculate("gurps.duel", **SMALL).figures["best"]["win"]) == pytest.approx(
        expected, abs=1e-9
    )
    assert not names or expected > by_brute_force(False, 0) + 0.01


def test_the_verdict_the_map_and_the_phone_advise_a_maneuver(maneuvers):
    adopt(maneuvers["all_out"])
    hopeless = SMALL | {"speed": 1}  # his Dodge is worth next to nothing
    assert calculate("gurps.duel", **hopeless).verdict().startswith("All-Out Attack: ")
    assert begun("gurps.duel", "you", **hopeless).text("advice").startswith("You attack. All-Out")
    page = Driven(explore("gurps.duel", **hopeless))
    page.ask("view", "map")
    page.ask("set", "now_asked=1")
    page.text("rx-verdict")
    assert "All-Out Attack" in {action for _, _, action, *_ in page.frame.rows()}
    page.page.close()


def test_one_blow_takes_a_choices_first_action_and_says_so(maneuvers):
    adopt(*maneuvers.values())
    answer = calculate("gurps.defense")
    assert answer.figures["dodge"]["success"] == Fraction(56, 216)
    assert "Left out: any choice of “Do you exert yourself?”" in answer.verdict()
    assert "How do you attack?" not in answer.verdict()


@pytest.mark.parametrize(
    ("game", "rule", "inputs", "option", "fells"),
    [
        ("kloane", "your_attack", {"foes": 1, "first": "hero"}, "both", Outcome(hit=1, damage=99)),
        ("one_ring", "your_attack", {"endurance": 5}, "book", Outcome(hit=1, blow=99)),
    ],
)
def test_a_choice_is_weighed_in_the_other_games(game, rule, inputs, option, fells):
    def smite(given):
        return choose("Smite?", no=given.usual(), smite=fells)

    adopt(HouseRule("smiting", "Smiting", game, replaces={rule: smite}))
    answer = calculate(f"{game}.fight", **inputs)
    assert answer.figures[option]["win"] == 1
    assert "Smite? Smite every time." in answer.advice()


def test_a_rule_reads_the_size_of_the_mob():
    def swarm(given):
        return Outcome(hit=1, damage=given.mob_size)

    def fell(_):
        return Outcome(hit=1, damage=5)

    adopt(
        HouseRule("swarm", "Swarm", "kloane", replaces={"foes_attack": swarm, "your_attack": fell})
    )
    assert calculate("kloane.outnumbered", foes=7).figures["mob"]["damage"] == 7
    wins = (calculate("kloane.fight", hp=hp).figures["mob"]["win"] for hp in (10, 11))
    assert list(wins) == [0, 1]  # 4 + 3 + 2 + 1


def test_a_replaced_attack_counts_under_every_rule_set():
    adopt(
        HouseRule("harmless", "Harmless", "one_ring", replaces={"foes_attack": lambda _: NOTHING})
    )
    assert {row["hit"] for row in calculate("one_ring.attack", rules="book").figures.values()} == {
        0
    }
    assert {row["win"] for row in calculate("one_ring.fight", endurance=3).figures.values()} == {1}


@pytest.mark.parametrize(
    ("name", "inputs"), [("one_ring.hit", {}), ("one_ring.fight", {"rules": "book"})]
)
def test_a_rule_that_changes_nothing_here_is_not_said_to_be_on(name, inputs):
    replaced = "your_attack" if name == "one_ring.hit" else "knockback"
    adopt(HouseRule("idle", "Idle", "one_ring", replaces={replaced: lambda _: NOTHING}))
    told = calculate(name, **inputs).verdict()
    assert "Left out: your rule “Idle”" in told
    assert "Your house rule" not in told


def with_a_bonus(default):
    def dodge(given):
        return given.usual(modifier=given.lift)

    return HouseRule(
        "lifted",
        "Lifted",
        "gurps",
        replaces={"dodge": dodge},
        dials=[Number("lift", "Lift", default, 0, 9)],
    )


def test_adopting_again_switches_a_rule_on_at_its_defaults_and_a_reload_does_not():
    def opened(entries):
        workspace = Workspace(calculator_named("gurps.defense"), Party())
        return storage.updated(workspace.state, entries)[0].setup.given()

    adopt(with_a_bonus(1))
    workspace = Workspace(calculator_named("gurps.defense"), Party())
    before = workspace.state
    for name, value in {"lift": 5, "lifted": False, "speed": 7}.items():
        workspace.edit(name, value)
    entries = storage.changes(before, workspace.state)
    assert (opened(entries).lift, opened(entries).lifted) == (5, False)
    adopt(with_a_bonus(2))
    assert (opened(entries).lift, opened(entries).lifted, opened(entries).speed) == (2, True, 7)


def test_adopting_again_sees_a_changed_global():
    settings = {"size": 1}

    def attack(_):
        return Outcome(hit=True, blow=settings["size"])

    rule = HouseRule("fixed", "Fixed", "one_ring", replaces={"foes_attack": attack})
    for settings["size"] in (1, 4):
        adopt(rule)
        assert calculate("one_ring.attack").figures["stand"]["loss"] == settings["size"]


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        (
            {"replaces": {"dodge": lambda given: Outcome(works=random.randrange(1, 10**9))}},
            "different trees",
        ),
        ({"dials": [Number("unread", "Unread", 1, 0, 3)]}, "Nothing reads given.unread"),
        ({"remembers": ["dazed"]}, "Nothing reads given.dazed"),
        ({"replaces": {"dodge": lambda given: 1 / 0}}, "ZeroDivisionError"),
    ],
    ids=["random", "dial", "count", "any error"],
)
def test_a_mistake_is_named_at_the_users_line(parts, told):
    rule = HouseRule(
        "mine", "Mine", "gurps", **{"replaces": {"dodge": lambda given: given.usual()}} | parts
    )
    with pytest.raises(RuleError, match=told) as caught:
        adopt(rule)
    assert caught.value.line.filename == __file__


def test_a_dial_that_only_some_fights_read_is_no_mistake():
    def dodge(given):
        return given.usual(modifier=given.saddle if given.mounted else 0)

    adopt(
        HouseRule(
            "mine",
            "Mine",
            "gurps",
            replaces={"dodge": dodge},
            dials=[Number("saddle", "Saddle", 2, 0, 3)],
        )
    )
    assert calculate("gurps.defense", mounted=True).figures["dodge"]["success"] == Fraction(1, 2)


def test_the_command_names_the_files_line_and_never_its_own(tmp_path):
    (rules := tmp_path / "mine.py").write_text(
        "from rules_explorer.rules import HouseRule\n"
        'mine = HouseRule("mine", "Mine", "gurps", replaces={"dogde": print})\n'
    )
    command = [Path(sys.executable).with_name("rules-explorer"), "list", "--rules", rules]
    told = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "Did you mean 'dodge'" in told and "mine.py, line 2" in told


def test_a_fight_too_large_for_fractions_is_answered_rounded_and_says_so(monkeypatch):
    inputs = {"endurance": 7, "foe_endurance": 5}
    exactly = calculate("one_ring.fight", **inputs)
    monkeypatch.setattr(size, "_exact", lambda _: size.Size(1, 200, 0))
    with pytest.raises(TooLarge, match="200 s where the limit is 60 s"):
        sweep("one_ring.fight", exact=True, **inputs)
    answer = calculate("one_ring.fight", **inputs)
    assert not answer.exact and not json.loads(answer.to_json())["exact"]
    assert "its figures are rounded" in answer.verdict()
    assert exactly.exact and "rounded" not in exactly.verdict()
    assert abs(answer.figures["v10"]["win"] - exactly.figures["v10"]["win"]) < 1e-10
