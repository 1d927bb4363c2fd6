"""The site beside the app, on the same phone page: starting, downloading, and a tap."""

import gzip
import time
from contextlib import contextmanager
from itertools import product
from statistics import median

from tests.benchmarks.pages import workshop
from tests.benchmarks.timing import compared
from tests.browser.hosts import build, hosted, pyodide_copy
from tests.browser.phone import InHand
from tests.browser.servers import PHONE, offline_page, serve

# Each tap comes to a value that has not been seen, so that no answer is an earlier one.
TAPS = {
    "gurps.defense": ("modifier", -7),
    "gurps.attack": ("attack_skill", 5),
    "one_ring.choice": ("loss", 2),
    "gurps.duel": ("attack_skill", 7),
}

# From a tap on +, or on the next number but one, until the frame with its advice is painted.
TAP = """async (more, by) => {
  if (by > 1) {
    more.previousElementSibling.click();
    await new Promise((resolve) => setTimeout(resolve, 100));
    more = document.querySelector(".rx-grid [aria-current]").nextSibling.nextSibling;
  }
  const advice = document.querySelector("[data-part=advice]");
  const began = performance.now();
  more.click();
  await new Promise((resolve) => {
    new MutationObserver(() => advice.ariaBusy || resolve()).observe(advice, { attributes: true });
  });
  await new Promise((resolve) =>
    requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })));
  return performance.now() - began;
}"""


@contextmanager
def both():
    with workshop() as (browser, home):
        build(home / "site", "--pyodide", pyodide_copy())
        with hosted(home / "site") as host, serve(home, "app") as app:
            yield browser, host, app


def _seconds_to_answer(page, host, name):
    """Until the advice shows at all, and until it is live."""
    began = time.perf_counter()
    page.goto(f"{host.url}?calculator={name}")
    hand = InHand(page)
    hand.headline.filter(has_not_text="Working it out").wait_for()
    shown = time.perf_counter() - began
    hand.ready().part("sheet").locator("h2").first.wait_for(state="attached")
    hand.step(TAPS[name][0], 1)
    hand.root.locator("[data-part=advice]:not([aria-busy])").wait_for()
    return shown, time.perf_counter() - began


def site():
    with both() as (browser, host, app):
        for name in ("gurps.defense", "one_ring.choice"):
            runs = []
            for _ in range(3):
                with offline_page(browser, PHONE) as page:
                    first = _seconds_to_answer(page, host, name)
                    page.locator("[data-prepared]").wait_for(timeout=300_000)
                    page.evaluate("localStorage.clear()")
                    again = _seconds_to_answer(page, host, name)
                with offline_page(browser, PHONE) as page:
                    runs.append((*first, again[1], _seconds_to_answer(page, app, name)[1]))
            shown, live, later, in_app = map(median, zip(*runs, strict=True))
            yield (
                f"{name}: shown in {shown:.1f} s, live in {live:.1f} s, and in {later:.1f} s on a"
                f" later visit ({later / live:.2f}× the first); the app: {in_app:.1f} s"
            )
        files = [path for path in host.folder.rglob("*") if path.is_file()]
        for what, paths in {
            "the site's own files": [p for p in files if not p.parent.name.startswith("pyodide")],
            "Pyodide": [
                p for p in files if p.parent.name.startswith("pyodide") and p.suffix != ".whl"
            ],
            "NumPy": [p for p in files if p.suffix == ".whl"],
        }.items():
            contents = [path.read_bytes() for path in paths]
            plain, packed = sum(map(len, contents)), sum(len(gzip.compress(c)) for c in contents)
            yield f"{what}: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"


def taps():
    """A step of 1 is − or +. One of 2 stands for any other tap, which cannot be foreseen."""
    with both() as (browser, *hosts):
        for (name, (field, first)), by in product(TAPS.items(), (1, 2)):
            with offline_page(browser, PHONE) as one, offline_page(browser, PHONE) as other:
                query = f"calculator={name}&{field}={first}"
                hands = [InHand.open(*at, query) for at in zip((one, other), hosts, strict=True)]
                one.evaluate("navigator.serviceWorker.ready.then(() => {})")
                times = [[_tap(hand, field, by) for hand in hands] for _ in range(15 // by)]
                on_site, in_app = map(median, zip(*times, strict=True))
                yield compared(f"{name}, by {by}", on_site / 1000, in_app / 1000, "the app")


def _tap(hand, field, by):
    hand.settled().page.wait_for_timeout(300)
    return hand.field(field).get_by_label("More").evaluate(TAP, by)
