"""What a Kloane sheet calls things, and what its words say."""

from rules_explorer.rules import SheetLayout, Value


def _weapon(text: str) -> dict[str, Value]:
    if not any(map(str.isalpha, text)):
        return {}
    return {"arms": "razors" if "razor" in text.lower() else "ordinary"}


def _gear(text: str) -> dict[str, Value]:
    return {"arms": "razors"} if "razor" in text.lower() else {}


def _class(text: str) -> dict[str, Value]:
    """A Star Knight is a psychic, and carries a beamrazor."""
    if "star knight" in text.lower() or text.lower() == "knight":
        return {"arms": "razors", "foes_psychic": True}
    return {"foes_psychic": True} if text.lower().startswith("psychic") else {}


SHEET = SheetLayout(
    clues={
        "attack, gear, equipment": _gear,
        "weapon, weapons, main weapon": _weapon,
        "class, class level": _class,
    },
    shown_by={"arms": ("razor_ac", "way_of_balance")},
)
