import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen, accessibility_faults
from tests.browser.servers import TOKEN, offline_page


def with_cells(tmp_path, name, *sources):
    notebook = nbformat.read(tmp_path / "mine" / "start.ipynb", 4)
    notebook.cells = [new_code_cell(source) for source in sources]
    (tmp_path / "mine" / name).parent.mkdir(exist_ok=True)
    nbformat.write(notebook, tmp_path / "mine" / name)


def menu(page, *items):
    for item in items:
        page.locator(".lm-MenuBar, .lm-Menu").get_by_text(item, exact=True).last.click()


def test_a_slider_moves_the_verdict_the_table_and_the_chart(lab, page):
    explorer = OnScreen.in_lab(page, lab)
    expect(explorer.chart).to_contain_text("Halved 35.8%")
    explorer.nudge("armor", 2)
    explorer.root.locator(".rx-more-foe").click()
    explorer.nudge("injury", 2)
    expect(explorer.verdict).to_contain_text("on Protection halves it (58.5%)")
    expect(explorer.notes.locator("tr.rx-best").first).to_contain_text("58.5%")
    expect(explorer.chart).to_contain_text("Halved 58.5%")
    stand, halved = (
        explorer.chart.locator(f'.mark-rect path[fill="{color}"]').first.bounding_box()["width"]
        for color in ("#b9bdc4", "#1f6fb2")
    )
    assert abs(halved / stand - 0.585) < 0.005


@pytest.mark.slow
def test_a_link_a_reload_and_a_kernel_restart_all_come_back_live(lab, page, browser):
    explorer = OnScreen.in_lab(page, lab, query="calculator=gurps.defense&speed=7&hp=0")
    expect(explorer.verdict).to_contain_text("roll 10 or less (50.0%)")
    expect(explorer.notices).to_contain_text("hp=0")
    explorer.choose("footwork", "Retreat")
    expect(explorer.verdict).to_contain_text("roll 13 or less (83.8%)")
    link = explorer.link()
    assert TOKEN not in link
    page.wait_for_url("**footwork=retreat**")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(explorer.verdict).to_contain_text("roll 13 or less (83.8%)")
    menu(page, "Kernel", "Restart Kernel…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(explorer.verdict).to_contain_text("roll for knockback")
    explorer.nudge("armor", 2)
    expect(explorer.verdict).to_contain_text("absorb it")
    with offline_page(browser) as other:
        other.goto(f"{link}&token={TOKEN}")
        expect(OnScreen(other).verdict).to_contain_text("roll 13 or less (83.8%)")


@pytest.mark.slow
def test_opening_a_notebook_runs_only_our_known_calls(lab, page, tmp_path):
    ours, mark = "from rules_explorer import explore\n\n", 'open("ran", "w")'
    with_cells(
        tmp_path,
        "theirs.ipynb",
        mark,
        f'{ours}explore("gurps.defense")\n{mark}',
        f'{ours}explore("gurps.defense", speed={mark})',
        f'{ours}explore("gurps.defense"); {mark}',
        f'{ours}explore("gurps.defense", speed=7)',
    )
    expect(OnScreen.in_lab(page, lab, "theirs.ipynb").verdict).to_contain_text("roll 10 or less")
    assert not (tmp_path / "mine" / "ran").exists()


@pytest.mark.slow
def test_code_beside_a_notebook_stops_it_from_running_by_itself(lab, page, tmp_path):
    with_cells(tmp_path, "theirs/a.ipynb", "from rules_explorer import start\n\nstart()", "6 * 7")
    (tmp_path / "mine/theirs/rules_explorer.py").write_text('open("ran", "w")', "utf-8")
    with page.expect_response("**/api/contents/theirs?*"):
        page.goto(f"{lab.url}lab/tree/theirs/a.ipynb?token={TOKEN}")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").last.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-prompt")).to_have_text(["[1]:"])
    assert not (tmp_path / "mine/theirs/ran").exists()


@pytest.mark.slow
def test_a_users_own_cells_show_offline(lab, page, tmp_path):
    with_cells(
        tmp_path,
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


@pytest.mark.slow
def test_the_dark_theme_is_readable(lab, page):
    explorer = OnScreen.in_lab(page, lab, "gurps.ipynb")
    explorer.chart.wait_for()
    menu(page, "Settings", "Theme")
    page.get_by_text("JupyterLab Dark", exact=True).click()
    expect(explorer.chart.get_by_text("Retreat")).to_have_css("fill", "rgb(255, 255, 255)")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert accessibility_faults(page) == []
    explorer.press("Rules")
    expect(explorer.notes).to_contain_text("probably a slip")
    assert accessibility_faults(page) == []
