"""Riposte: give up some Parry now, and the foe gives up as much against your counter."""

from dataclasses import replace
from functools import partial

from rules_explorer.errors import Forbidden
from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps import score_notes
from rules_explorer.games.gurps.defenses import HEAVY_NOTES, if_weapon_holds, parry
from rules_explorer.games.gurps.dice import CRITICAL_NOTES, attack_roll, defense_roll
from rules_explorer.games.gurps.footwork import RETREAT_NOTES, footwork_price
from rules_explorer.games.gurps.scores import parry_base, parry_score
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often

LOWEST_PARRY = 8
LARGEST_PENALTY = 15  # the best base Parry that the inputs allow is 23


def riposte(penalty: int, given: Given) -> Node:
    parry_score(given)  # if no parry is allowed at all, that is the reason to give
    if penalty and parry_base(given).value - penalty < LOWEST_PARRY:
        raise Forbidden(f"A riposte cannot take your base Parry below {LOWEST_PARRY}.")
    lands = Outcome(counter_lands=True)
    suffered = penalty if given.foe_uses == "same" else penalty // 2
    score = Score("foe's defense", given.foe_defense).plus("riposte", -suffered)
    foe_defends = defense_roll("Foe's defense", score, NOTHING, lands)
    counter = attack_roll("Counterattack", given.weapon_skill, critical=lands, hit=foe_defends)
    parried = Outcome(parry=True) + if_weapon_holds(given, counter)
    return parry(given, parried, NOTHING, ("riposte", -penalty))


def _option(penalty: int) -> Option:
    declared = "Your next attack must be on this foe, with this weapon." if penalty else ""
    return Option(
        f"penalty_{penalty}",
        f"Riposte at −{penalty}" if penalty else "Plain parry",
        partial(riposte, penalty),
        advice=f"riposte at −{penalty}" if penalty else "parry with no riposte",
        price=lambda given: f"{declared} {footwork_price(given)}".strip(),
    )


def _describe(figures: Figures) -> str:
    return (
        f"you parry {how_often(figures['parry'])}, and land your counter"
        f" {how_often(figures['counter_lands'])}"
    )


def _why_no_riposte(odds: Odds) -> str:
    if "penalty_1" in odds.figures:
        return ""
    base = parry_base(odds.given).value
    return f"A riposte needs a base Parry of {LOWEST_PARRY + 1}, and yours is {base}."


CALCULATOR = Calculator(
    "gurps.riposte",
    "How large a riposte should I risk?",
    inputs=(
        *(replace(each, default=20) if each is i.WEAPON_SKILL else each for each in i.SHARED),
        *(i.FOE_DEFENSE, i.FOE_USES),
    ),
    main_inputs=("weapon", "weapon_skill", "foe_defense", "foe_uses", "footwork", "edition"),
    options=[_option(penalty) for penalty in range(LARGEST_PENALTY + 1)],
    figures=(Chance("parry", "You parry"), Chance("counter_lands", "Counter lands")),
    aims=(
        Aim("land_counter", "land your counter", ("counter_lands", "parry")),
        Aim("stop", "stop the blow", ("parry", "counter_lands")),
    ),
    results=(
        Result("Parry, counter lands", Tone.GOOD, ("counter_lands",)),
        Result("Parry only", Tone.FAIR, ("parry",)),
        Result("You are hit", Tone.POOR),
    ),
    notes=(
        Note(
            Origin.TEXT,
            "Riposte",
            "Declare a penalty that leaves your base Parry, with Enhanced Parry, at 8 or more. If"
            " you parry, the foe meets your next attack at that penalty with whatever you parried"
            " (Parry for a weapon or hand, Block for a shield, Dodge for a kick or bite), and at"
            " half of it with anything else.",
        ),
        Note(
            Origin.RULING,
            "Half of the penalty",
            "It rounds down.",
            lambda given: given.foe_uses == "other",
        ),
        *HEAVY_NOTES,
        *CRITICAL_NOTES,
        *score_notes.NOTES,
        *RETREAT_NOTES,
    ),
    opening=Opening(across="foe_defense", down="weapon_skill"),
    describe=_describe,
    remark=_why_no_riposte,
)
