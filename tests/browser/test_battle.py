"""An encounter, prepared in the app and printed."""

import pytest
from playwright.sync_api import expect

from rules_explorer import battle
from tests.browser.explorer import OnScreen, accessibility_faults, scrolls_sideways


def risk(words):
    return f"({100 * (1 - battle('kloane', words).figures['both']['all_stand']):.1f}%)"


@pytest.mark.slow
def test_an_encounter_is_built_kept_searched_and_printed(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=kloane.fight&view=battle")
    explorer.press("Take Master of Balance out, with his foes")
    expect(explorer.root.locator(".rx-post")).to_have_count(2)
    explorer.press("One fewer: pirates")
    expect(explorer.verdict).to_contain_text(risk("Starjammer: 3 pirates; apprentice: 3 feeble"))
    page.get_by_label("Hand over: feeble pirates").select_option(label="One to Ben Starjammer")
    built = risk("Starjammer: 3 pirates, a feeble pirate; apprentice: 2 feeble")
    expect(explorer.verdict).to_contain_text(built)
    explorer.idle()
    expect(explorer.chart).to_contain_text("Young apprentice")
    assert accessibility_faults(page) == []
    page.reload()
    expect(explorer.ready().verdict).to_contain_text(built)
    explorer.idle()
    assert built in explorer.download("↓ Game master's handout").decode()
    explorer.root.locator(".rx-tabs").get_by_role("button", name="Who takes whom").click()
    explorer.press("Search for the safest lineup")
    best = explorer.notes.locator(".rx-best")
    found = best.locator("td").nth(1).inner_text()
    best.get_by_role("button", name="Apply").click()
    expect(explorer.verdict).to_contain_text(f"({found})")
    assert f"({found})" != built
    page.get_by_label("Add a later encounter").select_option("Ten troopers")
    expect(explorer.verdict).to_contain_text("Over the whole day")
    page.get_by_label("One fewer: troopers, in encounter 2").click()
    expect(explorer.notes).to_contain_text("2. Nine troopers")
    explorer.idle()
    assert accessibility_faults(page) == []


@pytest.mark.slow
def test_the_battle_fits_a_phone(app, phone):
    phone.goto(app.url)
    phone.get_by_role("button", name="Will the whole party come through?").last.click()
    phone.get_by_role("button", name="One more: troopers").tap()
    words = "Master: 4 troopers; Starjammer: pirates; apprentice: 3 feeble"
    expect(phone.locator(".rx-verdict")).to_contain_text(risk(words))
    assert not scrolls_sideways(phone)
