"""The roll that a view pictures, and the order of its totals."""

from rules_explorer.question.figures import Play
from rules_explorer.rolls.tree import Node, Roll

MOST_COLUMNS = 45


def first_roll(play: Play) -> Roll | None:
    rolls = (
        (node for node in play.walk() if isinstance(node, Roll)) if isinstance(play, Node) else ()
    )
    return next(iter(rolls), None)


def in_order(values: set[int | str]) -> list[int | str]:
    """Numbers, with small gaps filled in; then the faces that have no number."""
    numbers = sorted(value for value in values if isinstance(value, int))
    if numbers and numbers[-1] - numbers[0] < MOST_COLUMNS:
        numbers = list(range(numbers[0], numbers[-1] + 1))
    return [*numbers, *(value for value in values if isinstance(value, str))]
