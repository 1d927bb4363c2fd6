"""A user's house rule for one of our games, and how a game's own rule gives way to it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from inspect import signature
from traceback import FrameSummary
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from rules_explorer.errors import RuleError, shown, users_line
from rules_explorer.fight.memory import Kept, foes_own
from rules_explorer.lazy import lazy
from rules_explorer.question.inputs import Given, Input, Layer, Noting, Side, Switch, Value
from rules_explorer.question.records import facts_in, house_rules, number, record, with_facts
from rules_explorer.rolls.cases import if_finished
from rules_explorer.rolls.tree import NOTHING, Effect, Node, Outcome, plainly
from rules_explorer.rolls.vetting import Rule, Vetter, require_names, start_of

Facts = TypeVar("Facts")
ADDED_OPTIONS = "added options"
"""Among the rules that a question plays, it stands for all that house rules add."""


class Added(Hashable, Protocol):
    """An option."""

    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def rule(self) -> Callable[[Any], Any]: ...


@dataclass(frozen=True, eq=False)
class HouseRule:
    """It adds `options` to a game, or `replaces` its rules. See docs/writing-a-rule.md."""

    name: str
    label: str
    game: str
    _: KW_ONLY
    text: str = ""
    options: Sequence[Added] = ()
    replaces: Mapping[str, Rule] = field(default_factory=dict)
    dials: Sequence[Input] = ()
    remembers: Sequence[str] = ()
    remembers_of_a_foe: Sequence[str] = ()
    line: FrameSummary | None = field(default_factory=users_line, repr=False)
    """Where the user wrote it."""
    adoption: str = field(default="", repr=False)
    """What a browser keeps of its switch and its dials holds only while this is the same."""

    def __post_init__(self) -> None:
        require_names(remembers=self.remembers, remembers_of_a_foe=self.remembers_of_a_foe)
        if not all(isinstance(each, Input) for each in self.dials):
            raise RuleError(f"dials={shown(self.dials)} is not allowed: give a list of inputs.")
        if not all(hasattr(each, "rule") for each in self.options):
            raise RuleError(
                f"options={shown(self.options)} is not allowed: give a list of Options."
            )
        if not (self.rules and all(map(callable, self.rules.values()))):
            raise RuleError(f"{self.name}: give it options, or replaces={{name: function}}.")
        for name, rule in self.rules.items():
            try:
                signature(rule).bind("given")
            except TypeError:
                told = f"The function for {name!r} must take one argument, given."
                raise RuleError(told, start_of(rule)) from None
        _ = self.inputs

    @lazy
    def rules(self) -> Mapping[str, Rule]:
        return {**self.replaces, **{option.name: option.rule for option in self.options}}

    @lazy
    def inputs(self) -> list[Input]:
        """A switch, which the text has off, and its own dials."""
        switch = Switch(self.name, self.label, True, as_written=False, help=self.text)
        as_a_dial: dict[str, Any] = {"side": Side.TABLE, "layer": Layer.TABLE, "is_dial": True}
        dials = [replace(each, of_rule=self.name) for each in self.dials]
        return [replace(each, **as_a_dial) for each in (switch, *dials)]

    @lazy
    def names_read(self) -> set[str]:
        """Those of `given` that it has been seen to read."""
        return set()

    def rules_among(self, played: Collection[str] | None) -> list[Rule]:
        """Those of its own that a question takes, if it plays these rules, or else all."""
        return [
            rule
            for name, rule in self.rules.items()
            if played is None or (name if name in self.replaces else ADDED_OPTIONS) in played
        ]

    @lazy
    def vetter(self) -> Vetter:
        return Vetter()

    @lazy
    def kept(self) -> tuple[Kept, ...]:
        names = {
            **dict.fromkeys(self.remembers, False),
            **dict.fromkeys(self.remembers_of_a_foe, True),
        }
        return tuple(
            Kept(n, of_a_foe, partial(self.vetter.line_of, n)) for n, of_a_foe in names.items()
        )


class House(NamedTuple):
    """The house rules in force."""

    rules: tuple[HouseRule, ...] = ()
    values: Given = Given({})
    """Their dials, and what they remember."""
    is_the_foes: bool = False

    @classmethod
    def of(cls, adopted: Sequence[HouseRule], given: Given) -> House:
        rules = tuple(rule for rule in adopted if given[rule.name])
        dials = {dial.name: given[dial.name] for rule in rules for dial in rule.dials}
        return cls(rules, Given(dials | {e.name: 0 for rule in rules for e in rule.kept}))

    @property
    def kept(self) -> tuple[Kept, ...]:
        return tuple(each for rule in self.rules for each in rule.kept)

    @property
    def options(self) -> list[Added]:
        return [option for rule in self.rules for option in rule.options]

    def recalling(self, remembered: Mapping[str, int]) -> House:
        return self._replace(values=self.values | remembered)

    def after(self, outcome: Outcome, *, with_a_new_foe: bool = False) -> House:
        """For a later roll of the same turn."""
        kept = [each.name for each in self.kept if not (with_a_new_foe and each.is_of_a_foe)]
        return self.recalling({name: self.values[name] + outcome[name] for name in kept})

    @property
    def foes_own(self) -> tuple[Kept, ...]:
        """Where both sides play by a rule: each foe's own count of what the hero remembers."""
        return tuple(Kept(foes_own(e.name), True, e.line) for e in self.kept if not e.is_of_a_foe)

    def for_the_foe(self) -> House:
        """For his roll under a rule of both sides. He has his own counts, and makes no choice."""
        known = vars(self.values)
        own = {e.name: known.get(foes_own(e.name), 0) for e in self.kept if not e.is_of_a_foe}
        return House(self.rules, self.values | own, is_the_foes=True) if self.rules else self

    def _as_the_foes(self, end: Outcome) -> Outcome:
        moved = NOTHING
        for name in (each.name for each in self.kept if not each.is_of_a_foe):
            moved += Outcome(**{name: -end[name], foes_own(name): end[name]})
        return moved

    def changes(self, name: str) -> bool:
        return any(name in rule.rules for rule in self.rules)

    def tree(
        self,
        name: str,
        facts: Facts,
        usual: Callable[[Facts], Node],
        effects: Collection[Effect] | None,
        more: Callable[[Facts], Mapping[str, Any]] = lambda _: {},
    ) -> Node:
        """The game's rule of this name, or what the last house rule makes of it.

        That reads the facts as flat inputs, with `more`, and may end in these `effects`, or in
        those of the usual rule. With None, the caller vets the tree.
        """
        if not self.changes(name):
            return usual(facts)
        if self.is_the_foes:
            tree = self._replace(is_the_foes=False).tree(name, facts, usual, effects, more)
            return plainly(tree).then(self._as_the_foes)
        *earlier, last = self.rules
        beneath = partial(self._replace(rules=tuple(earlier)).tree, name)
        if name not in last.rules:
            return beneath(facts, usual, effects, more)
        is_flat = isinstance(facts, Given)
        known = dict(vars(facts)) if is_flat else facts_in(facts)
        read = [*(effect.name for effect in effects or ()), *(each.name for each in self.kept)]

        def as_usual(**changes: Value) -> Node:
            for unknown in changes.keys() - known.keys():
                raise RuleError(f"usual() takes no {unknown!r}. It takes: {', '.join(known)}.")
            changed: Any = Given(known | changes) if is_flat else with_facts(facts, changes)
            tree = beneath(changed, usual, effects, more)
            if effects is None:
                return tree
            outcomes = (each for each in tree.walk() if isinstance(each, Outcome))
            read.extend(
                {n for each in outcomes for n in each.amounts if n.isidentifier()} - {*read}
            )
            return tree

        values = {**known, **more(facts), **vars(self.values), "usual": as_usual}
        given = Noting(values, last.names_read)
        if effects is None:
            return cast(Node, if_finished(last.rules[name](given)))
        return last.vetter.tree(last.rules[name], given, read)


@record()
class Modifiable:
    """For the facts of a roll that a house rule may add to."""

    modifier: int = number("Added to the roll", 0, -20, 20)


def in_force() -> House:
    """A record's field for the house rules."""
    return house_rules(House())
