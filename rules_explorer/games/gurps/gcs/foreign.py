"""Files that people take for a GCS sheet, and what to tell them."""

import re
from collections.abc import Mapping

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
