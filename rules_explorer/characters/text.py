"""Bytes as text, and other people's text made safe to print."""

import re

from charset_normalizer import from_bytes

from rules_explorer.characters.character import LONGEST_NAME
from rules_explorer.errors import BadInput

GUESSED_ENCODING = "cp1252"
KINDS = "Give a GCS sheet, or a party file saved as CSV or .xlsx."
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", GUESSED_ENCODING]


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    # A party is mostly commas and odd names, which the usual threshold would take for noise.
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100).best()
    if best is None or "\0" in (text := str(best)):
        raise BadInput(f"This is not text in UTF-8, UTF-16 or Windows-1252. {KINDS}")
    return text, best.encoding


def one_line(text: str) -> str:
    line = " ".join(UNPRINTABLE.sub("\ufffd", text[: 10 * LONGEST_NAME]).split())
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"
