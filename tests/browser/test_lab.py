import json
import re
from importlib.resources import files

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen, accessibility_faults
from tests.browser.servers import PATIENCE_MS, TOKEN, soon, suspended
from tests.characters import sheets
from tests.saying import says


def with_cells(folder, name, *sources):
    notebook = nbformat.read(folder / "start.ipynb", 4)
    notebook.cells = [new_code_cell(source) for source in sources]
    (folder / name).parent.mkdir(exist_ok=True)
    nbformat.write(notebook, folder / name)


def menu(page, *items):
    for item in items:
        page.locator(".lm-MenuBar, .lm-Menu").get_by_text(item, exact=True).last.click()


def shut_down_kernel(page):
    menu(page, "Kernel", "Shut Down Kernel")
    page.get_by_role("button", name="No Kernel", exact=True).wait_for()


def address_delay():
    script = (files("rules_explorer.page") / "static/address.js").read_text("utf-8")
    return int(re.search(r"ADDRESS_DELAY_MS = (\d+)", script)[1])


def notebook_in_front(page, lab):
    """In the layout that JupyterLab saves, a little after it changes."""
    saved = page.request.get(f"{lab.url}lab/api/workspaces/default?token={TOKEN}").json()["data"]
    return saved.get("layout-restorer:data", {}).get("main", {}).get("current")


