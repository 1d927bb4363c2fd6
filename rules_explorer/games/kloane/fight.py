"""Whole fights with and without the mob and cleave rules."""

from dataclasses import replace
from functools import partial

from rules_explorer.games.kloane import cleave, strike
from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane.brawl import brawl
from rules_explorer.question.calculator import Calculator, Opening, Option, Trial
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.words import counted, how_often, percent


def _each_rule(odds: Odds) -> str:
    win = {name: percent(figures["win"]) for name, figures in odds.figures.items()}
    return (
        f"With the mob rule alone you win {win['mob']}, with cleaving alone {win['cleave']},"
        f" and with neither {win['neither']}."
    )


CALCULATOR = Calculator(
    "kloane.fight",
    "Can one Knight beat them all?",
    inputs=(
        i.HP,
        i.AC,
        *i.OUTGOING,
        replace(i.FOES, high=20),
        i.FOE_HP,
        i.FOE_BONUS,
        i.FOE_DAMAGE,
        i.FIRST,
    ),
    main_inputs=("hp", "ac", "attack_bonus", "damage", "foes", "foe_hp"),
    options=(
        Option("neither", "Neither rule", partial(brawl, mob=False, cleaving=False)),
        Option("mob", "Mob rule", partial(brawl, mob=True, cleaving=False)),
        Option("cleave", "Cleave", partial(brawl, mob=False, cleaving=True)),
        Option("both", "Both rules", partial(brawl, mob=True, cleaving=True)),
    ),
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Hit points left")),
    aims=(Aim("win", "win", ("win",)),),
    results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)),
    notes=(
        Note(
            Origin.RULING,
            "The fight",
            "The sides take turns until one is out of hit points. You attack the wounded foe first,"
            " and the mob is counted again each round. A foe's 1 is a plain"
            " miss, and nobody disarms.",
        ),
        *strike.MOB_NOTES,
        cleave.NOTE,
        *strike.NOTES,
    ),
    opening=Opening(across="foes"),
    headline=lambda odds: f"With both rules you win {how_often(odds.figures['both']['win'])}.",
    featured=lambda _: "both",
    remark=_each_rule,
    is_fight=True,
    trial=Trial(
        ("neither", "mob", "cleave", "both"),
        {counted(foes, "foe"): {"foes": foes} for foes in (1, 2, 3, 4, 6, 8, 10, 14, 20)},
        "Against",
    ),
)
