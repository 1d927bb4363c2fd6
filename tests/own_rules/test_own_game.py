"""A game in a user's file gets all that ours have."""

import ast
import json
import re
import runpy
from fractions import Fraction
from pathlib import Path
from typing import Annotated, NamedTuple

import pytest

from rules_explorer import battle, calculate, calculators, explore, explore_battle, improve, sweep
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.own_rules import RULES_VARIABLE
from rules_explorer.characters.files import characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.cli.main import main
from rules_explorer.export.handout import handout
from rules_explorer.page.tabs.catalog import tabs_of
from rules_explorer.rules import (
    NOTHING,
    HouseRule,
    Mark,
    Number,
    RuleError,
    Side,
    adopt,
    amount,
    choose,
    game,
    like,
    number,
    record,
    replaceable,
    switch,
)
from rules_explorer.server.working_copy import shipped
from rules_explorer.words import percent
from tests.play.phone import Phone
from tests.play.test_encounter import begun, chance_shown
from tests.widgets.driven import Driven

FILE = shipped() / "games" / "one_ring_2e.py"
CASES = Path(__file__).with_name("second_edition.jsonl").read_text("utf-8").splitlines()
FIGHT, SMALL = "one_ring_2e.fight", {"endurance": 9, "load": 4, "foe_endurance": 6}
PARTY = b"""Name,Role,Strength,Endurance,Load,Parry,Armor,Proficiency,Damage,Injury,Pierce,Might
Hal,hero,6,12,5,14,3,3,5,16,1,
Bog lurker,foe,4,7,,1,1,2,4,14,,2
"""


@pytest.fixture(scope="module")
def second_edition():
    return runpy.run_path(str(FILE))["GAME"]


@pytest.fixture
def in_force(second_edition):
    adopt(second_edition)
    yield second_edition
    adopt()


@pytest.fixture(autouse=True)
def nothing_stays_adopted():
    yield
    adopt()


def win(name=FIGHT, **inputs):
    return calculate(name, **inputs).figures["best"]["win"]


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=range(1, len(CASES) + 1))
def test_the_second_editions_reference_cases(in_force, case):
    assert sweep(FIGHT, options=["best"], **case["inputs"])["value"][0] == pytest.approx(
        case["win"], abs=1e-10
    )


def test_the_exact_pass_agrees_too(in_force):
    case = json.loads(CASES[4])
    assert abs(win(**case["inputs"]) - Fraction(case["win"])) < 1e-11


def test_the_example_is_short_and_imports_only_the_rules():
    text = FILE.read_text("utf-8")
    imported = {node.module for node in ast.parse(text).body if isinstance(node, ast.ImportFrom)}
    assert imported == {"typing", "rules_explorer.rules"}
    assert len(text.splitlines()) <= 350


