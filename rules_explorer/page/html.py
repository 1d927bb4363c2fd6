"""HTML from the templates, with its scripts and styles. Users' text is escaped, and stays text."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules_explorer import words


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("rules_explorer.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        percent=words.percent,
        number=words.number,
        about=words.about,
        brief=words.brief,
        mid_sentence=words.mid_sentence,
    )
    return environment


def render(template: str, **parts: object) -> Markup:
    return Markup(_environment().get_template(f"{template}.html").render(parts))


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


def paragraph(text: str, style: str = "") -> Markup:
    return Markup('<p class="{}">{}</p>').format(style, text) if text else Markup()


def notices(messages: Iterable[str]) -> Markup:
    return Markup().join(paragraph(message, "rx-notice") for message in messages)


def content_css() -> str:
    return _environment().get_template("content.css").render()


_STATIC = Path(__file__).parent / "static"
_SCRIPTS = ("host.js", "store.js", "address.js", "buttons.js", "patch.js", "thumbs.js", "play.js")


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def scripts(names: Iterable[str] = _SCRIPTS) -> str:
    """What the widgets and the site share, to be joined with an entry point into one module."""
    return "\n".join(map(_static, names))


def styles() -> str:
    return content_css() + _static("buttons.css") + _static("play.css")
