"""The phone page's Python, handled as the browser does."""

import html
import json
import re
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.site.standalone import Standalone, as_entries, lent_party


class Card(NamedTuple):
    name: str
    points: int | None
    is_the_target: bool
    notes: str

    @classmethod
    def read(cls, card):
        name, notes = re.search(r"<b>(.*?)</b>(?: <small>(.*?)</small>)?</button>", card).groups("")
        points = re.search(r"rx-points.*?<b>(.*?)</b>", card)
        points = points and int(points[1].replace("−", "-"))
        return cls(html.unescape(name), points, 'aria-pressed="true"' in card, notes)


class Phone:
    def __init__(self, query="", party=(), kept=(), kind="link"):
        self.kept, self.sent = dict(kept), []
        self.page = Standalone(lent_party(as_entries(list(party))), self._heard)
        arrival = {"entries": self.kept, "query": query, "kind": kind, "playing": True}
        self.ask("arrive", json.dumps(arrival))

    def ask(self, request, value=""):
        self.page.channel.receive({"ask": request, "value": value}, [])
        self.stages = list(self.page.screen().stages())
        self.parts = {n: html for stage in self.stages for n, html in stage["parts"].items()}
        return self

    def text(self, part):
        return Markup(self.parts[part]).striptags()

    def __getitem__(self, name):
        return self.page.screen().state.setup.given()[name]

    @property
    def query(self):
        return next(each["traits"]["query"] for each in reversed(self.sent) if "traits" in each)

    @property
    def buttons(self):
        """What each button or entry of a list reports, by its words."""
        found = re.findall(r'value="(\[.*?)">(.*?)</', self.parts["controls"])
        return {Markup(text).striptags(): html.unescape(value) for value, text in found}

    @property
    def happened(self):
        """The words of the main buttons."""
        main = self.parts["controls"].partition("rx-happened")[2]
        return [Markup(text).striptags() for text in re.findall(r'value="\[.*?">(.*?)</', main)]

    @property
    def cards(self):
        """By each foe's number."""
        found = re.findall(r'data-foe="(\d+)"(.*?)</li>', self.parts["foes"], re.DOTALL)
        return {int(number): Card.read(card) for number, card in found}

    def tap(self, *labels):
        for label in labels:
            self.ask(
                "report",
                next(
                    v
                    for text, v in self.buttons.items()
                    if text.removeprefix("Or: ").lower().startswith(label.lower())
                ),
            )
        return self

    def number(self, name):
        controls = self.parts["controls"] + self.parts["sheet"]
        return int(re.search(rf'data-input="{name}" data-value="(.*?)"', controls)[1])

    def reopened(self, query=None, kind="last", party=()):
        kept = {key: text for key, text in self.kept.items() if text}
        return Phone(self.query if query is None else query, party, kept, kind)

    def _heard(self, message, _):
        self.sent.append(message)
        self.kept.update(message.get("store", {}))
