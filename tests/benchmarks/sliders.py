"""From a slider's move to the new chart, timed inside JupyterLab."""

import shutil
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.question.fights import FightCalculator
from tests.benchmarks.pages import BARE, open_bare, workshop, write_bare
from tests.benchmarks.timing import compared
from tests.browser.explorer import OnScreen
from tests.browser.servers import TOKEN, offline_page, serve

# The explorer's own opening chart, redrawn the usual way: by replacing a JupyterChart's chart.
SAME_CHART = """
import altair as alt, ipywidgets as w
from rules_explorer.question.odds import Odds
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.setup import Setup
alt.JupyterChart.enable_offline()
def drawn(value):
    state = Setup(CALCULATORS[NAME], {SLIDER: value})
    return state.view.draw(state.scene(Odds(state.calculator, state.given()))).chart
template = alt.LayerChart.from_dict({**drawn(FIRST).spec, "width": 680})
def chart(value):
    copy = template.copy(deep=False)
    copy.datasets = drawn(value).data
    return copy
slider = w.IntSlider(FIRST, FIRST, FIRST + 99)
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

# From a key press until the frame with the new chart is painted; null if none comes in 2 s.
MOVE = """async (handle, drawing) => {
  const picture = () =>
    document.querySelector(`${drawing} svg.marks:has(.role-mark path)`)?.innerHTML;
  const afterPaint = (then) =>
    requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
  const [before, began] = [picture(), performance.now()];
  let drawn;
  const changes = new MutationObserver(
    () => picture() && picture() !== before && afterPaint(() => (drawn = performance.now())));
  const everything = { subtree: true, childList: true, attributes: true };
  changes.observe(document.querySelector(drawing), everything);
  handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  for (let waits = 0; !drawn && waits < 5; waits++)
    await new Promise((resolve) => setTimeout(resolve, 400));
  changes.disconnect();
  return drawn ? drawn - began : null;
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
FIGHT_SLIDERS = (
    ("one_ring.choice", "endurance", 12),
    ("one_ring.choice", "loss", 3),
    ("gurps.duel", "weapon_skill", 8),
    ("gurps.duel", "hp_lost", 0),
)


def replacing(source, page, lab, notebook):
    write_bare(notebook, source)
    open_bare(page, lab, notebook.name)
    handle = page.locator(".noUi-handle")
    handle.focus()
    return partial(handle.evaluate, MOVE, ".jp-OutputArea")


def ours(name, slider, first, page, lab, notebook, *, focused=True, more=""):
    """A slider without the focus gets no answers ahead, so its moves go through the kernel."""
    shutil.copy(notebook.with_name("start.ipynb"), notebook)
    query = f"reset&calculator={name}&{slider}={first}{more}"
    explorer = OnScreen.in_lab(page, lab, notebook.name, query)
    page.wait_for_url(f"**{slider}={first}**")
    explorer.chart.wait_for()
    if focused:
        explorer.handle(slider).focus()
    return partial(explorer.handle(slider).evaluate, MOVE, ".rx-canvas")


def end_kernels(page, lab):
    """A kernel that outlived its page would hand its caches to the next one."""
    sessions, token = f"{lab.url}api/sessions", {"Authorization": f"token {TOKEN}"}
    for session in page.request.get(sessions, headers=token).json():
        page.request.delete(f"{sessions}/{session['id']}", headers=token)


def take_turns(browser, lab, home, *openers, redraws=13):
    """Each page's median in ms. They move in turn, so a busy moment slows them all alike."""
    with ExitStack() as stack:
        moves = []
        for place, open_in in enumerate(openers):
            page = stack.enter_context(offline_page(browser))
            moves.append(open_in(page, lab, home / f"page-{place}.ipynb"))
        page.wait_for_timeout(1000)
        rounds = []
        for _ in range(2 * redraws):  # some charts change only at every second step
            times = [move() for move in moves]
            rounds += [times] * (None not in times)
            if len(rounds) == redraws:
                break
        end_kernels(page, lab)
        return [median(times) for times in zip(*rounds, strict=True)]


def explorers(race):
    floor, bare = race(partial(replacing, FLOOR), partial(replacing, BARE))
    yield f"a bare round trip to the kernel: {floor:.0f} ms"
    yield f"replacing a JupyterChart of nine plain bars: {bare:.0f} ms"
    # No slider changes the opening chart of plain dice.
    assert SLIDERS.keys() | {"dice.compare"} == {
        name for name, each in CALCULATORS.items() if not isinstance(each, FightCalculator)
    }
    for name, (slider, first) in SLIDERS.items():
        theirs, unready, ready = race(
            partial(replacing, f"NAME, SLIDER, FIRST = {name, slider, first}{SAME_CHART}"),
            partial(ours, name, slider, first, focused=False),
            partial(ours, name, slider, first),
        )
        yield compared(name, ready / 1000, theirs / 1000, "JupyterChart")
        yield f"  with nothing sent ahead: {unready:.0f} ms; {theirs / unready:.1f}× as fast"


def maps(race):
    colors = ("best", "loss")
    for focused, how in ((True, ""), (False, ", with nothing sent ahead")):
        explorer = partial(ours, "one_ring.attack", "athletics", 0, focused=focused)
        views = [partial(explorer, more=f"&view=map&color={color}") for color in colors]
        plain, *mapped = race(explorer, *views, redraws=6)
        for color, taken in zip(colors, mapped, strict=True):
            yield (
                f"one_ring.attack's Map by {color}{how}: {taken:.0f} ms;"
                f" {taken / plain:.1f}× a plain move"
            )


def fights():
    """A fight's answers are never sent ahead, so its peer is a blow's move through the kernel."""
    with workshop() as (browser, home), serve(home, "--dir", home) as lab:
        blow = partial(ours, "one_ring.hit", "injury", 10, focused=False)
        for name, slider, first in FIGHT_SLIDERS:
            plain, taken = take_turns(browser, lab, home, blow, partial(ours, name, slider, first))
            yield f"{name}, {slider}: {taken:.0f} ms; {taken / plain:.1f}× a blow's {plain:.0f} ms"


def sliders():
    with workshop() as (browser, home), serve(home, "--dir", home) as lab:
        race = partial(take_turns, browser, lab, home)
        yield from explorers(race)
        yield from maps(race)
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
            explorer.look_at("formula")
            explorer.root.locator("math").first.wait_for()
            (kernel,) = set(lab.kernels()) - others
            yield (
                "a kernel with a game's notebook and sympy:"
                f" {kernel.memory_info().rss / 1e6:.0f} MB"
            )
