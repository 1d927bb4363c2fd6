"""Riposte: give up some Parry now, and the foe gives up as much against your counter."""

from rules_explorer.errors import forbid_if
from rules_explorer.games.gurps.rules.dice import attack_roll, defense_roll
from rules_explorer.games.gurps.rules.parry import if_weapon_holds, parry, parry_base, parry_score
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.question.inputs import Side
from rules_explorer.question.records import choice, number, record
from rules_explorer.rolls.notes import Note, Origin, when
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

LOWEST_PARRY = 8


@record(Side.FOE)
class Exchange:
    blow: Blow
    foe_defense: int = number("Foe's defense score", 10, 3, 25)
    foe_uses: str = choice(
        "Foe defends with", "same", {"same": "What you parried", "other": "Something else"}
    )


NOTES = (
    Note(
        Origin.TEXT,
        "Riposte",
        f"Declare a penalty that leaves your base Parry, with Enhanced Parry, at {LOWEST_PARRY} or"
        " more. If you parry, the foe meets your next attack at that penalty with whatever you"
        " parried (Parry for a weapon or hand, Block for a shield, Dodge for a kick or bite), and"
        " at half of it with anything else.",
    ),
    Note(
        Origin.RULING,
        "Half of the penalty",
        "It rounds down.",
        when(Exchange, lambda exchange: exchange.foe_uses == "other"),
    ),
)


def riposte(penalty: int, exchange: Exchange) -> Node:
    blow = exchange.blow
    parry_score(blow)  # if no parry is allowed at all, that is the reason to give
    forbid_if(
        penalty and parry_base(blow.you, blow.dials).value - penalty < LOWEST_PARRY,
        f"A riposte cannot take your base Parry below {LOWEST_PARRY}.",
    )
    lands = Outcome(counter_lands=True)
    suffered = penalty if exchange.foe_uses == "same" else penalty // 2
    score = Score("foe's defense", exchange.foe_defense).plus("riposte", -suffered)
    foe_defends = defense_roll("Foe's defense", score, NOTHING, lands)
    counter = attack_roll("Counterattack", blow.you.weapon_skill, critical=lands, hit=foe_defends)
    parried = Outcome(parry=True) + if_weapon_holds(blow, counter)
    return parry(blow, parried, NOTHING, ("riposte", -penalty))
