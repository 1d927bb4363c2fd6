"""The turns of a user's own game: each is a function of two fighters and the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import wraps
from inspect import signature
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from rules_explorer.errors import RuleError, nearest, shown
from rules_explorer.fight.pools import EVERYTHING, AnyFighter
from rules_explorer.fight.turns import Change, Order, Turn, bound
from rules_explorer.question.house import House
from rules_explorer.question.inputs import Choice, Given, Input, Number, Value
from rules_explorer.question.marks import PlacedMark
from rules_explorer.question.own_turns import DEALT, REGAINED, TAKEN, Design, UsersCombat, span_of
from rules_explorer.question.reading import Reading, Span
from rules_explorer.question.records import inputs_by_field
from rules_explorer.rolls.cases import if_finished
from rules_explorer.rolls.tree import Effect, Node, Outcome
from rules_explorer.rolls.vetting import start_of
from rules_explorer.scalars import plain
from rules_explorer.words import listed, spaced

UsersRule = TypeVar("UsersRule", bound=Callable[..., Any])
YOURS, THEIRS, TABLE = "you", "foe", "table"
_HOUSE = "house rules"


@dataclass(frozen=True, eq=False)
class Blueprint:
    """What `game` was given, and has worked out."""

    design: Design
    sheet: type
    points: str
    fresh: Any
    """The condition that everyone begins in."""
    marks: Sequence[PlacedMark]
    marks_set: dict[str, tuple[str, str, Value]] = field(default_factory=dict)
    """By the name of its effect: whose, which field, and what it becomes."""


class InATurn:
    """A fighter, or the table, as a turn reads it."""

    def __init__(self, reading: Reading, who: str, blueprint: Blueprint) -> None:
        vars(self).update(_reading=reading, _who=who, _blueprint=blueprint)

    def __getattr__(self, name: str) -> Any:
        return self._reading((self._who, name))

    def __setattr__(self, name: str, value: object) -> None:
        raise RuleError(
            f"A turn cannot set {name}. Return an outcome: loses(...), becomes(...) or spends(...)."
        )


class FighterInATurn(InATurn):
    """It has the fields of his sheet and of his condition. Its methods make outcomes."""

    def loses(self, points: int) -> Outcome:
        if points < 0:
            raise RuleError(f"loses({points}) is not allowed: give 0 or more, as with max(0, ...).")
        return (TAKEN if self._who == YOURS else DEALT)(points)

    def falls(self) -> Outcome:
        return self.loses(EVERYTHING)

    def regains(self, points: int) -> Outcome:
        self._require_the_hero("regains points")
        return REGAINED(points)

    def spends(self, use: str, count: int = 1) -> Outcome:
        self._require_the_hero("spends uses")
        if use not in (uses := self._blueprint.design.uses):
            raise RuleError(
                f"{shown(use)} is not among the game's uses: {', '.join(uses) or 'none'}."
            )
        return Effect(use)(count)

    def becomes(self, **marks: Any) -> Outcome:
        """From the end of this turn."""
        is_foe = self._who == THEIRS
        known = {e.field: e.input for e in self._blueprint.marks if e.is_foes == is_foe}
        names = []
        for name, value in ((name, plain(value)) for name, value in marks.items()):
            if name not in self._blueprint.fresh._fields:
                told = f"The condition has no {name!r}.{nearest(name, known)}"
                raise RuleError(f"{told} It has: {', '.join(known) or 'nothing'}.")
            if name in known:
                _require_to_be_allowed(known[name], name, value)
            elif value != getattr(self._blueprint.fresh, name):
                how = 'foes="..."' if is_foe else "a label"
                who = "foe" if is_foe else "hero"
                raise RuleError(f"The {who} cannot have {name}. Give its Mark {how}.")
            names.append(effect := f"{self._who}: {spaced(name)} {value}")
            self._blueprint.marks_set[effect] = self._who, name, value
        return Outcome(**dict.fromkeys(names, True))

    def _require_the_hero(self, does: str) -> None:
        if self._who != YOURS:
            raise RuleError(f"Only a hero {does}.")


def _require_to_be_allowed(mark: Input, name: str, value: Any) -> None:
    if isinstance(mark, Choice):
        is_allowed, allowed = value in mark.choices, f"one of {', '.join(mark.choices)}"
    else:
        most = int(mark.high) if isinstance(mark, Number) else 1
        is_allowed = isinstance(value, int) and 0 <= value <= most
        allowed = f"a whole number from 0 to {most}" if most > 1 else "True or False"
    if not is_allowed:
        raise RuleError(f"becomes({name}={shown(value)}) is not allowed: give {allowed}.")


def replaceable(rule: UsersRule) -> UsersRule:
    """Lets a HouseRule replace this function of a game, which takes a fighter or the table.

    The replacement's `given` has its arguments by name.
    """
    parameters = signature(rule)

    @wraps(rule)
    def in_force(*values: Any, **named: Any) -> Any:
        arguments = parameters.bind(*values, **named)
        arguments.apply_defaults()
        turn = next((e for e in arguments.arguments.values() if isinstance(e, InATurn)), None)
        if turn is None:
            raise RuleError(f"{rule.__name__} is replaceable, so give it a fighter or the table.")
        house: House = turn._reading((TABLE, _HOUSE))
        facts = Given(arguments.arguments)
        return house.tree(rule.__name__, facts, lambda each: if_finished(rule(**vars(each))), None)

    vars(in_force)["is_replaceable"] = True
    return cast(UsersRule, in_force)


class _Helping(NamedTuple):
    """A helper's condition is the one that he began in, so it is as fixed as his sheet."""

    sheet: Any
    condition: Any


