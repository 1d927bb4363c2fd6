import argparse
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO, TextIOWrapper
from itertools import chain, permutations
from pathlib import Path

import pytest
from hypothesis import strategies as st

from rules_explorer import BadInput, calculators, sweep
from rules_explorer.cli.arguments import parse, parsers
from rules_explorer.cli.main import main
from rules_explorer.export import meter
from tests.saying import says
from tests.tiers import fuzzed, tiered


def run(*words):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        code = main([str(word) for word in words])
    return code, out.getvalue(), err.getvalue()


@pytest.fixture
def party(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text(
        "name,game,speed,armor\n<b>Al</b>,gurps,7,\n../con,gurps,5,\nCon,one_ring,,5\n", "utf-8"
    )
    return path


def test_odds_as_json():
    code, out, _ = run("odds", "one_ring.hit", "loss=7", "--json", "--", "armor=3", "weary=true")
    assert (code, json.loads(out)["figures"]["absorb"]["halved"]) == (0, "61/216")
    assert "acrobatic_dodge" in json.loads(run("odds", "gurps.defense", "--json")[1])["unavailable"]


@pytest.mark.parametrize("name", tiered(calculators(), "quick", slow=["gurps.duel"]))
def test_every_calculator_is_listed_printed_and_explained(name):
    assert name in run("list")[1]
    assert "Options:" in run("list", name)[1]
    assert run("odds", name)[1].startswith(calculators()[name])
    explained = run("explain", name, "--exact")[1]
    for figures in json.loads(run("odds", name, "--json")[1])["figures"].values():
        assert all(fraction in explained for fraction in figures.values())


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("odds one_ring.hit armr=3", "Did you mean 'armor'?"),
        ("odds one_ring.hit armor=nan", "armor='nan'"),
        ("odds one_ring.hit armor=7", "0 to 6"),
        ("odds one_ring.hit armor", "key=value"),
        ("odds one_ring.hit armor=1 armor=2", "twice"),
        ("odds one_ring.hit weary=maybe", "true or false"),
        ("odds one_ring.hit --aim glory", "keep_turn"),
        ("odds gurps.attack damage=9999999999d6", "limit is 200"),
        ("odds gurps.defence", "Did you mean 'gurps.defense'?"),
        ("odds", "NAME"),
        ("odds one_ring.hit --jsn", "'--jsn'"),
        ("list gurps.attack extra", "'extra'"),
        ("ods", "Did you mean 'odds'?"),
        ("odds gurps.defense --character Nobody", "Duelist"),
        ("characters missing.csv", "missing.csv"),
        ("app --port 99999", "65535"),
        ("app --party missing.csv", "missing.csv"),
        ("links nonsense", "owner/name"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(words, told):
    code, out, err = run(*words.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert told in err


WORDS = st.builds(
    "{}={}".format, st.sampled_from(["speed", "hp", "damage", "attack", "x"]), st.text(max_size=6)
)


@fuzzed(
    200, st.lists(WORDS | st.sampled_from(["--json", "--aim", "--", "-x", "hp=3", "="]), max_size=4)
)
def test_any_arguments_end_in_figures_or_one_line(words):
    code, out, err = run("odds", "gurps.attack", *words)
    assert (code, bool(out), err.count("\n")) in ((0, True, 0), (2, False, 1))


def test_a_character_fills_the_inputs_and_arguments_win(party):
    words = ("gurps.defense", "--party", party, "--character", "<b>Al</b>")
    assert json.loads(run("odds", *words, "--json")[1])["figures"]["dodge"]["score"] == "10"
    assert "against 11 (Speed + 3)" in run("explain", *words, "speed=8")[1]
    assert "--character" in run("odds", *words[:3])[2]


def test_characters_as_json(party):
    al = json.loads(run("characters", party, "--json")[1])[0]
    assert "weapon skill 14" in al.pop("report")["assumed"][0]
    assert al == {"name": "<b>Al</b>", "game": "gurps", "inputs": {"speed": 7}}


def test_handouts_are_text_safe_and_replace_nothing(party, tmp_path):
    out = tmp_path / "out"
    assert run("handout", party, "--out", out)[0] == 0
    assert sorted(path.name for path in out.iterdir()) == [
        "b-al-b.html",
        "con-2.html",
        "con-3.html",
    ]
    page = (out / "b-al-b.html").read_text("utf-8")
    assert "&lt;b&gt;Al" in page
    assert says("Dodge", "retreat", 13, "83.8%").search(page)  # Dodge 10, and +3 for a retreat
    assert "http" not in page
    (out / "con-2.html").write_text("mine", "utf-8")
    assert run("handout", party, "--out", out)[0] == 2
    assert (out / "con-2.html").read_text("utf-8") == "mine"
    assert run("handout", party, "--out", out, "--force", "edition=4e")[0] == 0
    assert "Fourth edition" in (out / "b-al-b.html").read_text("utf-8")
    assert (out / "con-2.html").read_text("utf-8") != "mine"


def test_redirected_output_is_utf_8_under_a_windows_code_page():
    with (
        redirect_stdout(TextIOWrapper(BytesIO(), "cp1252")) as out,
        redirect_stderr(TextIOWrapper(BytesIO(), "cp1252", write_through=True)) as err,
    ):
        main(["odds", "gurps.riposte"])
        main(["odds", "−"])
    assert "−" in out.buffer.getvalue().decode()
    assert "'−'" in err.buffer.getvalue().decode()


def test_no_flag_with_one_value_takes_a_second():
    flags = [
        (name, flag, *(action.choices or ("12", "2")))
        for name, parser in parsers()[1].items()
        for flag, action in parser._option_string_actions.items()
        if action.nargs is None and not isinstance(action, argparse._AppendAction)
    ]
    assert {("odds", "--character"), ("sweep", "--foe"), ("app", "--port")} <= {
        e[:2] for e in flags
    }
    for name, flag, one, other, *_ in flags:
        with pytest.raises(BadInput, match=f"{flag} is given twice, as '{one}' and as '{other}'"):
            parse([name, flag, one, f"{flag}={other}"])


@pytest.mark.parametrize(
    ("out", "told"),
    [
        ("party.csv", "party.csv cannot be used: a file of that name is in the way."),
        ("party.csv/x", "x cannot be used: a part of that path is a file"),
        ("taken", "b-al-b.html cannot be used: it is a folder"),
    ],
)
def test_a_path_that_cannot_be_written_is_named_with_the_cause(out, told, party, tmp_path):
    (tmp_path / "taken/b-al-b.html").mkdir(parents=True)
    code, _, err = run("handout", party, "--out", tmp_path / out, "--force")
    assert (code, err.count("\n")) == (2, 1)
    assert told in err


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a device that is always full.")
def test_output_to_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "rules_explorer", "list"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    told = "rules-explorer: The output cannot be written: no space left on device.\n"
    assert (ended.returncode, ended.stderr) == (2, told)


def test_a_terminal_shows_progress(monkeypatch):
    class Terminal(StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(meter, "QUIET_SECONDS", 0)
    with redirect_stdout(StringIO()), redirect_stderr(Terminal()) as err:
        main(["odds", "kloane.fight"])
        sweep("one_ring.roll", dice=range(3))
    assert "Solving" in err.getvalue()
    assert "Sweeping" in err.getvalue()
    assert run("odds", "kloane.fight")[2] == ""


def test_flags_and_inputs_mix_in_any_order():
    parts = (["one_ring.hit"], ["armor=4"], ["--json"], ["--aim", "keep_turn"], ["weary=true"])
    orders = [
        o
        for o in permutations(parts)
        if o.index(parts[0]) < min(o.index(parts[1]), o.index(parts[4]))
    ]
    ((code, out, _),) = {run("odds", *chain(*order)) for order in orders}
    told = json.loads(out)
    assert (code, told["inputs"]["armor"], told["inputs"]["weary"]) == (0, 4, True)
    assert told["verdict"].startswith("To keep your turn")


@pytest.mark.parametrize(
    ("words", "told"), [("--help", "handout"), ("odds -h", "--aim"), ("--version", "0.")]
)
def test_help_and_version(words, told, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words.split())
    assert told in capsys.readouterr().out


def test_links_to_a_stand_in_address_say_so():
    assert "lead nowhere" in run("links", "OWNER/rules-explorer")[2]
    code, out, err = run("links", "ann/odds")
    assert (code, err) == (0, "")
    assert "App: https://mybinder.org/v2/gh/ann/odds/HEAD?urlpath=voila%2Frender%2F" in out
