import pytest
from playwright.sync_api import expect

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.files import read_characters
from rules_explorer.export.handout import handout
from rules_explorer.server.working_copy import shipped
from tests.browser.explorer import OnScreen, accessibility_faults
from tests.browser.servers import offline_page, suspended
from tests.saying import says


def test_from_the_home_page_through_an_upload_to_a_link(app, page, browser):
    explorer = OnScreen.in_app(page, app)
    assert accessibility_faults(page) == []
    explorer.press("Dodge, block or parry? Retreat?")
    expect(explorer.control("character")).to_contain_text("Sir Kay")
    explorer.upload("me.csv", "Name;Game;Speed\n<b>Ål</b>;GURPS;6,75\n".encode("cp1252"))
    expect(explorer.notices).to_have_text("Added <b>Ål</b>.")
    explorer.drag("weapon_skill", 1)
    expect(explorer.verdict).to_contain_text(says("Parry", "retreat", 16, "98.1%"))
    expect(explorer.verdict).to_be_in_viewport(ratio=1)
    expect(explorer.chart).to_be_in_viewport(ratio=0.99)
    link, figures = explorer.link(), explorer.notes.inner_text()
    assert b"PNG" in explorer.download("Download PNG")[:8]
    with offline_page(browser) as other:
        other.goto(link)
        second = OnScreen(other).ready()
        expect(second.notes).to_have_text(figures, use_inner_text=True)
        expect(second.control("character").locator("option:checked")).to_have_text("<b>Ål</b>")
    with offline_page(browser) as other:
        stranger = OnScreen.in_app(other, app, "calculator=gurps.defense")
        expect(stranger.control("character")).to_contain_text("Sir Kay")
        expect(stranger.control("character")).not_to_contain_text("Ål")


