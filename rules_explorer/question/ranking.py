"""The one way in which options are ranked, for verdicts, maps and sweeps alike."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from rules_explorer.question.figures import Figure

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
