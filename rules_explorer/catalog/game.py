"""A game: its questions, its presets and its credits."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from rules_explorer.catalog.sheet import Gaps, Sheet
from rules_explorer.dice.notation import as_a_difference
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.caveats import Ask, Assumed, Caveats, LeftOut
from rules_explorer.question.house import HouseRule
from rules_explorer.question.inputs import (
    DiceInput,
    Given,
    Input,
    Layer,
    Number,
    Side,
    Value,
    plain_name,
)
from rules_explorer.question.left_out import Scope
from rules_explorer.question.naming import Presets

_NO_RULE_FOR_IT = "It is in the foe's row, and no rule here uses it."


class Questions(Mapping[str, AnyCalculator]):
    """Calculators by name. Each is imported when first read, so the command starts at once."""

    def __init__(self, package: str, modules: Mapping[str, str]) -> None:
        self._package, self._modules = package, modules

    def __getitem__(self, name: str) -> AnyCalculator:
        module = import_module(f"{self._package}.questions.{self._modules[name]}")
        calculator: AnyCalculator = module.CALCULATOR
        return calculator

    def __contains__(self, name: object) -> bool:
        return name in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


class Harm(NamedTuple):
    """The input that damage changes, and whether it goes up (1) or down (-1)."""

    input: str
    sign: int


class AtTheTable(NamedTuple):
    """What the phone page keeps under the thumb."""

    harm: Harm | None = None
    at_hand: Mapping[str, str] = {}
    """By question, with spaces between them. Otherwise: its main inputs that are not the hero's."""
    short_labels: Mapping[str, str] = {}
    short_choices: Mapping[str, Mapping[str, str]] = {}
    """Both by input."""


