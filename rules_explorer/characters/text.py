"""Bytes as text, however they were saved, and other people's text made safe to print."""

import codecs
import re

from rules_explorer.characters.character import LONGEST_NAME
from rules_explorer.errors import BadInput

GUESSED_ENCODING = "Windows-1252"
KINDS = "Give a GCS sheet, or a party file saved as CSV or .xlsx."
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")

# UTF-32's mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff"), encoding
    raise BadInput(f"This is not text in UTF-8, UTF-16 or {GUESSED_ENCODING}. {KINDS}")


def one_line(text: str) -> str:
    line = " ".join(UNPRINTABLE.sub("\ufffd", text[: 10 * LONGEST_NAME]).split())
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows in the zero that goes with every Latin letter.
    even, odd = content[:4096:2].count(0), content[1:4096:2].count(0)
    if 8 * max(even, odd) > min(len(content), 4096):
        return ("UTF-16-BE" if even > odd else "UTF-16-LE",)
    return ("UTF-8", GUESSED_ENCODING)
