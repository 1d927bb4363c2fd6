"""A share of a blow that is saved."""

from rules_explorer.errors import RuleError, shown
from rules_explorer.rolls.tree import Effect, Outcome

HALVED, TWELFTHS_SAVED = Effect("halved"), Effect("twelfths_saved")
TWELFTHS = {"quarter": 3, "third": 4, "half": 6, "two_thirds": 8, "three_quarters": 9}


def saves(share: str) -> Outcome:
    """The figure is named for the text's share, whatever the dials make it."""
    if share not in TWELFTHS:
        raise RuleError(f"saves({shown(share)}) is not allowed: give one of {', '.join(TWELFTHS)}.")
    return HALVED + TWELFTHS_SAVED(TWELFTHS[share])
