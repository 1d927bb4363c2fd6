"""What lost Hit Points and Fatigue Points do to a character."""

from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score

DEATH_DEPTH = 5


def fp_now(given: Given) -> int:
    return int(given.fp - given.fp_lost)


def hp_now(given: Given) -> int:
    return int(given.hp - given.hp_lost + min(0, fp_now(given)))


def depth(given: Given) -> int:
    """Full multiples of HP below zero."""
    return max(0, int(-hp_now(given) // given.hp))


def is_hurt(given: Given) -> bool:
    return bool(3 * hp_now(given) < given.hp)


def is_tired(given: Given) -> bool:
    return bool(3 * fp_now(given) < given.fp)


def is_dead(given: Given) -> bool:
    return depth(given) >= DEATH_DEPTH


def is_unconscious(given: Given) -> bool:
    return bool(fp_now(given) <= -given.fp)


def slowed(score: Score, given: Given) -> Score:
    """Dodge or Move, halved once for each pool that is under a third."""
    if is_hurt(given):
        score = score.halved("halved: hurt")
    return score.halved("halved: tired") if is_tired(given) else score


def move_now(given: Given) -> int:
    return slowed(Score("Move", given.move), given).value


def st_now(given: Given) -> int:
    strength = Score("ST", given.st)
    return (strength.halved("halved: tired") if is_tired(given) else strength).value


NOTES = (
    Note(
        Origin.TEXT,
        "Hurt",
        "With less than a third of your HP left, Dodge and Move are halved, rounding up.",
        is_hurt,
    ),
    Note(
        Origin.TEXT,
        "Tired",
        "With less than a third of your FP left, Dodge, Move and ST are halved, rounding up."
        " Each FP lost below 0 costs 1 HP, and at −1 × FP you fall unconscious.",
        is_tired,
    ),
    Note(
        Origin.RULING,
        "Hurt and tired",
        "Dodge and Move are halved twice.",
        lambda given: is_hurt(given) and is_tired(given),
    ),
)
