"""A calculator answers one question: it compares options on figures, given inputs."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from rules_explorer.errors import BadInput, RuleError, unknown
from rules_explorer.fight.battle.model import Battle
from rules_explorer.fight.model import Fight, FirstAction
from rules_explorer.lazy import lazy
from rules_explorer.question.caveats import LeftOut
from rules_explorer.question.checking import check_all
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figure,
    Figures,
    Outlook,
    Overview,
    Result,
    Tone,
)
from rules_explorer.question.house import Added, House, HouseRule
from rules_explorer.question.inputs import Given, Input, Side, Value
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import HOUSE, Facts, Form, read, takes_house_rules
from rules_explorer.rolls.cases import Cases
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node


@dataclass(frozen=True, eq=False)
class Option(Generic[Facts]):
    """Something that the player may choose. Its rule may raise Forbidden."""

    name: str
    label: str
    rule: Callable[[Facts], Node | Cases[int] | Fight | FirstAction]
    _: KW_ONLY
    advice: str = ""
    """The verdict's headline when this option is best."""
    price: Callable[[Facts], str] = lambda _: ""
    """What it costs that is not a chance."""
    in_play: Callable[[Facts], bool] = lambda _: True
    """False when it belongs to a rule set that this table does not use."""
    hue: int | None = None
    fight: Callable[[Facts], Fight | FirstAction] | None = None
    """What an Outlook is read from."""
    battle: Callable[[Facts], Battle] | None = None
    """And an AllStand."""


Named = TypeVar("Named", Input, Option[Any], Figure, Aim)


@dataclass(frozen=True, eq=False)
class Calculator(Generic[Facts]):
    """Its rules take the record that a Form fills, or else the inputs as a flat `given`."""

    name: str
    question: str
    _: KW_ONLY
    inputs: Form[Facts] | Sequence[Input]
    options: Sequence[Option[Facts]]
    figures: Sequence[Figure]
    aims: Sequence[Aim] = ()
    main_inputs: Sequence[str] = ()
    """The few that stay in view."""
    at_hand: Sequence[str] = ()
    """Those under a player's thumb. By default, the main ones that are not the hero's."""
    describe: Callable[[Figures], str] | None = None
    """One option's figures in words, for the verdict."""
    notes: Sequence[Note] = ()
    voice: Voice[Facts] = field(default_factory=lambda: Voice[Any]())
    pictures: Pictures = field(default_factory=Pictures)
    house: tuple[HouseRule, ...] = ()
    """The house rules that it has adopted."""
    plays: Callable[[Facts], Collection[str] | None] = lambda _: None
    """The replaceable rules that its answer is made of, if not all."""
    option_for: Callable[[Added], Option[Facts]] | None = None
    """Where its options are of the kind that a house rule can add to."""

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
        self._fill("main_inputs", [declared.name for declared in self.inputs])

    @property
    def all_figures(self) -> Sequence[Figure]:
        return self.figures

    @property
    def rolled_figures(self) -> Sequence[Figure]:
        """Those that an option's own working and formulas lead to."""
        return [figure for figure in self.figures if not isinstance(figure, Outlook)]

    @property
    def solves_fights(self) -> bool:
        return any(option.fight or option.battle for option in self.options)

    @property
    def weighs_choices(self) -> bool:
        return False

    @property
    def results(self) -> Sequence[Result]:
        """Unless they are declared: whether the first chance happens."""
        if self.pictures.results:
            return self.pictures.results
        for figure in self.rolled_figures:
            if isinstance(figure, Chance):
                tone = Tone(2 * figure.sign or 1)
                return Result(figure.label, tone, (figure.name,)), Result("Otherwise", Tone.NEUTRAL)
        return (Result("Any outcome", Tone.NEUTRAL),)

    def picks_for(self, aim: Aim) -> bool:
        """Whether one option is named the best."""
        return not self.voice.featured and not isinstance(aim, Overview)

    def facts(self, given: Given) -> Facts:
        if isinstance(self.inputs, Form):
            in_force: Any = {HOUSE.name: House.of(self.house, given)} if self.house else None
            return read(self.inputs.kind, given | in_force if in_force else given)
        return cast(Facts, given)

    def in_play(self, given: Given) -> list[Option[Facts]]:
        facts = self.facts(given)
        return [option for option in self.options if option.in_play(facts)]

    def notes_in_play(self, given: Given) -> list[Note]:
        notes = [n for n in self.notes if not n.when or n.when.holds(read(n.when.record, given))]
        own = [
            Note(Origin.DIALED, rule.label, rule.text) for rule in self.house if given[rule.name]
        ]
        return [*own, *(as_dialed(note, given) for note in notes)]

    @lazy
    def table_inputs(self) -> list[Input]:
        """The dials and the rulings."""
        return [each for each in self.inputs if each.side is Side.TABLE]

    @lazy
    def dials(self) -> list[Input]:
        return [each for each in self.inputs if each.is_dial]

    def idle_rules(self, facts: Facts) -> list[HouseRule]:
        """The house rules that change nothing in its answer."""
        return [rule for rule in self.house if not rule.rules_among(self.plays(facts))]

    def house_left_out(self, given: Given) -> Iterator[LeftOut]:
        """Each house rule that is on and idle, and each of their choices that is not weighed."""
        played = self.plays(self.facts(given))
        for rule in (each for each in self.house if given[each.name]):
            if not (own := rule.rules_among(played)):
                what = f"your rule “{rule.label}”, which changes no roll that is made here"
                yield LeftOut(rule.name, what, "This answer has no roll that it changes.")
            elif not self.weighs_choices:
                for question in (q for each in own for q in rule.vetter.questions.get(each, ())):
                    what = f"any choice of “{question}” (one blow takes the first action)"
                    yield LeftOut(rule.name, what, "Only a whole fight weighs a rule's choices.")

    def worded_for(self, facts: Facts) -> "Calculator[Facts]":
        """The same question, in labels that speak of the rule as it is dialed."""
        labels = self.voice.relabeled(facts)
        return _relabeled(self.as_written, tuple(labels.items())) if labels else self.as_written

    @property
    def as_written(self) -> "Calculator[Facts]":
        return cast(Calculator[Facts], vars(self).get("_as_written", self))

    def adopting(self, rules: Sequence[HouseRule]) -> "Calculator[Facts]":
        """With their dials and options. A question that none of them can reach stays as it is."""
        if not (isinstance(self.inputs, Form) and takes_house_rules(self.inputs.kind)):
            return self
        inputs = Form(self.inputs.kind, [*self.inputs, *(e for rule in rules for e in rule.inputs)])
        added = [self.option_for(o) for rule in rules for o in rule.options if self.option_for]
        return replace(self, inputs=inputs, options=(*self.options, *added), house=tuple(rules))

    def input(self, name: str) -> Input:
        return _named("input", self.inputs, name)

    def option(self, name: str) -> Option[Facts]:
        return _named("option", self.options, name)

    def figure(self, name: str) -> Figure:
        return _named("figure", self.all_figures, name)

    def aim(self, name: str = "") -> Aim:
        return _named("aim", self.aims, name) if name else self.aims[0]

    def hue(self, option: Option[Facts]) -> int:
        return self.options.index(self.option(option.name)) if option.hue is None else option.hue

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


