"""Cleaving: a beamrazor's spare damage runs on into the next foe."""

from rules_explorer.games.kloane.fighters import Arms, Mark
from rules_explorer.rolls.notes import Note, Origin

NOTE = Note(
    Origin.TEXT,
    "Cleaving (optional)",
    "With a beamrazor, damage beyond a foe's hit points goes on to like foes in reach, unless they"
    " are psychics. A blow of 12 on pirates of 5 hit points kills two and does 2 to a third.",
)


def why_no_cleaving(arms: Arms, mark: Mark) -> str:
    if not arms.are_razors:
        return "Cleaving needs a beamrazor."
    return "Psychics cannot be cleaved." if mark.psychic else ""
