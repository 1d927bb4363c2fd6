"""A roll of like dice that is read by its total, such as 3d6 or a d20."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise
from typing import NamedTuple

import sympy

from rules_explorer.explain.sliders.steps import NoFormula, Point, Readings, fitted
from rules_explorer.rolls.tree import Roll, Source


class _Pool(NamedTuple):
    dice: int
    sides: int
    lowest: int
    """Total."""


class _Limit(NamedTuple):
    """The highest total that takes some branches: it follows a score, between two ends."""

    follows: sympy.Expr
    least: int
    most: int


def by_total(
    rolls: Mapping[Point, Roll], worth: Mapping[str, sympy.Expr], symbols: Sequence[sympy.Symbol]
) -> sympy.Expr:
    """`worth` is the figure on each branch. Each is a run of totals, so limits tell them apart."""
    sources = {point: roll.source for point, roll in rolls.items()}
    source = next(iter(sources.values()))
    if any(other.throws.name != source.throws.name for other in sources.values()):
        raise NoFormula(f"the roll “{source.name}” changes its dice")
    pool, order = _pool_of(source), _labels_in_order(list(sources.values()))
    figure = worth[order[-1]]
    for place, (label, above) in enumerate(pairwise(order), 1):
        if gap := worth[label] - worth[above]:
            highest = {p: _highest(each, order[:place], pool) for p, each in sources.items()}
            figure += gap * _chance_up_to(highest, sources, pool, symbols)
    return figure


def _pool_of(source: Source) -> _Pool:
    dice = [(die, count) for die, count in source.throws.factors if len(die.ways) > 1]
    if len(dice) == 1:
        ((die, count),) = dice
        if len(set(die.ways.values())) == 1 and len(die.ways) == die.highest - die.lowest + 1:
            return _Pool(count, len(die.ways), min(source.throws.readings))
    raise NoFormula(f"the roll “{source.name}” is not of plain dice that are all alike")


def _labels_in_order(sources: Sequence[Source]) -> list[str]:
    order = TopologicalSorter[str]()
    for source in sources:
        runs = [label for label, _ in groupby(map(source.label_of, source.throws.readings))]
        for place, label in enumerate(runs):
            order.add(label, *runs[:place])
    try:
        return list(order.static_order())
    except CycleError:
        raise NoFormula(f"a case of “{sources[0].name}” is not one run of totals") from None


def _highest(source: Source, labels: Sequence[str], pool: _Pool) -> int:
    totals = (total for total in source.throws.readings if source.label_of(total) in labels)
    return max(totals, default=pool.lowest - 1)


def _chance_up_to(
    highest: Readings, sources: Mapping[Point, Source], pool: _Pool, symbols: Sequence[sympy.Symbol]
) -> sympy.Expr:
    name = next(iter(sources.values())).name
    if len(set(highest.values())) > 1 and all(source.scores for source in sources.values()):
        scores = {point: source.scores[0].value for point, source in sources.items()}
        score = fitted(scores, symbols, f"the score of “{name}”")
        if limit := _following(score, scores, highest):
            return _at_most(limit, pool)
        # Under some score, a roll may not be tried at all.
        lowest = min(scores[point] for point in highest if highest[point] >= pool.lowest)
        tried = {point: total for point, total in highest.items() if scores[point] >= lowest}
        if limit := _following(score, scores, tried):
            return sympy.piecewise_fold(
                sympy.Piecewise((0, score < lowest), (_at_most(limit, pool), True))
            )
    follows = fitted(highest, symbols, f"what “{name}” must roll")
    return _at_most(_Limit(follows, min(highest.values()), max(highest.values())), pool)


def _following(score: sympy.Expr, scores: Readings, highest: Readings) -> _Limit | None:
    least, most = min(highest.values()), max(highest.values())
    for sign in (1, -1):
        shift = most - min(sign * scores[p] for p, total in highest.items() if total == most)
        if all(min(max(sign * scores[p] + shift, least), most) == highest[p] for p in highest):
            return _Limit(sign * score + shift, least, most)
    return None


def _at_most(limit: _Limit, pool: _Pool) -> sympy.Expr:
    """The chance of that total or less: a polynomial for each die that could pass its sides."""
    count, sides, lowest = pool
    follows, least, most = limit
    if count == 1:
        return (sympy.Min(most, sympy.Max(least, follows)) - lowest + 1) / sides
    total = sympy.Dummy()

    def piece(at: int) -> sympy.Expr:
        spare = total - lowest + count
        ways = sum(
            (-1) ** k * sympy.binomial(count, k) * sympy.ff(spare - k * sides, count)
            for k in range((at - lowest) // sides + 1)
        )
        return ways / sympy.factorial(count) / sides**count

    def value_at(at: int) -> sympy.Expr:
        return sympy.sympify(piece(at)).subs(total, at)

    if least == most:
        return value_at(most)
    constant, moving = follows.as_coeff_Add()
    pieces = [(value_at(least), moving <= least - constant)]
    for _, run in groupby(range(least + 1, most), lambda at: (at - lowest) // sides):
        *_, last = run
        in_inputs = sympy.factor(piece(last).subs(total, total + constant)).subs(total, moving)
        pieces.append((in_inputs, moving <= last - constant))
    return sympy.Piecewise(*pieces, (value_at(most), True))
