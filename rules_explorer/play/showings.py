"""What a player says of a roll: what its dice showed, in the game's words, and before any Hope."""

from collections import defaultdict
from typing import NamedTuple

from rules_explorer.rolls.feat import FeatReading, WithinHope
from rules_explorer.rolls.tree import Roll

_SUCCESSES = "success", "great success", "extraordinary success"


class Showing(NamedTuple):
    words: str
    label: str
    """Of a branch that it can be, with no Hope. Only failing that is it one within Hope."""
    with_hope: dict[str, str]
    """The branches on which Hope would change it, each with what it then is."""
    is_partly_within_hope: bool
    """Whether some throws that Hope would bring to the mark would gain nothing by it."""


def showings_of(roll: Roll) -> list[Showing]:
    """In the order of the roll's branches."""
    in_words, order = _in_the_games_words(roll), [branch.label for branch in roll.branches]
    found = defaultdict[str, dict[str, str]](dict)
    in_vain = set()
    for reading in roll.source.throws.readings:
        label, aided = roll.source.label_of(reading), ""
        words = in_words.get(reading, _unaided(label))
        if isinstance(label, WithinHope):
            aided = in_words.get(reading._replace(met=True, within_hope=False), label.aided)
        elif isinstance(reading, FeatReading) and reading.within_hope:
            in_vain.add(words)
        found[words].setdefault(label, aided)
    showings = [
        Showing(
            words,
            min(labels, key=lambda each: isinstance(each, WithinHope)),
            {each: labels[each] for each in order if labels.get(each)},
            words in in_vain,
        )
        for words, labels in found.items()
    ]
    if in_words:
        ranks = {
            words: (not r.met, r.icons * r.met, r.eye) for r, words in reversed(in_words.items())
        }
        return sorted(showings, key=lambda each: ranks[each.words])
    return sorted(showings, key=lambda each: order.index(each.label))


def _unaided(label: str) -> str:
    return label.unaided if isinstance(label, WithinHope) else label


def counts_icons(roll: Roll) -> bool:
    """Whether it matters how many icons a success has."""
    readings = [e for e in roll.source.throws.readings if isinstance(e, FeatReading) and e.met]
    labels = {(each._replace(icons=0), roll.source.label_of(each)) for each in readings}
    return len(labels) > len({reading for reading, _ in labels})


def _in_the_games_words(roll: Roll) -> dict[FeatReading, str]:
    """For a Feat roll that turns only on its degree and the Eye. Each is told apart only where it
    matters, but a failure always from a success."""
    readings = sorted(e for e in roll.source.throws.readings if isinstance(e, FeatReading))
    branches = defaultdict[tuple[int, bool], set[str]](set)

    def kind(reading: FeatReading) -> tuple[int, bool]:
        return min(reading.icons, 2) if reading.met else -1, reading.eye

    for reading in readings:
        branches[kind(reading)].add(_unaided(roll.source.label_of(reading)))
    if any(len(each) > 1 for each in branches.values()):
        return {}

    def differs(one: tuple[int, bool], other: tuple[int, bool]) -> bool:
        return one in branches and other in branches and branches[one] != branches[other]

    def words(degree: int, has_the_eye: bool) -> str:
        eye = " with the Eye" * (has_the_eye and differs((degree, True), (degree, False)))
        while degree > 0 and branches.get((degree, False)) == branches.get((degree - 1, False)):
            degree -= 1
        return (_SUCCESSES[degree] if degree >= 0 else "failure") + eye

    aided = [each._replace(met=True, within_hope=False) for each in readings if each.within_hope]
    return {each: words(*kind(each)) for each in (*readings, *aided)}
