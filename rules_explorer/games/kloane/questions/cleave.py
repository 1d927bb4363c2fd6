"""How many foes fall to one swing, with cleaving and without."""

from functools import partial

from rules_explorer.games.kloane.fighters import Arms, Horde, Striker, Target
from rules_explorer.games.kloane.rules import crowds, strike
from rules_explorer.games.kloane.rules.crowds import why_no_cleaving
from rules_explorer.rules import (
    Aim, Calculator, Chance, Fighter, Forbidden, Form, Mean, Node, Odds, Option, Outcome, Pictures,
    Reach, Result, Tone, Verdict, Voice, pool_of, record,
)  # fmt: skip
from rules_explorer.rules.words import contest, how_often, in_figures, said, spelled


@record()
class Reaping:
    you: Striker
    arms: Arms
    target: Target
    foes: Horde


def one_swing(facts: Reaping, *, cleave: bool) -> Node:
    if cleave and (reason := why_no_cleaving(facts.arms, facts.target)):
        raise Forbidden(reason)
    pool = pool_of(Fighter(None, None, facts.foes.hp), facts.foes.count)

    reach = Reach.SPILLS if cleave else Reach.ONE

    def toll(outcome: Outcome) -> Outcome:
        standing = pool.standing(pool.after(pool.total, outcome[strike.DAMAGE], reach))
        return Outcome(slain=facts.foes.count - standing, all_slain=not standing)

    return strike.swing(facts.you, facts.target).at(facts.target).then(toll)


def _tell(facts: Reaping, odds: Odds, aim: Aim) -> Verdict:
    found, figures = contest(odds, aim), odds.figures
    row = figures[found.best.name]
    slain = f"a swing slays {in_figures(row['slain'])} on average"
    if not row["slain"]:
        slain = "no single swing can slay one"
    swept = ""
    if row["all_slain"] and facts.foes.count > 1:
        swept = how_often(f"all {spelled(facts.foes.count)}", "fall", row["all_slain"])
    if found.best.name == "single":
        why = odds.unavailable.get("cleave", "Cleaving would slay no more here")
        return said(f"Strike one foe: {slain}", why)
    single = in_figures(figures["single"]["slain"])
    return said(
        f"Cleave: {slain}",
        f"Without cleaving it slays {single}{', which is close' if found.close else ''}",
        swept,
        "It costs nothing, but the foes must be alike and in reach",
    )


CALCULATOR = Calculator[Reaping](
    "kloane.cleave",
    "How many fall to one swing?",
    inputs=Form(Reaping),
    options=(
        Option("single", "One foe a swing", partial(one_swing, cleave=False)),
        Option(
            "cleave",
            "Cleave",
            partial(one_swing, cleave=True),
            price=lambda _: "It needs a lit beamrazor, and like foes in reach.",
            hue=2,
        ),
    ),
    plays=lambda _: ["your_attack"],
    figures=(Mean("slain", "Foes slain"), Chance("all_slain", "All slain")),
    aims=(Aim("slay_most", "slay the most", ("slain",)),),
    notes=(crowds.CLEAVING_NOTE, *strike.NOTES),
    voice=Voice(_tell),
    main_inputs=("attack_bonus", "damage", "arms", "foe_ac", "foes", "foe_hp", "foes_psychic"),
    pictures=Pictures(
        results=(
            Result("All slain", Tone.GOOD, ("all_slain",)),
            Result("Some slain", Tone.FAIR, ("slain",)),
            Result("None slain", Tone.NEUTRAL),
        ),
        opens_on="distribution",
        across="foe_hp",
        down="attack_bonus",
    ),
)
