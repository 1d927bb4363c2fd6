"""A turn reads the points and the uses that are left."""

from fractions import Fraction

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.rules import NOTHING, Number, Outcome, RuleError, amount, choose, fight, roll


def made(your_turn, foes_turn=lambda _: NOTHING, **more):
    inputs = [Number("hp", "Yours", 2, 1, 40), Number("foe_hp", "His", 3, 1, 40)]
    sides = {"you": "hp", "foe": "foe_hp", "your_turn": your_turn, "foes_turn": foes_turn}
    return fight("mine", "Who wins?", inputs=inputs, **(sides | more))


def win(calculator, **inputs):
    exact = calculate(calculator, **inputs).figures["best"]["win"]
    assert sweep(calculator, options=["best"], **inputs)["value"][0] == pytest.approx(float(exact))
    return exact


def sorted_dice(name, count, then, so_far=()):
    if len(so_far) == count:
        return then(sorted(so_far, reverse=True))
    return amount(name, "1d6", lambda face: sorted_dice(name, count, then, (*so_far, face)))


def test_two_attacking_armies_in_risk_beat_three_as_published():
    def assault(given):
        def losses(mine, his):
            won = sum(a > d for a, d in zip(mine, his, strict=False))
            return Outcome(dealt=won, taken=min(len(mine), len(his)) - won)

        attack, defense = min(given.hp_left, 3), min(given.foe_hp_left, 2)
        return sorted_dice(
            "Attack",
            attack,
            lambda mine: sorted_dice("Defense", defense, lambda his: losses(mine, his)),
        )

    assert win(made(assault)) == Fraction(692225, 3359232)


def test_a_foe_who_rages_when_hurt():
    def foes_turn(given):
        return Outcome(taken=99) if given.foe_hp_left < given.foe_hp_full else NOTHING

    raging = made(lambda _: Outcome(dealt=1), foes_turn)
    assert (win(raging), win(raging, foe_hp=1)) == (0, 1)


def test_a_heal_that_is_offered_only_when_low():
    """At 4 a blow, 12 points last three turns, and with the heal five. He needs five."""

    def your_turn(given):
        blow = Outcome(dealt=1)
        if given.hp_left < 10 and given.heals_left:
            return choose("Heal?", no=blow, yes=Outcome(regained=8, heals=1) + blow)
        return blow

    healing = made(your_turn, lambda _: Outcome(taken=4), uses={"heals": 1})
    assert (win(healing, hp=12, foe_hp=5), win(healing, hp=12, foe_hp=6)) == (1, 0)


def test_a_use_may_be_spent_without_a_choice_while_some_are_left():
    def your_turn(given):
        return Outcome(dealt=given.arrows_left, arrows=1) if given.arrows_left else NOTHING

    archer = made(your_turn, lambda _: Outcome(taken=1), uses={"arrows": 3})
    assert (win(archer, hp=9, foe_hp=6), win(archer, hp=9, foe_hp=7)) == (1, 0)  # 3 + 2 + 1


@pytest.mark.parametrize("name", ["hp", "foe_hp"])
def test_the_plain_name_is_refused_with_both_readings(name):
    with pytest.raises(RuleError, match=f"given.{name}_full or given.{name}_left") as caught:
        made(lambda given: Outcome(dealt=given[name]))
    assert caught.value.line.filename == __file__


@pytest.mark.parametrize("harm", ["dealt", "taken", "either"])
def test_a_count_that_the_fights_end_bounds_needs_no_cap(harm):
    """It is read, but changes nothing within a fight of 5 points in all."""

    def your_turn(given):
        sides = {
            name: Outcome(**{name: 1}, blows=harm in (name, "either"))
            for name in ("dealt", "taken")
        }
        is_won = (lambda face: face == 1) if given.blows < 5 else (lambda _: True)
        return (
            roll("Coin", "1d2")
            .case("won", is_won, sides["dealt"])
            .otherwise("lost", sides["taken"])
        )

    assert win(made(your_turn, remembers=["blows"])) == Fraction(5, 16)  # three or more of four
