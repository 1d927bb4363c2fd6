"""From the damage dice to injury and knockback."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial

from rules_explorer.games.gurps.damage import split_damage
from rules_explorer.games.gurps.fighters import Armor, Build, Damage, Health
from rules_explorer.games.gurps.rules.condition import is_tired, st_now
from rules_explorer.games.gurps.rules.dice import DamageRoll
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import (
    NOTHING, Node, Note, Origin, Outcome, Score, amount, success_roll, when,
)  # fmt: skip

HALVES_OF_INJURY = {
    "small_piercing": 1,
    "crushing": 2,
    "burning": 2,
    "piercing": 2,
    "cutting": 3,
    "large_piercing": 3,
    "impaling": 4,
    "huge_piercing": 4,
}
ST_FOR_A_YARD = -2
_MULTIPLIERS = ", ".join(
    f"{kind.replace('_', ' ')} ×{halves / 2:g}" for kind, halves in HALVES_OF_INJURY.items()
)

INJURY_NOTE = Note(
    Origin.BASE,
    "Injury",
    "Damage is at least 0 if crushing, else 1. What gets through is multiplied, and rounded"
    f" down to no less than 1: {_MULTIPLIERS}.",
)
NOTES = (
    Note(Origin.TEXT, "Damage Resistance", "The DR of armor and shield comes off the damage."),
    Note(
        Origin.RULING,
        "A shield's DR",
        "It counts from the front and the shield side, and not in the fourth edition.",
        when(Build, lambda build: build.shield_dr),
    ),
    Note(
        Origin.RULING,
        "DR by damage type",
        "Extra DR against the blow's type is added to DR, which stays at 0 or more. Toxic and"
        " corrosive damage count as burning.",
        when(
            Build, lambda build: any(build.against(kind) != build.dr for kind in HALVES_OF_INJURY)
        ),
    ),
    Note(
        Origin.BASE,
        "Armor divisors",
        "DR is first divided by the armor divisor, and rounded down. Against a divisor under 1,"
        " DR 0 counts as 1.",
        when(Damage, lambda damage: damage.armor_divisor != 1),
    ),
    INJURY_NOTE,
    Note(
        Origin.BASE,
        "Knockback",
        "A crushing blow, or a cutting one that does not get through, moves you a yard for each"
        f" full ST − {-ST_FOR_A_YARD} of its damage. Roll DX, at −1 for each yard after the first,"
        " or fall.",
    ),
    Note(
        Origin.BASE,
        "Double knockback",
        "With dkb, the damage counts twice for knockback.",
        when(Damage, lambda damage: split_damage(damage.printed).doubles_knockback),
    ),
    Note(
        Origin.RULING,
        "Knockback when tired",
        "ST that fatigue has halved counts as halved.",
        when(Health, is_tired),
    ),
)


def struck(damage: Damage, build: Build, blow: Blow) -> Node:
    dr = dr_against(damage, build, blow)
    return _harmed(damage, dr, st_now(build, blow.you.health), build.dx)


def dr_against(damage: Damage, armor: Armor, blow: Blow) -> int:
    dr = armor.against(damage.kind)
    if blow.around.direction in ("front", "shield_side") and not blow.dials.fourth_edition:
        dr += armor.shield_dr
    if not dr and damage.armor_divisor < 1:
        return 1
    return dr // Fraction(str(damage.armor_divisor))


def damage_roll(damage: Damage, dr: int, then: Callable[[int, int], Node], saved: int = 0) -> Node:
    """`then` is told the damage that is dealt, and the injury that comes of it. A house rule may
    save some twelfths of it, and what remains rounds down."""

    def harm(rolled: int) -> Node:
        dealt = max(rolled * (12 - saved) // 12, 0 if damage.kind == "crushing" else 1)
        through = max(0, dealt - dr)
        return then(dealt, max(1, through * HALVES_OF_INJURY[damage.kind] // 2) if through else 0)

    rolled = amount(
        "Lessened damage" if saved else "Damage", split_damage(damage.printed).dice, harm
    )
    return DamageRoll(rolled, partial(damage_roll, damage, dr, then))


@lru_cache(maxsize=128)
def _harmed(damage: Damage, dr: int, st: int, dx: int) -> Node:
    a_yard = max(1, st + ST_FOR_A_YARD)
    force = 2 if split_damage(damage.printed).doubles_knockback else 1

    def shove(dealt: int, injury: int) -> Node:
        shoves = damage.kind == "crushing" or (damage.kind == "cutting" and not injury)
        yards = force * dealt // a_yard if shoves else 0
        return Outcome(injury=injury, knocked_back=yards > 0, yards=yards) + _keep_feet(dx, yards)

    return Outcome(hit=True) + damage_roll(damage, dr, shove)


@lru_cache(maxsize=256)
def _keep_feet(dx: int, yards: int) -> Node:
    if not yards:
        return NOTHING
    score = Score("DX", dx).plus("further yards", 1 - yards)
    return success_roll("Keep your feet", score, NOTHING, Outcome(falls=True))
