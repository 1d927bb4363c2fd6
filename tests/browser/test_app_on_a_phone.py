import pytest
from playwright.sync_api import expect

from rules_explorer.catalog.games import listed_games
from rules_explorer.page.tabs.catalog import tabs_of
from tests.browser.explorer import OnScreen, accessibility_faults, scrolls_sideways
from tests.browser.phone import InHand, swipe
from tests.browser.servers import PATIENCE_MS, suspended
from tests.saying import says
from tests.tiers import tiered

# What only that view puts on the page.
SIGNS = {
    "odds": ".rx-canvas[aria-label^='What can come'] svg",
    "sweep": ".rx-main:has(.rx-views .mod-active:has-text('Sweep')) .rx-canvas svg",
    "map": ".rx-canvas[aria-label*='best'] svg, .rx-main:has(.rx-input-down) .rx-canvas svg",
    "improve": ".rx-offers",
    "distribution": ".rx-canvas[aria-label^='Chance of exactly'] svg",
    "rounds": ".rx-legend:has-text('Still fighting')",
    "house_rule": ".rx-legend:has-text('More than')",
    "options": ".rx-worth",
    "find": ".rx-main-button:has-text('Search')",
    "share": ".rx-proposal",
    "working": ".rx-sum",
    "formula": "math",
    "roll": ".rx-legend:has-text('The throws so far')",
    "rules": ".rx-rule",
    "compare": "h2:has-text('Side by side')",
}


@pytest.mark.slow
def test_a_blow_takes_two_taps_and_the_other_views_follow_it(app, phone):
    hand = InHand.open(phone, app)
    assert accessibility_faults(phone) == []
    hand.play_as("Sir Kay", "gurps.defense")
    hand.tap("Weapon side")
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 10, "50.0%"))  # 9 + 3 − 2
    assert hand.scroll() == [0, 0]
    expect(hand.advice).to_have_css("opacity", "1")
    assert accessibility_faults(phone) == []
    hand.tap("More views")
    explorer = OnScreen(phone)
    explorer.look_at("map")
    expect(explorer.verdict).to_contain_text("roll 10 or less")
    explorer.root.locator(SIGNS["map"]).locator(".mark-rect.role-mark path").nth(6).tap(force=True)
    tapped = explorer.root.locator(".rx-tapped")
    expect(tapped).to_contain_text("Basic Speed")
    expect(tapped).to_be_in_viewport(ratio=1)
    hand.tap("Sheet")
    hand.pick_number("speed", 8)
    expect(hand.root.locator(".rx-gist")).to_contain_text("roll 12 or less")
    hand.tap("More views")
    expect(explorer.verdict).to_contain_text("roll 12 or less")
    expect(explorer.root.locator(".rx-views .mod-active")).to_have_text("Map")
    hand.tap("All questions")
    hand.play_as("Dwarf in mail", "one_ring.choice")
    hand.pick_number("loss", 8)
    phone.wait_for_url("**loss=8**")
    assert hand.settled().scroll() == [0, 0]


@pytest.mark.parametrize("game", tiered(listed_games(), "release", slow=["dice"]))
def test_every_view_of_every_question_opens(app, phone, game):
    errors, audited = [], set()
    phone.on("pageerror", lambda error: errors.append(error))
    hand, explorer = InHand.open(phone, app), OnScreen(phone)
    for calculator in listed_games()[game].calculators:
        hand.tap(calculator.question)
        assert hand.settled().scroll() == [0, 0], calculator.name
        hand.tap("More views")
        for view in tabs_of(calculator).values():
            explorer.look_at(view.name)
            if (calculator.name, view.name) == ("kloane.fight", "map"):  # disarming is off
                expect(explorer.root.locator(".rx-notice:visible")).to_contain_text("no choice")
                continue
            explorer.root.locator(SIGNS[view.name]).first.wait_for(timeout=3 * PATIENCE_MS)
            explorer.idle()
            expect(explorer.root.locator(".rx-notice:visible")).to_have_count(0)
            assert not scrolls_sideways(phone), (calculator.name, view.name)
            for words in (explorer.verdict, explorer.root.locator(".rx-chart")):
                assert words.evaluate("e => getComputedStyle(e).overflowY") == "visible"
            if view not in audited:
                assert accessibility_faults(phone) == [], (calculator.name, view.name)
                audited.add(view)
        hand.tap("All questions")
    assert errors == []


@pytest.mark.release
def test_a_lesson_plays_through(app, phone):
    OnScreen.in_app(phone, app)
    expect(phone.get_by_role("link", name="Write your own rule")).to_be_hidden()
    with phone.expect_navigation():
        phone.get_by_role("link", name="How much can heavy armor absorb?").click()
    lesson = OnScreen(phone).ready()
    expect(phone.get_by_text("The hard part is the T")).to_be_hidden()
    lesson.press("Nearly every hit")
    expect(lesson.root).to_contain_text("The answer: About 6 hits in 10.")
    expect(phone.get_by_text("The hard part is the T")).to_be_visible()
    less = lesson.root.get_by_role("button", name="Armor dice: less")
    less.scroll_into_view_if_needed()
    swipe(phone, less, across=80, down=-100)
    for _ in range(4):
        less.tap()
    expect(lesson.verdict).to_have_text("Halved: 2.8% · Armor breaks: 8.3%")
    expect(lesson.chart).to_be_visible()
    assert accessibility_faults(phone) == []
    assert not scrolls_sideways(phone)
    with phone.context.expect_page() as opened:
        phone.get_by_role("link", name="Try your own numbers").tap()
    expect(InHand(opened.value).ready().odds).to_contain_text("2.8%")


@pytest.mark.slow
def test_the_last_tab_tapped_stays_when_an_earlier_taps_answer_comes_late(app, phone):
    hand = InHand.open(phone, app, "calculator=gurps.defense")
    (kernel,) = app.kernels()
    for question, tabs, screen in [
        ("gurps.attack", ["Sheet"], "sheet"),
        (None, ["More views", "Odds"], "odds"),
        (None, ["More views"], "views"),
        (None, ["Play", "Sheet"], "sheet"),
        ("gurps.defense", [], "play"),
    ]:
        with suspended(kernel):
            if question:
                hand.ask(question)
            for tab in tabs:
                hand.tap(tab)
        hand.is_on(question or "gurps.attack")
        if screen != "views":
            hand.settled()
        expect(hand.root).to_have_attribute("data-screen", screen)
