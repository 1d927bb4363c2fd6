"""The explorer from the kernel's side. tests/browser drives the real page."""

import csv
import gc
import io
import threading

import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances
from markupsafe import Markup

from rules_explorer import BadInput, explore, lesson, progress, start
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.characters.files import characters_in
from rules_explorer.page.hosting import PARTY_VARIABLE
from rules_explorer.page.tabs.catalog import tabs_of
from rules_explorer.widgets.runner import Runner
from tests.saying import says
from tests.widgets.driven import Driven


def test_a_slider_changes_the_verdict():
    page = Driven(explore("one_ring.hit", injury=16))
    assert isinstance(page.find("rx-input-armor"), ipywidgets.IntSlider)
    page["armor"] = 5
    assert says("Absorb", 1.75).search(page.text("rx-verdict"))


def test_bad_input_raises_before_anything_is_shown():
    with pytest.raises(BadInput, match="armor=9"):
        explore("one_ring.hit", armor=9)
    with pytest.raises(BadInput, match="Did you mean 'parry'"):
        lesson("pary")


def test_bad_dice_dim_the_answer_and_stop_links_and_downloads_but_not_other_sliders():
    page = Driven(explore("gurps.attack"))
    page["damage"] = "2e8+4"
    assert page.text("rx-problem").startswith("“Damage” = '2e8+4' is not allowed")
    assert page.find("rx-live").refusal == page.text("rx-problem")
    page["speed"] = 8
    assert (page["damage"], page.page._bridge.query.count("speed=8")) == ("2e8+4", 1)
    for request in ("copy_link", "copy_verdict", "export", "pin"):
        page.ask(request, "csv")
        assert page.text("rx-notices-actions").startswith("First put this right. “Damage”")
    assert page.downloads == page.sent == []
    page["damage"] = "3d cut"
    assert (page.find("rx-live").refusal, page["damage_type"]) == ("", "cutting")
    assert "roll 14 or less" in page.text("rx-verdict")
    with pytest.raises(IndexError):
        page.find("rx-problem")


def test_a_number_typed_beside_a_slider_is_read_whole_or_refused():
    page = Driven(explore("gurps.defense"))
    page.ask("type", "speed=6,25")
    assert page["speed"] == 6.25
    page.ask("type", "speed=99")
    assert page["speed"] == 6.25
    assert page.text("rx-problem").startswith("“Basic Speed” = 99 is not allowed: give a number")


def test_a_cap_that_another_input_lowers_is_reported():
    page = Driven(explore("gurps.survival", hp_lost=60))
    page["hp"] = 5
    assert (
        "“HP lost” = 60 is not allowed: give a whole number from 0 to 6 × “Hit Points”"
        in page.text("rx-problem")
    )
    page["hp_lost"] = 25
    assert "At −20 HP" in page.text("rx-verdict")


def test_presets_mix_and_a_character_outlasts_the_question():
    page = Driven(explore("one_ring.hit", weary=True))
    page["foe"] = "Troll"
    page["character"] = "Dwarf in mail"
    assert (page["armor"], page["attribute_level"], page["weary"]) == (5, 8, False)
    page.ask("open", "one_ring.attack")
    assert (page["parry"], page["damage"]) == (4, 8)


def test_a_value_that_another_question_does_not_allow_is_reported():
    page = Driven(explore("kloane.defend", foes=0, foes_on_ally=0))
    page.ask("open", "kloane.cleave")
    assert "“Foes” = 0" in page.text("rx-standing")
    assert page["foes"] == 4
    page.ask("open", "kloane.defend")
    assert (page["foes"], page.text("rx-standing")) == (0, "")


