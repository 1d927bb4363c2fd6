"""The success roll: 3d6, at or under a score."""

from collections.abc import Callable

from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import (
    NOTHING, TWELFTHS_SAVED, Both, Effect, Node, Note, Origin, Roll, Score, defense_roll,
)  # fmt: skip
from rules_explorer.rules.rolls import number_to_roll

ROLL_NOTE = Note(
    Origin.BASE,
    "The roll",
    "Roll 3d6 at or under the score. A 3 or 4 always succeeds, and a 17 or 18 always fails. A"
    " defense may be tried at any score; any other roll fails if its score is below 3.",
)


WORKS = Effect("works")


class DamageRoll(Roll):
    def __init__(self, roll: Roll, saving: Callable[[int], Node]) -> None:
        super().__init__(roll.source, roll.branches)
        self.saving = saving


def _lessened(harm: Node, twelfths: int) -> Node:
    if twelfths and isinstance(harm, Both):
        return _lessened(harm.first, twelfths) + _lessened(harm.second, twelfths)
    return harm.saving(min(twelfths, 12)) if twelfths and isinstance(harm, DamageRoll) else harm


def defend(
    name: str, blow: Blow, score: Callable[[Blow], Score], made: Node, failed: Node, symbol: str
) -> Node:
    """The roll of a Dodge, a Block or a Parry, unless a house rule replaces it."""
    house = blow.dials.house
    if not house.changes(name.lower()):
        return defense_roll(name, score(blow), made, failed, symbol=symbol)
    tree = house.tree(
        name.lower(),
        blow,
        lambda each: defense_roll(name, score(each), WORKS, symbol=symbol),
        (WORKS, TWELFTHS_SAVED, Effect("halved")),
        lambda each: {
            "score": score(each),
            "needs": number_to_roll(score(each).value),
            "is_foe": house.is_the_foes,
        },
    )
    return tree.then(lambda end: made if end[WORKS] else _lessened(failed, end[TWELFTHS_SAVED]))


def score_rolled(name: str, blow: Blow, score: Callable[[Blow], Score]) -> int:
    """The score of a defense, as a house rule leaves it."""
    if not blow.dials.house.changes(name):
        return score(blow).value
    tree = defend(name, blow, score, WORKS, NOTHING, "")
    rolled = (s for node in tree.walk() if isinstance(node, Roll) for s in node.source.scores)
    return next(rolled, score(blow)).value


CRITICAL_NOTES = (
    Note(
        Origin.BASE,
        "Critical hits",
        "An attack of 3 or 4 allows no defense; nor does a 5 at skill 15, or a 5 or 6 from skill"
        " 16.",
    ),
    Note(Origin.RULING, "No critical table", "A critical hit does normal damage."),
)
