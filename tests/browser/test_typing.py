"""An answer that comes late takes away nothing that has been typed since."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen
from tests.browser.servers import suspended

pytestmark = pytest.mark.slow


def type_over(field, text):
    field.click()
    field.press("ControlOrMeta+a")
    field.page.keyboard.type(text)


def test_typing_goes_on_in_a_box_and_beside_a_slider(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=gurps.defense&weight_ratio=2")
    (kernel,) = app.kernels()
    explorer.unfold("His attack")
    ratio, skill = explorer.control("weight_ratio").locator("input"), explorer.reading("acrobatics")
    type_over(ratio, "3,0\n")
    page.wait_for_url("**weight_ratio=3**")
    expect(ratio).to_have_value("3,0")

    with suspended(kernel):  # the answer sets the very box that is typed in
        explorer.press("Undo")
        type_over(ratio, "4.")
    page.wait_for_url("**weight_ratio=2**")
    page.keyboard.type("5\n")
    page.wait_for_url("**weight_ratio=4.5**")

    with suspended(kernel):
        type_over(skill, "9\n")
        type_over(skill, "1")
    page.wait_for_url("**acrobatics=9**")
    page.keyboard.type("3\n")
    page.wait_for_url("**acrobatics=13**")

    with suspended(kernel):  # the message about the first has the second drawn afresh
        type_over(explorer.reading("weapon_skill"), "99")
        type_over(skill, "1")
    expect(explorer.root.locator(".rx-problem")).to_contain_text("99")
    expect(skill).to_be_focused()
    page.keyboard.type("4\n")
    page.wait_for_url("**acrobatics=14**")
    expect(skill).to_have_text("14")
    expect(explorer.verdict).to_have_css("opacity", "1")

    type_over(ratio, "11")
    ratio.blur()
    expect(explorer.root.locator(".rx-problem")).to_contain_text("= 11")
    expect(ratio).not_to_be_focused()  # or a phone's keyboard would come up again


def test_typing_goes_on_in_a_name(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=gurps.defense&speed=7")
    (kernel,) = app.kernels()
    seat = explorer.root.locator(".rx-seat-hero")
    with suspended(kernel):
        explorer.choose("character", "Duelist")
        explorer.nudge("speed", 1)
        seat.get_by_text("Save as").click()
        type_over(seat.get_by_placeholder("Name"), "Dame ")
    expect(seat).to_contain_text("Revert")
    page.keyboard.type("Ragnell\n")
    expect(explorer.picked("character")).to_have_text("Dame Ragnell")


def test_typing_goes_on_in_a_lineup(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=kloane.fight&view=battle")
    (kernel,) = app.kernels()
    page.get_by_label("Add a later encounter").select_option("Ten troopers")
    rest = page.get_by_label("Points regained in a rest")
    rest.wait_for()
    with suspended(kernel):
        explorer.press("One fewer: troopers, in encounter 2")
        type_over(rest, "1")
    expect(explorer.root.locator(".rx-posts")).to_contain_text("9 troopers")
    page.keyboard.type("2\n")
    page.wait_for_url("**then=12**")
    explorer.press("Undo")
    expect(rest).to_have_value("0")  # half a number was no change
