"""A tree of rolls laid out for reading, with repeats drawn once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules_explorer import words
from rules_explorer.fight.solution import Onward
from rules_explorer.question.figures import Chance, Figure
from rules_explorer.rolls.tree import Both, Node, Outcome, Repeat, Roll
from rules_explorer.words import about, brief, number, percent

MOST_THROWS_COUNTED = 10**12
_MOST_IN_VIEW = 7

Path = tuple[int, ...]
"""The way to a position of a fight: the place of each next position that was opened."""


class Told(NamedTuple):
    """What a branch comes to, and the position that this opens, if any."""

    text: str = ""
    opens: Path = ()


@dataclass
class Step:
    """A roll with its branches, or a branch with the rolls that follow it."""

    title: str
    detail: str = ""
    chance: Fraction | None = None
    steps: list[Step] = field(default_factory=list)
    throws: str = ""
    """The count behind the chance."""
    long: bool = False
    """It has so many branches that they are folded away."""
    opens: Path = ()


class Layout:
    """Numbers the distinct rolls of one tree, in reading order."""

    def __init__(self, tree: Node, tell: Callable[[Outcome], Told], *, exact: bool = True) -> None:
        self.tree, self._tell = tree, tell
        all_thrown = all(node.source.thrown for node in tree.walk() if isinstance(node, Roll))
        self.written = brief if all_thrown else about
        self.in_full = words.exact if exact and not all_thrown else self.written
        """How the figure itself is written. Steps on the way through a fight are rounded."""
        self._shapes: dict[Hashable, int] = {}
        self._shape_of: dict[Node, int] = {}
        self._numbers: dict[int, int] = {}
        self.rolls: list[Roll] = []
        self.onward: list[Onward] = []
        """The fights that go on from the tree's tips."""
        self.certain = self._gains(tree).text
        self.steps = self._steps(tree)

    def number(self, roll: Roll) -> int:
        return self._numbers[self._shape(roll)]

    def named(self, roll: Roll) -> str:
        return f"{'roll' if roll.source.thrown else 'step'} {self.number(roll)}"

    def streak(self, roll: Roll) -> tuple[int, Node]:
        """How many times running this roll must take its first branch, and what comes after."""
        times, after = 1, roll.children[0]
        while isinstance(after, Roll) and self._trial(after) == self._trial(roll):
            times, after = times + 1, after.children[0]
        return times, after

    def _trial(self, roll: Roll) -> Hashable:
        others = tuple(self._shape(child) for child in roll.children[1:])
        return roll_identity(roll), others if len(others) == 1 else id(roll)

    def _shape(self, node: Node) -> int:
        """Equal for parts of the tree that are alike all the way down."""
        if node not in self._shape_of:
            own: Hashable = node if isinstance(node, Outcome) else getattr(node, "count", None)
            if isinstance(node, Roll):
                own = roll_identity(node)
            shape = own, tuple(self._shape(child) for child in node.children)
            self._shape_of[node] = self._shapes.setdefault(shape, len(self._shapes))
        return self._shape_of[node]

    def _gains(self, node: Node) -> Told:
        outcome = Outcome()
        for part in _parts(node):
            if isinstance(part, Outcome):
                outcome = outcome.merged(part)
        return self._tell(outcome)

    def _steps(self, node: Node) -> list[Step]:
        steps = []
        for part in _parts(node):
            if isinstance(part, Roll):
                steps.append(self._roll(part))
            elif isinstance(part, Repeat):
                title = f"{part.count} times, each rolled apart"
                steps.append(Step(title, self._gains(part.part).text, steps=self._steps(part.part)))
        return steps

    def _roll(self, roll: Roll) -> Step:
        source = roll.source
        if self._shape(roll) in self._numbers:
            return Step(f"{source.name}: as {self.named(roll)}")
        self.rolls.append(roll)
        self._numbers[self._shape(roll)] = len(self.rolls)
        detail = "; ".join(f"against {score}" for score in source.scores)
        title = f"Roll {len(self.rolls)}. {source.name}: {source.throws.name}"
        if not source.thrown:
            title = f"Step {len(self.rolls)}. {source.name}, with best play"
            won = Fraction(roll.branches[0].ways, roll.total)
            self.onward.append(source.throws.recipe)
            told = f"from {source.throws.name}: your chance is {percent(won)}"
            return Step(title, told, opens=(len(self.onward) - 1,))
        times, after = self.streak(roll)
        if times > 1:
            first, other = roll.branches
            every_time = Fraction(first.ways, roll.total) ** times
            branches = [
                self._branch(f"{first.label} every time", every_time, after),
                self._branch(f"{other.label} at least once", 1 - every_time, other.then),
            ]
            return Step(f"{title}, {times} times", detail, steps=branches)
        branches = []
        alike = self._shape if source.labels is None else None
        for _, run in groupby(roll.branches, lambda b: alike(b.then) if alike else b.label):
            first, *rest = run
            label = f"{first.label} to {rest[-1].label}" if rest else first.label
            ways = first.ways + sum(branch.ways for branch in rest)
            branches.append(self._branch(label, Fraction(ways, roll.total), first.then))
            if roll.total < MOST_THROWS_COUNTED:
                branches[-1].throws = f"{ways:,} of {roll.total:,} throws"
        return Step(title, detail, steps=branches, long=len(branches) > _MOST_IN_VIEW)

    def _branch(self, label: str, chance: Fraction, then: Node) -> Step:
        text, opens = self._gains(then)
        return Step(label, text, chance, self._steps(then), opens=opens)


def roll_identity(roll: Roll) -> Hashable:
    """Equal for the same roll made in different places, whatever follows it."""
    source = roll.source
    return source.name, source.throws.name, source.scores, tuple(b[:2] for b in roll.branches)


def gains(outcome: Outcome, figures: Sequence[Figure]) -> Told:
    return Told(
        ", ".join(
            figure.label if isinstance(figure, Chance) else f"{figure.label} {number(int(amount))}"
            for figure in figures
            if (amount := outcome[figure.name])
        )
    )


def _parts(node: Node) -> Iterator[Node]:
    if isinstance(node, Both):
        yield from _parts(node.first)
        yield from _parts(node.second)
    else:
        yield node
