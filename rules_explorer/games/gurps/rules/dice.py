"""The success roll: 3d6, at or under a score."""

from collections.abc import Callable

from rules_explorer.games.authoring import (
    NOTHING, Both, Effect, Node, Note, Origin, Roll, Score, checked, roll,
)  # fmt: skip
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.question.house import TWELFTHS_SAVED

LOWEST_SCORE, SURE_SUCCESS, LAST_SUCCESS = 3, 4, 16

ROLL_NOTE = Note(
    Origin.BASE,
    "The roll",
    f"Roll 3d6 at or under the score. A 3 or {SURE_SUCCESS} always succeeds, and a"
    f" {LAST_SUCCESS + 1} or 18 always fails. A defense may be tried at any score; any other roll"
    f" fails if its score is below {LOWEST_SCORE}.",
)


def number_to_roll(score: int) -> int:
    return min(max(score, SURE_SUCCESS), LAST_SUCCESS)


def defends(total: int, score: int) -> bool:
    """A defense may be rolled at any score."""
    return total <= number_to_roll(score)


def succeeds(total: int, score: int) -> bool:
    return score >= LOWEST_SCORE and defends(total, score)


def success_roll(
    name: str, score: Score, made: Node, failed: Node = NOTHING, *, symbol: str = ""
) -> Node:
    """A GURPS roll of 3d6, at or under the score."""
    value = checked(score).value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: succeeds(total, value), made)
        .otherwise("failed", failed)
    )


def defense_roll(
    name: str, score: Score, made: Node, failed: Node = NOTHING, *, symbol: str = ""
) -> Node:
    """As a success roll, but it may be tried at any score."""
    value = checked(score).value
    return (
        roll(name, "3d6", score, symbol=symbol)
        .case("made", lambda total: defends(total, value), made)
        .otherwise("failed", failed)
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
        lambda each: {"score": score(each), "needs": number_to_roll(score(each).value)},
    )
    return tree.then(lambda end: made if end[WORKS] else _lessened(failed, end[TWELFTHS_SAVED]))


def score_rolled(name: str, blow: Blow, score: Callable[[Blow], Score]) -> int:
    """The score of a defense, as a house rule leaves it."""
    if not blow.dials.house.changes(name):
        return score(blow).value
    tree = defend(name, blow, score, WORKS, NOTHING, "")
    rolled = (s for node in tree.walk() if isinstance(node, Roll) for s in node.source.scores)
    return next(rolled, score(blow)).value


CRITICAL_FROM = {SURE_SUCCESS: LOWEST_SCORE, 5: 15, 6: 16}
"""The skill from which each total is a critical hit."""
CRITICAL_NOTES = (
    Note(
        Origin.BASE,
        "Critical hits",
        f"An attack of 3 or {SURE_SUCCESS} allows no defense; nor does a 5 at skill"
        f" {CRITICAL_FROM[5]}, or a 5 or 6 from skill {CRITICAL_FROM[6]}.",
    ),
    Note(Origin.RULING, "No critical table", "A critical hit does normal damage."),
)


def attack_roll(
    name: str, score: Score, *, critical: Node, hit: Node, miss: Node = NOTHING
) -> Node:
    """A GURPS attack: 3d6, with its critical hits."""
    skill = checked(score).value
    criticals = [total for total, least in CRITICAL_FROM.items() if skill >= least]
    highest_critical = max(criticals, default=0)
    return (
        roll(name, "3d6", score, symbol="A")
        .case("critical hit", lambda total: total <= highest_critical, critical)
        .case("hit", lambda total: succeeds(total, skill), hit)
        .otherwise("miss", miss)
    )
