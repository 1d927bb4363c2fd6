"""The Deceptive Attack: give up some skill, and the target gives up half as much defense."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.rules.dice import attack_roll
from rules_explorer.rolls.notes import Note, Origin, when
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Outcome

SKILL_FOR_A_POINT, LOWEST_SKILL = 2, 10

NOTES = (
    Note(
        Origin.BASE,
        "Deceptive Attack",
        f"Each −{SKILL_FOR_A_POINT} on an attack gives −1 to defend against it, as long as the"
        f" skill stays at {LOWEST_SKILL} or more. Critical hits go by the skill that is left.",
        switch="deceptive",
        otherwise="It is not allowed: every attack is at full skill, less any shock.",
    ),
    Note(
        Origin.RULING,
        "How deceptive",
        "Both fighters pick the attack that lands most often against the target's likeliest"
        " defense, and the plainest on a tie. That allows for a riposte already won, and not for"
        " one that the target may try.",
        when(DuelDials, lambda dials: dials.deceptive),
    ),
)


def best_deception(skill: int, defended: Callable[[int], Fraction]) -> int:
    """The penalty to give the target. `defended` is the chance of his defense at a penalty."""

    def lands(penalty: int) -> Fraction:
        critical, hit = _chances(skill - SKILL_FOR_A_POINT * penalty)
        return critical + hit * (1 - defended(penalty))

    return max(range(max(0, skill - LOWEST_SKILL) // SKILL_FOR_A_POINT + 1), key=lands)


@cache
def _chances(skill: int) -> tuple[Fraction, Fraction]:
    roll = attack_roll(
        "Attack", Score("skill", skill), critical=Outcome(critical=True), hit=Outcome(hit=True)
    )
    return roll.chance("critical"), roll.chance("hit")
