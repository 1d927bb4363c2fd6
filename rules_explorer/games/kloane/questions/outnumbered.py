"""Many foes: an attack each, or one attack as a mob."""

from dataclasses import replace
from functools import partial

from rules_explorer.games.kloane.fighters import ArmorClass, Crowd, Striker
from rules_explorer.games.kloane.rules import crowds, strike
from rules_explorer.games.kloane.rules.crowds import MobDials
from rules_explorer.rules import (
    Aim, BreakEven, Calculator, Chance, Form, Mean, Node, Odds, Option, Pictures, Result, Tone,
    Verdict, Voice, foes, record,
)  # fmt: skip
from rules_explorer.rules.words import how_often, in_figures, said, spelled


@record()
class Outnumbered:
    you: ArmorClass
    foe: Striker = foes(Striker)
    crowd: Crowd
    dials: MobDials


def a_round(facts: Outnumbered, *, mob_rule: bool) -> Node:
    return crowds.foes_attack(
        facts.foe, facts.you.ac, facts.crowd.count, replace(facts.dials, mob_rule=mob_rule)
    )


def _tell(facts: Outnumbered, odds: Odds, _: Aim) -> Verdict:
    separate, together = (
        f"{in_figures(row['damage'])} damage a round, and {how_often('you', 'get hit', row['hit'])}"
        for row in odds.figures.values()
    )
    if facts.crowd.count == 1:
        return said("One foe is no mob, so the rule changes nothing", f"You take {separate}")
    saved = odds.figures["separate"]["damage"] - odds.figures["mob"]["damage"]
    verb = "spare" if saved > 0 else "cost"
    does = f"{verb}s" if facts.dials.mob_rule else f"would {verb}"
    effect = f"{does} you {in_figures(abs(saved))} damage a round"
    return said(
        f"Against {spelled(facts.crowd.count)} foes, the mob rule"
        f" {effect if saved else 'makes no difference to the damage'}",
        f"As a mob they do {together}",
        f"With an attack each they do {separate}",
    )


def _in_use(facts: Outnumbered) -> str:
    return "mob" if facts.dials.mob_rule else "separate"


CALCULATOR = Calculator[Outnumbered](
    "kloane.outnumbered",
    "I am outnumbered. Does the mob rule help me?",
    inputs=Form(Outnumbered),
    options=(
        Option("separate", "An attack each", partial(a_round, mob_rule=False)),
        Option("mob", "Mob rule", partial(a_round, mob_rule=True)),
    ),
    plays=lambda _: ["foes_attack"],
    figures=(
        Chance("hit", "Hit at least once", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
    ),
    aims=(Aim("least_damage", "take the least damage", ("damage",)),),
    notes=(*crowds.MOB_NOTES, *strike.NOTES),
    main_inputs=("ac", "foe_bonus", "foe_damage", "foes"),
    voice=Voice(
        _tell,
        featured=_in_use,
        is_moot=lambda facts, option: facts.crowd.count == 1 and option != _in_use(facts),
    ),
    pictures=Pictures(
        results=(Result("Hit at least once", Tone.POOR, ("hit",)), Result("Not hit", Tone.GOOD)),
        opens_on="sweep",
        across="foes",
        formula_in=("ac", "foes"),
        down="ac",
        break_evens=(
            BreakEven(
                "Separate attacks do more damage than a mob",
                "separate",
                "mob",
                "damage",
                unknown="n",
                meaning="the number of foes",
                input="foes",
                cases={"at this Armor Class": {}},
            ),
        ),
    ),
)
