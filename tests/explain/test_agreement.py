"""The working, the formula and the story are of the play that the verdict advises."""

import re

import pytest

from rules_explorer import BadInput, calculate, sweep
from rules_explorer.catalog.games import CALCULATORS, game_of
from rules_explorer.question.fights import FightCalculator
from tests.lessons.course import shipped_cells
from tests.page.panels import drawn, text_of
from tests.saying import says

SINGLE = [name for name, each in CALCULATORS.items() if not isinstance(each, FightCalculator)]


def ends_in_the_verdicts_figure(answer):
    last_line = answer.working().split("\n\n")[0].splitlines()[-1]
    figure = re.split("= |: ", last_line)[-1]
    return re.search(rf"(?<![\d.]){re.escape(figure)}(?!\.?\d)", answer.verdict())


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_working_ends_in_the_figure_that_its_verdict_quotes(name):
    needs_a_roll = {"hp_lost": 15} if name == "gurps.survival" else {}
    assert ends_in_the_verdicts_figure(calculate(name, **needs_a_roll))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["gurps.defense", "gurps.attack", "gurps.protect", "one_ring.choice"]
)
def test_and_so_it_does_for_each_example(name):
    for hero in game_of(CALCULATORS[name]).heroes:
        assert ends_in_the_verdicts_figure(calculate(name, character=hero)), hero


@pytest.mark.parametrize("view", ["working", "formula", "roll"])
def test_a_view_follows_the_retreat_unless_an_option_is_picked(view):
    advised, picked = (
        text_of(drawn("gurps.defense", view, settings)) for settings in ({}, {"option": "dodge"})
    )
    assert all(words in advised for words in ("Dodge, with a retreat", "62.5%"))  # 11 or less
    assert all(words in picked for words in ("Dodge, if you stay put", "25.9%"))  # 8 or less


def test_a_story_names_what_changes_its_numbers():
    story = text_of(drawn("gurps.duel", "roll"))
    assert re.search(r"14 \(skill\) − 2 \(Deceptive Attack\) = 12", story)
    assert "+ 3 (retreat)" in story


def test_a_story_and_a_working_call_a_tie_a_tie():
    """A Dodge of 8 and a Parry of 8 stop one blow equally well."""
    inputs = {"attackers": 1, "weapon_skill": 16, "can_retreat": False, "attack_skill": 16}
    assert "Your choice: Dodge (a tie with Parry)" in text_of(
        drawn("gurps.round", "roll", **inputs)
    )
    assert "Parry, a tie" in calculate("gurps.round", **inputs).working()


@pytest.mark.slow
@pytest.mark.parametrize("name", SINGLE)
def test_formula_opens_on_sliders_that_change_the_figure(name):
    assert "These sliders do not change it" not in text_of(drawn(name, "formula"))


def test_hope_is_not_hidden_in_a_chance():
    # The Feat die and two Success dice reach 14 on 181 throws of 432, and 10 on 320.
    told = calculate("one_ring.roll", hope=4).advice()
    assert says(14, "41.9%").search(told)
    assert says(10, 13, "Hope", "74.1%").search(told)
    assert says("35.8%", "41.7%", "Hope").search(calculate("one_ring.choice", hope=4).advice())


def test_doing_nothing_does_not_skip_the_roll_to_live():
    assert "but not the roll to live" in calculate("gurps.survival", hp_lost=24).verdict()
    assert "to live" not in calculate("gurps.survival", hp_lost=12).verdict()


def test_a_ripostes_price_is_told_in_chances():
    assert says("Parry", "50.0%", "37.5%").search(calculate("gurps.riposte").verdict())


def test_a_thing_is_said_once():
    assert repr(calculate("gurps.duel")).lower().count("riposte") == 1
    assert len(re.findall(r"99\.6%", repr(calculate("kloane.fight", foes=1)))) == 2
    assert not re.search(r"\d{5}", repr(calculate("one_ring.attack")))
    with pytest.raises(BadInput, match=r"Allowed: speed(, \w+){4} and \d+ more"):
        calculate("gurps.duel", sped=6)


@pytest.mark.parametrize("exact", [False, True])
def test_a_sweep_has_a_fights_course_when_asked(exact):
    table = sweep("one_ring.fight", armor=[2], figures=["wounded", "rounds"], exact=exact)
    found = table.query("option == 'never'").set_index("figure")["value"].astype(float)
    course = calculate("one_ring.fight", armor=2).course["never"]
    assert dict(found) == pytest.approx({name: course[name] for name in ("wounded", "rounds")})


@pytest.mark.slow
@pytest.mark.parametrize("view", ["odds", "distribution", "sweep", "map", "working", "rounds"])
def test_the_cookbooks_recipe_works_for_each_view_and_names_its_inputs(view, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = shipped_cells("cookbook.ipynb", "code")[0].replace('"odds"', repr(view))
    if view == "rounds":
        recipe = recipe.replace("gurps.attack", "gurps.duel")
    exec(recipe.replace(".png", ".svg"), {})
    picture = (tmp_path / "defenses.svg").read_text("utf-8")
    assert re.search("GURPS.*Acrobatics.*: 12", picture)
