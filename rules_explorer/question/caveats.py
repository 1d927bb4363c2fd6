"""What to know beside an answer: what it assumes, what it leaves out, and what it asks."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from rules_explorer.question.inputs import Value
from rules_explorer.words import listed


class Assumed(NamedTuple):
    """One fact that an answer uses, and that a character's file did not give."""

    name: str
    value: Value
    what: str
    """Fits after 'Assumed:', as 'Fatigue 16' does."""
    who: str
    is_foe: bool


class LeftOut(NamedTuple):
    """One fact that bears on an answer, and is not in its figures."""

    name: str
    what: str
    """Fits after 'Left out:', as 'your Wound' does."""
    reason: str


class Ask(NamedTuple):
    """An input that only the player can settle."""

    name: str
    wording: str
    """With {} for what it is about."""
    replies: tuple[tuple[str, str], ...]
    """The words of each button, and the value that it gives."""
    about: str = ""

    @property
    def question(self) -> str:
        return self.wording.replace("{}", self.about)


class Caveats(NamedTuple):
    assumed: tuple[Assumed, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    asks: tuple[Ask, ...] = ()

    @classmethod
    def of_all(cls, answers: Iterable["Caveats"]) -> "Caveats":
        return cls(*(tuple(dict.fromkeys(chain(*part))) for part in zip(*answers, strict=True)))

    def sentences(self) -> tuple[str, ...]:
        """What is assumed, and what is left out."""
        return tuple(filter(None, (self.what_is_assumed(), self.what_is_left_out())))

    def of_a_party(self) -> tuple[str, ...]:
        """With each question once, for all of whom it is asked."""
        about: dict[str, list[str]] = {}
        for each in self.asks:
            about.setdefault(each.wording, []).append(each.about)
        questions = (wording.replace("{}", listed(each)) for wording, each in about.items())
        told = self.what_is_assumed(of_a_party=True), self.what_is_left_out(), *questions
        return tuple(filter(None, told))

    def what_is_left_out(self) -> str:
        left_out = dict.fromkeys(each.what for each in self.left_out)
        return f"Left out: {listed(left_out)}." if left_out else ""

    def what_is_assumed(self, *, of_a_party: bool = False) -> str:
        """A lone hero needs no name. Those with the same gaps are told together."""
        is_named = of_a_party or any(each.is_foe for each in self.assumed)
        by_character: dict[str, list[str]] = {}
        for each in sorted(self.assumed, key=lambda each: each.is_foe):
            by_character.setdefault(each.who, []).append(each.what)
        by_gaps: dict[str, list[str]] = {}
        for who, gaps in by_character.items():
            by_gaps.setdefault(", ".join(dict.fromkeys(gaps)), []).append(who)
        told = [f"{gaps} for {listed(who)}" if is_named else gaps for gaps, who in by_gaps.items()]
        return f"Assumed: {'; '.join(told)}." if told else ""
