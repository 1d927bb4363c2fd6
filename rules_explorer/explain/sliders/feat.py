"""A roll of The One Ring: sums of binomials, from the generating function in pips and T icons."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import sympy

from rules_explorer.explain.sliders.steps import NoFormula, Point, fitted
from rules_explorer.rolls.feat import (
    EYE,
    RUNE,
    T_ICON,
    FeatDice,
    FeatReading,
    feat_die,
    success_die,
)
from rules_explorer.rolls.tree import Roll

CARRIED, NUMBERED = sympy.symbols("k j", cls=sympy.Dummy)
COUNTERS = {
    CARRIED: "a counter: how many d6s are pushed past their highest face. Such throws are taken"
    " away and added back in turn",
    NUMBERED: "a counter: how many Weary d6s do not count 0",
}


class _Faces(NamedTuple):
    """Some faces of a Success die: those that count 0, and a run of numbers."""

    blanks: int
    lowest: int
    numbers: int


class _FeatPool(NamedTuple):
    """The throws of some dice on some faces. `picks` ways add `pips` on other dice."""

    dice: sympy.Expr
    faces: _Faces
    picks: sympy.Expr = sympy.S.One
    pips: int = 0


def by_feat(
    rolls: Mapping[Point, Roll], worth: Mapping[str, sympy.Expr], symbols: Sequence[sympy.Symbol]
) -> sympy.Expr:
    """The figure as if every throw met the TN, put right for those that fall short."""
    recipes = {point: roll.source.throws.recipe for point, roll in rolls.items()}
    recipe, name = next(iter(recipes.values())), next(iter(rolls.values())).source.name
    assert isinstance(recipe, FeatDice)
    if len({(each.weary, each.feat, each.edge) for each in recipes.values()}) > 1 or recipe.in_full:
        raise NoFormula(f"the roll “{name}” changes how its dice are read")
    dice, needed, hope = (
        fitted({p: getattr(each, part) for p, each in recipes.items()}, symbols, f"“{name}”")
        for part in ("dice", "needed", "hope")
    )
    known = _worth_of_readings(rolls, worth, name)
    feat, sides = feat_die(recipe.feat), success_die(recipe.weary).total
    pools, figure = _pools(dice, recipe.weary), sympy.S.Zero

    def by_pool(face: int, met: bool, within_hope: bool) -> list[sympy.Expr]:
        """What every throw is worth, and what one with no T or one T is worth beyond that."""
        none, one, more = (
            _nearest(known, FeatReading(met, icons, face == EYE, face >= recipe.edge, within_hope))
            for icons in range(3)
        )
        return [more, none - more, one - more]

    for place, pool in enumerate(pools):
        if_met = sum(ways * by_pool(face, True, False)[place] for face, ways in feat.items())
        figure += if_met / feat.total() * _share(pool, sides)
    # Without Hope, nothing is within its reach.
    stages = [(needed, (True, False), (False, hope != 0))]
    if hope != 0:
        stages.append((needed - hope, (False, True), (False, False)))
    shortfalls: dict[sympy.Expr, sympy.Expr] = defaultdict(int)
    for target, above, below in stages:
        for place, pool in enumerate(pools):
            gaps = {
                face: ways * (by_pool(face, *below)[place] - by_pool(face, *above)[place])
                for face, ways in sorted(feat.items())
                if face != RUNE
            }
            for gap, run in groupby(gaps, gaps.__getitem__):
                faces = list(run)
                shortfalls[gap] += _short_of(target, pool, faces[0], faces[-1]) if gap else 0
    corrections = sympy.Add(*(gap * ways for gap, ways in shortfalls.items()))
    return figure + corrections / (feat.total() * sympy.Integer(sides) ** dice)


def _worth_of_readings(
    rolls: Mapping[Point, Roll], worth: Mapping[str, sympy.Expr], name: str
) -> dict[FeatReading, sympy.Expr]:
    known: dict[FeatReading, sympy.Expr] = {}
    for roll in rolls.values():
        for reading in roll.source.throws.readings:
            here = worth[roll.source.label_of(reading)]
            if known.setdefault(reading, here) != here:
                raise NoFormula(f"the roll “{name}” changes what it asks of the dice")
    return known


def _nearest(known: Mapping[FeatReading, sympy.Expr], wanted: FeatReading) -> sympy.Expr:
    """A reading that no throw gives may have any worth. Its neighbor's keeps the formula short."""

    def distance(reading: FeatReading) -> tuple[int, ...]:
        return tuple(abs((a or 0) - (b or 0)) for a, b in zip(reading, wanted, strict=True))

    return known[min(known, key=distance)]


def _pools(dice: sympy.Expr, weary: bool) -> list[_FeatPool]:
    """Every throw, those with no T, and those with one."""
    die = success_die(weary)
    numbers = [worth % T_ICON for worth in die.ways if worth]
    every = _Faces(die.ways.get(0, 0), numbers[0], len(numbers))
    plain = every._replace(numbers=every.numbers - 1)
    one_t = _FeatPool(sympy.Max(dice - 1, 0), plain, picks=dice, pips=numbers[-1])
    return [_FeatPool(dice, every), _FeatPool(dice, plain), one_t]


def _share(pool: _FeatPool, sides: int) -> sympy.Expr:
    each = sympy.Rational(pool.faces.blanks + pool.faces.numbers, sides)
    return pool.picks * each**pool.dice / (sides if pool.pips else 1)


def _short_of(target: sympy.Expr, pool: _FeatPool, first: int, last: int) -> sympy.Expr:
    """The ways to stay under the target, with the Feat die on one of a run of faces."""
    if pool.picks == 0:
        return sympy.S.Zero
    blanks, lowest, numbers = pool.faces
    counted = NUMBERED if blanks else pool.dice
    room = target - pool.pips - (lowest - 1) * counted - numbers * CARRIED
    under = [sympy.binomial(sympy.Max(room - face, 0), counted + 1) for face in (first, last + 1)]
    terms = (-1) ** CARRIED * sympy.binomial(counted, CARRIED) * (under[0] - under[1])
    # Terms past `counted` are 0. A limit that is another sum's counter would be slow to work out.
    ways = sympy.Sum(terms, (CARRIED, 0, pool.dice))
    if blanks:
        spread = sympy.binomial(pool.dice, NUMBERED) * blanks ** (pool.dice - NUMBERED)
        ways = sympy.Sum(spread * ways, (NUMBERED, 0, pool.dice))
    return pool.picks * ways
