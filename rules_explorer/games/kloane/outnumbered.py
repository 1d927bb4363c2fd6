"""Many foes: an attack each, or one attack as a mob."""

from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import foes_attack
from rules_explorer.question.calculator import BreakEven, Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Mean, Result, Tone
from rules_explorer.question.odds import Odds
from rules_explorer.words import number, percent


def _headline(odds: Odds) -> str:
    saved = odds.figures["separate"]["damage"] - odds.figures["mob"]["damage"]
    if not saved:
        return "Here the mob rule makes no difference to the damage."
    return (
        f"The mob rule {'spares' if saved > 0 else 'costs'} you"
        f" {number(abs(saved))} damage a round."
    )


def _both_ways(odds: Odds) -> str:
    separate, mob = (
        f"{number(figures['damage'])} a round, and a {percent(figures['hit'])} chance to be hit"
        for figures in odds.figures.values()
    )
    return f"With an attack each: {separate}. Under the mob rule: {mob}."


CALCULATOR = Calculator(
    "kloane.outnumbered",
    "I am outnumbered. Does the mob rule help me?",
    inputs=(*i.INCOMING, i.FOES),
    options=(
        Option("separate", "An attack each", lambda g: foes_attack(g, g.ac, g.foes, mob=False)),
        Option("mob", "Mob rule", lambda g: foes_attack(g, g.ac, g.foes, mob=True)),
    ),
    figures=(
        Chance("hit", "Hit at least once", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
    ),
    aims=(Aim("least_damage", "take the least damage", ("damage",)),),
    results=(Result("Hit at least once", Tone.POOR, ("hit",)), Result("Not hit", Tone.GOOD)),
    notes=(*strike.MOB_NOTES, *strike.NOTES),
    opening=Opening("sweep", across="foes", down="ac"),
    headline=_headline,
    featured=lambda _: "mob",
    remark=_both_ways,
    break_evens=(
        BreakEven(
            "Separate attacks do more damage than a mob",
            "separate",
            "mob",
            "damage",
            unknown="n",
            input="foes",
            cases={"at this Armor Class": {}},
        ),
    ),
)
