"""The words in which a rule is written: `roll(...).case(...).otherwise(...)` and `amount(...)`."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, Protocol, Self, runtime_checkable

from rules_explorer.dice.notation import NotationError
from rules_explorer.errors import RuleError, shown, users_line
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.throws import Reading, Throws, throws_of
from rules_explorer.rolls.tree import NOTHING, Branch, Node, Roll, Source
from rules_explorer.rolls.witness import WITNESS, Case

_UNCOVERED_SHOWN = 12


@runtime_checkable
class HasThrows(Protocol):
    def _throws(self) -> Throws[int]: ...


Rollable = str | HasThrows
"""Dice notation, or a `Dice`."""


class Cases(Generic[Reading]):
    """A roll whose cases are being listed. A throw takes the first case that it fits."""

    def __init__(
        self,
        name: str,
        throws: Throws[Reading],
        scores: tuple[Score, ...] = (),
        symbol: str = "",
        cases: tuple[tuple[str, Callable[[Reading], object], Node], ...] = (),
    ) -> None:
        self._name, self._throws, self._scores = name, throws, scores
        self._symbol, self._cases = symbol, cases

    def case(
        self,
        label: str,
        fits: Callable[[Reading], object] | None = None,
        then: Node | Cases[int] = NOTHING,
    ) -> Self:
        """Add the branch that the throws which satisfy `fits` take."""
        if not callable(fits):
            raise RuleError(
                f"The case {shown(label)} has no test. After its label, give a function such as"
                " lambda total: total <= 10."
            )
        if (witness := WITNESS.get()) and (line := users_line(within=2)):
            with suppress(Exception):  # a test may count on the earlier cases
                if any(map(fits, self._throws.readings)):
                    witness.written.setdefault(Case(self._name, label), line)
        if any(label == other for other, _, _ in self._cases):
            raise RuleError(f"The roll {self._name!r} has two cases labeled {label!r}.")
        cases = (*self._cases, (label, fits, finished(then)))
        return type(self)(self._name, self._throws, self._scores, self._symbol, cases)

    def otherwise(self, label: str, then: Node | Cases[int] = NOTHING) -> Roll:
        """Add the branch for every other throw, and finish the roll."""
        return self.case(label, lambda _: True, then).finish()

    def finish(self) -> Roll:
        """The roll, if its cases cover every throw."""
        ways = {label: 0 for label, _, _ in self._cases}
        follows: dict[str, Node] = {}
        labels: dict[Reading, str] = {}
        for reading, count in self._throws.readings.items():
            label, node = self._branch_for(reading)
            labels[reading], follows[label] = label, node
            ways[label] = ways.get(label, 0) + count
        branches = tuple(Branch(label, n, follows[label]) for label, n in ways.items() if n)
        if witness := WITNESS.get():
            witness.taken |= {Case(self._name, branch.label) for branch in branches}
        return Roll(Source(self._name, self._throws, self._scores, self._symbol, labels), branches)

    def _branch_for(self, reading: Reading) -> tuple[str, Node]:
        for label, fits, node in self._cases:
            if fits(reading):
                return label, node
        missed = [str(r) for r in self._throws.readings if not any(c[1](r) for c in self._cases)]
        more = "…" if len(missed) > _UNCOVERED_SHOWN else ""
        raise RuleError(
            f"The roll {self._name!r} has no case for {', '.join(missed[:_UNCOVERED_SHOWN])}{more}."
            " Add a .case(...) for them, or end with .otherwise(...)."
        )


def roll(name: str, dice: Rollable, score: Score | None = None, *, symbol: str = "") -> Cases[int]:
    """Start a roll whose cases look at the total. `score` is shown in the working.

    >>> from rules_explorer.rules import Outcome
    >>> high = roll("Luck", "2d6").case("high", lambda total: total >= 10, Outcome(lucky=True))
    >>> high.otherwise("low").chance("lucky")
    Fraction(1, 6)
    """
    return Cases(name, _throws(name, dice), (checked(score),) if score else (), symbol)


def checked(score: Score) -> Score:
    if not isinstance(score, Score):
        raise RuleError(f'{shown(score)} is not a Score. Give Score("skill", {shown(score)}).')
    return score


def amount(name: str, dice: Rollable, then: Callable[[int], Node | Cases[int]]) -> Roll:
    """A roll for an amount, such as damage: `then` says what each total leads to.

    >>> from rules_explorer.rules import Outcome
    >>> amount("Damage", "1d6+1", lambda total: Outcome(damage=total)).mean("damage")
    Fraction(9, 2)
    """
    throws = _throws(name, dice)
    branches = [Branch(str(n), ways, finished(then(n))) for n, ways in throws.readings.items()]
    return Roll(Source(name, throws, (), "", None), tuple(branches))


def finished(rule: object) -> Node:
    if isinstance(rule, Node):
        return rule
    if isinstance(rule, Cases):
        return rule.finish()
    raise RuleError(f"A rule must end in a roll or an Outcome, not in {shown(rule)}.")


def if_finished(made: Any) -> Any:
    """For a part of a rule, which may come to a number as well as to a roll."""
    return made.finish() if isinstance(made, Cases) else made


def _throws(name: str, dice: Rollable) -> Throws[int]:
    if isinstance(dice, HasThrows):
        return dice._throws()
    if not isinstance(dice, str):
        raise RuleError(f'The roll {name!r} cannot use {shown(dice)}: give "3d6", or Dice("3d6").')
    if re.fullmatch(r"-\d+d\d+[<>]=?\d+", dice) and users_line(within=3):
        raise RuleError(f"The roll {name!r} has a pool of fewer than no dice: {shown(dice)}.")
    try:
        return throws_of(dice)
    except NotationError as reason:
        raise RuleError(f"The roll {name!r} cannot use the dice {shown(dice)}: {reason}.") from None
