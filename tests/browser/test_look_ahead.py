"""A slider's answers are in the page before it moves. A paused kernel shows which are."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen
from tests.browser.servers import suspended
from tests.saying import says


@pytest.fixture
def opened(app, page):
    """Opens a link, and gives the explorer and a way to pause its kernel."""

    def open_link(query):
        explorer = OnScreen.in_app(page, app, query)
        (kernel,) = app.kernels()
        explorer.chart.wait_for()
        return explorer, lambda: suspended(kernel)

    return open_link


@pytest.mark.slow
def test_a_drag_needs_no_kernel_and_the_kernel_then_agrees(opened, page):
    explorer, paused = opened("calculator=one_ring.hit&injury=16")
    explorer.reach_for("armor", 7)
    with paused():
        explorer.drag("armor", 0, 1, 5 / 6)
        expect(explorer.verdict).to_contain_text(says("Absorb", 1.75))
        expect(explorer.notes.locator(".rx-figures")).to_contain_text("58.5%")
        expect(explorer.chart).to_contain_text("Halved 58.5%")
    page.wait_for_url("**armor=5**")
    expect(explorer.chart).to_contain_text("Halved 58.5%")


@pytest.mark.slow
def test_another_input_or_view_makes_the_page_forget_them(opened):
    explorer, paused = opened("calculator=gurps.defense&view=odds&speed=5")
    explorer.reach_for("weapon_skill", 20)
    explorer.choose("footwork", "Retreat")
    expect(explorer.verdict).to_contain_text(says(11, "62.5%"))
    explorer.reach_for("weapon_skill", 20)
    explorer.look_at("working")
    explorer.notes.locator(".rx-sum").first.wait_for()
    explorer.reach_for("weapon_skill", 20)
    with paused():
        explorer.nudge("weapon_skill", 10)  # half of 24, and 1 for retreating
        expect(explorer.verdict).to_contain_text(says(13, "83.8%"))
        expect(explorer.notes.locator(".rx-sum").first).to_be_visible()


@pytest.mark.slow
def test_a_drag_that_ends_on_a_refused_value_shows_the_kernels_last_answer(opened):
    explorer, paused = opened("calculator=gurps.survival&hp=12&hp_lost=60")
    explorer.reach_for("hp", 20)
    with paused():
        explorer.nudge("hp", -2)
        expect(explorer.verdict).to_contain_text("At −50 HP")
        explorer.nudge("hp", -1)
    expect(explorer.root.locator(".rx-problem")).to_contain_text("“HP lost” = 60")
    explorer.page.wait_for_url("**hp=11**")  # the moves after the first were sent as one
    expect(explorer.verdict).to_contain_text("At −49 HP")


@pytest.mark.slow
def test_quarter_steps_have_frames(opened):
    explorer, paused = opened("calculator=gurps.defense&speed=7")
    explorer.reach_for("speed", 9)
    with paused():
        explorer.nudge("speed", -1)  # 6.75 rounds down, and Dodge is 3 more
        expect(explorer.verdict).to_contain_text("roll 9 or less")


@pytest.mark.slow
def test_an_open_table_stays_open_as_a_slider_moves(opened):
    explorer, _ = opened("calculator=one_ring.hit&injury=16")
    explorer.notes.get_by_text("The chart as a table").click()
    explorer.nudge("armor", 2)
    expect(explorer.notes.locator("details").get_by_text("58.5%").first).to_be_visible()
    explorer.look_at("distribution")
    expect(explorer.notes.locator("details[open]")).to_have_count(0)
