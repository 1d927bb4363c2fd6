"""What an injury does in a duel: shock, and the knockdown of a major wound."""

from rules_explorer.games.authoring import NOTHING, Effect, Node, Note, Origin, Score, when
from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.rules.dice import success_roll

INJURY, SHOCK, KNOCKED_DOWN = Effect("injury"), Effect("shock"), Effect("knocked_down")
MOST_SHOCK, HP_FOR_A_STEP = 4, 10

NOTES = (
    Note(
        Origin.BASE,
        "Shock",
        f"The next attack of someone who is injured is at −1 for each point, at most −{MOST_SHOCK}."
        f" From {2 * HP_FOR_A_STEP} HP, it takes a point for each full {HP_FOR_A_STEP} HP.",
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


def wounded(injury: int, hp: int, ht: int, *, knockdowns: bool) -> Node:
    shock = min(MOST_SHOCK, injury // max(1, hp // HP_FOR_A_STEP))
    hurt = INJURY(injury) + SHOCK(shock)
    if not knockdowns or 2 * injury <= hp:
        return hurt
    return hurt + success_roll(
        "HT roll after a major wound", Score("HT", ht), NOTHING, KNOCKED_DOWN
    )
