"""Opening a page, against a bare notebook; and what several players' pages cost."""

import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import nbformat
import psutil
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.question.fights import FightCalculator
from rules_explorer.server.working_copy import shipped
from tests.browser.explorer import OnScreen
from tests.browser.servers import COMMAND, PHONE, TOKEN, launch_chromium, offline_page, serve

BARE = """
import altair as alt, ipywidgets as w
alt.JupyterChart.enable_offline()
def chart(n):
    rows = [{"bar": b, "part": p, "share": n + p} for b in "abc" for p in range(3)]
    bars = alt.Chart({"values": rows}).mark_bar().encode(x="share:Q", y="bar:N", color="part:N")
    return bars.properties(title=f"value {n}")
slider, view = w.IntSlider(0, 0, 99), alt.JupyterChart(chart(0), embed_options={"renderer": "svg"})
slider.observe(lambda change: setattr(view, "chart", chart(change.new)), "value")
w.VBox([slider, view])
"""


def write_bare(path, source):
    notebook = nbformat.read(shipped() / "start.ipynb", 4)
    notebook.cells = [new_code_cell(source)]
    nbformat.write(notebook, path)


@contextmanager
def workshop():
    """A browser, and a folder that holds the bare notebook."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        write_bare(Path(folder, "bare.ipynb"), BARE)
        yield launch_chromium(playwright), Path(folder)


def open_bare(page, lab, notebook="bare.ipynb"):
    page.goto(f"{lab.url}lab/tree/{notebook}?token={TOKEN}&reset")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    page.locator(".vega-embed svg.marks").wait_for()


def opening():
    def seconds(browser, home, words, open_it, command=COMMAND):
        times = []
        for _ in range(3):
            with serve(home, *words, command=command) as server, offline_page(browser) as page:
                began = time.perf_counter()
                open_it(page, server)
                times.append(time.perf_counter() - began)
        return median(times)

    def open_bare_app(page, server):
        page.goto(server.url)
        page.locator(".vega-embed svg.marks").wait_for()

    with workshop() as (browser, home):
        lab, voila = ("--dir", home), (COMMAND[0], "-m", "voila")
        pairs = {
            "lab": (
                seconds(
                    browser,
                    home,
                    lab,
                    lambda *at: OnScreen.in_lab(*at, query="reset").chart.wait_for(),
                ),
                seconds(browser, home, lab, open_bare),
            ),
            "app": (
                seconds(
                    browser,
                    home,
                    ["app"],
                    lambda *at: OnScreen.in_app(*at, "armor=3").chart.wait_for(),
                ),
                seconds(
                    browser, home, ["bare.ipynb", "--Voila.ip=127.0.0.1"], open_bare_app, voila
                ),
            ),
        }
        for where, (ours, bare) in pairs.items():
            yield (
                f"first chart in the {where}: {ours:.1f} s; a bare notebook: {bare:.1f} s;"
                f" {ours / bare:.2f}× its time"
            )


def players():
    with workshop() as (browser, home), serve(home, "app") as app, ExitStack() as pages:
        for name in (
            "one_ring.fight",
            "gurps.round",
            "kloane.fight",
            "gurps.attack",
            "one_ring.hit",
            "kloane.cleave",
        ):
            view = "working" if isinstance(CALCULATORS[name], FightCalculator) else "formula"
            explorer = OnScreen.in_app(
                pages.enter_context(offline_page(browser, PHONE)),
                app,
                f"calculator={name}&view={view}",
            )
            explorer.notes.locator("h2").first.wait_for()
            explorer.look_at("odds")
            explorer.chart.wait_for()
        processes = [psutil.Process(app.process.pid), *app.kernels()]
        assert len(processes) == 7
        yield (
            "a server and six players:"
            f" {sum(each.memory_info().rss for each in processes) / 1e6:,.0f} MB"
        )
