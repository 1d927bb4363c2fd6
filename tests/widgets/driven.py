import threading

from markupsafe import Markup


class Driven:
    """A page, handled through its widgets."""

    def __init__(self, page):
        self.page, self.downloads = page, []
        page._bridge.download = lambda name, content: self.downloads.append(content)

    def find(self, style):
        waiting = [self.page]
        while style not in (widget := waiting.pop())._dom_classes:
            waiting += getattr(widget, "children", ())
        return widget

    def text(self, style):
        for thread in threading.enumerate():
            if thread.name == "rules-explorer":
                thread.join()
        return Markup(self.find(style).value).striptags()

    def __getitem__(self, name):
        return self.find(f"rx-input-{name}").value

    def __setitem__(self, name, value):
        self.find(f"rx-input-{name}").value = value

    def ask(self, request, value="", content=b""):
        self.page._asked(request, value, content)
