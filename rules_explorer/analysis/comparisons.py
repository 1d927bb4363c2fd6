"""One set-up against others: pinned ones, or another reading."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.samples import sample
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.figures import Aim, Figure
from rules_explorer.question.inputs import Given


class ComparisonRow(NamedTuple):
    option: AnyOption
    values: list[Fraction | None]
    """In each set-up. None where it has no answer."""

    @property
    def gaps(self) -> list[Fraction | None]:
        """From the first set-up, which has none itself."""
        first, *others = self.values
        return [None, *(None if first is None or v is None else v - first for v in others)]


def side_by_side(
    calculator: AnyCalculator, givens: Sequence[Given], figure: Figure
) -> list[ComparisonRow]:
    samples = progress.in_stages(lambda given: sample(calculator, given, (figure.name,)), givens)
    return [
        ComparisonRow(option, [found.of(option.name, figure.name) for found in samples])
        for option in calculator.options
        if any(option.name in found.values for found in samples)
    ]


class ChangeRow(NamedTuple):
    option: AnyOption
    figure: Figure
    before: Fraction | None
    after: Fraction | None
    """None where the option is forbidden."""


def changes(
    calculator: AnyCalculator, given: Given, other: Given, aim: Aim
) -> list[ChangeRow] | None:
    """For each option that fares differently with other inputs, the first figure that shows it.

    None where a fight is too large to solve with them.
    """
    names = tuple(dict.fromkeys([*aim.figures, *(figure.name for figure in calculator.figures)]))
    before, after = (sample(calculator, each, names) for each in (given, other))
    if before.too_large or after.too_large:
        return None
    rows = []
    for option in calculator.in_play(given):
        for name in names:
            old, new = before.of(option.name, name), after.of(option.name, name)
            if old != new:
                rows.append(ChangeRow(option, calculator.figure(name), old, new))
                break
    return rows
