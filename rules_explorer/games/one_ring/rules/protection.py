"""The Protection test, for heroes and foes alike."""

from functools import lru_cache
from typing import NamedTuple

from rules_explorer.rules import Cases, Effect, Node, Note, Origin, Part, Score, feat_roll
from rules_explorer.rules.rolls import FeatReading

WOUNDED = Effect("wounded")


class Protection(NamedTuple):
    dice: int
    injury: int
    weary: bool
    helm: int = 0
    hope: int = 0
    weighs_hope: bool = False


PROTECTION_NOTE = Note(
    Origin.BASE,
    "Protection test",
    "Roll the Feat die and the armor dice, and add the helm's bonus. The TN is the weapon's"
    " Injury. Weary applies.",
)


def protection_test(
    test: Protection, name: str = "Protection", symbol: str = "p", *, harder_by: int = 0
) -> Cases[FeatReading]:
    return feat_roll(
        name,
        test.dice,
        Score("Injury", test.injury).plus("your house rule", harder_by),
        symbol=symbol,
        bonus=("helm", test.helm),
        weary=test.weary,
        hope=test.hope,
        weighs_hope=test.weighs_hope,
    )


WOUND_NOTE = Note(
    Origin.RULING,
    "The Wound test",
    "It is a roll of its own that no defense cancels, with Weariness as it was before the blow.",
)


@lru_cache(maxsize=256)
def wound_test(test: Protection) -> Node:
    return (
        protection_test(test, "Wound test", symbol="w")
        .case("held", lambda roll: roll.met)
        .otherwise("failed", WOUNDED)
        .as_part(Part.TARGETS_OWN)
    )