class Former(NamedTuple):
    """An input that is gone: the one that took its place, and what each old value comes to."""

    successor: str
    meanings: Mapping[str, Value]


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    credits: str
    questions: Mapping[str, AnyCalculator]
    heroes: Presets
    """Each fills only inputs on the player's side."""
    foes: Presets
    """Each fills only the foe's and the situation's inputs."""
    handout: Callable[[Presets], Mapping[str, Presets]] = lambda _: {}
    """The questions on a handout with their common situations, given the party's foes, if any."""
    as_foe: Mapping[str, str] = field(default_factory=dict)
    """The name that each of a character's own inputs has when that character is the foe."""
    own_in_a_heros_row: Mapping[str, str] = field(default_factory=dict)
    """The foe's inputs that a hero's row means as the hero's own, with that name for each."""
    as_ally: Mapping[str, str] = field(default_factory=dict)
    """The name that each of a hero's inputs has when he is the ally."""
    implied: Callable[[Given, Collection[str]], Mapping[str, Value]] | None = None
    """The inputs that follow for a hero, given all his facts and the names of those he states."""
    sheet: Sheet = field(default_factory=Sheet)
    topics: Mapping[str, str] = field(default_factory=dict)
    """The fold that each input is under, when it is not one of a question's main ones."""
    at_the_table: AtTheTable = field(default_factory=AtTheTable)
    either_side: bool = False
    """Whether an example hero can be the foe, and an example foe the hero."""
    once_notes: frozenset[str] = frozenset()
    """Inputs that are newer than the party file. Stored files may use these headings for notes."""
    former: Mapping[str, Former] = field(default_factory=dict)
    """By the name or label that stored links, party files and browsers may still hold."""
    scopes: Mapping[str, Scope] = field(default_factory=dict)
    """By question: what becomes of the game's facts that it does not take."""
    asks: Sequence[tuple[Ask, Callable[[Given], object]]] = ()
    """What an answer asks for until it is given, each with the facts in which that matters."""
    replaceable: tuple[str, ...] = ()
    """The rules that a house rule can replace."""
    house: tuple[HouseRule, ...] = ()
    """Those that it has adopted."""

    @property
    def calculators(self) -> list[AnyCalculator]:
        return list(self.questions.values())

    @cached_property
    def inputs(self) -> Mapping[str, Input]:
        """Every input of the game. Where calculators differ, the first declaration stands."""
        inputs: dict[str, Input] = {}
        for calculator in self.calculators:
            for declared in calculator.inputs:
                inputs.setdefault(declared.name, declared)
        return inputs

    @cached_property
    def every_declaration(self) -> list[Input]:
        """With each range and default that some calculator gives an input."""
        return list(dict.fromkeys(each for asked in self.calculators for each in asked.inputs))

    @cached_property
    def pool(self) -> str:
        """The input that is both a full score on the hero's sheet and what is left of it."""
        harm = self.at_the_table.harm
        return harm.input if harm and self.inputs[harm.input].layer is Layer.SHEET else ""

    def off_default(self, values: Mapping[str, Value]) -> dict[str, Value]:
        return {
            name: v for name, v in values.items() if v != self.inputs[name].unless_given(values)
        }

    def completed(self, sheet: Mapping[str, Value]) -> dict[str, Value]:
        if not self.implied:
            return dict(sheet)
        facts = Given({name: each.default for name, each in self.inputs.items()}) | sheet
        return {**sheet, **self.off_default(self.implied(facts, sheet))}

    def taken_apart(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """With what some texts say of other inputs, as `2d cut` does, under those inputs."""
        parts = (self.inputs[name].parts(value) for name, value in values.items())
        return {name: value for each in parts for name, value in each.items()}

    def upgraded(self, name: str, value: Value) -> tuple[str, Value]:
        """A stored input and its value, as they are named now."""
        former, meant = self.former.get(plain_name(name)), plain_name(str(value))
        if former and meant in former.meanings:
            return former.successor, former.meanings[meant]
        if isinstance(self.inputs.get(name), DiceInput) and isinstance(value, str):
            return name, as_a_difference(value)
        return name, value

    def caveats(
        self, calculator: AnyCalculator, values: Mapping[str, Value], cast: Sequence[Gaps] = ()
    ) -> Caveats:
        """For this question's answer, given these facts of the whole game and whose they are."""
        taken = vars(given_for(calculator, values))
        # With nothing else to judge, the game's other questions need not be imported.
        own = {each.name: each for each in calculator.inputs}
        inputs = self.inputs if cast or values.keys() - own.keys() else own
        facts = Given({name: each.default for name, each in inputs.items()}) | values | taken
        left_out = [
            LeftOut(each.name, what, f"No rule here reads {what}.")
            for each in calculator.inputs
            if (what := each.read_past(taken[each.name]))
        ]
        if scope := self.scopes.get(calculator.name):
            left_out += scope.left_out(inputs, facts, values)
        asks = [a for a, when in self.asks if a.name in own.keys() - values.keys() and when(facts)]
        assumed, stated, spent = list[Assumed](), self.taken_apart(values), self.sheet.to_spend[1]
        for gaps in cast:
            assumed += self.sheet.assumed(gaps, calculator.name, own, facts, stated)
            if gaps.to_spend and spent in own.keys() - values.keys():
                asks.append(self.sheet.how_much(gaps, own[spent], facts))
            if any(each.side is Side.FOE for each in own.values()):
                left_out += (LeftOut(what, what, _NO_RULE_FOR_IT) for what in gaps.unmodeled)
        return Caveats(tuple(assumed), tuple(left_out), tuple(asks))

    def number(self, name: str) -> Number:
        declared = self.inputs[name]
        assert isinstance(declared, Number)
        return declared

    @property
    def table_rulings(self) -> list[Input]:
        return [each for each in self.inputs.values() if each.side is Side.TABLE]


def by_topic(topics: Mapping[str, str]) -> dict[str, str]:
    """From each topic's inputs, with spaces between them, to each input's topic."""
    return {name: topic for topic, names in topics.items() for name in names.split()}
