"""Any roll against a target number."""

from rules_explorer.games.one_ring import inputs as i
from rules_explorer.games.one_ring.dice import HOPE_NOTES, ROLL_NOTE, feat_roll
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Outcome, Roll
from rules_explorer.words import how_often, percent


def skill_roll(given: Given) -> Roll:
    success = Outcome(success=True)
    great = success + Outcome(great=True)
    return (
        feat_roll(
            "Skill roll",
            given.dice,
            Score("TN", given.tn),
            bonus=("bonus", given.bonus),
            weary=given.weary,
            hope=given.hope,
            feat=given.feat,
        )
        .case("extraordinary", lambda roll: roll.extraordinary, great + Outcome(extraordinary=True))
        .case("great success", lambda roll: roll.great, great)
        .case("success", lambda roll: roll.met, success)
        .otherwise("failure")
    )


def _degrees(odds: Odds) -> str:
    roll = odds.figures["roll"]
    hope = f" You spend Hope {how_often(roll['hope_spent'])}." if odds.given.hope else ""
    return (
        f"Of all rolls, {percent(roll['great'])} are great or better,"
        f" and {percent(roll['extraordinary'])} extraordinary.{hope}"
    )


CALCULATOR = Calculator(
    "one_ring.roll",
    "Will I make this roll?",
    inputs=(i.DICE, i.TN, i.BONUS, i.WEARY, i.HOPE, i.FEAT),
    main_inputs=("dice", "tn", "weary", "hope"),
    options=(Option("roll", "The roll", skill_roll),),
    figures=(
        Chance("success", "Success"),
        Chance("great", "Great or better"),
        Chance("extraordinary", "Extraordinary"),
        Chance("hope_spent", "Hope spent", better="lower"),
    ),
    aims=(Aim("succeed", "succeed", ("success",)),),
    results=(
        Result("Great or better", Tone.GOOD, ("great",)),
        Result("Success", Tone.FAIR, ("success",)),
        Result("Failure", Tone.NEUTRAL),
    ),
    notes=(ROLL_NOTE, *HOPE_NOTES),
    opening=Opening(across="tn", down="dice"),
    headline=lambda odds: f"You succeed {how_often(odds.figures['roll']['success'])}.",
    remark=_degrees,
)
