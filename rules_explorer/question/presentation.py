"""How a built-in question is worded and pictured. None of it changes a figure."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple

from rules_explorer.question.figures import FiguresByOption, Result
from rules_explorer.question.inputs import Value
from rules_explorer.question.records import Facts


class Voice(NamedTuple, Generic[Facts]):
    """What the verdict says, besides naming the best option."""

    headline: Callable[[Facts, FiguresByOption], str] | None = None
    """For a question that is not a choice among the options."""
    featured: Callable[[Facts], str] | None = None
    """The option that such a headline is about."""
    remark: Callable[[Facts, FiguresByOption], str] | None = None


class BreakEven(NamedTuple):
    """Where `option` starts to beat `rival` on `figure`, as `input` rises."""

    subject: str
    option: str
    rival: str
    figure: str
    unknown: str
    """The symbol of the option's formula that `input` moves."""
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
    break_evens: Sequence[BreakEven] = ()
