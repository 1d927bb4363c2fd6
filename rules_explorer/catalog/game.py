"""A game: its questions, its presets and its credits."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any

from rules_explorer.catalog.sheet import NUMBER, Gaps, SheetLayout
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.caveats import Ask, Assumed, Caveats, LeftOut
from rules_explorer.question.house import HouseRule
from rules_explorer.question.inputs import (
    Given,
    Input,
    Layer,
    Number,
    Side,
    Value,
)
from rules_explorer.question.left_out import Omission
from rules_explorer.question.line import Line
from rules_explorer.question.naming import Nouns, Presets
from rules_explorer.question.outfit import Outfit

_NO_RULE_FOR_IT = "It is in the foe's row, and no rule here uses it."


class Questions(Mapping[str, AnyCalculator]):
    """The CALCULATOR of each of these modules, in the `questions` folder of a game's package.

    Each is imported when first read, so the command starts at once.
    """

    def __init__(self, package: str, *modules: str) -> None:
        game = package.rpartition(".")[2]
        self._package, self._modules = package, {f"{game}.{each}": each for each in modules}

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
    nouns: Nouns = field(default_factory=dict)
    implied: Callable[[Given, Collection[str]], Mapping[str, Value]] | None = None
    """The inputs that follow for a hero, given all his facts and the names of those he states."""
    sheet: SheetLayout = field(default_factory=SheetLayout)
    outfit: Outfit = field(default_factory=Outfit)
    either_side: bool = False
    """Whether an example hero can be the foe, and an example foe the hero."""
    left_out: Mapping[str, Sequence[Omission]] = field(default_factory=dict)
    """By question: the game's facts that bear on it, and that it does not take."""
    asks: Sequence[tuple[Ask, Callable[[Given], object]]] = ()
    """What an answer asks for until it is given, each with the facts in which that matters."""
    replaceable: tuple[str, ...] = ()
    """The rules that a house rule can replace."""
    house: tuple[HouseRule, ...] = ()
    """Those that it has adopted."""
    afresh: Callable[[], "Game"] | None = None
    """For a user's own: the same, with nothing kept of what its rules gave."""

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
    def as_foe(self) -> Mapping[str, str]:
        """The name that each of a character's own inputs has when that character is the foe."""
        return self._counterparts(Side.FOE)

    @cached_property
    def as_ally(self) -> Mapping[str, str]:
        return self._counterparts(Side.SITUATION)

    def _counterparts(self, side: Side) -> dict[str, str]:
        theirs = (each for each in self.inputs.values() if each.of and each.side is side)
        return {each.of: each.name for each in theirs if self.inputs[each.of].side is Side.YOU}

    @cached_property
    def lines(self) -> Sequence[Line]:
        """Its character sheet's. A foe's fact is on the hero's line, unless it has its own."""
        lines = []
        for name, each in self.inputs.items():
            foe = self.inputs.get(self.as_foe.get(name, ""))
            sides: dict[str, Any] = {"hero": name, "foe": foe.name if foe and not foe.line else ""}
            for line in filter(None, (each.line, self.sheet.parts.get(name))):
                lines.append(line._replace(**{"foe": name} if each.side is Side.FOE else sides))
        return [NUMBER, *lines] if lines else []

    @cached_property
    def harmed(self) -> Number | None:
        """The input that damage changes."""
        return next((e for e in self.inputs.values() if isinstance(e, Number) and e.harm), None)

    @cached_property
    def pool(self) -> str:
        """The input that is both a full score on the hero's sheet and what is left of it."""
        return self.harmed.name if self.harmed and self.harmed.layer is Layer.SHEET else ""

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
        for omission in self.left_out.get(calculator.name, ()):
            left_out += omission.left_out(inputs, facts, values)
        asks = [a for a, when in self.asks if a.name in own.keys() - values.keys() and when(facts)]
        assumed, stated, spent = list[Assumed](), self.taken_apart(values), self.sheet.to_spend[1]
        for gaps in cast:
            assumed += self.sheet.assumed(self.lines, gaps, calculator.name, own, facts, stated)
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
