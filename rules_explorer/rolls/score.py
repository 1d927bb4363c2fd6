"""A score as a list of named terms, so that the working is the calculation itself."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_explorer.scalars import plain
from rules_explorer.words import number

Term = tuple[str, int]


class Score(NamedTuple):
    """`Score("Skill", 14).plus("darkness", -2).value` is 12."""

    base_label: str
    base: int
    terms: tuple[Term, ...] = ()

    @property
    def value(self) -> int:
        base: int = plain(self.base)
        return base + sum(amount for _, amount in self.terms)

    def plus(self, label: str, amount: int) -> "Score":
        if not amount:
            return self
        return Score(self.base_label, self.base, (*self.terms, (label, plain(amount))))

    def plus_all(self, terms: Iterable[Term]) -> "Score":
        score = self
        for label, amount in terms:
            score = score.plus(label, amount)
        return score

    def halved(self, label: str) -> "Score":
        """Half the score so far, rounded up."""
        return self.plus(label, -(max(self.value, 0) // 2))

    def __str__(self) -> str:
        text = f"{number(plain(self.base))} ({self.base_label})"
        for label, amount in self.terms:
            text += f" {'+' if amount > 0 else '−'} {abs(amount)} ({label})"
        return f"{text} = {number(self.value)}" if self.terms else text
