"""`--rules`, and `sweep`."""

import json

import pytest

from rules_explorer import start
from rules_explorer.catalog.own_rules import RULES_VARIABLE
from tests.cli.test_commands import run
from tests.widgets.driven import Driven

LUCK = """\
from rules_explorer import calculate
from rules_explorer.rules import *

def push(given):
    return roll("L", "1d6").case("in", lambda n: n <= given.luck, Outcome(lands=1)).otherwise("out")

luck = Calculator(
    "luck", "Do I feel lucky?", inputs=[Number("luck", "Luck", 2, 1, 6)],
    options=[Option("push", "Push it", push)], figures=[Chance("lands", "Lands")],
)
calculate(luck)
"""


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.setenv(RULES_VARIABLE, "")  # so that what the command sets is undone
    (tmp_path / "mine.py").write_text(LUCK)
    return tmp_path / "mine.py"


def test_a_files_calculators_join_the_commands(rules):
    assert run("odds", "luck")[0] == 2
    _, out, _ = run("odds", "luck", "luck=3", "--json", "--rules", rules)
    assert json.loads(out)["figures"] == {"push": {"lands": "1/2"}}
    assert "2 of 6 throws" in run("explain", "luck", "--rules", rules)[1]
    assert "Do I feel lucky?" in run("list", "--rules", rules)[1]


def test_they_have_links_and_are_kept(rules, monkeypatch):
    monkeypatch.setenv(RULES_VARIABLE, str(rules))
    page = Driven(start()).arrive(query="calculator=luck&luck=3", kind="link")
    assert "50.0%" in page.text("rx-verdict")
    page["luck"] = 6
    assert page.page._bridge.query == "v=2&calculator=luck&luck=6&link-end=1"
    assert Driven(start()).arrive(page.kept, "calculator=luck", "place")["luck"] == 6
    monkeypatch.setenv(RULES_VARIABLE, "")
    without = Driven(start()).arrive(page.kept, f"calculator=luck&rules={rules}", "link")
    assert "Unknown calculator 'luck'" in without.text("rx-notices-top")
    assert "cannot be read" not in without.text("rx-notices-top")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Outcome(lands", "Outcome(landed", "Did you mean 'lands'? mine.py, line 5"),
        ("given.luck", "given.lack", "no input is named 'lack'"),
        ("def push(given):", "def push(given)", "SyntaxError: expected ':'. mine.py, line 4"),
        ('"luck", "Do', '"gurps.duel", "Do', "the name 'gurps.duel' is taken"),
        ("calculate(luck)", "del luck", "has no calculator"),
    ],
)
def test_a_mistake_in_the_file_is_one_line(rules, old, new, told):
    rules.write_text(LUCK.replace(old, new))
    code, _, error = run("list", "--rules", rules)
    assert (code, error.count("\n")) == (2, 1)
    assert told in error


def test_a_sweep_is_csv():
    words = "sweep one_ring.hit armor=2..3 injury=12,14 loss=7 --option absorb --exact"
    code, out, _ = run(*words.split())
    assert (code, out.splitlines()[0]) == (0, "armor,injury,option,figure,value")
    assert "3,14,absorb,halved,'103/288" in out.splitlines()
    _, out, _ = run("sweep", "gurps.defense", "speed=5.5..6", "--option", "dodge")
    assert f"5.75,dodge,success,{56 / 216}" in out.splitlines()
    assert "1d2,first,total,1.5" in run("sweep", "dice.compare", "first=d{0,1},1d2")[1]


@pytest.mark.parametrize("word", ["armor=5..1", "armor=1..9", "armor=1,,2", "armor=1.."])
def test_a_bad_range_is_refused(word):
    code, out, error = run("sweep", "one_ring.hit", word)
    assert (code, out) == (2, "")
    assert "armor=" in error
