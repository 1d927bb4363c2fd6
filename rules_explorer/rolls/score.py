"""A score as a list of named terms, so that the working is the calculation itself."""

from typing import NamedTuple

from rules_explorer.words import number


class Score(NamedTuple):
    """`Score("Skill", 14).plus("darkness", -2).value` is 12."""

    base_label: str
    base: int
    terms: tuple[tuple[str, int], ...] = ()

    @property
    def value(self) -> int:
        return self.base + sum(amount for _, amount in self.terms)

    def plus(self, label: str, amount: int) -> "Score":
        if not amount:
            return self
        return Score(self.base_label, self.base, (*self.terms, (label, amount)))

    def halved(self, label: str) -> "Score":
        """Half the score so far, rounded up."""
        return self.plus(label, -(max(self.value, 0) // 2))

    def __str__(self) -> str:
        text = f"{number(self.base)} ({self.base_label})"
        for label, amount in self.terms:
            text += f" {'+' if amount > 0 else '−'} {abs(amount)} ({label})"
        return f"{text} = {number(self.value)}" if self.terms else text
