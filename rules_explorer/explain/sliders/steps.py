"""The whole numbers of a rule, such as a score or a count of dice, as expressions in the inputs."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product

import sympy

Point = tuple[Fraction, ...]
"""A value for each input of the formula."""
Readings = Mapping[Point, int]

_SHARES = (Fraction(1), Fraction(1, 2), Fraction(1, 3), Fraction(2, 3))


class NoFormula(Exception):
    """The message is the reason, and fits after 'because'."""


def fitted(readings: Readings, symbols: Sequence[sympy.Symbol], what: str) -> sympy.Expr:
    """A number plus one simple term for each input. It holds at every one of the points."""
    (origin, first), *_ = readings.items()
    terms, lines = [], []
    for axis, symbol in enumerate(symbols):
        line = _line_along(axis, readings)
        terms.append(_term(line, symbol, what))
        lines.append(line)

    def moved(point: Point) -> int | None:
        if any(value not in line for value, line in zip(point, lines, strict=True)):
            return None
        return sum(line[value] for value, line in zip(point, lines, strict=True))

    start = moved(origin)
    if start is None or any(moved(p) != start + value - first for p, value in readings.items()):
        raise NoFormula(f"{what} depends on these inputs together, and not on each in turn")
    return sympy.Add(first - start, *terms)


def _line_along(axis: int, readings: Readings) -> dict[Fraction, int]:
    """The longest run of points that differ in this input alone."""
    lines: dict[Point, dict[Fraction, int]] = {}
    for point, value in readings.items():
        lines.setdefault(point[:axis] + point[axis + 1 :], {})[point[axis]] = value
    return max(lines.values(), key=len)


def _term(line: Mapping[Fraction, int], symbol: sympy.Symbol, what: str) -> sympy.Expr:
    """Steady steps, perhaps of a share that is rounded down, or else one step."""
    places = sorted(line)
    low, high = line[places[0]], line[places[-1]]
    if len(set(line.values())) == 1:
        return sympy.Integer(low)
    for written, counts in _ways_to_count(places, symbol):
        if span := counts[-1] - counts[0]:
            slope = Fraction(high - low) / span
            if [line[x] for x in places] == [low + slope * (n - counts[0]) for n in counts]:
                return low + sympy.Rational(slope) * (written - sympy.Rational(counts[0]))
    step = next(x for x in places if line[x] != low)
    if all(line[x] == (low if x < step else high) for x in places):
        return low + sympy.Piecewise((0, symbol < sympy.Rational(step)), (high - low, True))
    raise NoFormula(f"{what} does not follow “{symbol}” in steady steps")


def _ways_to_count(
    places: Sequence[Fraction], symbol: sympy.Symbol
) -> Iterator[tuple[sympy.Expr, Sequence[Fraction]]]:
    yield symbol, places
    for share, shift in product(_SHARES, range(3)):
        written = sympy.floor(sympy.Rational(share) * (symbol + shift))
        yield written, [Fraction(share * (x + shift) // 1) for x in places]