AnyCalculator = Calculator[Any]
AnyOption = Option[Any]


def as_dialed(note: Note, given: Given) -> Note:
    text = note.wording.text(read(note.wording.record, given)) if note.wording else note.text
    return note if text == note.text else note._replace(origin=Origin.DIALED, text=text, slip=False)


@lru_cache(maxsize=64)
def _relabeled(
    calculator: AnyCalculator, labels: tuple[tuple[Hashable, str], ...]
) -> AnyCalculator:
    def renamed(parts: Sequence[Any]) -> list[Any]:
        keys = [part.needs if isinstance(part, Result) else part.name for part in parts]
        return [
            replace(p, label=dict(labels).get(key, p.label))
            for p, key in zip(parts, keys, strict=True)
        ]

    copy = replace(
        calculator,
        options=renamed(calculator.options),
        figures=renamed(calculator.figures),
        pictures=calculator.pictures._replace(results=renamed(calculator.pictures.results)),
    )
    vars(copy)["_as_written"] = calculator
    return copy


def _named(kind: str, parts: Sequence[Named], name: str) -> Named:
    for part in parts:
        if part.name == name:
            return part
    raise unknown(kind, name, [part.name for part in parts])


def given_for(calculator: AnyCalculator, values: Mapping[str, Value]) -> Given:
    """The calculator's own inputs, out of values that may serve a whole game."""
    own = {each.name: values[each.name] for each in calculator.inputs if each.name in values}
    return check_all(calculator.inputs, own)


def legal_values(
    calculator: AnyCalculator, values: Mapping[str, Value]
) -> tuple[dict[str, Value], list[BadInput]]:
    kept, problems = dict(values), []
    while True:
        try:
            given_for(calculator, kept)
        except BadInput as error:
            del kept[error.name]
            problems.append(error)
        else:
            return kept, problems
