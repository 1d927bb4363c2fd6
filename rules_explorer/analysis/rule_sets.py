"""Rule sets side by side over many situations, to see who gains and who loses."""

from fractions import Fraction
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.samples import sample
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.fights import Trial
from rules_explorer.question.figures import Figure
from rules_explorer.question.inputs import Given, Side


class RuleSetRow(NamedTuple):
    situation: str
    option: AnyOption
    value: Fraction | None
    """None where the fight is too large to solve."""
    gain: Fraction
    """Over the trial's first option."""


def rule_set_rows(
    calculator: AnyCalculator, given: Given, trial: Trial, figure: Figure
) -> list[RuleSetRow]:
    samples = progress.in_stages(
        lambda each: sample(calculator, each, (figure.name,), trial.options),
        _givens(calculator, given, trial),
    )
    rows = []
    for situation, found in zip(trial.situations, samples, strict=True):
        baseline = found.of(trial.options[0], figure.name)
        for name in trial.options:
            value = found.of(name, figure.name)
            gain = Fraction(0) if value is None or baseline is None else value - baseline
            rows.append(RuleSetRow(situation, calculator.option(name), value, gain))
    return rows


def _givens(calculator: AnyCalculator, given: Given, trial: Trial) -> list[Given]:
    """Whole presets start from the defaults; the table's rulings always stay as they are."""
    defaults = {each.name: each.default for each in calculator.inputs if each.side != Side.TABLE}
    start = given | defaults if trial.from_defaults else given
    return [
        start | {name: value for name, value in changes.items() if name in defaults}
        for changes in trial.situations.values()
    ]