def test_a_slider_moves_the_verdict_the_table_and_the_chart(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    expect(explorer.chart).to_contain_text("Halved 35.8%")
    explorer.nudge("armor", 2)
    explorer.unfold("Its attack")
    explorer.nudge("injury", 2)
    expect(explorer.verdict).to_contain_text(says("Protection", "58.5%"))
    expect(explorer.notes.locator("tr.rx-best").first).to_contain_text("58.5%")
    expect(explorer.chart).to_contain_text("Halved 58.5%")
    stand, halved = (
        explorer.chart.locator(f'.mark-rect path[fill="{color}"]').first.bounding_box()["width"]
        for color in ("#b9bdc4", "#1f6fb2")
    )
    assert abs(halved / stand - 0.585) < 0.005


@pytest.mark.release
def test_a_reload_a_restart_and_the_next_day_bring_everything_back(lab, page):
    def assert_all_is_there(explorer):
        expect(explorer.picked("character")).to_have_text("Wren")
        expect(explorer.reading("hp_lost")).to_have_text("3")
        expect(explorer.root.locator(".rx-seat-hero")).to_contain_text("edited")
        expect(explorer.root.locator(".rx-report").first).to_contain_text("Assumed")
        expect(explorer.control("held")).to_contain_text("Broadsword")
        expect(explorer.notes).to_contain_text("A: Wren (edited)")
        expect(explorer.root.locator(".rx-standing")).to_have_text("")

    page.on("dialog", lambda dialog: dialog.accept())
    OnScreen.in_lab(page, lab, "kloane.ipynb").chart.wait_for()
    page.get_by_role("tab", name="File Browser").click()
    page.locator(".jp-DirListing").get_by_text("start.ipynb").dblclick()
    explorer = OnScreen(page)
    expect(explorer.verdict).to_contain_text("Absorb it")
    wren = sheets.knight()
    wren["equipment"].append(sheets.item("Knife", sheets.mode("Knife", 12, parry="-1")))
    explorer.unfold("Your party")
    explorer.upload("wren.gcs", json.dumps(wren).encode())
    explorer.nudge("hp_lost", 3)
    explorer.nudge("speed", 1)  # wounds alone are no edit of the sheet
    explorer.press("Pin")
    assert_all_is_there(explorer)
    assert soon(lambda: notebook_in_front(page, lab) == "notebook:start.ipynb")
    page.reload()
    assert_all_is_there(explorer)
    old = explorer.root.element_handle()
    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    old.wait_for_element_state("hidden")
    assert_all_is_there(explorer)
    next_day = page.context.new_page()
    page.close()
    assert_all_is_there(OnScreen.in_lab(next_day, lab))


@pytest.mark.slow
def test_a_copied_link_opens_in_a_second_tab_and_leaves_the_first_alive(lab, page):
    explorer = OnScreen.in_lab(page, lab, query="calculator=one_ring.hit&foe=Troll&hope=99")
    expect(explorer.notices).to_contain_text("“Attribute that Hope adds” = 99")
    explorer.choose("character", "Dwarf in mail")
    expect(explorer.reading("armor")).to_have_text("5")
    link = explorer.link()
    assert TOKEN not in link
    for address in (link, link.replace("%20", "+")):
        tab = page.context.new_page()
        tab.goto(address)
        expect(OnScreen(tab).picked("character")).to_have_text("Dwarf in mail (example)")
        expect(OnScreen(tab).verdict).to_contain_text("Standing costs all 7")
    explorer.nudge("loss", 1)
    expect(explorer.verdict).to_contain_text("Standing costs all 8")
    expect(OnScreen(tab).verdict).to_contain_text("Standing costs all 8")


@pytest.mark.release
def test_a_dead_explorer_says_so_and_comes_back(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    explorer.nudge("armor", 2)
    page.wait_for_url("**armor=5**")
    shut_down_kernel(page)
    explorer.handle("armor").click()
    expect(explorer.root.get_by_text("no longer follow the controls")).to_be_in_viewport()
    expect(explorer.verdict).to_have_css("opacity", "0.25")
    explorer.press("Start it again")
    expect(explorer.verdict).to_have_css("opacity", "1")
    expect(explorer.reading("armor")).to_have_text("5")
    explorer.nudge("armor", -2)
    expect(explorer.verdict).to_contain_text(says("win", "68.7%"))


@pytest.mark.release
def test_a_kernel_that_stops_in_the_middle_of_a_drag_is_noticed(lab, page):
    explorer = OnScreen.in_lab(page, lab, query="calculator=one_ring.hit")
    explorer.handle("armor").hover()
    track = explorer.control("armor").locator(".noUi-target").bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"], track["y"])
    page.wait_for_url("**armor=0**")
    (kernel,) = lab.kernels()
    with suspended(kernel):  # JupyterLab would restart one that was killed
        page.mouse.move(track["x"] + track["width"], 0)
        page.mouse.up()
        expect(explorer.root.get_by_text("no longer follow the controls")).to_be_in_viewport()
        expect(explorer.verdict).to_have_css("opacity", "0.25")
    expect(explorer.verdict).to_have_css("opacity", "1")
    expect(explorer.root.get_by_text("no longer follow the controls")).to_be_hidden()


@pytest.mark.release
def test_in_another_host_the_address_is_left_alone(lab, page):
    # Once JupyterLab has started, take away what tells an explorer where it is.
    page.add_init_script(
        "setInterval(() => document.querySelector('.jp-LabShell')"
        " && document.getElementById('jupyter-config-data')?.remove(), 20)"
    )
    explorer = OnScreen.in_lab(page, lab, query="armor=1&id=7")
    explorer.nudge("armor", 2)
    expect(explorer.reading("armor")).to_have_text("5")
    # The page notes its place as it sets the timer that writes the address. Timers run in order.
    page.wait_for_function("JSON.stringify(sessionStorage).includes('armor=5')")
    page.evaluate("delay => new Promise((done) => setTimeout(done, delay))", address_delay())
    assert "armor=5" not in page.url
    expect(explorer.notices).to_have_count(0)


@pytest.mark.slow
def test_opening_a_notebook_runs_only_our_known_calls(lab, page, folder):
    ours, mark = "from rules_explorer import explore\n\n", 'open("ran", "w")'
    with_cells(
        folder,
        "theirs.ipynb",
        mark,
        f'{ours}explore("gurps.defense")\n{mark}',
        f'{ours}explore("gurps.defense", speed={mark})',
        f'{ours}explore("gurps.defense"); {mark}',
        f'{ours}explore("gurps.defense", speed=7)',
    )
    expect(OnScreen.in_lab(page, lab, "theirs.ipynb").verdict).to_contain_text("roll 10 or less")
    assert not (folder / "ran").exists()


@pytest.mark.slow
def test_code_beside_a_notebook_stops_it_from_running_by_itself(lab, page, folder):
    with_cells(folder, "theirs/a.ipynb", "from rules_explorer import start\n\nstart()", "6 * 7")
    (folder / "theirs/rules_explorer.py").write_text('open("ran", "w")', "utf-8")
    with page.expect_response("**/api/contents/theirs?*"):
        page.goto(f"{lab.url}lab/tree/theirs/a.ipynb?token={TOKEN}")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").last.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-prompt")).to_have_text(["[1]:"])
    assert not (folder / "theirs/ran").exists()


@pytest.mark.slow
def test_a_users_own_cells_show_offline(lab, page, folder):
    with_cells(
        folder,
        "mine.ipynb",
        "from rules_explorer import calculate, lesson\n"
        'lesson("absorb").close()\ncalculate("one_ring.hit")',
        'import altair as alt\nalt.Chart({"values": [{"a": "my bar"}]}).mark_bar().encode(y="a:N")',
    )
    page.goto(f"{lab.url}lab/tree/mine.ipynb?token={TOKEN}")
    page.get_by_text("| Idle").wait_for()
    menu(page, "Run", "Run All Cells")
    expect(page.locator(".rx-table")).to_contain_text("103/288")
    expect(page.locator(".vega-embed svg.marks")).to_be_visible()


