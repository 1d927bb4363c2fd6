"""`Dice`, for plain questions about dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from rules_explorer.dice.distribution import Distribution
from rules_explorer.dice.notation import MAX_DICE, NotationError, parse
from rules_explorer.errors import BadInput, TooLarge, shown
from rules_explorer.rolls.throws import Throws, throws_with
from rules_explorer.scalars import plain
from rules_explorer.words import number

if TYPE_CHECKING:
    import pandas as pd
    import sympy

    from rules_explorer.charts.chart import Portable

MAX_FACES, MAX_STEPS = 100_000, 5_000_000
_LONGEST_NAME = 60


class Dice:
    """`Dice("2d6+3")`, `Dice([0, 0, 1, 2])`, or the ways to each face: `Dice({1: 5, 6: 1})`.

    Each use of one is a roll of its own, so `a - a` is not always 0.
    """

    def __init__(self, dice: str | int | Iterable[int] | Mapping[int, int]) -> None:
        self._totals, self._name = _read(plain(dice))

    @classmethod
    def _of(cls, totals: Distribution, name: str) -> Dice:
        dice = cls.__new__(cls)
        dice._totals, dice._name = totals, name if len(name) <= _LONGEST_NAME else "Dice"
        return dice

    def _throws(self) -> Throws[int]:
        return throws_with(self._name, self._totals)

    @property
    def mean(self) -> Fraction:
        return self._totals.mean

    def exactly(self, total: float) -> Fraction:
        total = _number(total)
        return self._chance(lambda value: value == total)

    def at_least(self, total: float) -> Fraction:
        total = _number(total)
        return self._chance(lambda value: value >= total)

    def at_most(self, total: float) -> Fraction:
        total = _number(total)
        return self._chance(lambda value: value <= total)

    def beats(self, other: Dice | str | int) -> Fraction:
        """The chance of a higher total. A tie does not count."""
        return (self - other).at_least(1)

    def __add__(self, other: Dice | str | int) -> Dice:
        other = _as_dice(other)
        _refuse_past(len(self._totals.ways) * len(other._totals.ways))
        return self._of(self._totals + other._totals, f"{self._name} + {other._name}")

    def __radd__(self, other: str | int) -> Dice:
        return self if other == 0 else Dice(other) + self

    def __neg__(self) -> Dice:
        return self._of(self._totals.map(lambda total: -total), f"−{self._bracketed}")

    def __sub__(self, other: Dice | str | int) -> Dice:
        other = _as_dice(other)
        return self._of((self + -other)._totals, f"{self._name} − {other._bracketed}")

    def __rsub__(self, other: str | int) -> Dice:
        return Dice(other) - self

    def __mul__(self, other: object) -> Dice:
        raise TypeError("Use .times(n) for n rolls, or .map(lambda total: n * total) to multiply.")

    __rmul__ = __mul__

    def times(self, rolls: int) -> Dice:
        """The sum of that many rolls."""
        totals, rolls = self._totals, plain(rolls)
        if type(rolls) is not int or not 0 <= rolls <= MAX_DICE:
            raise BadInput(f"rolls={shown(rolls)} is not allowed: give 0 to {MAX_DICE}.", "rolls")
        _refuse_past(rolls * (totals.highest - totals.lowest) * len(totals.ways))
        return self._of(totals.times(rolls), f"{rolls} rolls of {self._bracketed}")

    def map(self, change: Callable[[int], int]) -> Dice:
        """With each total changed to another whole number. True counts as 1."""
        changed = self._totals.map(
            lambda total: _whole(change(total), f"For {total}, map's result")
        )
        return self._of(changed, f"{self._bracketed}, mapped")

    def table(self, *, exact: bool = False) -> pd.DataFrame:
        """Each `total`, with the chance of `exactly`, `at_least` and `at_most` that."""
        import pandas as pd

        rows, below = [], Fraction(0)
        for total, chance in self._totals.chances().items():
            chances = chance, 1 - below, (below := below + chance)
            rows.append((total, *(each if exact else float(each) for each in chances)))
        return pd.DataFrame(rows, columns=["total", "exactly", "at_least", "at_most"])

    def chart(self) -> Portable:
        """An Altair chart of the chance of each total."""
        from rules_explorer.analysis.distributions import in_order
        from rules_explorer.charts import palette
        from rules_explorer.charts.chart import Key
        from rules_explorer.charts.columns import columns
        from rules_explorer.export.notebook import titled

        chances: dict[int | str, Fraction] = dict(self._totals.chances().items())
        series = {Key(self._name, palette.hue(1)): chances}
        drawn = columns(series, in_order(set(chances)), "Total", "Chance", stacked=True)
        return titled(drawn._replace(description=f"Mean {number(self.mean)}"), self._name)

    def generating_function(self) -> sympy.Expr:
        """A polynomial in `x`, in which the chance of each total stands before that power."""
        import sympy

        x, chances = sympy.Symbol("x"), self._totals.chances()
        return sympy.Add(*(sympy.Rational(chance) * x**total for total, chance in chances.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._totals == other._totals

    def __hash__(self) -> int:
        return hash(self._totals)

    def __repr__(self) -> str:
        span = f"{number(self._totals.lowest)} to {number(self._totals.highest)}"
        return f"<{self._name}: {span}, mean {number(self.mean)}>"

    def _repr_mimebundle_(self, **choices: Any) -> Any:
        return self.chart()._repr_mimebundle_(**choices)

    @property
    def _bracketed(self) -> str:
        return self._name if self._name.isalnum() else f"({self._name})"

    def _chance(self, counts: Callable[[int], bool]) -> Fraction:
        ways = self._totals.ways
        return Fraction(sum(ways[total] for total in ways if counts(total)), self._totals.total)


def _as_dice(dice: Dice | str | int) -> Dice:
    return dice if isinstance(dice, Dice) else Dice(dice)


def _read(dice: object) -> tuple[Distribution, str]:
    if isinstance(dice, Dice):
        return dice._totals, dice._name
    if isinstance(dice, int):
        return Distribution.constant(int(dice)), number(dice)
    allowed = "Give dice such as 2d8+3 or 4d6kh3, or a list of faces."
    if isinstance(dice, str):
        try:
            return parse(dice).distribution, " ".join(dice.split())
        except NotationError as reason:
            raise BadInput(f"Dice({shown(dice)}) is not allowed: {reason}. {allowed}") from None
    dice = _counts_or_itself(dice)
    if not isinstance(dice, Iterable):
        raise BadInput(f"Dice({shown(dice)}) is not allowed. {allowed}")
    faces = [_whole(face, "The face") for face in islice(dice, MAX_FACES + 1)]
    ways = Counter(faces)
    if isinstance(dice, Mapping):
        ways = Counter({face: _whole(dice[face], "The count of ways") for face in faces})
    if len(faces) > MAX_FACES or not any(ways.values()) or min(ways.values()) < 0:
        raise BadInput(
            f"Dice({shown(dice)}) is not allowed: give 1 to {MAX_FACES:,} faces that can come up,"
            " and no count below 0."
        )
    return Distribution(ways), "Your die"


def _counts_or_itself(dice: Any) -> object:
    """pandas marks a Series of counts only by its names. Any other is a column of faces."""
    if not (hasattr(dice, "value_counts") and hasattr(dice, "items") and dice.ndim == 1):
        return dice
    is_group_sizes = dice.name is None and dice.index.name is not None
    return dice.to_dict() if is_group_sizes or dice.name in ("count", "proportion") else dice


def _whole(value: object, what: str) -> int:
    if not isinstance(whole := plain(value), int):
        raise BadInput(f"{what} {shown(value)} is not allowed: give a whole number.")
    return int(whole)


def _number(total: float) -> float:
    if not isinstance(total, Real):
        raise BadInput(f"total={shown(total)} is not allowed: give a number.", "total")
    return total


def _refuse_past(steps: int) -> None:
    if steps > MAX_STEPS:
        raise TooLarge(
            f"Adding up these dice takes {steps:,} steps, and the limit is {MAX_STEPS:,}."
            " Try fewer or smaller dice."
        )