def test_a_character_is_uploaded_edited_and_downloaded():
    page = Driven(explore("one_ring.hit"))
    page.ask("upload", "p.csv", b"name,game,speed,ht\n=1+1,gurps,7,13\n<b>Al</b>,gurps,5,9\n")
    assert "Added =1+1 and <b>Al</b>." in page.text("rx-notices-party")
    page["weapon_skill"] = 19
    page.ask("save", "hero")
    page["character"] = "<b>Al</b>"
    page.ask("party")
    again = {each.name: each.inputs for each in characters_in(page.downloads[0], "party.csv")}
    assert again == {
        "=1+1": {"speed": 7, "ht": 13, "weapon_skill": 19},
        "<b>Al</b>": {"speed": 5, "ht": 9},
    }


def test_the_game_masters_party_is_offered(tmp_path, monkeypatch):
    (tmp_path / "ours.csv").write_text("name,game,armor\nBeli,one_ring,6\n", "utf-8")
    monkeypatch.setenv(PARTY_VARIABLE, str(tmp_path / "ours.csv"))
    page = Driven(start())
    page["character"] = "Beli"
    assert page["armor"] == 6


def test_a_committed_party_file_is_found_from_the_notebooks(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "party.csv").write_text("name,game,armor\nBeli,one_ring,9\n", "utf-8")
    monkeypatch.chdir(tmp_path / "notebooks")
    assert "party.csv" in Driven(start()).text("rx-notices-top")


def test_four_pins_at_most():
    page = Driven(explore("kloane.attack"))
    for _ in range(5):
        page.ask("pin")
    assert "4 pins already" in page.text("rx-notices-actions")
    page.ask("unpin", "1")
    assert page.page._bridge.query.count("pin=") == 3


def test_exports():
    page = Driven(explore("one_ring.hit"))
    page.ask("export", "png")
    page.ask("export", "csv")
    assert page.downloads[0].startswith(b"\x89PNG")
    rows = list(csv.reader(io.StringIO(page.downloads[1].decode("utf-8-sig"))))
    assert ["absorb", "halved", str(103 / 288), "103", "288", ""] in [row[:6] for row in rows]


@pytest.mark.parametrize(
    "name", ["one_ring.hit", pytest.param("gurps.duel", marks=pytest.mark.slow)]
)
def test_each_view_exports_its_own_rows_and_says_whose_they_are(name):
    page = Driven(explore(name))
    page["character"] = "Hobbit" if name == "one_ring.hit" else "Duelist"
    page["armor" if name == "one_ring.hit" else "speed"] = 6
    views = tabs_of(CALCULATORS[name])
    page.ask("pin")
    for view in views:
        page.ask("view", view)
        if view == "find":
            page.ask("set", "searching=true")
        page.text("rx-verdict")
        page.ask("export", "csv")
    assert len(set(page.downloads)) == len(views)
    for view, download in zip(views.values(), page.downloads, strict=True):
        rows = list(csv.DictReader(io.StringIO(download.decode("utf-8-sig"))))
        if view.is_workshop and name == "gurps.duel":
            assert all("Monk with a staff" in row["heroes"] for row in rows)
        else:
            assert {row["character"] for row in rows} == {f"{page['character']} (edited)"}
        assert None not in rows[0]
    page.ask("view", "odds")
    page.text("rx-verdict")
    page.ask("export", "svg")
    assert f"Character: {page['character']} (edited).".encode() in page.downloads[-1]


def test_a_sweeps_csv_holds_the_figures_of_its_chart():
    page = Driven(explore("gurps.defense"))
    page.ask("view", "sweep")
    page.ask("export", "csv")
    assert f"retreat,dodge,success,{135 / 216},Custom,Custom,".encode() in page.downloads[0]


def test_a_new_kernel_gets_back_what_the_browser_kept_and_a_cell_does_not_overwrite_it():
    first = Driven(explore("gurps.defense")).arrive()
    first["speed"] = 7
    assert Driven(explore("gurps.attack")).arrive(first.kept)["speed"] == 7
    cell = Driven(explore("gurps.defense", weapon_skill=9)).arrive(first.kept)
    cell["shield_skill"] = 3
    assert (cell["speed"], cell["weapon_skill"], cell.kept) == (5.5, 9, {})
    assert "from this notebook's cell" in cell.text("rx-standing")
    cell.ask("leave_visit")
    assert (cell["speed"], cell["weapon_skill"], cell.text("rx-standing")) == (7, 14, "")


