"""What a user waits for, timed inside the browser."""

import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
import psutil
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

from rules_explorer.cli.notebooks import shipped
from rules_explorer.games.catalog import CALCULATORS
from tests.benchmarks.timing import compared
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

# The explorer's own opening chart, redrawn the usual way: by replacing a JupyterChart's chart.
SAME_CHART = """
import altair as alt, ipywidgets as w
from rules_explorer.core.odds import Odds
from rules_explorer.games.catalog import CALCULATORS
from rules_explorer.views.state import State
alt.JupyterChart.enable_offline()
def drawn(value):
    state = State(CALCULATORS[NAME], {SLIDER: value})
    return state.view.draw(state.scene(Odds(state.calculator, state.given()))).chart
template = alt.LayerChart.from_dict({**drawn(FIRST).spec, "width": 680})
def chart(value):
    copy = template.copy(deep=False)
    copy.datasets = drawn(value).data
    return copy
slider = w.IntSlider(FIRST, FIRST, FIRST + 13)
view = alt.JupyterChart(chart(FIRST), embed_options={"renderer": "svg"})
slider.observe(lambda change: setattr(view, "chart", chart(change.new)), "value")
w.VBox([slider, view])
"""

# The least that any widget can do: the kernel changes one number in a ready-made picture.
FLOOR = """
import ipywidgets as w
picture = '<div class="vega-embed"><svg class="marks"><g class="role-mark"><path d="M0 0h{}v9z"/>'
slider, view = w.IntSlider(0, 0, 99), w.HTML(picture.format(0))
slider.observe(lambda change: setattr(view, "value", picture.format(change.new)), "value")
w.VBox([slider, view])
"""

# From a key press on a slider until the frame with the new chart is painted. Each value is new.
# A slider without the focus gets no answers ahead, so each of its moves goes through the kernel.
REDRAW = """async (handle, [steps, drawing, focused]) => {
  const picture = () =>
    document.querySelector(`${drawing} svg.marks:has(.role-mark path)`)?.innerHTML;
  const pause = () => new Promise((resolve) => setTimeout(resolve, 400));
  const afterPaint = (then) =>
    requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
  const times = [];
  if (focused) handle.focus();
  await pause();
  for (let step = 0; step < steps; step++) {
    const [before, began] = [picture(), performance.now()];
    let drawn;
    const changes = new MutationObserver(
      () => picture() && picture() !== before && afterPaint(() => (drawn = performance.now())));
    const everything = { subtree: true, childList: true, attributes: true };
    changes.observe(document.querySelector(drawing), everything);
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await pause();
    changes.disconnect();
    if (drawn) times.push(drawn - began);
  }
  return times;
}"""

# A slider of each single-blow explorer that changes its opening chart, and where it starts.
SLIDERS = {
    "one_ring.roll": ("tn", 8), "one_ring.hit": ("injury", 10), "one_ring.attack": ("parry", 0),
    "gurps.defense": ("weapon_skill", 8), "gurps.attack": ("attack_skill", 5),
    "gurps.protect": ("attack_skill", 5), "gurps.riposte": ("foe_defense", 5),
    "gurps.survival": ("ht", 5), "kloane.attack": ("foe_ac", 6), "kloane.fumble": ("ac", 6),
    "kloane.outnumbered": ("ac", 6), "kloane.cleave": ("foe_ac", 6),
    "kloane.two_fisted": ("attack_bonus", 0), "kloane.defend": ("ac", 6),
}  # fmt: skip


def write_bare(folder, source):
    notebook = nbformat.read(shipped() / "start.ipynb", 4)
    notebook.cells = [new_code_cell(source)]
    nbformat.write(notebook, folder / "bare.ipynb")


@contextmanager
def workshop():
    """A browser, and a folder that holds the bare notebook."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        write_bare(Path(folder), BARE)
        yield launch_chromium(playwright), Path(folder)


def open_bare(page, lab):
    page.goto(f"{lab.url}lab/tree/bare.ipynb?token={TOKEN}&reset")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    page.locator(".vega-embed svg.marks").wait_for()


def sliders():
    with workshop() as (browser, home), serve(home, "--dir", home) as lab:

        def replacing(source):
            write_bare(home, source)
            with offline_page(browser) as page:
                open_bare(page, lab)
                page.wait_for_timeout(1000)
                handle = page.locator(".noUi-handle")
                return median(handle.evaluate(REDRAW, [13, ".jp-OutputArea", True]))

        def ours(name, slider, first, more="", steps=13, focused=True):
            with offline_page(browser) as page:
                query = f"reset&calculator={name}&{slider}={first}{more}"
                explorer = OnScreen.in_lab(page, lab, query=query)
                page.wait_for_url(f"**{slider}={first}**")
                page.wait_for_timeout(1000)
                handle = explorer.handle(slider)
                return median(handle.evaluate(REDRAW, [steps, ".rx-canvas", focused]))

        yield f"a bare round trip to the kernel: {replacing(FLOOR):.0f} ms"
        yield f"replacing a JupyterChart of nine plain bars: {replacing(BARE):.0f} ms"
        assert SLIDERS.keys() == {name for name, each in CALCULATORS.items() if not each.is_fight}
        for name, (slider, first) in SLIDERS.items():
            theirs = replacing(f"NAME, SLIDER, FIRST = {name, slider, first}{SAME_CHART}")
            yield compared(name, ours(name, slider, first) / 1000, theirs / 1000, "JupyterChart")
            unready = ours(name, slider, first, focused=False)
            yield f"  with nothing sent ahead: {unready:.0f} ms; {theirs / unready:.1f}× as fast"
        for focused, how in ((True, ""), (False, ", with nothing sent ahead")):
            move = partial(ours, "one_ring.attack", "athletics", 0, steps=6, focused=focused)
            plain = move()
            for color in ("best", "loss"):
                mapped = move(f"&view=map&color={color}")
                yield (
                    f"one_ring.attack's Map by {color}{how}: {mapped:.0f} ms;"
                    f" {mapped / plain:.1f}× a plain move"
                )
        with offline_page(browser) as page:
            explorer = OnScreen.in_lab(page, lab, query="reset&calculator=one_ring.hit&loss=1")
            page.wait_for_url("**loss=1**")
            explorer.drag("loss", *[abs(step % 80 - 40) / 45 for step in range(400)], 1, pause=5)
            began = time.perf_counter()
            explorer.notes.get_by_role("cell", name="40", exact=True).wait_for()
            yield (
                "the last answer of a drag of 400 moves came"
                f" {(time.perf_counter() - began) * 1000:.0f} ms after it"
            )
        with offline_page(browser) as page:
            others = set(lab.kernels())
            explorer = OnScreen.in_lab(page, lab, "gurps.ipynb", "reset")
            explorer.press("Formula")
            explorer.root.locator("math").first.wait_for()
            (kernel,) = set(lab.kernels()) - others
            yield (
                "a kernel with a game's notebook and sympy:"
                f" {kernel.memory_info().rss / 1e6:.0f} MB"
            )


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
            view = "working" if CALCULATORS[name].is_fight else "formula"
            explorer = OnScreen.in_app(
                pages.enter_context(offline_page(browser, PHONE)),
                app,
                f"calculator={name}&view={view}",
            )
            explorer.notes.locator("h2").first.wait_for()
            explorer.press("Odds")
            explorer.chart.wait_for()
        processes = [psutil.Process(app.process.pid), *app.kernels()]
        assert len(processes) == 7
        yield (
            "a server and six players:"
            f" {sum(each.memory_info().rss for each in processes) / 1e6:,.0f} MB"
        )
