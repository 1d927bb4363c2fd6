"""Whole fights with and without the mob and cleave rules."""

from dataclasses import replace

from rules_explorer.games.authoring import (
    Aim, Chance, Contender, Fight, FightCalculator, Form, Mean, Odds, Option, Pictures, Plain,
    Result, Tone, Trial, Verdict, Voice, chance_in, most_beaten, said,
)  # fmt: skip
from rules_explorer.games.kloane import fight, presets
from rules_explorer.games.kloane.fight import KloaneFight
from rules_explorer.games.kloane.rules import crowds, strike
from rules_explorer.games.kloane.rules.crowds import why_no_cleaving
from rules_explorer.games.naming import opponents
from rules_explorer.words import counted, how_often, listed, percent, spelled

MOST_FOES = 20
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


def _tell(facts: KloaneFight, odds: Odds, _: Aim) -> Verdict:
    win, ours = {name: row["win"] for name, row in odds.figures.items()}, _this_table(facts)
    no_cleaving = why_no_cleaving(facts.arms, facts.mark)
    compared = ["mob", "neither"] if no_cleaving else ["both", "mob", "cleave", "neither"]
    others = [
        f"{percent(win[name])} with {_RULES_IN_USE[name]}" for name in compared if name != ours
    ]
    foes = opponents(
        odds,
        presets.FOES,
        presets.NOUNS,
        count="foes",
        unknown=f"of {counted(facts.foes.hp, 'hit point')}",
    )
    comparison = f"That is with {_RULES_IN_USE[ours]}; it is {listed(others)}"
    if facts.foes.count == 1:
        comparison, no_cleaving = "Against one foe, the mob and cleave rules change nothing", ""
    told = said(f"Against {foes}, {how_often('you', 'win', win[ours])}", comparison, no_cleaving)
    return told._replace(rule_of_thumb=_how_many_to_take_on(facts, odds.calculator.option(ours)))


def _how_many_to_take_on(facts: KloaneFight, option: Option[KloaneFight]) -> str:
    def is_favorite(count: int) -> bool:
        fight = option.rule(replace(facts, foes=replace(facts.foes, count=count)))
        assert isinstance(fight, Fight)
        return 2 * chance_in(fight) > 1

    most, is_the_limit = most_beaten(is_favorite, MOST_FOES)
    if most == MOST_FOES:
        return f"Stand and fight. You are the favorite even against {MOST_FOES} of these."
    if not is_the_limit:
        return f"You are the favorite against at least {spelled(most)} of these." if most else ""
    if not most:
        return "Avoid this fight, or get help: even one of these is likely to beat you."
    limit = "one of these" if most == 1 else f"up to {spelled(most)} of these"
    return f"Take on {limit}; against more you are the underdog."


_OPTIONS = (
    _option("neither", "Neither rule", mob_rule=False, cleave_rule=False),
    _option("mob", "Mob rule", mob_rule=True, cleave_rule=False),
    _option("cleave", "Cleave", mob_rule=False, cleave_rule=True),
    _option("both", "Both rules", mob_rule=True, cleave_rule=True),
)
CALCULATOR = FightCalculator[KloaneFight](
    "kloane.fight",
    "Can one Knight beat them all?",
    inputs=Form(KloaneFight).adjusted("foes", high=MOST_FOES),
    main_inputs=("hp", "ac", "attack_bonus", "damage", "foes", "foe_hp"),
    options=_OPTIONS,
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Hit points left")),
    aims=(Aim("win", "win", ("win",)),),
    notes=(fight.NOTE, *crowds.MOB_NOTES, crowds.CLEAVING_NOTE, *strike.NOTES),
    trial=Trial(
        book=Contender("Neither rule", "neither"),
        text=Contender("Both rules", "both"),
        others=(Contender("Mob rule", "mob"), Contender("Cleave", "cleave")),
        crowd="foes",
        examples=(
            ("Ben Starjammer", "Young apprentice", "Master of Balance"),
            ("Four pirates", "Ten troopers", "A rival psychic"),
        ),
    ),
    voice=Voice(_tell, featured=_this_table),
    pictures=Pictures(
        results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="foes"
    ),
)
