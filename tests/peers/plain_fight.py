"""The default One Ring fight by plain ordered dynamic programming on Fraction.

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
def takings(way, weary, damaged, recovering, athletics):
    """The chance of each (halved, off balance, armor breaks)."""
    if way in ("stand", "book") or (damaged and way == "absorb or stand"):
        return {(way == "book", way == "book", False): Fraction(1)}
    results, agile = Counter(), way in ("athletics", "knockback")
    for (feat, met, icons), p in (
        throws(athletics, 14, weary) if agile else throws(3, 14, weary or damaged)
    ).items():
        great = bool(met and icons)
        if way == "knockback":
            results[great if recovering else met, True, False] += p
        elif way.startswith("absorb"):
            results[great, False, feat == EYE and not met] += p
        else:
            results[met, not great, False] += p
    return results


def win_chance(ways, foes, athletics):
    """values[endurance, wounded, damaged, foes' state, balance, attacks before your turn]"""
    values, foe_blows = {}, blows(14, False, 4)
    foe_misses = 1 - sum(foe_blows.values())
    foes_states = product(range(1, foes + 1), (1, 6, 11, 16))
    for them, endurance, wounded, damaged in product(foes_states, range(1, 27), (1, 0), (1, 0)):
        (count, foe), weary = them, endurance <= 16
        here = endurance, wounded, damaged, them

        def worth(way, loss, pierces, balance, attacks, here=here, weary=weary):
            endurance, wounded, damaged, them = here
            total, results = 0, takings(way, weary, damaged, balance != STEADY, athletics)
            for (halved, off, breaks), p in results.items():
                left, broken = endurance - ((loss + 1) // 2 if halved else loss), damaged or breaks
                if left > 0:
                    after = them, OWES_A_TURN if off else balance, attacks - 1
                    wound = fails(3, 14, bool(weary or broken)) if pierces else 0
                    total += p * (1 - wound) * values[left, wounded, broken, *after]
                    if wound and not wounded:
                        total += p * wound * values[left, 1, broken, *after]
            return total

        allowed = [way for way in ways if not (damaged and way == "absorb")]
        struck = {
            (balance, attacks): sum(
                p * max(worth(way, *blow, balance, attacks) for way in allowed)
                for blow, p in foe_blows.items()
            )
            for balance in (STEADY, RECOVERING, OWES_A_TURN)
            for attacks in range(1, count if balance == OWES_A_TURN else count + 1)
        }
        own_blows, striking = blows(15, weary, 5), Fraction(0)
        felled = values[*here[:3], (count - 1, 16), STEADY, count - 1] if count > 1 else 1
        for (loss, pierces), p in own_blows.items():
            kills = 1 if loss >= foe else fails(2, 16, False) if pierces else 0
            hurt = values.get((*here[:3], (count, foe - loss), STEADY, count), 0)
            striking += p * (kills * felled + (1 - kills) * hurt)
        misses = 1 - sum(own_blows.values())
        hit_at_last = sum(
            foe_misses ** (count - n) * struck[STEADY, n] for n in range(1, count + 1)
        )
        your_turn = (striking + misses * hit_at_last) / (1 - misses * foe_misses**count)
        for balance in STEADY, RECOVERING, OWES_A_TURN:
            owes = balance == OWES_A_TURN
            value = values[*here, balance, 0] = (
                values[*here, RECOVERING, count] if owes else your_turn
            )
            for attacks in range(1, count if owes else count + 1):
                value = values[*here, balance, attacks] = (
                    struck[balance, attacks] + foe_misses * value
                )
    return values[26, 0, 0, (foes, 16), STEADY, 0]


def all_six_plays(foes=1, athletics=2):
    return {name: win_chance(ways, foes, athletics) for name, ways in PLAYS.items()}
