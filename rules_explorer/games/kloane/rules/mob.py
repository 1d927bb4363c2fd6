"""Foes' attacks: one each, or one for them all."""

from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import FoeAttack
from rules_explorer.games.kloane.rules.strike import DAMAGE, HIT, damage_roll, hits, needed
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin, dialed
from rules_explorer.rolls.tree import Effect, Node

NOTES = (
    dialed(
        Origin.TEXT,
        "The mob rule (optional)",
        MobDials,
        lambda dials: (
            "Foes of one type who outnumber a Knight or a player character share one attack at"
            f" +{dials.mob_bonus}, with one damage roll."
        ),
    ),
    Note(Origin.RULING, "A lone foe", "One foe is no mob, and attacks as usual."),
)


def foe_attacks(
    foe: FoeAttack, ac: int, *, mob: MobDials | None = None, into: Effect = DAMAGE
) -> Node:
    """One attack on a heroic target: nothing doubles, and a foe's 1 is a plain miss."""
    score = needed(ac, foe.bonus).plus("mob", -mob.mob_bonus if mob else 0)
    hit = HIT + damage_roll(foe.damage, into=into)
    return (
        roll("Mob's attack" if mob else "Foe's attack", "1d20", score)
        .case("hit", lambda face: hits(face, score.value), hit)
        .otherwise("miss")
    )


def foes_attack(
    foe: FoeAttack, ac: int, foes: int, dials: MobDials, *, into: Effect = DAMAGE
) -> Node:
    """A whole round of attacks."""
    if dials.mob_rule and foes > 1:
        return foe_attacks(foe, ac, mob=dials, into=into)
    return foe_attacks(foe, ac, into=into).times(foes)
