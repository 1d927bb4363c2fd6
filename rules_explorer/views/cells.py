"""A figure's value as a cell of a grid."""

from collections.abc import Iterable
from fractions import Fraction

from rules_explorer.charts import palette
from rules_explorer.charts.grid import Cell
from rules_explorer.core.figures import Chance, Figure


def value_cell(
    column: str, row: str, figure: Figure, value: Fraction | None, top: Fraction
) -> Cell:
    """Blue for what is wanted and orange for what is not, the deeper the more of it. Means run to `top`."""
    if value is None:
        return Cell(column, row, palette.BLANK, "–", "–", "not allowed")
    share = value if isinstance(figure, Chance) else value / (top or 1)
    strength = max(0.0, float(share)) * (figure.sign or 1)
    text = figure.show(value)
    return Cell(column, row, palette.shade(strength), text, _short(figure, value), text)


def _short(figure: Figure, value: Fraction) -> str:
    if not isinstance(figure, Chance):
        return f"{float(value):.1f}"
    whole = round(100 * value)
    return str(whole) if value.denominator == 1 or 0 < whole < 100 else "<1" if not whole else ">99"


def initials(labels: Iterable[str]) -> dict[str, str]:
    """A mark for each label, so that color is not the only signal: its initial, or a number."""
    labels = list(labels)
    letters = [label[:1].upper() for label in labels]
    distinct = len(set(letters)) == len(letters)
    marks = letters if distinct else [str(place + 1) for place in range(len(labels))]
    return dict(zip(labels, marks, strict=True))
