"""The manual's three walk-throughs, step by step. With PICTURES=docs/images they redraw its own."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen
from tests.browser.phone import InHand
from tests.browser.servers import serve

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.release


def picture(page, name):
    if folder := os.environ.get("PICTURES"):
        page.mouse.move(0, 0)
        page.wait_for_timeout(1500)
        page.screenshot(path=Path(folder, f"{name}.png"))


@pytest.fixture
def page(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    return page


def test_a_game_masters_first_ten_minutes(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    explorer.chart.wait_for()
    picture(page, "lab")
    explorer.nudge("endurance", -19)
    expect(explorer.verdict).to_contain_text("Standing wins 0%")
    explorer.unfold("Your party: upload, download")
    explorer.upload("example-party.csv", (ROOT / "notebooks/example-party.csv").read_bytes())
    expect(explorer.control("character")).to_contain_text("Hildith of the Fords")
    explorer.unfold("Your party: upload, download")
    explorer.ask("one_ring.fight/battle")
    expect(explorer.verdict).to_contain_text("The party")
    for ghouls in 2, 3, 4:
        explorer.root.locator(".rx-posts button", has_text="+").first.click()
        expect(explorer.root.locator(".rx-posts")).to_contain_text(f"{ghouls} Marsh ghoul")
    explorer.idle()
    picture(page, "first-battle")
    explorer.ask("one_ring.fight")
    explorer.look_at("house_rule")
    explorer.nudge("knockback_tn", -4)
    expect(explorer.root.locator(".rx-above")).to_contain_text("your rule")
    explorer.idle()
    picture(page, "first-dial")
    explorer.look_at("share")
    expect(explorer.notes).to_contain_text("Roll Athletics against 6 +")
    explorer.press("Back to the text")
    expect(explorer.notes).to_contain_text("Nothing is changed")


def test_a_players_first_fight(app, phone):
    hand = InHand.open(phone, app)
    hand.play_as("Hobbit")
    hand.part("controls").locator("[data-of=foe]").select_option("Two goblins")
    expect(hand.part("top")).to_contain_text("Two goblins")
    picture(phone, "phone-before")
    hand.report("Foes first", "Great hit for 6")
    expect(hand.headline).to_contain_text("Absorb")
    picture(phone, "phone-advice")
    hand.report("Failure", "Miss", "Hit")
    hand.settled().tap("Goblin 2 is down")
    phone.get_by_label("Add a foe").select_option("Orc captain")
    expect(hand.part("foes").locator("li")).to_have_count(3)
    hand.take_damage(2)
    expect(hand.part("controls").locator(".rx-number")).to_have_text("14")
    hand.tap("Undo")
    expect(hand.part("controls").locator(".rx-number")).to_have_text("16")
    hand.settled().tap("Odds")
    picture(phone, "phone-log")
    hand.ask("one_ring.fight/carry_and_raise")
    expect(hand.headline).to_contain_text(re.compile("you win .*, from"))


def test_a_tinkerers_first_rule(browser, page, tmp_path):
    text = (ROOT / "docs/first-rule.md").read_text("utf-8")
    (tmp_path / "mine.py").write_text(re.search(r"(?s)```python\n(.*?)```", text)[1], "utf-8")
    with serve(tmp_path, "--dir", tmp_path / "mine", "--rules", tmp_path / "mine.py") as lab:
        explorer = OnScreen.in_lab(page, lab)
        explorer.ask("one_ring.fight")
        expect(explorer.verdict).to_contain_text(
            re.compile(r"83\.5%.*Rule of thumb.*[Bb]race", re.S)
        )
        explorer.look_at("house_rule")
        expect(explorer.control("brace_tn")).to_be_attached()
        expect(explorer.root.locator(".rx-above")).to_contain_text("your rule helps")
        explorer.idle()
        picture(page, "first-rule")
        explorer.look_at("share")
        expect(explorer.notes).to_contain_text("Bracing (changed).")
