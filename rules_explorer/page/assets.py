"""The JavaScript and the styles that the widgets and the site have in common."""

from pathlib import Path

from rules_explorer.page.html import content_css

_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("host.js", "store.js", "address.js", "buttons.js", "patch.js", "thumbs.js", "play.js")


def static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def scripts() -> str:
    """To be joined with an entry point into one module."""
    return "\n".join(map(static, _SCRIPTS))


def styles() -> str:
    return content_css() + static("buttons.css") + static("play.css")
