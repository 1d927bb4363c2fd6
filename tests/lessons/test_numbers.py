"""Every percentage and mean in a lesson's prose, in order, against the calculators."""

import re
from fractions import Fraction

import nbformat
import pytest

from rules_explorer import calculate
from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.question.inputs import Given
from rules_explorer.server.working_copy import shipped
from rules_explorer.words import number, percent


def cells(lesson, kind):
    (path,) = shipped().glob(f"lessons/*-{lesson.replace('_', '-')}.ipynb")
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def chart(lesson, **sliders):
    """The heights of the lesson's own curves, so that prose and chart are checked as one."""
    start = {each.name: each.default for each in LESSONS[lesson].sliders}
    return LESSONS[lesson].at(Given(start | sliders))


def percents(*chances):
    return [percent(Fraction(chance)) for chance in chances]


def plus_one():
    assert chart("plus_one", help=1)[1] - chart("plus_one")[1] == Fraction(1, 20)
    assert chart("plus_one")[1] == Fraction(1, 2)
    return percents(*(chart("plus_one", score=score)[0] for score in (10, 11, 15, 16, 9, 5)))


def absorb():
    no_t, (halved, breaks) = Fraction(5, 6) ** 5, chart("absorb", armor=1)
    assert breaks == 3 * halved
    return percents(no_t, 1 - no_t, chart("absorb")[0], halved, breaks)


def knockback():
    duel, siege = chart("knockback"), chart("knockback", hold_out=3, foes=2, athletics=4)
    assert siege[1] > siege[0]
    return percents(duel[0], duel[1], siege[0], siege[2], siege[3])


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


def riposte():
    sizes = [chart("riposte", penalty=penalty) for penalty in range(7)]
    assert max(sizes, key=lambda row: row[1]) == sizes[4]
    return percents(sizes[0][1], sizes[4][1], sizes[4][0], sizes[0][0])


def mob_and_cleave():
    hits = calculate("kloane.outnumbered", ac=21, foes=2, foe_damage="1").figures
    return [*percents(*chart("mob_and_cleave")), *(number(row["damage"]) for row in hits.values())]


def two_razors():
    light, heavy, heavier, heaviest = (chart("two_razors", foe_ac=ac) for ac in (12, 21, 22, 23))
    assert heavier[1] > heavier[0]
    rows = calculate("kloane.two_fisted").figures
    means = map(number, (*light[::-1], *heavy, *heaviest[::-1]))
    return [*means, *percents(rows["two_fisted"]["stumble"], rows["single"]["stumble"])]


def defending():
    aside, defends, _ = chart("defending")
    assert aside == defends
    assert chart("defending", foes=1)[1] > chart("defending", foes=1)[0]
    return [number(defends), number(calculate("kloane.defend").figures["aside"]["ally_damage"])]


def write_your_own_rule():
    names = {}
    for source in cells("write_your_own_rule", "code"):
        exec(source, names)
    odds = calculate(names["deceptive"])
    assert odds.figures["level_0"]["lands"] == Fraction(20, 216) + Fraction(192, 216) * Fraction(
        56, 216
    )
    assert list(odds.unavailable) == ["level_4", "level_5"]
    assert "16 (skill) − 4 (deceptive) = 12" in odds.working()
    return percents(*(odds.figures[f"level_{level}"]["lands"] for level in (0, 2, 3)))


@pytest.mark.parametrize("lesson", [*LESSONS, "write_your_own_rule"])
def test_the_prose_has_the_right_numbers(lesson):
    prose = " ".join(cells(lesson, "markdown"))
    assert re.findall(r"<?\d+\.\d%|\d+\.\d\d\b", prose) == globals()[lesson]()
