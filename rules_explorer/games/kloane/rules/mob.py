"""Foes' attacks: one each, or one for them all."""

from rules_explorer.games.kloane.fighters import FoeAttack
from rules_explorer.games.kloane.rules.strike import HIT, damage_roll, hits, needed
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node

MOB_BONUS = 2
NOTES = (
    Note(
        Origin.TEXT,
        "The mob rule (optional)",
        "Foes of one type who outnumber a Knight or a player character share one attack at"
        f" +{MOB_BONUS}, with one damage roll.",
    ),
    Note(Origin.RULING, "A lone foe", "One foe is no mob, and attacks as usual."),
)


def foe_attacks(foe: FoeAttack, ac: int, *, for_a_mob: bool = False, into: str = "damage") -> Node:
    """One attack on a heroic target: nothing doubles, and a foe's 1 is a plain miss."""
    score = needed(ac, foe.bonus).plus("mob", -MOB_BONUS if for_a_mob else 0)
    hit = HIT + damage_roll(foe.damage, into=into)
    return (
        roll("Mob's attack" if for_a_mob else "Foe's attack", "1d20", score)
        .case("hit", lambda face: hits(face, score.value), hit)
        .otherwise("miss")
    )


def foes_attack(
    foe: FoeAttack, ac: int, foes: int, *, mob_rule: bool, into: str = "damage"
) -> Node:
    """A whole round of attacks."""
    if mob_rule and foes > 1:
        return foe_attacks(foe, ac, for_a_mob=True, into=into)
    return foe_attacks(foe, ac, into=into).times(foes)
