"""The widget for all that needs the browser: the address, its store, files, and the phone page."""

from uuid import uuid4

import anywidget
import traitlets

from rules_explorer.characters.files import MAX_BYTES
from rules_explorer.page import assets, storage
from rules_explorer.page.channel import Asked, Channel
from rules_explorer.page.hosting import binder_launch
from rules_explorer.widgets.parts import static

_THIS_KERNEL = uuid4().hex
_SCRIPTS = ("lifeline.js", "controls.js", "bridge.js")


class Bridge(anywidget.AnyWidget):
    # anywidget takes one module, so these are joined, and only the last one exports.
    _esm = "\n".join((assets.scripts(), *map(static, _SCRIPTS)))
    _css = assets.styles() + static("explorer.css")

    opening = traitlets.Unicode().tag(sync=True)
    """What tells this page from others in its notebook. Without it, the browser keeps nothing."""
    kernel = traitlets.Unicode(_THIS_KERNEL).tag(sync=True)
    query = traitlets.Unicode().tag(sync=True)
    """What the address should hold."""
    visiting = traitlets.Bool().tag(sync=True)
    """Whether the numbers in it are not the ones that are stored."""
    launch = traitlets.Unicode().tag(sync=True)
    prefix = traitlets.Unicode(storage.PREFIX).tag(sync=True)
    max_upload = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, asked: Asked) -> None:
        super().__init__(launch=binder_launch())
        self.channel = Channel(lambda message, buffers: self.send(message, list(buffers)), asked)
        self.on_msg(lambda _, message, buffers: self.channel.receive(message, buffers))
