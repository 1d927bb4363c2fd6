"""Riposte: give up some Parry now, and the foe gives up as much against your counter."""

from rules_explorer.games.gurps.dials import GuardDials, RiposteDials
from rules_explorer.games.gurps.fighters import HIS_GUARD, Defender
from rules_explorer.games.gurps.rules.parry import if_weapon_holds, parry, parry_base, parry_score
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import (
    NOTHING, Line, Node, Note, Origin, Outcome, Score, Side, attack_roll, choice, defense_roll,
    dialed, forbid_if, number, record, when,
)  # fmt: skip

LARGEST_AS_WRITTEN = 18  # the best base Parry that the inputs allow is 26
LARGEST_PENALTY = 29  # the dials allow a base Parry of 32, and a floor of 3


@record(Side.FOE, fold=HIS_GUARD)
class Exchange:
    blow: Blow
    dials: RiposteDials
    foe_defense: int = number("Foe's defense score", 10, 3, 25, line=Line("defense score"))
    foe_uses: str = choice(
        "Foe defends with", "same", {"same": "What you parried", "other": "Something else"}
    )


RIPOSTE_NOTE = dialed(
    Origin.TEXT,
    "Riposte",
    RiposteDials,
    lambda dials: (
        "Declare a penalty that leaves your base Parry, with Enhanced Parry, at"
        f" {dials.riposte_floor} or more. If you parry, the foe meets your next attack at that"
        " penalty with whatever you parried (Parry for a weapon or hand, Block for a shield, Dodge"
        " for a kick or bite), and at half of it with anything else."
    ),
)
NOTES = (
    RIPOSTE_NOTE,
    Note(
        Origin.RULING,
        "Half of the penalty",
        "It rounds down.",
        when(Exchange, lambda exchange: exchange.foe_uses == "other"),
    ),
)


def largest_riposte(you: Defender, dials: GuardDials, limit: RiposteDials) -> int:
    return max(0, parry_base(you, dials).value - limit.riposte_floor)


def why_no_riposte(you: Defender, dials: GuardDials, limit: RiposteDials) -> str:
    if you.weapon == "none":
        return "you have nothing to parry with"
    if largest_riposte(you, dials, limit):
        return ""
    base = parry_base(you, dials).value
    return f"it needs a base Parry of {limit.riposte_floor + 1}, and yours is {base}"


def suffered(penalty: int, *, with_what_was_parried: bool) -> int:
    return penalty if with_what_was_parried else penalty // 2


def riposte(penalty: int, exchange: Exchange) -> Node:
    blow = exchange.blow
    parry_score(blow)  # if no parry is allowed at all, that is the reason to give
    forbid_if(
        penalty > largest_riposte(blow.you, blow.dials, exchange.dials),
        f"A riposte cannot take your base Parry below {exchange.dials.riposte_floor}.",
    )
    lands = Outcome(counter_lands=True, net_hits=1)
    foes_penalty = suffered(penalty, with_what_was_parried=exchange.foe_uses == "same")
    score = Score("foe's defense", exchange.foe_defense).plus("riposte", -foes_penalty)
    foe_defends = defense_roll("Foe's defense", score, NOTHING, lands)
    counter = attack_roll(
        "Counterattack", Score("skill", blow.you.weapon_skill), critical=lands, hit=foe_defends
    )
    parried = Outcome(parry=True) + if_weapon_holds(blow, counter)
    return parry(blow, parried, Outcome(net_hits=-1), ("riposte", -penalty))
