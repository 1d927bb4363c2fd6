"""The lessons that have code in them: their figures, and each change that they invite."""

import re

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.rules import RuleError, adopt
from rules_explorer.words import percent
from tests.lessons.course import IN_CODE, cells

FIGURES = {
    IN_CODE: lambda names: calculate(names["deceptive"]).figures,
    "your_house_rule": lambda names: under(names["stagger"], names["bracing"]),
    "your_own_fight": lambda names: calculate(names["duel"]).figures,
    "a_new_choice": lambda names: list(map(in_a_duel, new_choices(names))),
}
INVITATIONS = [
    (lesson, *change)
    for lesson in FIGURES
    for change in re.findall(
        r"- Change `(.*?)` to `(.*?)`(.*)", " ".join(cells(lesson, "markdown"))
    )
]


@pytest.fixture(autouse=True)
def no_rule_stays_adopted():
    yield
    adopt()


def run(lesson, old="", new=""):
    """Without its pages and its search, which the notebook's own test runs."""
    names, source = {}, "\n".join(cells(lesson, "code"))
    assert not old or source.count(old) == 1
    source = re.sub(r"^(explore|find_rule)\(.*", "", source.replace(old, new), flags=re.MULTILINE)
    exec(compile(source, "cell", "exec"), names)
    return names


def under(*rules):
    adopt(*rules)
    return calculate("one_ring.fight").figures


def new_choices(names):
    return names["all_out_attack"], names["feverish_defense"]


def in_a_duel(*rules):
    adopt(*rules)
    return sweep("gurps.duel", options=["best"])["value"][0]


def test_the_new_choices_figures():
    rules = new_choices(run("a_new_choice"))
    assert quoted("a_new_choice") == [
        f"{each:.1%}" for each in (in_a_duel(), *map(in_a_duel, rules))
    ]


def quoted(lesson):
    return re.findall(r"\d+\.\d%", " ".join(cells(lesson, "markdown")))


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "old", "new", "promise"), INVITATIONS)
def test_an_invitation_does_what_it_says(lesson, old, new, promise):
    if "error names your line" in promise:
        with pytest.raises(RuleError, match=r"Line \d+"):
            FIGURES[lesson](run(lesson, old, new))
    else:
        assert FIGURES[lesson](run(lesson)) != FIGURES[lesson](run(lesson, old, new))


def test_each_lesson_in_code_has_invitations():
    assert {lesson for lesson, *_ in INVITATIONS} == FIGURES.keys()


def test_the_house_rule_lessons_figures():
    names = run("your_house_rule")
    text, staggered, braced = (
        {option: percent(figures["win"]) for option, figures in under(*rules).items()}
        for rules in ((), [names["stagger"]], [names["bracing"]])
    )
    assert quoted("your_house_rule") == [
        *(text["v10"], staggered["v10"]),
        *(text["always_knockback"], staggered["always_knockback"]),
        braced["v10"],
    ]


def test_the_fight_lessons_figures():
    figures = calculate(run("your_own_fight")["duel"]).figures
    assert round(float(figures["best"]["win"]), 6) == 0.803985
    plays = "plain", "best", "no_second_wind", "no_power_attack"
    assert quoted("your_own_fight") == [percent(figures[play]["win"]) for play in plays]
