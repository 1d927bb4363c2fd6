"""The roll and Hope, in words. The dice themselves are `feat_roll`."""

from rules_explorer.games.one_ring.fighters import Spirit
from rules_explorer.rules import modeling
from rules_explorer.rules import Note, Origin, when

ROLL_NOTE = Note(
    Origin.BASE,
    "The roll",
    "Roll the Feat die and a d6 for each rank, and reach the target number (TN). The Feat die shows"
    " 1 to 10, the rune or the Eye. For a hero the rune is the good icon, and reaches any TN; the"
    " Eye counts 0, and the other dice may still succeed. For a foe the two change places. Each 6"
    " is a T: a success with one is great, with two extraordinary. When Weary, a d6 showing 1 to 3"
    " counts 0.",
)
HOPE_NOTES = (
    Note(
        Origin.BASE,
        "Hope",
        "After a roll, a point of Hope adds an Attribute to the total. It never makes a T.",
        when(Spirit, lambda hero: hero.hope),
    ),
    modeling(
        "When Hope is spent",
        "Exactly when it changes the outcome, even if it only saves the armor.",
        when(Spirit, lambda hero: hero.hope),
    ),
)
