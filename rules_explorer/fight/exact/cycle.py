"""The turns of a round in which nobody is hurt lead back to each other: a few linear equations."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import NamedTuple

from rules_explorer.fight.exact.numerators import Key, Numerators

Weights = tuple[tuple[int, int], ...]
"""Slots, each with its weight."""


class _Sum(NamedTuple):
    """Multiples of some slots' own amounts, and of some slots' unknown values."""

    amounts: dict[int, Fraction]
    unknowns: dict[int, Fraction]

    def add(self, other: "_Sum", times: Fraction) -> None:
        for ours, theirs in zip(self, other, strict=True):
            for slot, multiple in theirs.items():
                ours[slot] = ours.get(slot, 0) + times * multiple


class _Step(NamedTuple):
    slot: int
    slots: tuple[int, ...]
    weights: tuple[int, ...]
    divisor: int


class ExactCycle:
    """totals[s] × x[s] = amounts[s] + the weighted x of stays[s], for any amounts.

    Each slot in `order` depends only on those before it and on the `cut_nodes`. So those are
    solved for, once, and the rest follow one by one.
    """

    def __init__(
        self,
        totals: Sequence[int],
        stays: Sequence[Weights],
        cut_nodes: Collection[int],
        order: Sequence[int],
    ) -> None:
        self._cut_nodes = []
        if cut_nodes:
            self._cut_nodes = [_as_step(*pair) for pair in _solved(totals, stays, cut_nodes, order)]
        self._rest = [
            _Step(s, tuple(t for t, _ in stays[s]), tuple(w for _, w in stays[s]), totals[s])
            for s in order
        ]

    def solve(self, store: Numerators[Key], key: Key) -> None:
        """Replace the amounts in this key by the unknowns."""
        amounts = store[key]
        read = amounts.__getitem__
        sums = [sum(map(mul, step.weights, map(read, step.slots))) for step in self._cut_nodes]
        for step, weighed in zip(self._cut_nodes, sums, strict=True):
            amounts[step.slot] = weighed
        for step in self._cut_nodes:
            store.divide(key, step.slot, step.divisor)
        for slot, slots, weights, divisor in self._rest:
            amounts[slot] += sum(map(mul, weights, map(read, slots)))
            store.divide(key, slot, divisor)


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
    totals: Sequence[int],
    stays: Sequence[Weights],
    cut_nodes: Collection[int],
    order: Sequence[int],
) -> list[tuple[int, dict[int, Fraction]]]:
    """Each cut node in terms of the amounts alone: substitution, then Gauss-Jordan."""
    sums = {slot: _Sum({}, {slot: Fraction(1)}) for slot in cut_nodes}

    def written_out(slot: int) -> _Sum:
        terms = _Sum({slot: Fraction(1, totals[slot])}, {})
        for after, weight in stays[slot]:
            terms.add(sums[after], Fraction(weight, totals[slot]))
        return terms

    for slot in _needed_by(cut_nodes, stays, order):
        sums[slot] = written_out(slot)
    equations = {slot: written_out(slot) for slot in cut_nodes}
    for slot in cut_nodes:
        terms, equations[slot] = equations[slot], _Sum({}, {})
        equations[slot].add(terms, 1 / (1 - terms.unknowns.pop(slot, Fraction(0))))
        for other in equations.values():
            if slot in other.unknowns:
                other.add(equations[slot], other.unknowns.pop(slot))
    return [(slot, terms.amounts) for slot, terms in equations.items()]


def _needed_by(
    cut_nodes: Collection[int], stays: Sequence[Weights], order: Sequence[int]
) -> list[int]:
    needed = {after for slot in cut_nodes for after, _ in stays[slot]}
    for slot in reversed(order):
        if slot in needed:
            needed.update(after for after, _ in stays[slot])
    return [slot for slot in order if slot in needed]


def _as_step(slot: int, multiples: dict[int, Fraction]) -> _Step:
    divisor = lcm(*(multiple.denominator for multiple in multiples.values()))
    weights = tuple(int(multiple * divisor) for multiple in multiples.values())
    return _Step(slot, tuple(multiples), weights, divisor)
