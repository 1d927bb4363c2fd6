"""A rule as a small labeled tree of rolls and choices. Its leaves say what happened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from fractions import Fraction
from functools import partial, reduce
from math import lcm
from typing import Any, NamedTuple, overload

from rules_explorer.dice.distribution import Distribution
from rules_explorer.errors import Forbidden, RuleError, TooLarge, shown, users_line
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.throws import Throws
from rules_explorer.rolls.witness import WITNESS
from rules_explorer.scalars import plain

MAX_CONVOLUTION_STEPS = 1_000_000

Follow = Callable[["Outcome"], "Node"]
Ratio = tuple[int, int]  # unreduced: reducing at every node would cost more than the rest together
Tally = tuple[Mapping["Outcome", int], int]
"""The ways to each outcome, and all the ways."""


class Node(ABC):
    """An outcome, a roll, a decision, or several. `a + b` is both, one after the other."""

    __slots__ = ()
    decides = False
    """Whether a decision lies in it. All that follows a decision lies inside its actions."""

    def chance(self, name: str) -> Fraction:
        """The chance that `name` happens at least once."""
        return Fraction(*self.measure(name, at_all=True))

    def mean(self, name: str) -> Fraction:
        return Fraction(*self.measure(name, at_all=False))

    def outcomes(self, only: frozenset[str] | None = None) -> dict[Outcome, Fraction]:
        ways, total = self.tally(only)
        return {outcome: Fraction(count, total) for outcome, count in ways.items()}

    def __add__(self, other: Node) -> Node:
        if other is NOTHING:
            return self
        return self.then(lambda _: other) if self.decides else Both(self, other)

    def times(self, count: int) -> Node:
        """`count` independent tries."""
        if self.decides and count > 1:
            return self + self.times(count - 1)
        return NOTHING if count == 0 else self if count == 1 else Repeat(self, plain(count))

    @abstractmethod
    def then(self, follow: Follow) -> Node:
        """Go on with whatever `follow` returns for the outcome so far."""

    @abstractmethod
    def measure(self, name: str, at_all: bool) -> Ratio:
        """The chance of `name` if `at_all`, else its mean."""

    @abstractmethod
    def distribution(self, name: str) -> Distribution: ...

    @abstractmethod
    def tally(self, only: frozenset[str] | None = None) -> Tally:
        """The ways to each distinct outcome. With `only`: just whether those names happened."""

    @property
    @abstractmethod
    def children(self) -> tuple[Node, ...]: ...

    def walk(self) -> Iterator[Node]:
        """Every node once, in reading order."""
        seen: set[Node] = set()
        waiting: list[Node] = [self]
        while waiting:
            node = waiting.pop()
            if node not in seen:
                seen.add(node)
                yield node
                waiting += reversed(node.children)


class Outcome(Node):
    """What happened: `Outcome(hit=True, damage=5)`. Whatever is not named is 0."""

    __slots__ = ("_hash", "amounts")

    def __init__(self, **amounts: int) -> None:
        self.amounts: dict[str, int] = {
            name: n if isinstance(n, int) else plain(n) for name, n in amounts.items() if n
        }
        self._hash = 0
        if (witness := WITNESS.get()) and frozenset(amounts) not in witness.named:
            witness.named[frozenset(amounts)] = users_line()

    def __getitem__(self, effect: Effect | str) -> int:
        name = effect if isinstance(effect, str) else effect.name
        if witness := WITNESS.get():
            witness.read.add(name)
            if isinstance(effect, str) and name not in witness.asked_for:
                witness.asked_for[name] = users_line(within=2)
        return self.amounts.get(name, 0)

    def merged(self, other: Outcome) -> Outcome:
        amounts = self.amounts.copy()
        for name, amount in other.amounts.items():
            amounts[name] = amounts.get(name, 0) + amount
        return Outcome(**amounts)

    @overload
    def __add__(self, other: Outcome) -> Outcome: ...
    @overload
    def __add__(self, other: Node) -> Node: ...
    def __add__(self, other: Node) -> Node:
        if not self.amounts:
            return other
        return self.merged(other) if isinstance(other, Outcome) else Both(self, other)

    def then(self, follow: Follow) -> Node:
        if (following := follow(self)) is None:
            raise RuleError("What .then() is given must return a roll or an Outcome, not None.")
        return self + following

    def measure(self, name: str, at_all: bool) -> Ratio:
        return (name in self.amounts if at_all else self.amounts.get(name, 0)), 1

    def distribution(self, name: str) -> Distribution:
        return Distribution.constant(int(self[name]))

    def tally(self, only: frozenset[str] | None = None) -> Tally:
        return {self.limited(only): 1}, 1

    def limited(self, only: frozenset[str] | None) -> Outcome:
        return self if only is None else Outcome(**dict.fromkeys(only & self.amounts.keys(), 1))

    @property
    def children(self) -> tuple[Node, ...]:
        return ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and self.amounts == other.amounts

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash(frozenset(self.amounts.items()))
        return self._hash

    def __repr__(self) -> str:
        return f"Outcome({', '.join(f'{name}={n}' for name, n in self.amounts.items())})"


NOTHING = Outcome()


class Effect(Outcome):
    """Something that one rule makes happen and another reads. A misspelled one is a NameError.

    >>> HIT, DAMAGE = Effect("hit"), Effect("damage")
    >>> (HIT + DAMAGE(5))[DAMAGE]
    5
    """

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__(**{name: True})
        self.name = name

    def __call__(self, amount: int) -> Outcome:
        return Outcome(**{self.name: amount})


class Branch(NamedTuple):
    label: str
    ways: int
    then: Node


class Part(Enum):
    """What a roll is to the turn that has it, so that a page can say whose it is."""

    THE_ATTACK = auto()
    ATTACKERS_OWN = auto()
    TARGETS_OWN = auto()


class Source(NamedTuple):
    """What is rolled and against what: all that a roll is, apart from what follows from it."""

    name: str
    throws: Throws[Any]
    scores: tuple[Score, ...]
    symbol: str
    """Its letter in formulas."""
    labels: Mapping[Any, str] | None
    """The branch that each reading takes. None for an amount, which has a branch for each total."""
    thrown: bool = True
    """False for a chance that was worked out elsewhere, such as the rest of a fight."""
    part: Part | None = None

    def label_of(self, reading: Any) -> str:
        return str(reading) if self.labels is None else self.labels[reading]


class Roll(Node):
    """One throw of the dice, and what follows on each branch."""

    __slots__ = ("_measured", "_tallied", "branches", "decides", "source", "total")

    def __init__(self, source: Source, branches: tuple[Branch, ...]) -> None:
        self.source = source
        self.branches = branches
        self.total = sum([branch.ways for branch in branches])
        self.decides = any([branch.then.decides for branch in branches])  # noqa: C419
        self._measured: dict[tuple[str, bool], Ratio] = {}
        self._tallied: dict[frozenset[str] | None, Tally] = {}

    def as_part(self, part: Part) -> Roll:
        return Roll(self.source._replace(part=part), self.branches)

    def then(self, follow: Follow) -> Node:
        branches = [Branch(label, ways, node.then(follow)) for label, ways, node in self.branches]
        return Roll(self.source, tuple(branches))

    def measure(self, name: str, at_all: bool) -> Ratio:
        known = self._measured.get((name, at_all))
        if known is None:
            top, bottom = 0, 1
            for _, ways, node in self.branches:
                part, whole = node.measure(name, at_all)
                if whole == bottom:
                    top += ways * part
                elif part:
                    common = lcm(bottom, whole)
                    top, bottom = top * (common // bottom) + ways * part * (common // whole), common
            known = self._measured[name, at_all] = (top, bottom * self.total) if top else (0, 1)
        return known

    def distribution(self, name: str) -> Distribution:
        return Distribution.mix((ways, node.distribution(name)) for _, ways, node in self.branches)

    def tally(self, only: frozenset[str] | None = None) -> Tally:
        if only not in self._tallied:
            tallies = [branch.then.tally(only) for branch in self.branches]
            common = lcm(*[total for _, total in tallies])
            ways_to: dict[Outcome, int] = defaultdict(int)
            for branch, (ways, total) in zip(self.branches, tallies, strict=True):
                for outcome, count in ways.items():
                    ways_to[outcome] += branch.ways * count * (common // total)
            self._tallied[only] = dict(ways_to), common * self.total
        return self._tallied[only]

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(branch.then for branch in self.branches)


class Both(Node):
    """Two independent parts, whose outcomes add up."""

    __slots__ = ("decides", "first", "second")

    def __init__(self, first: Node, second: Node) -> None:
        self.first, self.second, self.decides = first, second, second.decides

    def then(self, follow: Follow) -> Node:
        return self.first.then(lambda early: self.second.then(lambda o: follow(early.merged(o))))

    def measure(self, name: str, at_all: bool) -> Ratio:
        top, bottom = self.first.measure(name, at_all)
        other_top, other_bottom = self.second.measure(name, at_all)
        counted_twice = top * other_top if at_all else 0
        return top * other_bottom + other_top * bottom - counted_twice, bottom * other_bottom

    def distribution(self, name: str) -> Distribution:
        return self.first.distribution(name) + self.second.distribution(name)

    def tally(self, only: frozenset[str] | None = None) -> Tally:
        return _joined(self.first.tally(only), self.second.tally(only), only)

    @property
    def children(self) -> tuple[Node, ...]:
        return self.first, self.second


class Repeat(Node):
    """The same part, tried several times: thirty foes make a tree no larger than one does."""

    __slots__ = ("count", "part")

    def __init__(self, part: Node, count: int) -> None:
        if not isinstance(count, int) or count < 0:
            raise RuleError(f"times() needs a whole number of tries, not {shown(count)}.")
        self.part, self.count = part, count

    def then(self, follow: Follow) -> Node:
        return Both(self.part, self.part.times(self.count - 1)).then(follow)

    def measure(self, name: str, at_all: bool) -> Ratio:
        top, bottom = self.part.measure(name, at_all)
        if not at_all:
            return self.count * top, bottom
        return bottom**self.count - (bottom - top) ** self.count, bottom**self.count

    def distribution(self, name: str) -> Distribution:
        one = self.part.distribution(name)
        steps = self.count * (one.highest - one.lowest) * len(one.ways)
        if steps > MAX_CONVOLUTION_STEPS:
            raise TooLarge(
                f"Adding up {self.count} such rolls takes {steps:,} steps, and the limit is"
                f" {MAX_CONVOLUTION_STEPS:,}. Try fewer or smaller dice."
            )
        return one.times(self.count)

    def tally(self, only: frozenset[str] | None = None) -> Tally:
        return reduce(lambda a, b: _joined(a, b, only), [self.part.tally(only)] * self.count)

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.part,)


class Decision(Node):
    """The player picks one action, having seen all that came before. The first wins a tie."""

    __slots__ = ("_followed", "actions", "question")
    decides = True

    def __init__(self, question: str, actions: Mapping[str, Node | Callable[[], Node]]) -> None:
        self.question, self.actions = question, actions
        self._followed: dict[str, Node | None] = {}

    def after(self, action: str) -> Node | None:
        """What follows from an action, or None if it is forbidden."""
        if action not in self._followed:
            tree = self.actions[action]
            try:
                self._followed[action] = tree if isinstance(tree, Node) else tree()
            except Forbidden:
                self._followed[action] = None
        return self._followed[action]

    def then(self, follow: Follow) -> Node:
        def followed(action: str) -> Node:
            if (tree := self.after(action)) is None:
                raise Forbidden
            return tree.then(follow)

        return Decision(self.question, {name: partial(followed, name) for name in self.actions})

    @property
    def children(self) -> tuple[Node, ...]:
        return tuple(tree for name in self.actions if (tree := self.after(name)) is not None)

    @property
    def plainest(self) -> Node:
        """Outside a fight, which weighs the actions, you take the first that is allowed."""
        for name in self.actions:
            if (tree := self.after(name)) is not None:
                return tree
        raise Forbidden(f"“{self.question}” allows no action.")

    def measure(self, name: str, at_all: bool) -> Ratio:
        return self.plainest.measure(name, at_all)

    def distribution(self, name: str) -> Distribution:
        return self.plainest.distribution(name)

    def tally(self, only: frozenset[str] | None = None) -> Tally:
        return self.plainest.tally(only)


def plainly(tree: Node) -> Node:
    """With the first action of each choice."""
    if isinstance(tree, Decision):
        return plainly(tree.plainest)
    if isinstance(tree, Both) and tree.decides:
        return tree.first + plainly(tree.second)
    if isinstance(tree, Roll) and tree.decides:
        return Roll(tree.source, tuple(b._replace(then=plainly(b.then)) for b in tree.branches))
    return tree


def choose(question: str, **actions: Node | Callable[[], Node]) -> Decision:
    """An action that is a function is built only when it is needed, and may raise Forbidden."""
    if not (isinstance(question, str) and actions):
        raise RuleError(
            'A choice needs a question and its actions: choose("Which?", this=…, that=…).'
        )
    for name, action in actions.items():
        if not (isinstance(action, Node) or callable(action)):
            raise RuleError(f"The action {name!r} must be an Outcome or a finished roll.")
    return Decision(question, actions)


def _joined(first: Tally, second: Tally, only: frozenset[str] | None) -> Tally:
    (first_ways, first_total), (second_ways, second_total) = first, second
    ways: dict[Outcome, int] = defaultdict(int)
    for outcome, count in first_ways.items():
        for other, other_count in second_ways.items():
            ways[outcome.merged(other).limited(only)] += count * other_count
    return ways, first_total * second_total
