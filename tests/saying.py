"""The choices and figures in a sentence, whatever the words around them."""

import re


def says(*parts):
    """A pattern for these parts, whole and in order, in one sentence, with no figure between.

    JavaScript reads it too, so it suits Playwright's `expect`.
    """
    return re.compile(r"[^\d.]*".join(map(_whole, map(str, parts))))


def _whole(part):
    before = r"(?<![\d−])(?<!\d\.)" if part[0].isdigit() else ""
    after = r"(?!\.?\d)" if part[-1].isdigit() else ""
    return f"{before}{re.escape(part)}{after}"
