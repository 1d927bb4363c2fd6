"""A file's text: decoding it, making it safe to print, and telling when it is not ours."""

import re
from collections.abc import Mapping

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
    is_garbled = "\0" in text or found.contains_replacement_characters
    if is_garbled or not encoding.startswith(("utf", GUESSED_ENCODING)):
        raise BadInput(f"This is not text in UTF-8, Windows-1252 or marked UTF-16. {KINDS}")
    return text, encoding


def one_line(text: str) -> str:
    line = " ".join(UNPRINTABLE.sub("\ufffd", text[: 10 * LONGEST_NAME]).split())
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"


SAVE_AGAIN = "Open it in a current version of GCS and save it again."
TOO_OLD = f"This sheet is in an old GCS format, which stores no skill levels. {SAVE_AGAIN}"

_WAY_OUT = "Give the character's GCS sheet, or type its numbers into a party file (CSV or .xlsx)."
_GCA = f"This file is from GURPS Character Assistant (GCA), which is not read. {_WAY_OUT}"
_TEMPLATE = (
    "This is a GCS template, not a character. In GCS, apply it to a character sheet and save that."
)
_FIRST_ELEMENT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?P<name>[\w.-]+)(?P<attributes>[^>]*)")
_GCA_4 = re.compile(r"\s*Ver\b.*\bGURPS Character Assistant|\s*Ver\s+\d.*^\[Character", re.M | re.S)


def what_text_is(text: str, filename: str) -> str:
    """For text that is not JSON. Nothing, if it may be a party file."""
    start = text[:2000]
    if not (element := _FIRST_ELEMENT.match(start)):
        is_gca_4 = _GCA_4.match(start) or (
            filename.lower().endswith(".gca4") and start[:3] == "Ver"
        )
        return _GCA if is_gca_4 else ""
    name = element["name"].lower()
    if name.startswith("gca") or "gca" in element["attributes"].lower():
        return _GCA
    if name == "root":
        return f"This looks like a Fantasy Grounds export, which is not read. {_WAY_OUT}"
    return {"character": TOO_OLD, "template": _TEMPLATE}.get(name, "")


def what_json_is(fields: Mapping[str, object]) -> str:
    """Nothing, if it may be a GCS character sheet."""
    if fields.keys() & {"system", "data"} and fields.keys() & {"items", "token", "prototypeToken"}:
        return f"This is a Foundry VTT actor, which is not read. {_WAY_OUT}"
    if "version" not in fields or "attributes" in fields:
        return ""
    if "rows" in fields:
        return (
            "This is a GCS library of traits, skills or equipment. Give a character's .gcs sheet."
        )
    has_lists = fields.keys() & {"traits", "advantages", "skills", "spells", "equipment"}
    is_unmarked = "type" not in fields and "profile" not in fields and has_lists
    return _TEMPLATE if fields.get("type") == "template" or is_unmarked else ""