class GamesCombat(UsersCombat):
    """`game` makes a record of it, with the table's dials."""

    blueprint: ClassVar[Blueprint]
    table: Any
    house: House

    shrink, helps_as_himself = "Use fewer foes, fewer points, or fewer uses.", True

    def your_turn(self, you: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        tree = self._tree(False, you, foe, order)
        self.design.require_uses_to_be_left(tree, False, order)
        return Turn("act", tree, bound(_changed, self.blueprint, False, True))

    def foes_turn(self, foe: AnyFighter, you: AnyFighter, order: Order) -> Turn:
        tree = self._tree(True, you, foe, order)
        self.design.require_uses_to_be_left(tree, True, order)
        return Turn("attacks", tree, bound(_changed, self.blueprint, True, order.is_nearest))

    def allys_turn(self, ally: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        """His own turn, with no uses, and with no harm to him."""
        helper = ally._replace(**ally.sheet._asdict())
        spent = order._replace(counters=((0, 0),) * len(self.design.uses))
        tree = self._tree(False, helper, foe, spent, is_helping=True)
        return Turn("acts", tree, bound(_changed, self.blueprint, False, True))

    def as_an_ally(self, you: AnyFighter) -> AnyFighter:
        return you._replace(sheet=_Helping(you.sheet, you.condition), condition=None)

    def freed(self, now: Any, at_the_start: Any) -> Any:
        """Only the game's own turns know when a condition passes."""
        return now

    def wounded_at(self, you: AnyFighter) -> int:
        return you.points // 2

    def _tree(
        self,
        is_foe: bool,
        you: AnyFighter,
        foe: AnyFighter,
        order: Order,
        *,
        is_helping: bool = False,
    ) -> Node:
        is_nearest = order.is_nearest or not is_foe
        whole = Span(foe.left, foe.left, foe.points, None)
        of_the_turn = {
            YOURS: self._facts(you, span_of(you, None if is_helping else "you"), is_foe=False),
            THEIRS: self._facts(
                foe, span_of(foe, "foe") if is_nearest or order.may_be_hurt else whole, is_foe=True
            ),
            TABLE: {"foes_standing": order.standing, "step": order.step, _HOUSE: self.house},
        }
        of_the_turn[THEIRS]["is_nearest"] = is_nearest
        for place, (use, (least, most)) in enumerate(
            zip(self.design.uses, order.counters, strict=True)
        ):
            of_the_turn[YOURS][f"{use}_left"] = Span(least, most, most, place)
        records = {YOURS: you.sheet, THEIRS: foe.sheet, TABLE: self.table}

        def scene(asked: tuple[str, str]) -> Any:
            who, name = asked
            if name in (facts := of_the_turn[who]):
                return facts[name]
            return self._of_a_record(records[who], who, name, facts)

        def arguments(reading: Reading) -> list[InATurn]:
            order = (THEIRS, YOURS) if is_foe else (YOURS, THEIRS)
            fighters = [FighterInATurn(reading, who, self.blueprint) for who in order]
            return [*fighters, InATurn(reading, TABLE, self.blueprint)]

        return self.design.tree(is_foe, scene, arguments, self.kept)

    def _facts(self, fighter: AnyFighter, left: Span, *, is_foe: bool) -> dict[str, Any]:
        points = self.blueprint.points
        own = {f"{points}_left": left, f"{points}_full": fighter.points, "is_foe": is_foe}
        return {**fighter.condition._asdict(), **own}

    def _of_a_record(self, held: Any, who: str, name: str, others: Mapping[str, Any]) -> Any:
        running = (self.blueprint.points, *self.design.uses) if who != TABLE else ()
        if name in running:
            both = [each for each in (f"{name}_full", f"{name}_left") if each in others]
            if not both:
                raise RuleError(f"Only a hero has {name}.")
            raise RuleError(
                f"In a turn, {name} could be the start or what is left. Write {listed(both, 'or')}."
            )
        declared = [each.name for each in fields(held)]
        if who != TABLE and name in declared and not is_dataclass(getattr(held, name)):
            if name not in inputs_by_field(type(held), "hero" if who == YOURS else "foe"):
                how = "Give that field foe=like()" if who == THEIRS else "It is the foe's alone"
                raise RuleError(f"The {'foe' if who == THEIRS else 'hero'} has no {name}. {how}.")
        elif not hasattr(held, name):
            known = [n for n in (*declared, *others) if n.isidentifier() and n not in running]
            told = f"The {'hero' if who == YOURS else who} has no {name!r}.{nearest(name, known)}"
            raise RuleError(f"{told} There are: {', '.join(known)}.")
        return getattr(held, name)


def _changed(
    blueprint: Blueprint, is_foe: bool, is_nearest: bool, outcome: Outcome, by: Any, on: Any
) -> Change:
    design, marks = blueprint.design, {YOURS: dict[str, Value](), THEIRS: dict[str, Value]()}
    for effect in outcome.amounts.keys() & blueprint.marks_set.keys():
        who, name, value = blueprint.marks_set[effect]
        if marks[who].setdefault(name, value) != value:
            told = f"On one way through a turn, {name} becomes both {marks[who][name]} and {value}."
            raise RuleError(f"{told} Set it once.", design.vetter.line_of(effect))
    yours, theirs = design.losses(outcome)
    if not is_foe:
        return Change(
            by and by._replace(**marks[YOURS]),
            on._replace(**marks[THEIRS]),
            theirs,
            yours * (by is not None),
        )
    foe = by._replace(**marks[THEIRS])
    if not is_nearest and (theirs or foe != by):
        raise RuleError(
            "Only the nearest foe can be hurt, or have his condition changed. Ask foe.is_nearest"
            " first.",
            start_of(design.foes_turn),
        )
    return Change(foe, on._replace(**marks[YOURS]), yours, theirs)
