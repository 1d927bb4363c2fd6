"""The default One Ring duel by plain ordered dynamic programming on Fraction.

It shares no code with the package: it is the tests' oracle and the benchmark's baseline.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from tests.peers.counting import EYE, chance, count_throws

PLAYS = {
    "never": ("stand",),
    "book": ("stand", "book"),
    "v09": ("stand", "athletics", "protection"),
    "v10": ("stand", "knockback", "absorb"),
    "always_knockback": ("knockback",),
    "always_absorb": ("absorb or stand",),
}
STEADY, OWES_A_TURN, RECOVERING = range(3)
throws = cache(count_throws)


@cache
def blows(tn, weary, bonus):
    landed = Counter()
    for (feat, met, icons), p in throws(3, tn, weary).items():
        if met:
            landed[5 + bonus * icons, feat >= 10] += p
    return landed


@cache
def fails(dice, tn, weary):
    return chance(throws(dice, tn, weary), lambda feat, met, icons: not met)


@cache
def takings(way, weary, damaged, recovering):
    """The chance of each (halved, off balance, armor breaks)."""
    if way in ("stand", "book") or (damaged and way == "absorb or stand"):
        return {(way == "book", way == "book", False): Fraction(1)}
    results, agile = Counter(), way in ("athletics", "knockback")
    for (feat, met, icons), p in (
        throws(2, 14, weary) if agile else throws(3, 14, weary or damaged)
    ).items():
        great = bool(met and icons)
        if way == "knockback":
            results[great if recovering else met, True, False] += p
        elif way.startswith("absorb"):
            results[great, False, feat == EYE and not met] += p
        else:
            results[met, not great, False] += p
    return results


def win_chance(ways):
    hero_turn, foe_turn = {}, {}
    foe_blows = blows(14, False, 4)
    foe_misses = 1 - sum(foe_blows.values())
    for endurance, wounded, damaged, foe in product(range(1, 27), (1, 0), (1, 0), (1, 6, 11, 16)):
        weary = endurance <= 16
        here = endurance, wounded, damaged, foe

        def worth(way, loss, pierces, balance, here=here, weary=weary):
            endurance, wounded, damaged, foe = here
            total = Fraction(0)
            for (halved, off, breaks), p in takings(way, weary, damaged, balance != STEADY).items():
                left, broken = endurance - ((loss + 1) // 2 if halved else loss), damaged or breaks
                if left > 0:
                    after = OWES_A_TURN if off else balance
                    wound = fails(3, 14, bool(weary or broken)) if pierces else 0
                    total += p * (1 - wound) * hero_turn[left, wounded, broken, foe, after]
                    if wound and not wounded:
                        total += p * wound * hero_turn[left, 1, broken, foe, after]
            return total

        allowed = [way for way in ways if not (damaged and way == "absorb")]
        struck = {
            balance: sum(
                p * max(worth(way, *blow, balance) for way in allowed)
                for blow, p in foe_blows.items()
            )
            for balance in (STEADY, RECOVERING)
        }
        own_blows, striking = blows(15, weary, 5), Fraction(0)
        for (loss, pierces), p in own_blows.items():
            kills = 1 if loss >= foe else fails(2, 16, False) if pierces else 0
            striking += p * (kills + (1 - kills) * foe_turn.get((*here[:3], foe - loss), 0))
        misses = 1 - sum(own_blows.values())
        value = (striking + misses * struck[STEADY]) / (1 - misses * foe_misses)
        foe_turn[here] = struck[STEADY] + foe_misses * value
        hero_turn[*here, STEADY] = hero_turn[*here, RECOVERING] = value
        hero_turn[*here, OWES_A_TURN] = struck[RECOVERING] + foe_misses * value
    return hero_turn[26, 0, 0, 16, STEADY]


def all_six_plays():
    return {name: win_chance(ways) for name, ways in PLAYS.items()}
