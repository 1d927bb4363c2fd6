"""A file's bytes as text."""

from rules_explorer.errors import BadInput

GUESSED_ENCODING = "cp1252"
KINDS = "Give a GCS sheet, or a party file saved as CSV or .xlsx."


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    from bs4 import UnicodeDammit  # the site starts sooner without it

    found = UnicodeDammit(content, user_encodings=["utf-8", GUESSED_ENCODING])
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
    is_garbled = "\0" in text or found.contains_replacement_characters
    if is_garbled or not encoding.startswith(("utf", GUESSED_ENCODING)):
        raise BadInput(f"This is not text in UTF-8, Windows-1252 or marked UTF-16. {KINDS}")
    return text, encoding
