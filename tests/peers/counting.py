"""The One Ring by counting every throw. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from itertools import product

EYE, RUNE = 0, 11


def count_throws(dice, tn, weary=False, bonus=0):
    """The chance of each (Feat die, TN met, Ts up to two)."""
    counts = Counter()
    for feat, *faces in product(range(12), *[range(1, 7)] * dice):
        total = feat + bonus + sum(face for face in faces if face > 3 or not weary)
        counts[feat, feat == RUNE or total >= tn, min(faces.count(6), 2)] += 1
    return {throw: Fraction(count, 12 * 6**dice) for throw, count in counts.items()}


def chance(throws, fits):
    return sum((p for throw, p in throws.items() if fits(*throw)), Fraction(0))


def absorb_loss(armor, injury):
    """The mean loss from the default foe's attack, for a hero who absorbs every hit."""
    halves = chance(count_throws(armor, injury), lambda feat, met, icons: met and icons)
    blows = [(5 + 4 * icons, p) for (_, met, icons), p in count_throws(3, 14).items() if met]
    return sum(p * (halves * ((loss + 1) // 2) + (1 - halves) * loss) for loss, p in blows)
