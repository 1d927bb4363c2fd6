"""What an injury does in a duel: shock, and the knockdown of a major wound."""

from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.fighters import Nerve
from rules_explorer.rules import (
    NOTHING, Effect, Node, Note, Origin, Part, Score, success_roll, when,
)  # fmt: skip

INJURY, SHOCK, KNOCKED_DOWN = Effect("injury"), Effect("shock"), Effect("knocked_down")
MOST_SHOCK, HP_FOR_A_STEP, HIGH_PAIN_BONUS = 4, 10, 3

NOTES = (
    Note(
        Origin.BASE,
        "Shock",
        "Someone's next turn is at −1 for each point of injury since his last, at most"
        f" −{MOST_SHOCK}. From {2 * HP_FOR_A_STEP} HP, it takes a point for each full"
        f" {HP_FOR_A_STEP} HP.",
    ),
    Note(
        Origin.BASE,
        "High Pain Threshold",
        f"One who has it suffers no shock, and rolls at +{HIGH_PAIN_BONUS} after a major wound.",
    ),
    Note(
        Origin.BASE,
        "Major wounds",
        "After an injury of more than half your HP, roll HT or be knocked down and stunned.",
        when(DuelDials, lambda dials: dials.knockdown_ends),
    ),
    Note(
        Origin.RULING,
        "Knockdowns",
        "Someone who is down and stunned has lost.",
        switch="knockdown_ends",
        otherwise="Major wounds are ignored, and knock nobody down.",
    ),
)


def wounded(injury: int, hp: int, nerve: Nerve, *, knockdowns: bool) -> Node:
    shock = min(MOST_SHOCK, injury // max(1, hp // HP_FOR_A_STEP))
    hurt = INJURY(injury) + SHOCK(0 if nerve.high_pain_threshold else shock)
    if not knockdowns or 2 * injury <= hp:
        return hurt
    bonus = HIGH_PAIN_BONUS * nerve.high_pain_threshold
    score = Score("HT", nerve.ht).plus("High Pain Threshold", bonus)
    roll = success_roll("HT roll after a major wound", score, NOTHING, KNOCKED_DOWN)
    return hurt + roll.as_part(Part.TARGETS_OWN)
