"""Dice that add up: groups of like dice, and a constant."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb, gcd, lcm
from random import Random

from rules_explorer.dice.distribution import Distribution
from rules_explorer.lazy import lazy
from rules_explorer.words import number


@dataclass(frozen=True)
class Group:
    """Like dice, of which some may be dropped, times a multiplier."""

    count: int
    faces: tuple[int, ...]
    kept: int
    written: str
    highest: bool = True
    multiplier: int = 1

    @property
    def span(self) -> int:
        return max(self.faces) - min(self.faces)

    @property
    def most_totals(self) -> int:
        lowest = min(self.faces)
        stride = gcd(*(face - lowest for face in self.faces)) or 1
        return min(
            self.kept * self.span // stride + 1, comb(self.kept + len(self.faces) - 1, self.kept)
        )

    def factor(self) -> tuple[Distribution, int]:
        die, rolls = Distribution(Counter(self.faces)), self.count
        if self.kept < self.count:
            die, rolls = die.keep(self.kept, of=self.count, highest=self.highest), 1
        return die.map(lambda face: face * self.multiplier), rolls

    def thrown(self, dice: Random) -> tuple[str, int]:
        """The faces in words, and their worth before the multiplier's sign."""
        faces = dice.choices(self.faces, k=self.count)
        dropped = sorted(faces, reverse=self.highest)[self.kept :]
        for face in dropped:
            faces.remove(face)
        told = " + ".join(map(number, faces))
        if self.multiplier != 1 and len(faces) > 1:
            told = f"({told})"
        if dropped:
            told += f" (dropping {', '.join(map(number, dropped))})"
        times = abs(self.multiplier)
        return (told if times == 1 else f"{told} × {times}"), sum(faces) * times


@dataclass(frozen=True)
class DiceSum:
    groups: tuple[Group, ...] = ()
    constant: int = 0
    divisor: int = 1
    """What the whole sum is divided by, rounding down. A fractional multiplier leaves one."""

    @lazy
    def factors(self) -> tuple[tuple[Distribution, int], ...]:
        """The independent parts of the sum, each with the number of times that it is rolled."""
        if self.divisor != 1:
            undivided = replace(self, divisor=1).distribution
            return ((undivided.map(lambda total: total // self.divisor), 1),)
        constant = [(Distribution.constant(self.constant), 1)] if self.constant else []
        return (*(group.factor() for group in self.groups), *constant)

    @lazy
    def distribution(self) -> Distribution:
        if self.divisor != 1:
            return self.factors[0][0]
        return sum((die.times(rolls) for die, rolls in self.factors), Distribution.constant(0))

    def plus(self, other: "DiceSum") -> "DiceSum":
        divisor = lcm(self.divisor, other.divisor)
        ours, theirs = (each.scaled(divisor // each.divisor) for each in (self, other))
        return DiceSum(ours.groups + theirs.groups, ours.constant + theirs.constant, divisor)

    def scaled(self, by: int | Fraction) -> "DiceSum":
        groups = tuple(replace(g, multiplier=g.multiplier * by.numerator) for g in self.groups)
        return DiceSum(groups, self.constant * by.numerator, self.divisor * by.denominator)

    def __str__(self) -> str:
        """Multiplied out, so that there is only one way to read it."""
        terms = [
            (
                g.multiplier,
                g.written if abs(g.multiplier) == 1 else f"{g.written} × {abs(g.multiplier)}",
            )
            for g in self.groups
        ]
        return self._joined(terms)

    def thrown(self, dice: Random) -> tuple[str, int]:
        """One throw: its faces in words, and its total."""
        terms, total = [], self.constant
        for group in self.groups:
            told, worth = group.thrown(dice)
            terms.append((group.multiplier, told))
            total += worth if group.multiplier > 0 else -worth
        total //= self.divisor
        return " = ".join(dict.fromkeys([self._joined(terms), number(total)])), total

    def _joined(self, terms: list[tuple[int, str]]) -> str:
        """Each term comes with its sign."""
        if self.constant or not terms:
            terms = [*terms, (self.constant, str(abs(self.constant)))]
        told = " ".join(f"{'−' if n < 0 else '+'} {term}" for n, term in terms).removeprefix("+ ")
        return told if self.divisor == 1 else f"({told}) ÷ {self.divisor} rounded down"
