"""The phone page as a player handles it: by touch."""

import json
import re
import time

from playwright.sync_api import expect

from tests.browser.servers import PATIENCE_MS

NO_DOUBLE_TAP_MS = 400

expect.set_options(timeout=PATIENCE_MS)


class InHand:
    def __init__(self, page):
        self.page, self.root = page, page.locator(".rx-play")
        self.advice, self.odds, self.notices = map(self.part, ("advice", "odds", "notices"))
        self.headline = self.advice.locator(".rx-headline")

    @classmethod
    def open(cls, page, host, query=""):
        page.goto(f"{host.url}{query and '?'}{query}")
        return cls(page).ready()

    def ready(self):
        self.page.locator(".rx-play[data-ready]").wait_for()
        return self

    def settled(self):
        """Until the advice and the odds are for what is on screen."""
        self.page.locator(".rx-play:not([data-screen=home]) [data-part=odds] table").first.wait_for(
            state="attached"
        )
        expect(self.root.locator("[data-part=odds][aria-busy]")).to_have_count(0)
        return self

    def part(self, name):
        return self.root.locator(f"[data-part={name}]")

    def field(self, name):
        return self.root.locator(f"[data-input={name}]")

    def number(self, name):
        return self.field(name).locator(".rx-number")

    def tap(self, label):
        self.root.get_by_role("button", name=label, exact=True).tap()

    def play_as(self, name, question=None):
        """It opens on his fight, from where another question can be picked."""
        button = self.root.locator(f'[data-ask=play_as][data-value$="/{name}"]')
        if not button.is_visible():
            self.root.locator("details").filter(has_text=name).locator("summary").tap()
        button.tap()
        if question:
            expect(self.part("top")).to_contain_text(name)
            self.ask(question)
            self.is_on(question)

    def report(self, *labels):
        for label in labels:
            self.page.wait_for_timeout(NO_DOUBLE_TAP_MS)
            self.root.locator(".rx-taps:not([aria-busy]) button").filter(
                has_text=re.compile(f"^{label}")
            ).first.tap()

    def ask(self, name):
        self.part("top").locator("select").select_option(name)

    def is_on(self, question):
        """By Python's word. Until then, the controls on screen are the last question's."""
        expect(self.part("top").locator("[selected]")).to_have_attribute("value", question)

    def step(self, name, steps):
        for _ in range(abs(steps)):
            self.field(name).get_by_role("button", name="More" if steps > 0 else "Less").tap()

    def pick_number(self, name, number):
        self.number(name).tap()
        self._from_the_grid(number)

    def take_damage(self, amount):
        self.tap("Take damage")
        self._from_the_grid(amount)

    def link(self):
        self.tap("Copy link")
        return self.root.locator(".rx-copied input").first.input_value()

    def upload(self, name, content):
        files = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.root.locator("input[type=file]:visible").set_input_files(files)

    def scroll(self):
        """How far the page is scrolled, and how far it can be."""
        return self.page.evaluate(
            """() => {
              const page = document.getElementById("rendered_cells") ?? document.scrollingElement;
              return [page.scrollTop, page.scrollHeight - page.clientHeight];
            }"""
        )

    def _from_the_grid(self, number):
        self.page.wait_for_timeout(NO_DOUBLE_TAP_MS)
        self.root.get_by_role("dialog").get_by_role("button", name=str(number), exact=True).tap()
        self.page.wait_for_timeout(NO_DOUBLE_TAP_MS)


def swipe(page, start, across=0, down=0):
    """With a finger, from the middle of an element."""
    box, finger = start.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for move in range(11):
        at = {"x": x + across * move / 10, "y": y + down * move / 10}
        kind = "touchMove" if move else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
        page.wait_for_timeout(30)
    page.wait_for_timeout(150)  # so that the page does not fly on
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def double_tap(page, x, y):
    """The touches carry their own times, so that a busy machine cannot part them."""
    finger, began = page.context.new_cdp_session(page), time.time()
    touches = [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2
    for number, (kind, points) in enumerate(touches):
        touch = {"type": kind, "touchPoints": points, "timestamp": began + number * 0.06}
        page.wait_for_timeout(60)
        finger.send("Input.dispatchTouchEvent", touch)


# In every frame that is painted: the advice, if it is not dimmed, with the numbers beside it.
_WITNESS = """
requestAnimationFrame(function look() {
  const advice = document.querySelector("[data-part=advice]");
  const shown = advice?.offsetParent && getComputedStyle(advice).opacity > 0.5;
  const numbers = [...document.querySelectorAll("[data-part=controls] .rx-stepper")];
  const seen = JSON.stringify([
    advice?.querySelector(".rx-headline")?.textContent,
    Object.fromEntries(numbers.map(({ dataset }) => [dataset.input, Number(dataset.value)])),
  ]);
  if (shown && numbers.length && seen !== globalThis.lastSeen) saw((globalThis.lastSeen = seen));
  requestAnimationFrame(look);
});
"""


def witness(context):
    """A list that fills with each headline that is shown undimmed, and its numbers."""
    seen = []
    context.expose_function("saw", lambda text: seen.append(json.loads(text)))
    context.add_init_script(_WITNESS)
    return seen


def put_to_sleep(page, asleep=True):
    page.evaluate(
        """(value) => {
          if (value) Object.defineProperty(document, "hidden", { value, configurable: true });
          else delete document.hidden;
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        asleep,
    )
