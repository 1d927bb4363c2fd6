"""A fight of the user's own."""

import tracemalloc
from fractions import Fraction

import pytest

from rules_explorer import Dice, calculate, explore, sweep
from rules_explorer.page.tabs.catalog import tabs_of
from rules_explorer.rules import (
    Calculator,
    Chance,
    Number,
    Option,
    Outcome,
    RuleError,
    Score,
    amount,
    attack_roll,
    choose,
    fight,
    roll,
)
from tests.own_rules.examples import duel
from tests.peers import d20_duel
from tests.saying import says
from tests.widgets.driven import Driven


def test_the_example_has_its_values():
    answer = calculate(duel)
    wins = {option: round(float(row["win"]), 6) for option, row in answer.figures.items()}
    assert list(wins) == ["best", "no_second_wind", "no_power_attack", "plain"]
    assert (wins["best"], wins["plain"]) == (0.803985, 0.537020)
    assert says("best play", "win", "80.4%").search(answer.verdict())
    assert "Rule of thumb:" in answer.verdict()
    assert "second wind when you have" in answer.advice().lower()
    assert sweep(duel, hp=[20])["value"][0] == pytest.approx(0.803985, abs=1e-6)


def test_with_no_choice_it_agrees_with_icepool():
    assert calculate(duel, hp=9, foe_hp=12).figures["plain"]["win"] == d20_duel.chance_to_win(9, 12)


def test_it_has_every_view_of_a_fight():
    page, views = Driven(explore(duel, hp=12, foe_hp=14)), tabs_of(duel)
    assert views.keys() >= {"odds", "sweep", "map", "rounds", "working"}
    for view in views:
        page.ask("view", view)
        assert "you win" in page.text("rx-verdict")
        assert "rx-notice" not in page.frame.notes, view
    page.ask("view", "map")
    page.text("rx-verdict")
    best = {(yours, theirs): action for yours, theirs, action, *_ in list(page.frame.rows())[1:]}
    assert (best[12, 14], best[2, 14]) == ("press_on", "second_wind")


def coin(name, heads):
    return roll(name, "1d2").case("heads", lambda face: face == 1, heads).otherwise("tails")


def made(your_turn, foes_turn=lambda _: coin("Foe", Outcome(taken=1)), **more):
    inputs = [Number("hp", "Yours", 1, 1, 9), Number("foe_hp", "His", 1, 1, 9)]
    sides = {"you": "hp", "foe": "foe_hp", "your_turn": your_turn, "foes_turn": foes_turn}
    return fight("mine", "Who wins?", inputs=inputs, **(sides | more))


def test_what_it_remembers_is_read_on_later_turns():
    """Heads kills. After a miss, the next attack is sure: 1/2 + 1/2 × 1/2."""

    def your_turn(given):
        if given.aimed:
            return Outcome(dealt=1)
        return coin("Attack", Outcome(dealt=1)) + Outcome(aimed=1)

    assert calculate(made(your_turn, remembers=["aimed"])).figures["best"]["win"] == Fraction(3, 4)
    second = made(your_turn, remembers=["aimed"], first="foe")
    assert calculate(second).figures["best"]["win"] == Fraction(3, 8)


def by_luck(_):
    return choose("Pray?", no=Outcome(dealt=1), yes=coin("Luck", Outcome(regained=1, prayers=1)))


@pytest.mark.parametrize(
    ("your_turn", "more", "told"),
    [
        (lambda _: Outcome(damage=3), {}, r"'damage', which nothing reads.*dealt.*damage=3"),
        (
            lambda _: Outcome(),
            {"foes_turn": lambda _: Outcome()},
            r"cannot always end.*Outcome\(\)",
        ),
        (lambda _: Outcome(regained=1, dealt=1), {}, r"regained with nothing spent.*regained=1"),
        (lambda _: Outcome(dealt=-1), {}, r"give 0 or more.*dealt=-1"),
        (lambda _: Outcome(dealt=1, potions=1), {"uses": {"potions": 1}}, "may not be left"),
        (by_luck, {"uses": {"prayers": 1}}, "may not be left.*by_luck"),
        (lambda _: Outcome(dealt=1), {"you": "hit_points"}, "you='hit_points' is not allowed"),
        (lambda _: Outcome(dealt=1), {"remembers": "dazed"}, "give names"),
        (lambda _: choose("Well?", only=roll("A", "1d6")), {}, "finished roll"),
    ],
)
def test_a_mistake_is_named_at_the_users_line(your_turn, more, told):
    with pytest.raises(RuleError, match=told) as raised:
        calculate(made(your_turn, **more))
    assert raised.value.line.filename == __file__


@pytest.mark.parametrize("names", [["rage"], ["rage", "fear", "doubt"]])
def test_a_state_without_bound_is_refused_in_little_memory(names):
    def your_turn(_):
        return amount("Mood", "1d3", lambda face: Outcome(**{names[face % len(names)]: 1}))

    tracemalloc.start()
    try:
        with pytest.raises(RuleError, match=r"without bound.*Outcome\(\*\*"):
            made(your_turn, remembers=names)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def single(rule):
    inputs, figures = [Number("skill", "Skill", 16, 3, 20)], [Chance("lands", "Lands")]
    return Calculator(
        "one", "?", inputs=inputs, options=[Option("go", "Go", rule)], figures=figures
    )


def test_an_outcome_that_nothing_reads_is_a_mistake_whatever_its_name():
    def rule(given):
        score = Score("skill", given.skill)
        return attack_roll("Attack", score, critical=Outcome(hit=True), hit=Outcome(lands=True))

    with pytest.raises(RuleError, match=r"names only 'hit'.*critical=Outcome\(hit=True\)"):
        calculate(single(rule))


def test_dice_can_be_rolled():
    def rule(given):
        cases = roll("Skill", Dice("3d6"), Score("skill", given.skill))
        return cases.case("made", lambda total: total <= 10, Outcome(lands=True)).otherwise("not")

    assert calculate(single(rule)).figures["go"]["lands"] == Fraction(1, 2)
