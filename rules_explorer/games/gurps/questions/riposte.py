"""Riposte: give up some Parry now, and the foe gives up as much against your counter."""

from functools import partial

from rules_explorer.games.gurps.rules import counterattack, guards
from rules_explorer.games.gurps.rules.counterattack import LOWEST_PARRY, Exchange, riposte
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTES, footwork_price
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES, parry_base
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    FiguresByOption,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form
from rules_explorer.words import how_often

LARGEST_PENALTY = 18  # the best base Parry that the inputs allow is 26


def _option(penalty: int) -> Option[Exchange]:
    declared = "Your next attack must be on this foe, with this weapon." if penalty else ""
    return Option(
        f"penalty_{penalty}",
        f"Riposte at −{penalty}" if penalty else "Plain parry",
        partial(riposte, penalty),
        advice=f"riposte at −{penalty}" if penalty else "parry with no riposte",
        price=lambda exchange: f"{declared} {footwork_price(exchange.blow)}".strip(),
    )


def _why_no_riposte(exchange: Exchange, figures: FiguresByOption) -> str:
    if "penalty_1" in figures:
        return ""
    base = parry_base(exchange.blow.you, exchange.blow.dials).value
    return f"A riposte needs a base Parry of {LOWEST_PARRY + 1}, and yours is {base}."


def _describe(figures: Figures) -> str:
    return (
        f"you parry {how_often(figures['parry'])}, and land your counter"
        f" {how_often(figures['counter_lands'])}"
    )


CALCULATOR = Calculator[Exchange](
    "gurps.riposte",
    "How large a riposte should I risk?",
    inputs=Form(Exchange).adjusted("weapon_skill", default=20),
    main_inputs=("weapon", "weapon_skill", "foe_defense", "foe_uses", "footwork", "edition"),
    options=[_option(penalty) for penalty in range(LARGEST_PENALTY + 1)],
    figures=(Chance("parry", "You parry"), Chance("counter_lands", "Counter lands")),
    aims=(
        Aim("land_counter", "land your counter", ("counter_lands", "parry")),
        Aim("stop", "stop the blow", ("parry", "counter_lands")),
    ),
    notes=(*counterattack.NOTES, *HEAVY_NOTES, *CRITICAL_NOTES, *guards.NOTES, *RETREAT_NOTES),
    describe=_describe,
    voice=Voice(remark=_why_no_riposte),
    pictures=Pictures(
        results=(
            Result("Parry, counter lands", Tone.GOOD, ("counter_lands",)),
            Result("Parry only", Tone.FAIR, ("parry",)),
            Result("You are hit", Tone.POOR),
        ),
        across="foe_defense",
        down="weapon_skill",
    ),
)
