"""From the damage rolled to injury and knockback."""

from functools import lru_cache

from rules_explorer.games.gurps.fighters import Build, Damage, Health
from rules_explorer.games.gurps.rules.condition import is_tired, st_now
from rules_explorer.games.gurps.rules.dice import success_roll
from rules_explorer.rolls.cases import amount
from rules_explorer.rolls.notes import Note, Origin, when
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

HALVES_OF_INJURY = {"crushing": 2, "cutting": 3, "impaling": 4}
ST_FOR_A_YARD = -2

NOTES = (
    Note(Origin.TEXT, "Damage Resistance", "The DR of armor and shield comes off the damage."),
    Note(
        Origin.BASE,
        "Injury",
        "Damage is at least 0 if crushing, else 1. What gets through counts"
        f" {HALVES_OF_INJURY['cutting'] / 2:g} times if cutting and"
        f" {HALVES_OF_INJURY['impaling'] / 2:g} times if impaling, rounded down.",
    ),
    Note(
        Origin.BASE,
        "Knockback",
        "A crushing blow, or a cutting one that does not get through, moves you a yard for each"
        f" full ST − {-ST_FOR_A_YARD} of its damage. Roll DX, at −1 for each yard after the first,"
        " or fall.",
    ),
    Note(
        Origin.RULING,
        "Knockback when tired",
        "ST that fatigue has halved counts as halved.",
        when(Health, is_tired),
    ),
)


@lru_cache(maxsize=128)
def struck(damage: Damage, build: Build, health: Health) -> Node:
    a_yard = max(1, st_now(build, health) + ST_FOR_A_YARD)

    def harm(rolled: int) -> Node:
        dealt = max(rolled, 0 if damage.kind == "crushing" else 1)
        through = max(0, dealt - build.dr)
        shoves = damage.kind == "crushing" or (damage.kind == "cutting" and not through)
        yards = dealt // a_yard if shoves else 0
        injury = through * HALVES_OF_INJURY[damage.kind] // 2
        harmed = Outcome(injury=injury, knocked_back=yards > 0, yards=yards)
        return harmed + _keep_feet(build.dx, yards)

    return Outcome(hit=True) + amount("Damage", damage.rolled, harm)


@lru_cache(maxsize=256)
def _keep_feet(dx: int, yards: int) -> Node:
    if not yards:
        return NOTHING
    score = Score("DX", dx).plus("further yards", 1 - yards)
    return success_roll("Keep your feet", score, NOTHING, Outcome(falls=True))
