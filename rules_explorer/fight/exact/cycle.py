"""The turns of a round in which nobody is hurt lead back to each other: a few linear equations."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from rules_explorer.fight.exact.ledger import Account, Ledger

Weights = tuple[tuple[int, int], ...]
"""Slots, each with its weight."""

_Sum = dict[int, Fraction]
"""Multiples of slots' own amounts, by slot, and of unknowns, by the slot's complement (~slot)."""


class _Step(NamedTuple):
    slot: int
    slots: tuple[int, ...]
    weights: tuple[int, ...]
    divisor: int


class ExactCycle:
    """totals[s] × x[s] = amounts[s] + the weighted x of stays[s], for any amounts.

    Each slot in `order` depends only on those before it and on the `anchors`. So the anchors are
    solved for, once, and the rest follow one by one.
    """

    def __init__(
        self,
        totals: Sequence[int],
        stays: Sequence[Weights],
        anchors: Collection[int],
        order: Sequence[int],
    ) -> None:
        self._anchors = []
        if anchors:
            self._anchors = [_as_step(*pair) for pair in _solved(totals, stays, anchors, order)]
        self._rest = [
            _Step(s, tuple(t for t, _ in stays[s]), tuple(w for _, w in stays[s]), totals[s])
            for s in order
        ]

    def solve(self, ledger: Ledger[Account], account: Account) -> None:
        """Replace the amounts in this account by the unknowns."""
        amounts = ledger[account]
        read = amounts.__getitem__
        sums = [sum(map(mul, step.weights, map(read, step.slots))) for step in self._anchors]
        for step, weighed in zip(self._anchors, sums, strict=True):
            amounts[step.slot] = weighed
        for step in self._anchors:
            ledger.divide(account, step.slot, step.divisor)
        for slot, slots, weights, divisor in self._rest:
            amounts[slot] += sum(map(mul, weights, map(read, slots)))
            ledger.divide(account, slot, divisor)


def stuck_slots(stays: Sequence[Weights], leaves: Sequence[bool]) -> set[int]:
    """The slots from which no chain of turns leads out of the cell."""
    stuck = {slot for slot, has_way_out in enumerate(leaves) if not has_way_out}
    while freed := {s for s in stuck if any(after not in stuck for after, _ in stays[s])}:
        stuck -= freed
    return stuck


def transposed(stays: Sequence[Weights]) -> list[Weights]:
    sources: list[list[tuple[int, int]]] = [[] for _ in stays]
    for slot, weights in enumerate(stays):
        for after, weight in weights:
            sources[after].append((slot, weight))
    return [tuple(weights) for weights in sources]


def _solved(
    totals: Sequence[int], stays: Sequence[Weights], anchors: Collection[int], order: Sequence[int]
) -> list[tuple[int, _Sum]]:
    """Each anchor in terms of the amounts alone: substitution, then Gauss-Jordan."""
    sums: dict[int, _Sum] = {slot: {~slot: Fraction(1)} for slot in anchors}

    def written_out(slot: int) -> _Sum:
        terms: _Sum = defaultdict(Fraction, {slot: Fraction(1, totals[slot])})
        for after, weight in stays[slot]:
            _add(terms, sums[after], Fraction(weight, totals[slot]))
        return terms

    for slot in order:
        sums[slot] = written_out(slot)
    equations = {slot: written_out(slot) for slot in anchors}
    for slot, terms in equations.items():
        scale = 1 / (1 - terms.pop(~slot, Fraction(0)))
        for key in terms:
            terms[key] *= scale
        for other in equations.values():
            if ~slot in other:
                _add(other, terms, other.pop(~slot))
    return list(equations.items())


def _add(terms: _Sum, more: _Sum, times: Fraction) -> None:
    for key, multiple in more.items():
        terms[key] += times * multiple


def _as_step(slot: int, terms: _Sum) -> _Step:
    divisor = lcm(*(multiple.denominator for multiple in terms.values()))
    return _Step(slot, tuple(terms), tuple(int(m * divisor) for m in terms.values()), divisor)
