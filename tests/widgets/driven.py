import json
import threading

from markupsafe import Markup


class Driven:
    """A page, handled through its widgets."""

    def __init__(self, page):
        self.page, self.downloads = page, []
        self.sent, self.kept = [], {}
        page._bridge.send = lambda message, _: self.sent.append(message)
        page._bridge.channel.store = self.kept.update
        page._bridge.channel.download = lambda name, content: self.downloads.append(content)

    def find(self, style):
        waiting = [self.page]
        while style not in (widget := waiting.pop())._dom_classes:
            waiting += getattr(widget, "children", ())
        return widget

    def text(self, style):
        for thread in threading.enumerate():
            if thread.name == "rules-explorer":
                thread.join()
        shown = self.frame.verdict if style == "rx-verdict" else self.find(style).value
        return Markup(shown).striptags()

    @property
    def frame(self):
        return self.find("rx-live").frame

    def ahead(self, slider, have=()):
        """What the kernel sends when the browser asks it to look ahead along a slider."""
        answer, sent = self.find("rx-live"), []
        answer.send = sent.append
        answer._handle_custom_msg({"ask": "ahead", "slider": slider, "have": list(have)}, [])
        return dict(sent[0]["frames"]), sent[0]["rest"]

    def __getitem__(self, name):
        return self.find(f"rx-input-{name}").value

    def __setitem__(self, name, value):
        self.find(f"rx-input-{name}").value = value

    def arrive(self, entries=(), query="", kind="last"):
        """As the browser does, with what it has kept."""
        self.ask("arrive", json.dumps({"entries": dict(entries), "query": query, "kind": kind}))
        return self

    def unfold(self, title):
        waiting = [self.page]
        while not getattr(widget := waiting.pop(), "description", "").startswith(title):
            waiting += getattr(widget, "children", ())
        widget.click()

    def ask(self, request, value="", content=b""):
        self.page._asked(request, value, content)
