"""Rule sets side by side over many situations, to see who gains and who loses."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.samples import sample
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import Contender, Trial
from rules_explorer.question.figures import Figure
from rules_explorer.question.inputs import Given, Side


class RuleSetRow(NamedTuple):
    situation: str
    rule_set: str
    value: Fraction | None
    """None where the fight is too large to solve."""
    gain: Fraction
    """Over the trial's first rule set."""


def rule_set_rows(
    calculator: AnyCalculator, given: Given, trial: Trial, figure: Figure
) -> list[RuleSetRow]:
    givens = _givens(calculator, given, trial)
    cells = list(product(givens, trial.rule_sets))

    def value_in(cell: tuple[str, Contender]) -> Fraction | None:
        situation, (_, option, rulings) = cell
        found = sample(calculator, givens[situation] | rulings, (figure.name,), (option,))
        return found.of(option, figure.name)

    rows: list[RuleSetRow] = []
    for (situation, rule_set), value in zip(
        cells, progress.in_stages(value_in, cells), strict=True
    ):
        if rule_set is trial.rule_sets[0]:
            baseline = value
        gain = Fraction(0) if value is None or baseline is None else value - baseline
        rows.append(RuleSetRow(situation, rule_set.label, value, gain))
    return rows


def _givens(calculator: AnyCalculator, given: Given, trial: Trial) -> dict[str, Given]:
    """Whole presets start from the defaults; the table's rulings always stay as they are."""
    defaults = {each.name: each.default for each in calculator.inputs if each.side != Side.TABLE}
    start = given | defaults if trial.from_defaults else given
    givens = {trial.own: given} if trial.own else {}
    for situation, changes in trial.situations.items():
        givens[situation] = start | {n: value for n, value in changes.items() if n in defaults}
    return givens
