"""Any roll against a target number."""

from rules_explorer.games.one_ring.fighters import CONDITION, Spirit, Stamina
from rules_explorer.games.one_ring.questions.wording import hope_spent
from rules_explorer.games.one_ring.rules.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.rules import (
    Aim, Calculator, Chance, Form, Odds, Option, Outcome, Pictures, Result, Roll, Score, Side, Tone,
    Verdict, Voice, choice, feat_roll, number, record,
)  # fmt: skip
from rules_explorer.rules.words import how_often, percent, said


@record(Side.YOU, fold=CONDITION)
class Skill:
    dice: int = number("Skill dice", 2, 0, 8, skill=True)
    bonus: int = number("Bonus to the total", 0, -6, 12)


@record(fold="The roll")
class SkillRoll:
    skill: Skill
    tn: int = number("Target number", 14, 2, 30)
    hero: Spirit
    stamina: Stamina
    feat: str = choice(
        "Feat die", "normal", {"normal": "One die", "best": "Best of two", "worst": "Worst of two"}
    )


def skill_roll(facts: SkillRoll) -> Roll:
    success = Outcome(success=True)
    great = success + Outcome(great=True)
    return (
        feat_roll(
            "Skill roll",
            facts.skill.dice,
            Score("TN", facts.tn),
            bonus=("bonus", facts.skill.bonus),
            weary=facts.hero.at(facts.stamina).weary,
            hope=facts.hero.hope,
            feat=facts.feat,
        )
        .case("extraordinary", lambda roll: roll.extraordinary, great + Outcome(extraordinary=True))
        .case("great success", lambda roll: roll.great, great)
        .case("success", lambda roll: roll.met, success)
        .otherwise("failure")
    )


def _tell(facts: SkillRoll, odds: Odds, _: Aim) -> Verdict:
    rolled = odds.figures["roll"]
    needed, spent = facts.tn - facts.skill.bonus, rolled["hope_spent"]
    play = f"Roll {needed} or more: {how_often('you', 'succeed', rolled['success'])}"
    if spent:
        short = sorted({max(needed - facts.hero.hope, 0), needed - 1})
        play = (
            f"Roll {needed} or more ({percent(rolled['success'] - spent)})."
            f" On {' to '.join(map(str, short))}, spend Hope: {percent(rolled['success'])} in all"
        )
    return said(
        play,
        f"Of all rolls, {percent(rolled['great'])} are great or better,"
        f" and {percent(rolled['extraordinary'])} extraordinary",
        hope_spent(rolled),
    )


CALCULATOR = Calculator[SkillRoll](
    "one_ring.roll",
    "Will I make this roll?",
    inputs=Form(SkillRoll),
    main_inputs=("dice", "tn", "weary", "hope"),
    at_hand=("feat", "dice", "tn", "hope", "weary"),
    options=(Option("roll", "The roll", skill_roll),),
    figures=(
        Chance("success", "Success"),
        Chance("great", "Great or better"),
        Chance("extraordinary", "Extraordinary"),
        Chance("hope_spent", "Hope spent", better="lower"),
    ),
    aims=(Aim("succeed", "succeed", ("success",)),),
    notes=(ROLL_NOTE, *HOPE_NOTES),
    voice=Voice(_tell, featured=lambda _: "roll"),
    pictures=Pictures(
        results=(
            Result("Great or better", Tone.GOOD, ("great",)),
            Result("Success", Tone.FAIR, ("success",)),
            Result("Failure", Tone.NEUTRAL),
        ),
        across="tn",
        down="dice",
    ),
)