@pytest.mark.slow
def test_a_drag_during_a_solve_ends_on_the_right_answer(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=one_ring.fight&foes=4&athletics=4")
    explorer.idle()
    explorer.root.get_by_label("Exact fractions").check()
    expect(explorer.root.locator(".rx-progress")).to_be_visible()
    explorer.drag("foes", 0.7, 0.3, 0.7, 0, pause=100)
    explorer.drag("athletics", 1, 0.8, 0, 2 / 6, pause=60)
    expect(explorer.verdict).to_contain_text(says("win", "81.6%"))
    explorer.idle()
    expect(explorer.chart).to_contain_text("Win 44.2%")
    expect(explorer.notes.get_by_text("a fraction of").first).to_be_visible()


@pytest.mark.slow
def test_one_click_gives_the_other_reading_and_back_goes_home(app, page):
    explorer = OnScreen.in_app(page, app)
    explorer.press(CALCULATORS["gurps.defense"].question)
    explorer.look_at("rules")
    explorer.press("Switch to “Base scores: Fourth edition”")
    expect(explorer.verdict).to_contain_text(says(10, "50.0%"))
    explorer.press("Copy verdict")
    assert (
        "Retreat? (GURPS) Dodge and retreat: roll 11"
        in explorer.root.locator(".rx-copied input").input_value()
    )
    page.wait_for_url("**edition=4e**")
    page.go_back()
    expect(explorer.root.get_by_role("heading", name="Kloane War Knights")).to_be_visible()


@pytest.mark.release
def test_a_file_that_is_too_large_is_refused_and_the_page_lives(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=gurps.defense")
    explorer.upload("huge.gcs", b" " * 30_000_000)
    expect(explorer.notices).to_contain_text("10 MB")
    explorer.nudge("speed", 2)
    expect(explorer.verdict).to_contain_text("37.5%")


@pytest.mark.slow
def test_a_fights_next_position_opens_with_its_dice(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=one_ring.fight&view=working")
    explorer.root.locator(".rx-leading").get_by_role("button", name="the foe has 11").first.click()
    first = explorer.root.locator(".rx-stop").first
    expect(first.locator("> summary")).to_contain_text("the foe has 11")
    expect(first.locator(".rx-roll").first).to_be_in_viewport()
    explorer.press("← One step back")
    expect(first.locator("> summary")).to_contain_text("the foe has 16")


@pytest.mark.slow
def test_math_is_typeset_offline(app, page):
    explorer = OnScreen.in_app(
        page, app, "calculator=kloane.outnumbered&view=formula&option=separate&figure=hit"
    )
    base, exponent = (
        explorer.root.locator("msup").first.locator("> *").nth(n).bounding_box() for n in (0, 1)
    )
    assert exponent["y"] + exponent["height"] < base["y"] + base["height"] - 3
    expect(explorer.notes).to_contain_text("7599/10000")


@pytest.mark.slow
def test_every_example_handout_prints_on_one_sheet(page):
    for character in read_characters(shipped() / "example-party.csv"):
        page.set_content(handout(character, {}))
        for paper in ("A4", "Letter"):
            assert b"/Count 1\n" in page.pdf(format=paper), (character.name, paper)


@pytest.mark.slow
def test_a_links_weight_ratio_is_not_rounded_by_its_control(app, page):
    query = "calculator=gurps.defense&weapon_skill=24&weight_ratio=2.9"
    explorer = OnScreen.in_app(page, app, query)
    explorer.unfold("His attack")
    ratio = explorer.control("weight_ratio").locator("input")
    expect(ratio).to_have_value("2.9")
    assert "weight_ratio=2.9" in explorer.link()
    ratio.fill("3,0")
    ratio.press("Enter")
    expect(explorer.verdict).to_contain_text(says("break", "27.9%"))  # a third of 181/216
    ratio.fill("11")
    ratio.press("Enter")
    expect(explorer.root.locator(".rx-problem")).to_contain_text(
        "“Its weight ÷ your weapon's” = 11"
    )


@pytest.mark.slow
def test_a_typo_dims_the_answer_and_a_decimal_comma_is_read(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=kloane.attack")
    box = explorer.control("damage").locator("input")
    box.fill("")
    box.press_sequentially("2e8+4", delay=60)
    expect(explorer.verdict).to_have_css("opacity", "0.25")
    expect(explorer.verdict).to_contain_text("24 on average")  # of 2d8+3, and not of a bare 2
    box.press("Enter")
    expect(explorer.root.locator(".rx-refusal")).to_contain_text("“Damage, with bonuses” = '2e8+4'")
    explorer.nudge("save", 2)
    expect(explorer.verdict).to_contain_text("rolls 15 or more")
    expect(explorer.verdict).to_have_css("opacity", "0.25")
    explorer.press("Copy link")
    expect(explorer.notices).to_contain_text("First put this right")
    expect(explorer.notices).to_be_in_viewport()
    box.fill("2d8+4")
    box.press("Enter")
    expect(explorer.verdict).to_contain_text("26 on average")
    expect(explorer.verdict).to_have_css("opacity", "1")
    explorer.ask("gurps.defense")
    explorer.reading("speed").fill("6,25")
    explorer.reading("speed").press("Enter")
    expect(explorer.reading("speed")).to_have_text("6.25")


@pytest.mark.release
def test_back_undoes_no_wounds_and_a_link_leaves_your_own_set_up_a_click_away(app, page):
    explorer = OnScreen.in_app(page, app)
    for wounds in (2, 5):
        explorer.press(CALCULATORS["gurps.defense"].question)
        explorer.nudge("hp_lost", 2 if wounds == 2 else 3)
        page.wait_for_url(f"**hp_lost={wounds}**")
        explorer.press("All questions")
        page.wait_for_url(lambda url: "?" not in url)
    for _ in range(3):
        page.go_back()
    expect(explorer.reading("hp_lost")).to_have_text("5")
    page.reload()
    expect(explorer.ready().reading("hp_lost")).to_have_text("5")
    OnScreen.in_app(page, app, "calculator=gurps.defense&speed=7")
    expect(explorer.reading("hp_lost")).to_have_text("0")
    explorer.press("Back to my set-up")
    expect(explorer.reading("hp_lost")).to_have_text("5")


@pytest.mark.slow
def test_late_answers_to_back_leave_forward_as_it_was(app, page):
    explorer = OnScreen.in_app(page, app)
    (kernel,) = app.kernels()
    for name in ("gurps.defense", "kloane.attack"):
        explorer.press(CALCULATORS[name].question)
        page.wait_for_url(f"**calculator={name}**")
        explorer.press("All questions")
        page.wait_for_url(lambda url: "?" not in url)
    with suspended(kernel):
        for _ in range(3):
            page.go_back()
    expect(explorer.verdict).to_contain_text(says("Dodge", "retreat"))
    for _ in range(2):
        page.go_forward()
    expect(explorer.control("question").locator("select")).to_have_value("kloane.attack")


@pytest.mark.slow
def test_worded_headings_are_all_there_and_clear_of_the_cells(app, browser):
    with offline_page(browser, {"width": 1280, "height": 800}) as page:
        for across in ("attack", "weapon"):
            query = f"calculator=gurps.defense&view=map&across={across}&down=direction"
            explorer = OnScreen.in_app(page, app, query)
            top = explorer.chart.locator(".mark-rect.role-mark").first.bounding_box()["y"]
            headings = explorer.chart.locator(".role-axis-label").first.locator("text").all()
            labels = CALCULATORS["gurps.defense"].input(across).choices.values()
            texts = ["".join(each.text_content().split()) for each in headings]
            assert texts == [label.replace(" ", "") for label in labels]
            for each in headings:
                place = each.bounding_box()
                assert each.get_attribute("opacity") == "1"
                assert place["y"] + place["height"] < top + 3
