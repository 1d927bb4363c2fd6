"""What options are compared on, and to what end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from fractions import Fraction
from typing import Literal, TypeVar

from rules_explorer import words
from rules_explorer.errors import RuleError, shown
from rules_explorer.fight.solution import Solution
from rules_explorer.rolls.tree import Node, Outcome

Prospect = Node | Solution
"""All that can follow from picking one option."""

Figures = Mapping[str, Fraction]
FiguresByOption = Mapping[str, Figures]

CLOSE_CHANCE, CLOSE_SHARE = Fraction(1, 200), Fraction(1, 50)
"""What is called close: chances within half a point, or amounts within 2%."""

_SIGNS = {"higher": 1, "lower": -1, None: 0}


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    _: KW_ONLY
    better: Literal["higher", "lower"] | None = "higher"

    def __post_init__(self) -> None:
        if self.better not in _SIGNS:
            raise RuleError(
                f"{self.name}: better={shown(self.better)} is not allowed:"
                " give 'higher', 'lower' or None."
            )

    @property
    def sign(self) -> int:
        return _SIGNS[self.better]

    def of(self, prospect: Prospect) -> Fraction:
        return prospect.mean(self.name)

    def show(self, value: Fraction) -> str:
        return words.number(value)

    def show_gap(self, gap: Fraction) -> str:
        return _with_sign(gap, words.number(abs(gap)))

    def is_close(self, first: Fraction, second: Fraction) -> bool:
        return abs(first - second) < CLOSE_SHARE * max(abs(first), abs(second))


class Chance(Figure):
    """The chance that the outcome names it."""

    def of(self, prospect: Prospect) -> Fraction:
        return prospect.chance(self.name)

    def show(self, value: Fraction) -> str:
        return words.percent(value)

    def show_gap(self, gap: Fraction) -> str:
        return _with_sign(gap, words.points(gap))

    def is_close(self, first: Fraction, second: Fraction) -> bool:
        return abs(first - second) < CLOSE_CHANCE


class Outlook(Chance):
    """A chance in the whole fight that an option leads to, where the others are of its rolls."""


class AllStand(Outlook):
    """The chance to win the battle that an option leads to with nobody down. It is never exact."""


class Mean(Figure):
    """The mean of an amount in the outcome."""


class Plain(Figure):
    """A number that has no distribution to draw, such as a score."""


def _with_sign(gap: Fraction, size: str) -> str:
    if not gap:
        return "no change"
    if not size[0].isdigit():
        return f"{'up' if gap > 0 else 'down'} {size}"
    return ("+" if gap > 0 else "−") + size


@dataclass(frozen=True)
class Aim:
    """What a player may want. The first figure decides, and the later ones break ties."""

    name: str
    label: str
    """Fits after 'To …': 'keep your turn'."""
    figures: tuple[str, ...]

    def __post_init__(self) -> None:
        names = (self.figures,) if isinstance(self.figures, str) else tuple(self.figures)
        object.__setattr__(self, "figures", names)


@dataclass(frozen=True)
class Overview(Aim):
    """No aim yet: the verdict states the trade, and no option is called the best."""


class Tone(Enum):
    GOOD = 2
    FAIR = 1
    NEUTRAL = 0
    POOR = -1
    BAD = -2


@dataclass(frozen=True)
class Result:
    """A stretch of a stacked bar. An outcome counts under the first result that it fits."""

    label: str
    tone: Tone
    needs: tuple[str, ...] = ()

    def fits(self, outcome: Outcome) -> bool:
        return all(outcome[name] for name in self.needs)


def result_chances(prospect: Prospect, results: Iterable[Result]) -> dict[Result, Fraction]:
    """The chance of each result, from the best to the worst."""
    chances = dict.fromkeys(results, Fraction(0))
    names = frozenset(name for result in chances for name in result.needs)
    for outcome, chance in prospect.outcomes(names).items():
        chances[next(result for result in chances if result.fits(outcome))] += chance
    return dict(sorted(chances.items(), key=lambda item: -item[0].tone.value))


Rival = TypeVar("Rival")


def ranks(
    rivals: Sequence[Rival], figures: Sequence[Figure], value: Callable[[Rival, Figure], Fraction]
) -> Iterator[list[Rival]]:
    """From best to worst, with ties together and in their given order.

    The first figure decides. A later one is worked out only when it has a tie to break.
    """
    if len(rivals) > 1 and figures:
        deciding, *later = figures
        level: dict[Fraction, list[Rival]] = {}
        for rival in rivals:
            level.setdefault(value(rival, deciding), []).append(rival)
        for height in sorted(level, reverse=deciding.sign >= 0):
            yield from ranks(level[height], later, value)
    elif rivals:
        yield list(rivals)
