"""The chance of each amount, and of each total of an option's first roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from rules_explorer.question.calculator import AnyOption
from rules_explorer.question.figures import Prospect
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.tree import Node, Roll

MOST_TOTALS = 45
"""Up to this many, gaps between totals are filled in, and a chart gives each a column."""

Total = int | str
"""A word, where a face has no number."""
Chances = Mapping[Total, Fraction]


class Series(NamedTuple):
    label: str
    option: AnyOption
    chances: Chances


def amounts_of(odds: Odds, amount: str) -> list[Series]:
    return [
        Series(o.label, o, dict(odds.prospects[o.name].distribution(amount).chances().items()))
        for o in odds.contenders
    ]


def totals_of(odds: Odds) -> list[Series]:
    """One series for each different set of dice, with the first option that rolls them."""
    found: dict[str, Series] = {}
    for option in odds.contenders:
        if roll := first_roll(odds.prospects[option.name]):
            ways: Counter[Total] = Counter()
            for throw in roll.source.throws.each():
                ways[throw.total] += throw.ways
            chances = {total: Fraction(count, roll.total) for total, count in ways.items()}
            dice = roll.source.throws.name
            found.setdefault(dice, Series(dice, option, chances))
    return list(found.values())


def read_as(reading: str, chances: Chances, totals: Sequence[Total]) -> Chances:
    """The chance of `exactly`, `at_least` or `at_most` each total."""
    order = totals[::-1] if reading == "at_least" else totals
    each = [chances.get(total, Fraction(0)) for total in order]
    read = dict(zip(order, each if reading == "exactly" else accumulate(each), strict=True))
    return {total: read[total] for total in totals}


def first_roll(prospect: Prospect) -> Roll | None:
    nodes = prospect.walk() if isinstance(prospect, Node) else ()
    return next((node for node in nodes if isinstance(node, Roll) and node.source.thrown), None)


def in_order(totals: set[Total]) -> list[Total]:
    """Numbers, with small gaps filled in; then the faces that have no number."""
    numbers = sorted(total for total in totals if isinstance(total, int))
    if numbers and numbers[-1] - numbers[0] < MOST_TOTALS:
        numbers = list(range(numbers[0], numbers[-1] + 1))
    return [*numbers, *(total for total in totals if isinstance(total, str))]