def test_on_binder_the_partys_download_is_offered(monkeypatch):
    monkeypatch.setenv("BINDER_REPO_URL", "https://github.com/ann/odds")
    page = Driven(explore("one_ring.hit"))
    assert page.text("rx-standing") == ""
    page.ask("save_hero_as", "Al")
    assert "Download the party" in page.text("rx-standing")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_input_has_a_fold_that_is_named_for_what_it_holds(game):
    assert [name for name, each in game.inputs.items() if not (each.fold or each.is_dial)] == []


def test_a_fight_ends_on_the_newest_request():
    page = Driven(explore("kloane.fight"))
    for foes in (20, 17, 3, 10):
        page["foes"] = foes
    assert "you win 70.9%" in page.text("rx-verdict")


def test_a_fight_that_is_too_large_says_so_and_recovers():
    large = {"foes": 4, "foe_endurance": 90, "endurance": 45, "damage": 1, "weapon_damage": 1}
    page = Driven(explore("one_ring.fight", hold_out=10, lost_turns_stack=True, **large))
    assert "too large" in page.text("rx-verdict")
    page.ask("open", "one_ring.hit")
    page.ask("open", "one_ring.fight")
    assert "too large" in page.text("rx-verdict")
    assert (page.frame.chart, page.frame.notes) == (None, "")
    page["endurance"], page["foes"] = 5, 1
    assert "you win" in page.text("rx-verdict")


def test_a_fights_fractions_are_worked_out_when_they_are_asked_for():
    page = Driven(explore("kloane.fight", foes=1, hp=1, foe_hp=1))
    assert "you win 57.5%" in page.text("rx-verdict")
    assert "/" not in Markup(page.frame.notes).striptags()
    page.ask("export", "csv")
    page.ask("exact", "on")
    assert "you win 57.5%" in page.text("rx-verdict")
    assert "280/487" in page.frame.notes
    page.ask("export", "csv")
    assert b"both,win,0.574948665298,,,Rounded" in page.downloads[0]
    assert b",280,487," in page.downloads[1]


def test_a_fight_too_large_for_fractions_keeps_its_rounded_answer():
    page = Driven(explore("kloane.fight", foes=20, foe_hp=30, hp=60, damage="1d3", foe_damage="1"))
    assert "you win <0.1%" in page.text("rx-verdict")
    page.ask("exact", "on")
    assert "you win <0.1%" in page.text("rx-verdict")
    assert "These figures are rounded. This fight is too large" in page.text("rx-verdict")


def test_an_old_answer_never_replaces_a_newer_one():
    shown, reached, release = [], [], threading.Event()
    runner, threads = Runner(lambda share: None), []

    def slow(step):
        def work(publish):
            threads.append(threading.current_thread())
            release.wait()
            step(publish)
            reached.append(step)

        return work

    runner.submit(slow(lambda publish: publish(lambda: shown.append("old"))), in_background=True)
    runner.submit(slow(lambda publish: progress.report(0.5)), in_background=True)
    runner.submit(lambda publish: publish(lambda: shown.append("new")), in_background=False)
    release.set()
    for thread in [thread for thread in threading.enumerate() if thread.name == "rules-explorer"]:
        thread.join()
    assert (shown, reached, len(threads)) == (["new"], [], 2)


def test_closing_leaves_no_widget_behind():
    gc.collect()
    before = set(_instances)
    page = Driven(explore("gurps.attack"))
    page.unfold("Weapon and shield")
    page.unfold("Weapon and shield")
    page.find("rx-tabs").value = "What if"
    page.ask("open", "kloane.attack")
    page.ask("home")
    page.page.close()
    lesson("absorb").close()
    assert set(_instances) == before
