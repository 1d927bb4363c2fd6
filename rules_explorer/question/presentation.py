"""How a built-in question is worded and pictured. None of it changes a figure."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol

from rules_explorer.question.caveats import Ask
from rules_explorer.question.figures import Aim, Result
from rules_explorer.question.inputs import Value
from rules_explorer.question.records import Facts

MOST_POINTS = 3
Solved = Any
"""The question's Odds. Those hold their calculator, which holds what is declared here."""


class Question(Protocol):
    @property
    def name(self) -> str: ...


class Verdict(NamedTuple):
    """What a good player would lean over and say: the play, the reason and the price."""

    headline: str
    sentences: tuple[str, ...] = ()
    """With the one that matters most first."""
    rule_of_thumb: str = ""
    """For a whole fight."""
    leads_to: Question | None = None
    """For one blow: the question that says which way wins the fight."""
    house_rule: str = ""
    """The dials that are turned, in words."""
    caveats: tuple[str, ...] = ()
    """What is assumed and what is left out, in a sentence each."""
    asks: tuple[Ask, ...] = ()

    @property
    def advice(self) -> str:
        return self.rule_of_thumb or self.headline

    @property
    def points(self) -> tuple[str, ...]:
        """The few that go with the headline."""
        return self._all[:MOST_POINTS]

    @property
    def details(self) -> tuple[str, ...]:
        """The rest, for those who ask."""
        return self._all[MOST_POINTS:]

    @property
    def _all(self) -> tuple[str, ...]:
        return *[f"Rule of thumb: {self.rule_of_thumb}"] * bool(self.rule_of_thumb), *self.sentences

    @property
    def small_print(self) -> str:
        onward = ""
        if self.leads_to:
            onward = f"To see which way wins the fight, ask {self.leads_to.name}."
        dialed = self.house_rule and f"Your house rule: {self.house_rule}"
        caveats = *self.caveats, *(each.question for each in self.asks)
        return " ".join(filter(None, (*caveats, onward, dialed)))

    def as_text(self, *, in_full: bool) -> str:
        details = self.details if in_full else ()
        return " ".join(filter(None, (self.headline, *self.points, *details, self.small_print)))

    def __str__(self) -> str:
        return self.as_text(in_full=True)


class Voice(NamedTuple, Generic[Facts]):
    tell: Callable[[Facts, Solved, Aim], Verdict] | None = None
    """The verdict in the question's own words. It is asked only where some option is allowed."""
    featured: Callable[[Facts], str] | None = None
    """For a question that is no choice among its options: the one that the verdict is about."""
    proviso: Callable[[Facts], str] = lambda _: ""
    """Where the verdict also picks an input: what the figures take it to be. Follows 'best'."""
    picks: Callable[[Facts, Solved, Aim], Mapping[str, Value]] = lambda *_: {}
    """Such inputs, as the verdict picks them."""
    saves_over: str = ""
    """Where the verdict tells what each option saves: the one that it is measured against."""
    is_moot: Callable[[Facts, str], bool] = lambda *_: False
    """Whether an option is another one over again here, and so gets no row."""
    relabeled: Callable[[Facts], Mapping[Hashable, str]] = lambda _: {}
    """New labels, where a dial has made some untrue: by name, or by what a result needs."""
    unlisted: frozenset[str] = frozenset()
    """Options that only a dial can allow. An answer does not list them as unavailable."""


class BreakEven(NamedTuple):
    """Where `option` starts to beat `rival` on `figure`, as `input` rises."""

    subject: str
    option: str
    rival: str
    figure: str
    unknown: str
    """The symbol of the option's formula that `input` moves."""
    meaning: str
    input: str
    cases: Mapping[str, Mapping[str, Value]]
    """Each situation to solve it for: its words, and the inputs that make it."""


class Pictures(NamedTuple):
    results: Sequence[Result] = ()
    """The stretches of an option's bar."""
    opens_on: str = "odds"
    across: str = ""
    down: str = ""
    """The inputs that Sweep and Map start with."""
    formula_in: Sequence[str] = ()
    """The inputs that Formula starts with, if not `across`."""
    break_evens: Sequence[BreakEven] = ()
    side_by_side: Callable[[Solved], Mapping[str, Solved]] | None = None
    """Some answers whose bars stand beside each other, each with what follows an option's label."""
    labeled_with: str = ""
    """A figure to print beside each bar, where the bars do not show it."""
    caption: str = ""
    """What to know when reading the chart and the table."""
    hero: str = ""
    foe: str = ""
    """The examples that the page opens on, where the defaults leave no real choice."""
