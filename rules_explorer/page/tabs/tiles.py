"""A figure's value as a tile of a grid."""

from collections.abc import Iterable
from fractions import Fraction

from rules_explorer.charts import palette
from rules_explorer.charts.grid import Tile
from rules_explorer.question.figures import Chance, Figure


def value_tile(
    column: str, row: str, figure: Figure, value: Fraction | None, top: Fraction
) -> Tile:
    """Blue for what is wanted, orange for what is not, and deepest at 100% or at `top`."""
    if value is None:
        return Tile(column, row, palette.BLANK, "–", "–", "not allowed")
    share = value if isinstance(figure, Chance) or top <= 0 else value / top
    strength = max(0.0, float(share)) * (figure.sign or 1)
    text = figure.show(value)
    return Tile(column, row, palette.shade(strength), text, _short(figure, value), text)


def _short(figure: Figure, value: Fraction) -> str:
    if not isinstance(figure, Chance):
        return f"{float(value):.1f}"
    whole = round(100 * value)
    if value.denominator == 1:
        return str(whole)
    return {0: "<1", 100: ">99"}.get(whole, str(whole))


def initials(labels: Iterable[str]) -> dict[str, str]:
    """The shortest distinct marks for the labels, so that color is not the only signal."""
    labels = list(labels)
    for marks in (
        [label[:1].upper() for label in labels],
        ["".join(word[0] for word in label.split()) for label in labels],
        [label.rpartition(" ")[2][:3] for label in labels],
    ):
        if len(set(marks)) == len(labels):
            return dict(zip(labels, marks, strict=True))
    return {label: str(place + 1) for place, label in enumerate(labels)}
