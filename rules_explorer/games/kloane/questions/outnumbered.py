"""Many foes: an attack each, or one attack as a mob."""

from functools import partial

from rules_explorer import words
from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import Armor, Crowd, FoeAttack
from rules_explorer.games.kloane.rules import mob, strike
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    FiguresByOption,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.presentation import BreakEven, Pictures, Voice
from rules_explorer.question.records import Form, record
from rules_explorer.rolls.tree import Node
from rules_explorer.words import percent


@record()
class Outnumbered:
    you: Armor
    foe: FoeAttack
    foes: Crowd
    dials: MobDials


def a_round(facts: Outnumbered, *, mob_rule: bool) -> Node:
    return mob.foes_attack(facts.foe, facts.you.ac, facts.foes.count, mob_rule=mob_rule)


def _headline(facts: Outnumbered, figures: FiguresByOption) -> str:
    saved = figures["separate"]["damage"] - figures["mob"]["damage"]
    if not saved:
        return "Here the mob rule makes no difference to the damage."
    verb = "spare" if saved > 0 else "cost"
    does = f"{verb}s" if facts.dials.mob_rule else f"would {verb}"
    return f"The mob rule {does} you {words.number(abs(saved))} damage a round."


def _both_ways(_: Outnumbered, figures: FiguresByOption) -> str:
    separate, together = (
        f"{words.number(row['damage'])} a round, and a {percent(row['hit'])} chance to be hit"
        for row in figures.values()
    )
    return f"With an attack each: {separate}. Under the mob rule: {together}."


CALCULATOR = Calculator[Outnumbered](
    "kloane.outnumbered",
    "I am outnumbered. Does the mob rule help me?",
    inputs=Form(Outnumbered),
    options=(
        Option("separate", "An attack each", partial(a_round, mob_rule=False)),
        Option("mob", "Mob rule", partial(a_round, mob_rule=True)),
    ),
    figures=(
        Chance("hit", "Hit at least once", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
    ),
    aims=(Aim("least_damage", "take the least damage", ("damage",)),),
    notes=(*mob.NOTES, *strike.NOTES),
    main_inputs=("ac", "foe_bonus", "foe_damage", "foes"),
    voice=Voice(
        headline=_headline,
        featured=lambda facts: "mob" if facts.dials.mob_rule else "separate",
        remark=_both_ways,
    ),
    pictures=Pictures(
        results=(Result("Hit at least once", Tone.POOR, ("hit",)), Result("Not hit", Tone.GOOD)),
        opens_on="sweep",
        across="foes",
        down="ac",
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
    ),
)
