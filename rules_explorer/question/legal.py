"""Keep what a calculator accepts of some values, and say what it does not."""

from collections.abc import Mapping

from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Given, Value, check_all


def given_for(calculator: AnyCalculator, values: Mapping[str, Value]) -> Given:
    """The calculator's own inputs, out of values that may serve a whole game."""
    own = {each.name: values[each.name] for each in calculator.inputs if each.name in values}
    return check_all(calculator.inputs, own)


def legal_values(
    calculator: AnyCalculator, values: Mapping[str, Value]
) -> tuple[dict[str, Value], list[BadInput]]:
    kept, problems = dict(values), []
    while True:
        try:
            given_for(calculator, kept)
        except BadInput as error:
            del kept[error.name]
            problems.append(error)
        else:
            return kept, problems
