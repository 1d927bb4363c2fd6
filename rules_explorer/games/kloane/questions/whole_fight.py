"""Whole fights with and without the mob and cleave rules."""

from rules_explorer.games.kloane import fight
from rules_explorer.games.kloane.fight import KloaneFight
from rules_explorer.games.kloane.rules import cleaving, mob, strike
from rules_explorer.games.kloane.rules.cleaving import why_no_cleaving
from rules_explorer.question.calculator import Option
from rules_explorer.question.fights import FightCalculator, Trial
from rules_explorer.question.figures import Aim, Chance, FiguresByOption, Mean, Plain, Result, Tone
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form
from rules_explorer.words import counted, how_often, listed, percent

_RULES_IN_USE = {
    "neither": "neither rule",
    "mob": "the mob rule alone",
    "cleave": "cleaving alone",
    "both": "both rules",
}


def _option(name: str, label: str, *, mob_rule: bool, cleave_rule: bool) -> Option[KloaneFight]:
    return Option(
        name,
        label,
        lambda facts: facts.under(mob_rule=mob_rule, cleave_rule=cleave_rule),
        in_play=lambda facts: facts.dials.mob_rule or not mob_rule,
    )


def _this_table(facts: KloaneFight) -> str:
    """The option whose rules this table uses, and this Knight can use against these foes."""
    if why_no_cleaving(facts.arms, facts.mark):
        return "mob" if facts.dials.mob_rule else "neither"
    return "both" if facts.dials.mob_rule else "cleave"


def _headline(facts: KloaneFight, figures: FiguresByOption) -> str:
    name = _this_table(facts)
    return f"With {_RULES_IN_USE[name]} you win {how_often(figures[name]['win'])}."


def _the_other_rules(facts: KloaneFight, figures: FiguresByOption) -> str:
    no_cleaving = why_no_cleaving(facts.arms, facts.mark)
    compared = ["mob", "neither"] if no_cleaving else ["both", "mob", "cleave", "neither"]
    compared.remove(_this_table(facts))
    first, *others = ((_RULES_IN_USE[name], percent(figures[name]["win"])) for name in compared)
    clauses = ["With {} you win {}".format(*first), *("with {} {}".format(*o) for o in others)]
    return f"{listed(clauses)}. {no_cleaving}".strip()


CALCULATOR = FightCalculator[KloaneFight](
    "kloane.fight",
    "Can one Knight beat them all?",
    inputs=Form(KloaneFight).adjusted("foes", high=20),
    main_inputs=("hp", "ac", "attack_bonus", "damage", "foes", "foe_hp"),
    options=(
        _option("neither", "Neither rule", mob_rule=False, cleave_rule=False),
        _option("mob", "Mob rule", mob_rule=True, cleave_rule=False),
        _option("cleave", "Cleave", mob_rule=False, cleave_rule=True),
        _option("both", "Both rules", mob_rule=True, cleave_rule=True),
    ),
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Hit points left")),
    aims=(Aim("win", "win", ("win",)),),
    notes=(fight.NOTE, *mob.NOTES, cleaving.NOTE, *strike.NOTES),
    trial=Trial(
        ("neither", "mob", "cleave", "both"),
        {counted(foes, "foe"): {"foes": foes} for foes in (1, 2, 3, 4, 6, 8, 10, 14, 20)},
        "Against",
    ),
    voice=Voice(headline=_headline, featured=_this_table, remark=_the_other_rules),
    pictures=Pictures(
        results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="foes"
    ),
)
