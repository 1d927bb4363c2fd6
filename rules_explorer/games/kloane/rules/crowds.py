"""Multiple opponents: their attacks, one each or one for them all, and cleaving through them."""

from dataclasses import replace
from functools import cache

from rules_explorer.games.kloane.fighters import OPTIONAL, ArmorClass, Arms, Striker, Target
from rules_explorer.games.kloane.rules.disarming import DESTROYED, DISARMED
from rules_explorer.games.kloane.rules.strike import DAMAGE, HIT, damage_roll, needed
from rules_explorer.rules import (
    Effect, House, Modifiable, Node, Note, Origin, Part, Side, dial, dialed, foes, in_force,
    plainly, record, roll, switch,
)  # fmt: skip
from rules_explorer.rules.rolls import hits


@record(Side.TABLE, fold=OPTIONAL)
class MobDials:
    mob_rule: bool = switch("The mob rule is in use", True)
    mob_bonus: int = dial("A mob's bonus to hit", 2, 0, 8)
    house: House = in_force()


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


@record()
class _FoesAttack(Modifiable):
    foe: Striker = foes(Striker)
    target: ArmorClass
    dials: MobDials
    mob: bool = switch("It is a mob's", False)


def foe_attacks(
    foe: Striker, ac: int, dials: MobDials, *, mob_size: int = 1, twenty: Node | None = None
) -> Node:
    """One attack on a heroic target: nothing doubles, and a foe's 1 is a plain miss.

    `twenty` is what a 20 does in place of damage.
    """

    def usual(each: _FoesAttack) -> Node:
        score = needed(each.target.ac, each.foe.attack_bonus).plus(
            "mob", -each.dials.mob_bonus * each.mob
        )
        score = score.plus("your house rule", -each.modifier)
        cases = roll("Mob's attack" if each.mob else "Foe's attack", "1d20", score)
        if twenty:
            cases = cases.case("natural 20", lambda face: face == 20, twenty)
        hit = HIT + damage_roll(each.foe.damage)
        cases = cases.case("hit", lambda face: hits(face, score.value), hit)
        return cases.otherwise("miss").as_part(Part.THE_ATTACK)

    attack = _FoesAttack(foe=foe, target=ArmorClass(ac=ac), dials=dials, mob=mob_size > 1)
    effects = HIT, DAMAGE, DISARMED, DESTROYED
    return dials.house.tree("foes_attack", attack, usual, effects, lambda _: {"mob_size": mob_size})


def foes_attack(
    foe: Striker, ac: int, crowd: int, dials: MobDials, *, into: Effect = DAMAGE
) -> Node:
    """A whole round of attacks."""
    is_a_mob = dials.mob_rule and crowd > 1

    @cache
    def attacks(house: House, count: int) -> Node:
        size = crowd if is_a_mob else 1
        attack = plainly(foe_attacks(foe, ac, replace(dials, house=house), mob_size=size))
        if into != DAMAGE:
            attack = attack.then(lambda end: into(end[DAMAGE]) + DAMAGE(-end[DAMAGE]))
        if count < 2 or not house.kept:
            return attack.times(count)
        return attack.then(lambda end: attacks(house.after(end, with_a_new_foe=True), count - 1))

    return attacks(dials.house, 1 if is_a_mob else crowd)


CLEAVING_NOTE = Note(
    Origin.TEXT,
    "Cleaving (optional)",
    "With a beamrazor, damage beyond a foe's hit points goes on to like foes in reach, unless they"
    " are psychics. A blow of 12 on pirates of 5 hit points kills two and does 2 to a third.",
)


def why_no_cleaving(arms: Arms, target: Target) -> str:
    if not arms.are_razors:
        return "Cleaving needs a beamrazor."
    return "Psychics cannot be cleaved." if target.psychic else ""
