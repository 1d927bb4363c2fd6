"""A calculator answers one question: it compares options on figures, given inputs."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from rules_explorer.errors import RuleError, unknown
from rules_explorer.fight.advice import Advisor
from rules_explorer.fight.model import Fight
from rules_explorer.question.figures import Aim, Chance, Figure, Figures, Result, Tone
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.rolls.cases import Cases
from rules_explorer.rolls.notes import Note
from rules_explorer.rolls.tree import Node

if TYPE_CHECKING:
    from rules_explorer.question.odds import Odds

Named = TypeVar("Named", Input, "Option", Figure, Aim)


@dataclass(frozen=True, eq=False)
class Option:
    """Something that the player may choose. Its rule may raise Forbidden."""

    name: str
    label: str
    rule: Callable[[Given], Node | Cases[int] | Fight]
    _: KW_ONLY
    advice: str = ""
    """The verdict's headline when this option is best."""
    price: Callable[[Given], str] = lambda _: ""
    """What it costs that is not a chance."""
    in_play: Callable[[Given], bool] = lambda _: True
    """False when it belongs to a rule set that this table does not use."""
    hue: int | None = None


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


class Trial(NamedTuple):
    """Rule sets side by side over many situations. The first option is the baseline."""

    options: tuple[str, ...]
    situations: Mapping[str, Mapping[str, Value]]
    heading: str
    from_defaults: bool = False
    """The situations are whole presets, and not changes to the current inputs."""


class Opening(NamedTuple):
    """What the explorer shows first."""

    view: str = "odds"
    across: str = ""
    down: str = ""


@dataclass(frozen=True, eq=False)
class Calculator:
    name: str
    question: str
    _: KW_ONLY
    inputs: Sequence[Input]
    options: Sequence[Option]
    figures: Sequence[Figure]
    aims: Sequence[Aim] = ()
    results: Sequence[Result] = ()
    notes: Sequence[Note] = ()
    main_inputs: Sequence[str] = ()
    """The few that stay in view."""
    opening: Opening = field(default_factory=Opening)
    describe: Callable[[Figures], str] | None = None
    """One option's figures in words, for the verdict."""
    headline: Callable[[Odds], str] | None = None
    """For a question that is not a choice among the options."""
    featured: Callable[[Given], str] | None = None
    """The option that such a headline is about."""
    remark: Callable[[Odds], str] = lambda _: ""
    break_evens: Sequence[BreakEven] = ()
    is_fight: bool = False
    course: Sequence[Figure] = ()
    """How a fight goes. These take a second pass, so they are worked out on request."""
    advisor: Advisor | None = None
    trial: Trial | None = None

    def __post_init__(self) -> None:
        for kind, parts, expected in (
            ("inputs", self.inputs, Input),
            ("options", self.options, Option),
            ("figures", self.figures, Figure),
        ):
            if not parts or not all(isinstance(part, expected) for part in parts):
                raise RuleError(f"{self.name}: {kind} must be a list of one or more {kind}.")
            names = [part.name for part in parts]
            if twice := [name for name in names if names.count(name) > 1]:
                raise RuleError(f"{self.name}: two {kind} are named {twice[0]!r}.")
        for aim in self.aims:
            for name in aim.figures:
                if name not in [figure.name for figure in self.figures]:
                    raise RuleError(f"{self.name}: the aim {aim.name!r} needs a figure {name!r}.")
        self._fill("aims", self._aim_for_each_figure())
        self._fill("results", self._results_of_first_chance())
        self._fill("main_inputs", [declared.name for declared in self.inputs])

    def input(self, name: str) -> Input:
        return _named("input", self.inputs, name)

    def option(self, name: str) -> Option:
        return _named("option", self.options, name)

    def figure(self, name: str) -> Figure:
        return _named("figure", [*self.figures, *self.course], name)

    def aim(self, name: str = "") -> Aim:
        return _named("aim", self.aims, name) if name else self.aims[0]

    def hue(self, option: Option) -> int:
        return self.options.index(option) if option.hue is None else option.hue

    def __repr__(self) -> str:
        return f"<Calculator {self.name}: {self.question}>"

    def _fill(self, part: str, default: Sequence[object]) -> None:
        if not getattr(self, part):
            object.__setattr__(self, part, tuple(default))

    def _aim_for_each_figure(self) -> list[Aim]:
        figures = [figure for figure in self.figures if figure.sign] or self.figures
        return [
            Aim(f.name, f"{'lower' if f.sign < 0 else 'raise'} “{f.label}”", (f.name,))
            for f in figures
        ]

    def _results_of_first_chance(self) -> list[Result]:
        first = [figure for figure in self.figures if isinstance(figure, Chance)][:1]
        happens = [Result(f.label, Tone(2 * f.sign or 1), (f.name,)) for f in first]
        return [*happens, Result("Otherwise" if first else "Any outcome", Tone.NEUTRAL)]


def _named(kind: str, parts: Sequence[Named], name: str) -> Named:
    for part in parts:
        if part.name == name:
            return part
    raise unknown(kind, name, [part.name for part in parts])