def test_a_file_puts_it_in_force_for_the_commands(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv(RULES_VARIABLE, "")
    (party := tmp_path / "party.csv").write_bytes(PARTY)
    rules = ["--rules", str(FILE)]
    assert main(["odds", FIGHT, *rules]) == 0
    assert "94.6%" in capsys.readouterr().out  # the first reference case
    assert main(["characters", str(party), *rules]) == 0
    assert "Hal (The One Ring, second edition)" in capsys.readouterr().out
    assert main(["battle", "one_ring_2e", "Hal: Bog lurker", "--party", str(party), *rules]) == 0
    assert FIGHT in calculators()


def test_a_party_file_is_read_written_and_has_its_gaps_named(in_force):
    hal, lurker = characters_in(PARTY, "party.csv")
    assert (hal.game, hal.inputs["skill"], hal.inputs["load"]) == ("one_ring_2e", 3, 5)
    assert (lurker.inputs["foe_strength"], lurker.inputs["foe_might"]) == (4, 2)
    again = characters_in(party_csv([hal, lurker]), "party.csv")
    assert [each.inputs for each in again] == [hal.inputs, lurker.inputs]
    chance = percent(win(character=hal, foe=lurker))
    assert re.search(rf"Bog lurker</th>.*?{chance}", handout(hal, {}, [hal, lurker]), re.DOTALL)
    (ann,) = characters_in(b"Name,Game,Endurance,Load\nAnn,one_ring_2e,9,4", "party.csv")
    assert re.search(
        "Assumed: .*Strength 5", calculate(FIGHT, character=ann, foe_endurance=4).verdict()
    )


@pytest.mark.parametrize(
    ("headings", "ours"),
    [("Endurance,Parry,Armor", "one_ring"), ("Endurance,Fatigue,Load,Body", "one_ring")],
)
def test_a_file_that_fits_one_of_ours_still_means_ours(in_force, headings, ours):
    text = f"Name,{headings}\nAnn,{','.join(['3'] * len(headings.split(',')))}"
    assert characters_in(text.encode(), "party.csv")[0].game == ours


def test_it_has_every_view_of_a_fight(in_force):
    page, views = Driven(explore(FIGHT, **SMALL)), tabs_of(GAMES["one_ring_2e"].calculators[0])
    assert views.keys() >= {"odds", "sweep", "map", "rounds", "working"}
    for view in ("odds", "sweep", "map", "rounds", "working", "rules", "compare"):
        page.ask("view", view)
        assert f"you win {percent(win(**SMALL))}" in page.text("rx-verdict")
        assert "rx-notice" not in page.frame.notes, view
    page.page.close()


def test_a_lone_hero_in_a_battle_has_his_own_fights_chance_and_help_raises_it(in_force):
    hero, foe = {"endurance": 9, "load": 4}, {"foe_endurance": 6, "foe_might": 2}
    alone = battle("one_ring_2e", [(hero, [foe])]).figures["best"]["all_stand"]
    assert alone == pytest.approx(float(win(**hero, **foe)), abs=1e-9)
    helped = battle("one_ring_2e", [(hero, [foe]), ({"hope_points": 2}, [])]).figures["best"]
    assert helped["all_stand"] > alone + 0.05
    both = battle("one_ring_2e", [(hero, [foe]), (hero, [{"foe_endurance": 3}])])
    assert both.figures["best"]["falls_1"] < 1 - alone


def test_the_phone_follows_a_foes_two_attacks_and_keeps_a_wound_for_the_next_fight(in_force):
    inputs = {**SMALL, "foe_might": 2, "hope_points": 1}
    phone = begun(FIGHT, "foes", **inputs)
    assert chance_shown(phone) == percent(win(**inputs, first="foes"))
    assert "attacks again" in phone.tap("Miss").text("advice")
    phone.ask(
        "report",
        json.dumps([1, None, "piercing hit", "stand", "spend_Hope", "failed", "not grievous"]),
    )
    assert (phone["endurance_lost"], phone["wounds"], phone["hope_points"]) == (3, 1, 0)
    assert chance_shown(phone) == percent(
        win(**inputs | {"hope_points": 0}, endurance_lost=3, wounds=1)
    )
    assert Phone(phone.query)["endurance_lost"] == 3


def test_a_house_rule_changes_it_and_who_gains_compares_the_two(second_edition):
    def tough(given):
        return given.usual(blow=max(0, given.blow - given.soak))

    rule = HouseRule(
        "tough",
        "Tough",
        "one_ring_2e",
        replaces={"take_the_blow": tough},
        dials=[Number("soak", "Soak", 1, 0, 3)],
    )
    adopt(second_edition, rule)
    assert win(**SMALL, soak=2, foe_damage=5) == win(**SMALL, tough=False, foe_damage=3)


@record(Side.YOU)
class Boxer:
    wind: int = number("Wind", 1, 1, 9, foe=like())
    reach: int = number("Reach", 0, 0, 3)
    rests: int = number("Rests", 1, 0, 3)


class Head(NamedTuple):
    groggy: Annotated[bool, Mark("Groggy", lasts=True)] = False


class Guard(NamedTuple):
    is_open: Annotated[bool, Mark("Open", foes="Foe open")] = False


@record(Side.TABLE)
class Ring:
    is_fixed: bool = switch("The fight is fixed", False)


def jab(by, on, table):
    return amount("Jab", "1d2-1", on.loses)


def boxing(your_turn=jab, foes_turn=jab, **more):
    parts = {"sheet": Boxer, "points": "wind", "condition": Guard, "table": Ring} | more
    return game("boxing", "Boxing", your_turn=your_turn, foes_turn=foes_turn, **parts)


def test_a_turn_reads_the_foes_standing_and_the_table():
    """You hit for sure while two stand. Then the last strikes first: 1/2 × 2/3."""

    def your_turn(you, foe, table):
        return foe.loses(1) if table.foes_standing > 1 or table.is_fixed else jab(you, foe, table)

    adopt(boxing(your_turn))
    assert win("boxing.fight", foes=2) == Fraction(1, 3)
    assert win("boxing.fight", is_fixed=True) == 1


def test_the_workshop_and_the_battle_open_on_its_examples():
    def your_turn(you, foe, table):
        return (
            foe.loses(1)
            if table.is_fixed
            else choose("How?", jab=jab(you, foe, table), wait=NOTHING)
        )

    adopt(boxing(your_turn, heroes={"Ali": {"wind": 2}}, foes={"Joe": {"wind": 1}}))
    page = Driven(explore("boxing.fight", is_fixed=True))
    page.ask("house_rule", "boxing.fight")
    page.text("rx-verdict")
    # Ali loses only if he misses and is hit, twice: (1/3)², so the fix is worth 11.1 points.
    assert "helps Ali (11.1 points)" in page.frame.notes + page.frame.lead
    for view in ("options", "share"):
        page.ask("view", view)
        page.text("rx-verdict")
        assert "rx-notice" not in page.frame.notes, view
    page.page.close()
    page = Driven(explore_battle("boxing"))
    assert "88.9%" in page.text("rx-verdict") or "11.1%" in page.text("rx-verdict")
    page.page.close()


def test_a_helper_spends_none_of_the_heros_uses():
    """A rest is a sure blow. The hero has one for two foes, and the helper none."""

    def your_turn(you, foe, table):
        return choose("Rest?", no=NOTHING, yes=you.spends("rests") + foe.loses(1))

    def foes_turn(foe, you, table):
        return you.loses(1)

    adopt(boxing(your_turn, foes_turn, uses=["rests"]))
    lineup = [({"rests": 2}, [{"foes": 2}]), ({"rests": 3}, [])]
    assert battle("boxing", lineup).figures["best"]["all_stand"] == 0


def push_or_jab(you, foe, table):
    return choose("Push?", push=you.spends("rests") + foe.loses(1), jab=jab(you, foe, table))


@pytest.mark.parametrize(("rests", "best"), [(0, Fraction(2, 3)), (1, 1)])
def test_plain_play_spends_nothing_whichever_action_is_written_first(rests, best):
    adopt(boxing(push_or_jab, uses=["rests"]))
    figures = calculate("boxing.fight", rests=rests).figures
    assert (figures["best"]["win"], figures["plain"]["win"]) == (best, Fraction(2, 3))


def test_the_phone_shows_a_use_at_its_default_and_only_a_gap_is_assumed():
    adopt(boxing(push_or_jab, uses=["rests"]))
    phone = begun("boxing.fight", "hero", rests=1, foes=2)
    assert "Rests: 1" in phone.text("chips")
    rows = b"Name,Game,Wind,Reach,Rests\nAli,boxing,1,1,1\nBo,boxing,1,1,"
    for hero, is_a_gap in zip(characters_in(rows, "party.csv"), (False, True), strict=True):
        assert ("Rests 1" in calculate("boxing.fight", character=hero).verdict()) == is_a_gap
        page = Driven(explore("boxing.fight", character=hero))
        told = page.text("rx-verdict") + page.frame.notes + page.frame.lead
        assert ("Rests 1" in told) == is_a_gap
        page.page.close()


def test_a_helper_acts_in_the_condition_that_he_has():
    """Only one who is groggy hits, and he does so before the foe's sure blow."""

    def your_turn(you, foe, table):
        return foe.loses(int(you.groggy))

    adopt(boxing(your_turn, lambda foe, you, _: you.loses(1), condition=Head))
    for groggy in (False, True):
        lineup = [({}, [{}]), ({"groggy": groggy}, [])]
        assert battle("boxing", lineup).figures["best"]["all_stand"] == groggy


@replaceable
def punch(by):
    return 1


def test_a_house_rule_replaces_a_part_that_comes_to_a_number():
    """The first to land a blow wins, at 1/2 a turn. As written, a foe of 2 takes two."""

    def your_turn(you, foe, table):
        return amount("Jab", "1d2-1", lambda lands: foe.loses(lands * punch(you)))

    harder = {"punch": lambda given: given.usual() + 1}
    adopt(boxing(your_turn), HouseRule("harder", "Harder", "boxing", replaces=harder))
    assert win("boxing.fight", foe_wind=2) == Fraction(2, 3)
    assert win("boxing.fight", foe_wind=2, harder=False) == Fraction(2, 3) * Fraction(1, 3)


def test_a_replacement_with_other_arguments_is_named_at_its_line():
    with pytest.raises(RuleError, match="must take one argument, given") as caught:
        HouseRule("harder", "Harder", "boxing", replaces={"your_turn": jab})
    assert caught.value.line.lineno == jab.__code__.co_firstlineno


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        ({"your_turn": lambda you, foe, _: foe.loses(you.wind)}, "Write wind_full or wind_left"),
        (
            {"your_turn": lambda you, foe, _: foe.loses(foe.reach)},
            "The foe has no reach. Give that field foe=like",
        ),
        ({"your_turn": lambda you, foe, _: foe.loses(you.raech)}, "Did you mean 'reach'"),
        ({"your_turn": lambda you, *_: you.becomes(open=True)}, "Did you mean 'is_open'"),
        (
            {"your_turn": lambda you, *_: you.becomes(is_open=True) + you.becomes(is_open=False)},
            "Set it once",
        ),
        ({"your_turn": lambda you, *_: you.spends("rests")}, "not among the game's uses"),
        ({"your_turn": lambda you, *_: you.spends("rests"), "uses": ["rests"]}, "may not be left"),
        ({"foes_turn": lambda foe, *_: foe.regains(1)}, "Only a hero regains"),
        ({"your_turn": lambda you, *_: you.becomes(is_open=2)}, "give True or False"),
        (
            {"your_turn": lambda _, foe, __: foe.becomes(groggy=True), "condition": Head},
            'Give its Mark foes="..."',
        ),
        ({"your_turn": lambda you, *_: setattr(you, "is_open", True)}, "A turn cannot set is_open"),
        ({"your_turn": lambda _, foe, __: foe.loses(-1)}, "as with max(0, ...)"),
        (
            {"your_turn": lambda _, foe, __: amount("Jab", "-1d10>=7", lambda n: foe.loses(n + 1))},
            "a pool of fewer than no dice",
        ),
        ({"points": "reach"}, "points='reach' is not allowed"),
        ({"heroes": {"Ali": {"wind": 99}}}, "The example 'Ali': wind=99 is not allowed"),
        ({"condition": NamedTuple("Bare", [("down", bool)])}, "needs a mark and a default"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_mistake_is_named_at_the_users_line(parts, told):
    with pytest.raises(RuleError, match=re.escape(told)) as caught:
        boxing(**parts)
    assert caught.value.line.filename == __file__


def test_its_gear_adds_to_its_own_load_and_its_ranks_have_its_own_prices(in_force):
    found = {row.change: row for row in improve("one_ring_2e.fight", foe_endurance=4).itertuples()}
    assert found["Coat of mail"].inputs == {"armor": 4, "load": 18}
    assert found["Proficiency +1"].cost == 12
