"""The explorer as a user handles it."""

import re
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rules_explorer.page.tabs.catalog import GROUPS
from tests.browser.servers import PATIENCE_MS, TOKEN

expect.set_options(timeout=PATIENCE_MS)


class OnScreen:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".rx-root[data-ready]:visible").first
        self.verdict = self.root.locator(".rx-verdict")
        self.chart = self.root.locator(".rx-canvas svg")
        self.notes = self.root.locator(".rx-notes")
        self.notices = self.root.locator(".rx-notices:has(.rx-notice)")

    @classmethod
    def in_lab(cls, page, server, notebook="start.ipynb", query=""):
        page.goto(f"{server.url}lab/tree/{notebook}?token={TOKEN}{query and '&'}{query}")
        return cls(page).ready()

    @classmethod
    def in_app(cls, page, server, query=""):
        page.goto(f"{server.url}{query and '?'}{query}")
        return cls(page).ready()

    def ready(self):
        self.root.wait_for()
        return self

    def idle(self):
        working = self.root.locator("[data-status=adding], [data-status=busy], [data-status=stale]")
        expect(working).to_have_count(0, timeout=3 * PATIENCE_MS)

    def control(self, name):
        return self.root.locator(f".rx-input-{name}")

    def handle(self, name):
        return self.control(name).locator(".noUi-handle")

    def reach_for(self, name, answers):
        """Point at a slider until this many answers have come. A busy machine sends fewer."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while int(self.control(name).get_attribute("data-ahead") or 0) < answers:
            assert time.monotonic() < deadline, "the answers did not come"
            self.page.mouse.move(0, 0)
            self.handle(name).hover()
            self.page.wait_for_timeout(1000)  # pointing again would start the count again

    def nudge(self, name, steps):
        for _ in range(abs(steps)):
            self.handle(name).press("ArrowRight" if steps > 0 else "ArrowLeft")

    def drag(self, name, *shares, pause=0):
        """Hold the handle, and move it through these shares of the slider's length."""
        self.handle(name).hover()
        track = self.control(name).locator(".noUi-target").bounding_box()
        self.page.mouse.down()
        for share in shares:
            self.page.mouse.move(track["x"] + share * track["width"], track["y"])
            self.page.wait_for_timeout(pause)
        self.page.mouse.up()

    def choose(self, name, label):
        select = self.control(name).locator("select")
        option = select.locator("option").filter(
            has_text=re.compile(r"\s".join(map(re.escape, label.split())))
        )
        select.select_option(index=option.first.evaluate("option => option.index"))

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def look_at(self, view):
        """By its name in a link."""
        group, tab = next((g, t) for g, tabs in GROUPS.items() for t in tabs if t.name == view)
        self.root.locator(".rx-tabs").get_by_role("button", name=group).click()
        expect(self.root.locator(".rx-tabs .mod-active")).to_have_text(group)
        chip = self.root.locator(".rx-views button").filter(has_text=tab.label)
        chip.wait_for(state="attached")
        if chip.is_visible():
            chip.click()

    def ask(self, name):
        self.control("question").locator("select").select_option(name)

    def unfold(self, title):
        self.root.locator(".rx-more").filter(has_text=title).click()

    def reading(self, name):
        return self.control(name).locator(".widget-readout")

    def picked(self, name):
        return self.control(name).locator("option:checked")

    def save_as(self, name):
        seat = self.root.locator(".rx-seat-hero")
        seat.get_by_text("Save as").click()
        seat.get_by_placeholder("Name").fill(name)
        seat.get_by_role("button", name="Keep").click()
        expect(self.picked("character")).to_have_text(name)

    def link(self):
        self.press("Copy link")
        return self.root.locator(".rx-copied input").input_value()

    def upload(self, name, content):
        files = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.root.locator("input[type=file]").set_input_files(files)

    def download(self, label):
        with self.page.expect_download() as started:
            self.press(label)
        return started.value.path().read_bytes()


def accessibility_faults(page, within=".rx-root"):
    """What axe-core finds in our part of the page."""
    violations = Axe().run(page, context=within).response["violations"]
    return [(fault["id"], node["html"][:200]) for fault in violations for node in fault["nodes"]]


def scrolls_sideways(page):
    whole = page.locator("#rendered_cells, html:has([data-site])")
    return whole.evaluate("page => page.scrollWidth > page.clientWidth")
