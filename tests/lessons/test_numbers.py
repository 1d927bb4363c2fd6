"""Every percentage and mean in a lesson's prose, in order, against the calculators."""

import re
from fractions import Fraction

import pytest

from rules_explorer import calculate
from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.words import number, percent
from tests.lessons.course import IN_CODE, cells, chart, deceptive_attack


def percents(*chances):
    return [percent(Fraction(chance)) for chance in chances]


def plus_one():
    assert chart("plus_one", help=1)[1] - chart("plus_one")[1] == Fraction(1, 20)
    assert chart("plus_one")[1] == Fraction(1, 2)
    return percents(*(chart("plus_one", score=score)[0] for score in (10, 11, 15, 16, 3, 18, 9, 5)))


def absorb():
    no_t, (halved, breaks) = Fraction(5, 6) ** 5, chart("absorb", armor=1)
    assert breaks == 3 * halved
    stands, absorbs = chart("absorb", 1, armor=1)
    return percents(no_t, 1 - no_t, chart("absorb")[0], halved, breaks, absorbs, stands)


def knockback():
    duel, siege = chart("knockback"), chart("knockback", goal="3", foes=2, athletics=4)
    assert siege[1] > siege[0] > chart("knockback", goal="3", foes=2, athletics=2)[1]
    return percents(duel[0], duel[1], siege[0], siege[2], siege[3])


def in_company():
    (_, *alone), (_, book, house) = chart("in_company", allies=0), chart("in_company")
    assert 4.5 < (1 - house) / (1 - book) < 5
    return percents(*alone, book, house)


def piercing():
    hit, (true, multiplied) = (
        calculate("one_ring.attack").figures["stand"]["hit"],
        chart("piercing"),
    )
    assert multiplied == hit / 6
    return percents(
        hit, Fraction(2, 12), multiplied, true, chart("piercing", parry=14, foe_skill=0)[0]
    )


def acrobatics():
    gains = {skill: chart("acrobatics", acrobatics=skill) for skill in range(4, 17)}
    firsts = [min(s for s, row in gains.items() if row[i + 1] > row[i]) for i in (0, 2)]
    assert (
        f"from skill {firsts[0]} if you stay put, and from {firsts[1]} if"
        in cells("acrobatics", "markdown")[1]
    )
    return percents(*chart("acrobatics"))


def parry():
    as_written, with_three, dodge = chart("parry")
    assert chart("parry", weapon_skill=20)[0] == with_three
    return percents(as_written, dodge, with_three)


def retreat():
    free, cornered, cornering = chart("retreat")
    staying, stepping = (
        calculate("gurps.defense", footwork=footwork).figures["dodge"]["success"]
        for footwork in ("none", "retreat")
    )
    assert round((1 - staying) / (1 - stepping)) == 2
    return percents(free, cornered, staying, stepping, cornering)


def riposte():
    sizes = [chart("riposte", 1, penalty=penalty) for penalty in range(7)]
    (parries, counters), (parries_at_4, counters_at_4) = sizes[0], sizes[4]
    assert max(sizes, key=lambda row: row[1]) == sizes[4]
    assert round((parries - parries_at_4) / (counters_at_4 - counters)) == 2
    duels = [chart("riposte", penalty=penalty)[0] for penalty in (0, 4)]
    duel = calculate("gurps.duel", character="Duelist", foe="Master fencer").figures
    spared = percents(duel["best"]["win"], duel["no_riposte"]["win"])
    return percents(*duels, counters, counters_at_4, parries_at_4, parries) + spared


def saving_endurance():
    _, knocked, absorbed = chart("saving_endurance", 1)
    stand, knockback, absorb = chart("saving_endurance")
    assert round(calculate("one_ring.attack").figures["stand"]["loss"]) == 5
    assert chart("saving_endurance", endurance=7)[0] == 0
    heavy = calculate("one_ring.choice", athletics=6, loss=14).figures
    wins = absorb, stand, knockback, heavy["knockback"]["win"], heavy["stand"]["win"]
    return [number(absorbed), number(knocked), *percents(*wins)]


def heavy_armor():
    def wins(armor, fatigue):
        rows = calculate("one_ring.fight", foe="Orc captain", armor=armor, fatigue=fatigue).figures
        return rows["book"]["win"], rows["v10"]["win"]

    bare, hauberk, weightless = wins(0, 16 - 12), wins(5, 16 + 8), wins(5, 16)
    assert chart("heavy_armor") == pytest.approx([*hauberk, weightless[1]], abs=1e-9)
    return percents(bare[0], *hauberk, bare[1], weightless[1])


def mob_and_cleave():
    hits = chart("mob_and_cleave", 1, ac=21, foes=2)
    return [*percents(*chart("mob_and_cleave")), *map(number, hits)]


def two_razors():
    light, heavy, heavier, heaviest = (chart("two_razors", 1, foe_ac=ac) for ac in (12, 21, 22, 23))
    assert heavier[1] > heavier[0]
    rows = calculate("kloane.two_fisted").figures
    one, two = chart("two_razors", 1, foe_ac=20)
    assert one < two < 1.1 * one
    assert chart("two_razors", foe_ac=20)[0] > chart("two_razors", foe_ac=20)[1]
    means = map(number, (*light[::-1], *heavy, *heaviest[::-1]))
    return [*means, *percents(rows["two_fisted"]["stumble"], rows["single"]["stumble"])]


def defending():
    aside, defends, _ = chart("defending")
    assert aside == defends
    assert chart("defending", foes=1)[1] > chart("defending", foes=1)[0]
    return [number(defends), number(calculate("kloane.defend").figures["aside"]["ally_damage"])]


def write_your_own_rule():
    deceptive = deceptive_attack()
    odds, wall = calculate(deceptive), calculate(deceptive, defense=17)
    assert max(wall.figures, key=lambda level: wall.figures[level]["lands"]) == "level_0"
    assert odds.figures["level_0"]["lands"] == Fraction(20, 216) + Fraction(192, 216) * Fraction(
        56, 216
    )
    assert list(odds.unavailable) == ["level_4", "level_5"]
    assert "16 (skill) − 4 (deceptive) = 12" in odds.working()
    lands = [odds.figures[f"level_{level}"]["lands"] for level in (0, 2, 3)]
    return percents(*lands, wall.figures["level_0"]["lands"])


@pytest.mark.parametrize("lesson", [*LESSONS, IN_CODE])
def test_the_prose_has_the_right_numbers(lesson):
    prose = " ".join(cells(lesson, "markdown"))
    assert re.findall(r"<?\d+\.\d%|\d+\.\d\d\b", prose) == globals()[lesson]()
