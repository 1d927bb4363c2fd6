"""Multiple opponents: their attacks, one each or one for them all, and cleaving through them."""

from rules_explorer.games.authoring import NOTHING, Effect, Node, Note, Origin, dialed, roll
from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import Arms, FoeAttack, Mark
from rules_explorer.games.kloane.rules.strike import DAMAGE, HIT, damage_roll, hits, needed

MOB_NOTES = (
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
    foe: FoeAttack,
    ac: int,
    *,
    mob: MobDials | None = None,
    into: Effect = DAMAGE,
    twenty: Node | None = None,
    then: Node = NOTHING,
) -> Node:
    """One attack on a heroic target: nothing doubles, and a foe's 1 is a plain miss.

    `twenty` is what a 20 does in place of damage, and `then` follows any other roll.
    """
    score = needed(ac, foe.bonus).plus("mob", -mob.mob_bonus if mob else 0)
    hit = HIT + damage_roll(foe.damage, into=into)
    cases = roll("Mob's attack" if mob else "Foe's attack", "1d20", score)
    if twenty:
        cases = cases.case("natural 20", lambda face: face == 20, twenty)
    cases = cases.case(
        "hit", lambda face: hits(face, score.value), hit if then is NOTHING else hit + then
    )
    return cases.otherwise("miss", then)


def foes_attack(
    foe: FoeAttack, ac: int, foes: int, dials: MobDials, *, into: Effect = DAMAGE
) -> Node:
    """A whole round of attacks."""
    if dials.mob_rule and foes > 1:
        return foe_attacks(foe, ac, mob=dials, into=into)
    return foe_attacks(foe, ac, into=into).times(foes)


CLEAVING_NOTE = Note(
    Origin.TEXT,
    "Cleaving (optional)",
    "With a beamrazor, damage beyond a foe's hit points goes on to like foes in reach, unless they"
    " are psychics. A blow of 12 on pirates of 5 hit points kills two and does 2 to a third.",
)


def why_no_cleaving(arms: Arms, mark: Mark) -> str:
    if not arms.are_razors:
        return "Cleaving needs a beamrazor."
    return "Psychics cannot be cleaved." if mark.psychic else ""
