"""Bytes as text, and other people's text made safe to print."""

import re

from rules_explorer.characters.character import LONGEST_NAME
from rules_explorer.errors import BadInput

GUESSED_ENCODING = "cp1252"
KINDS = "Give a GCS sheet, or a party file saved as CSV or .xlsx."
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    from bs4 import UnicodeDammit  # the site starts sooner without it

    found = UnicodeDammit(content, user_encodings=["utf-8", GUESSED_ENCODING])
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
    if "\0" in text or not encoding.startswith(("utf", GUESSED_ENCODING)):
        raise BadInput(f"This is not text in UTF-8, Windows-1252 or marked UTF-16. {KINDS}")
    return text, encoding


def one_line(text: str) -> str:
    line = " ".join(UNPRINTABLE.sub("\ufffd", text[: 10 * LONGEST_NAME]).split())
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"
