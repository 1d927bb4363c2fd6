"""A whole fight in each game by touch at 390×720, and the site's quick start."""

import re

import pytest
from playwright.sync_api import expect

from rules_explorer import calculate
from rules_explorer.words import percent
from tests.browser.explorer import accessibility_faults
from tests.browser.hosts import hosted
from tests.browser.phone import InHand
from tests.browser.servers import PATIENCE_MS
from tests.tiers import tiered

# The question and the table's option; the hero and the foe; and every turn's taps.
FIGHTS = {
    "one_ring": (
        ("one_ring.fight", "v10"),
        ("Elf scout", "Two goblins"),
        [
            ["Great hit", "Or: Knockback", "Success"],
            ["Miss"],
            ["Miss"],
            ["Miss"],
            ["Great hit"],
            ["Miss"],
            ["Piercing hit", "Failure"],
        ],
        {"endurance": 21},  # half of 4 + 2 from 24
    ),
    "gurps": (
        ("gurps.duel", "best"),
        ("Duelist", "Master fencer"),
        [["Hit", "Failed", "3"], ["Miss"], ["Hit", "Made"], ["Critical hit", "7", "Failed"]],
        {"hp_lost": 4},  # twice 3 − DR 1
    ),
    "kloane": (
        ("kloane.fight", "both"),
        ("Ben Starjammer", "Four pirates"),
        [["Hit", "4"], ["Hit", "12"], ["Miss"], ["Hit", "9"]],
        {"hp": 10},
    ),
}


@pytest.fixture(scope="module")
def host(built):
    with hosted(built) as host:
        yield host


@pytest.mark.parametrize("game", tiered(FIGHTS, "release", slow=["gurps"]))
def test_no_blow_takes_over_three_taps_or_any_scrolling(app, phone, game):
    (question, option), (hero, foe), turns, state = FIGHTS[game]
    hand = InHand.open(phone, app)
    hand.play_as(hero)
    hand.part("controls").locator("[data-of=foe]").select_option(foe)
    expect(hand.part("controls").locator("[data-of=foe] [selected]")).to_contain_text(foe)
    hand.report("(The foe|Foes) first")
    for taps in turns:
        assert len(taps) <= 3
        for tap in taps:
            assert hand.settled().scroll() == [0, 0], tap
            hand.report(tap)
    expect(hand.headline).to_have_text("You have won.")
    expect(hand.part("trend").get_by_role("img")).to_be_visible()
    expect(hand.advice).to_have_css("opacity", "1")
    assert accessibility_faults(phone) == []
    hand.report("Next fight")
    first = "foe" if game == "gurps" else "foes"
    fresh = calculate(question, character=hero, foe=foe, first=first, **state)
    expect(hand.advice).to_contain_text(percent(fresh.figures[option]["win"]))


@pytest.mark.release
def test_a_later_visit_goes_on_from_a_snapshot_and_a_broken_one_starts_cold(host, phone):
    def visit(start):
        hand = InHand.open(phone, host)
        expect(hand.root).to_have_attribute("data-start", start)
        return hand

    hand = visit("cold")
    hand.play_as("Hobbit")
    hand.report("Foes first", "Hit for 5")
    told = hand.settled().advice.inner_text()
    phone.locator("[data-prepared]").wait_for(timeout=4 * PATIENCE_MS)
    phone.context.set_offline(True)
    hand = visit("quick")
    hand.tap("Undo")
    hand.report("Hit for 5")
    expect(hand.advice).to_have_text(told, use_inner_text=True)
    hand.tap("Sheet")
    hand.upload("me.csv", b"name,game,speed\nBors,gurps,7\n")
    expect(hand.notices).to_have_text("Added Bors.")
    phone.evaluate("""async () => {
      const cache = await caches.open((await caches.keys()).find((name) => name.includes("quick")));
      const memory = (await cache.keys()).find(({ url }) => url.endsWith("memory"));
      await cache.put(memory, new Response(new Uint8Array(4096)));
    }""")
    expect(visit("cold").part("top")).to_contain_text("Bors")
    expect(hand.headline).to_have_text("Who strikes first?")


@pytest.mark.slow
def test_back_closes_the_grid_and_stays_on_the_question_and_a_link_is_copied(host, phone):
    phone.context.grant_permissions(["clipboard-read"])
    hand = InHand.open(phone, host, "calculator=gurps.defense&speed=6")
    hand.tap("Take damage")
    phone.go_back()
    expect(hand.root.get_by_role("dialog")).to_be_hidden()
    hand.take_damage(3)
    expect(phone).to_have_url(re.compile("hp_lost=3"))
    link = hand.link()
    expect(hand.root.locator(".rx-copied")).to_contain_text("Copied")
    assert phone.evaluate("navigator.clipboard.readText()") == link


@pytest.mark.slow
def test_a_revert_that_the_app_never_heard_is_made_again(app, phone):
    hand = InHand.open(phone, app)
    hand.play_as("Sir Kay", "gurps.defense")
    hand.tap("Sheet")
    hand.pick_number("speed", 8)
    revert = hand.root.get_by_role("button", name="Revert")
    revert.wait_for()
    for kernel in app.kernels():
        kernel.suspend()
    revert.tap()
    for kernel in app.kernels():
        kernel.kill()
    phone.reload()
    expect(hand.ready().number("speed")).to_have_text("6")
