"""Riposte: give up some Parry now, and the foe gives up as much against your counter."""

from functools import partial
from typing import Any

from rules_explorer.games.gurps.questions.wording import (
    risk_of_breaking, the_play, the_roll, way_to_move,
)  # fmt: skip
from rules_explorer.games.gurps.rules import counterattack, guards
from rules_explorer.games.gurps.rules.counterattack import (
    LARGEST_PENALTY, Exchange, riposte, why_no_riposte,
)  # fmt: skip
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTES, footwork_price
from rules_explorer.games.gurps.rules.guards import DEFENSES, chance_to_defend
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES
from rules_explorer.rules import (
    Aim, Calculator, Chance, Form, Odds, Option, Pictures, Plain, Result, Tone, Verdict, Voice,
)  # fmt: skip
from rules_explorer.rules.words import (
    closeness, contest, how_often, in_figures, percent, said, to_the_aim,
)  # fmt: skip


def _option(penalty: int) -> Option[Exchange]:
    declared = "Your next attack must be on this foe, with this weapon." if penalty else ""
    return Option(
        f"penalty_{penalty}",
        f"Riposte at −{penalty}" if penalty else "Plain parry",
        partial(riposte, penalty),
        advice=f"riposte at −{penalty}" if penalty else "make a plain parry",
        price=lambda exchange: f"{declared} {footwork_price(exchange.blow)}".strip(),
    )


def _tell(exchange: Exchange, odds: Odds, aim: Aim) -> Verdict:
    blow, found, figures = exchange.blow, contest(odds, aim), odds.figures
    mine, plain = figures[found.best.name], figures["penalty_0"]

    def trade(option: Option[Any]) -> str:
        row = figures[option.name]
        parry, counter = (
            f"from {percent(plain[name])} to {percent(row[name])}"
            if row[name] != plain[name]
            else ""
            for name in ("parry", "counter_lands")
        )
        if parry and counter:
            return f"takes your Parry {parry}, and your counter {counter}"
        if counter:
            return f"leaves your Parry as it is, and takes your counter {counter}"
        return f"takes your Parry {parry}, for nothing" if parry else "changes nothing"

    if mine is not plain:
        why = f"Next to a plain parry, that {trade(found.best)}"
    elif found.others:
        why = f"A {found.others[0].advice} {trade(found.others[0])}"
    else:
        why = f"You have no riposte: {why_no_riposte(blow.you, blow.dials, exchange.dials)}"
    play, dodging = _the_play(exchange, odds, aim), chance_to_defend("dodge", blow)
    gain = mine["net_hits"] - plain["net_hits"]
    if aim == CALCULATOR.aim() and dodging - plain["parry"] > gain:
        return said(f"Do not parry, but {the_play('dodge', blow)}", f"If you must, {play}", why)
    retreating = ""
    if blow.footwork == "none" and way_to_move(blow) == "retreat":
        there = odds.at(footwork="retreat")
        retreating = f"If you have room, {_the_play(there.facts, there, aim)}"
    return said(
        to_the_aim(odds, aim, play),
        why,
        ""
        if found.others
        else how_often("you", "parry and land your counter", mine["counter_lands"]),
        f"Your hits less his come to {in_figures(mine['net_hits'])} an exchange",
        risk_of_breaking(blow),
        closeness(found),
        retreating,
    )


def _the_play(exchange: Exchange, odds: Odds, aim: Aim) -> str:
    blow, best = exchange.blow, odds.best(aim)[0]
    footwork = "" if blow.footwork == "none" else f" and {blow.footwork}"
    roll = the_roll("parry", blow, penalty=CALCULATOR.options.index(best))
    return f"{best.advice}{footwork}: {roll} ({percent(odds.figures[best.name]['parry'])})"


_OPTIONS = [_option(penalty) for penalty in range(LARGEST_PENALTY + 1)]

CALCULATOR: Calculator[Exchange] = Calculator(
    "gurps.riposte",
    "How large a riposte should I risk?",
    inputs=Form(Exchange).adjusted("weapon_skill", default=20),
    main_inputs=("weapon", "weapon_skill", "foe_defense", "foe_uses", "footwork", "edition"),
    options=_OPTIONS,
    plays=lambda _: DEFENSES,
    figures=(
        Chance("parry", "You parry"),
        Chance("counter_lands", "Counter lands"),
        Plain("net_hits", "Hits dealt less hits taken"),
    ),
    aims=(
        Aim("come_out_ahead", "come out ahead", ("net_hits", "parry")),
        Aim("land_counter", "land your counter", ("counter_lands", "parry")),
        Aim("stop", "stop the blow", ("parry", "counter_lands")),
    ),
    notes=(*counterattack.NOTES, *HEAVY_NOTES, *CRITICAL_NOTES, *guards.NOTES, *RETREAT_NOTES),
    voice=Voice(
        _tell, unlisted=frozenset(o.name for o in _OPTIONS[counterattack.LARGEST_AS_WRITTEN + 1 :])
    ),
    pictures=Pictures(
        results=(
            Result("Parry, counter lands", Tone.GOOD, ("counter_lands",)),
            Result("Parry only", Tone.FAIR, ("parry",)),
            Result("You are hit", Tone.POOR),
        ),
        across="foe_defense",
        down="weapon_skill",
        hero="Duelist",
        foe="Master fencer",
    ),
)
