"""For a game that reads its dice more closely than the rolls in `rules` do."""

from rules_explorer.dice.notation import MAX_LENGTH, NotationError, parse
from rules_explorer.rolls.feat import (
    HOPE_SPENT,
    KEEP_HOPE,
    SPEND_HOPE,
    WHETHER_TO_HOPE,
    FeatDice,
    FeatReading,
    at_stake,
)
from rules_explorer.rolls.target_numbers import (
    LAST_SUCCESS,
    LOWEST_SCORE,
    defends,
    hits,
    number_to_roll,
)
from rules_explorer.rolls.throws import Throw, Throws, throws_of

__all__ = [
    "HOPE_SPENT",
    "KEEP_HOPE",
    "LAST_SUCCESS",
    "LOWEST_SCORE",
    "MAX_LENGTH",
    "SPEND_HOPE",
    "WHETHER_TO_HOPE",
    "FeatDice",
    "FeatReading",
    "NotationError",
    "Throw",
    "Throws",
    "at_stake",
    "defends",
    "hits",
    "number_to_roll",
    "parse",
    "throws_of",
]