@pytest.mark.release
def test_the_dark_theme_is_readable(lab, page):
    explorer = OnScreen.in_lab(page, lab, "gurps.ipynb")
    explorer.chart.wait_for()
    menu(page, "Settings", "Theme")
    page.get_by_text("JupyterLab Dark", exact=True).click()
    expect(explorer.chart.get_by_text("with a retreat").first).to_have_css(
        "fill", "rgb(255, 255, 255)"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert accessibility_faults(page) == []
    explorer.look_at("rules")
    expect(explorer.notes).to_contain_text("probably a slip")
    assert accessibility_faults(page) == []


@pytest.mark.release
def test_from_a_party_through_a_search_to_the_printed_rule(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    explorer.ask("one_ring.fight")
    explorer.upload("ours.csv", b"name,game,armor,athletics\nAda,one_ring,5,1\nBo,one_ring,1,4\n")
    expect(explorer.notices).to_contain_text("Added Ada and Bo.")
    explorer.look_at("find")
    explorer.choose("goal", "Treat the heroes most evenly")
    explorer.choose("dial_2", "Absorbing saves")
    explorer.press("Search 45 settings over 8 fights")
    explorer.press("Cancel the search")
    explorer.choose("reach", "2 steps")
    explorer.press("Search 25 settings over 8 fights")
    best = explorer.root.locator(".rx-found .rx-best")
    best.get_by_role("button", name="Apply").click(timeout=3 * PATIENCE_MS)
    expect(best).to_contain_text("in force")
    expect(explorer.verdict).to_contain_text("Absorbing saves")
    explorer.look_at("share")
    expect(explorer.root.locator(".rx-proposal")).to_contain_text("Your rule")
    printed = explorer.download("↓ Printable page").decode()
    assert all(words in printed for words in ("Ada", "Changed from the text", "absorb_saves="))
    assert "token" not in printed
    explorer.verdict.get_by_role("button", name="Back to the text").click()
    expect(explorer.notes).to_contain_text("Nothing is changed")


@pytest.mark.release
def test_your_own_charts_and_formulas_show_with_no_network(lab, page):
    OnScreen.in_lab(page, lab, "kloane.ipynb")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-item").filter(has_text="Run All Cells").first.click()
    expect(page.locator(".jp-OutputArea-output:not(:has(.rx-root)) svg.marks")).to_have_count(2)
    expect(page.locator(".jp-OutputArea-output mjx-container")).to_have_count(1)


@pytest.mark.slow
def test_it_opens_on_the_answer(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    expect(explorer.chart).to_be_in_viewport(ratio=1)
    explorer.ask("one_ring.fight")
    for view, drawn in ("map", "Your Endurance"), ("house_rule", "The book"):
        explorer.look_at(view)
        expect(explorer.chart).to_contain_text(drawn)
        expect(explorer.verdict).to_be_in_viewport(ratio=1)
        expect(explorer.chart).to_be_in_viewport(ratio=0.5)


@pytest.mark.slow
def test_enter_saves_under_a_new_name(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    explorer.nudge("armor", 1)
    explorer.root.locator(".rx-seat-hero").get_by_text("Save as").click()
    explorer.root.get_by_placeholder("Name").first.press_sequentially("Ada b")
    page.keyboard.press("Enter")
    expect(explorer.picked("character")).to_have_text("Ada b")


def to_the_front(page, notebook):
    page.locator(".lm-DockPanel-tabBar").get_by_role("tab", name=notebook).click()


@pytest.mark.release
def test_with_two_notebooks_open_a_link_and_a_reload_find_their_own(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    explorer.ask("kloane.cleave")
    expect(explorer.verdict).to_contain_text("a swing slays")
    page.get_by_role("link", name="GURPS", exact=True).click()
    expect(explorer.verdict).to_contain_text(says("Dodge", "retreat"))
    explorer.ask("gurps.survival")
    expect(explorer.verdict).to_contain_text("fight on", ignore_case=True)
    to_the_front(page, "start.ipynb")
    page.wait_for_timeout(2000)  # JupyterLab saves its layout a moment later
    page.reload()
    expect(explorer.verdict).to_contain_text("a swing slays")
    to_the_front(page, "gurps.ipynb")
    expect(explorer.verdict).to_contain_text("fight on", ignore_case=True)
    page.wait_for_timeout(2000)
    expect(explorer.verdict).to_contain_text("fight on", ignore_case=True)
    tab = page.context.new_page()
    page.close()
    explorer = OnScreen.in_lab(tab, lab, query="calculator=one_ring.fight&knockback_tn=6")
    expect(explorer.verdict).to_contain_text("base TN: 6")


@pytest.mark.release
def test_following_the_lessons_leaves_one_kernel(lab, page):
    page.goto(f"{lab.url}lab/tree/lessons/01-plus-one.ipynb?token={TOKEN}")
    for _ in range(2):
        page.locator(".rx-unanswered:visible button:visible").first.click()
        page.locator("p:visible", has_text="Next:").get_by_role("link").click()
        expect(page.locator(".rx-unanswered:visible")).to_have_count(1)
    assert soon(lambda: len(lab.kernels()) == 1)
    to_the_front(page, "01-plus-one.ipynb")
    page.locator(".rx-unanswered:visible button:visible").first.click()
    expect(page.locator(".rx-lesson:visible .rx-canvas svg")).to_be_visible()
    assert soon(lambda: len(lab.kernels()) == 1)
