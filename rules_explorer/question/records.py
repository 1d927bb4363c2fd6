"""A fact is declared once, as a typed field of a frozen record. Its inputs come from that field.

A rule takes records, and can read nothing else. A question's inputs are the fields of the records
that its rules take, so it has every fact that bears on its answer. One record serves any fighter:
`yours`, `foes` and `allys` say whose inputs fill it.

>>> @record(Side.YOU)
... class Guard:
...     parry: int = number("Parry", 5, 0, 14, foe=like(default=6))
>>> @record()
... class Bout:
...     you: Guard
...     foe: Guard = foes(Guard)
>>> [(each.name, each.label, each.default) for each in inputs_of(Bout)]
[('parry', 'Parry', 5), ('foe_parry', "Foe's Parry", 6)]
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache, lru_cache
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, cast, dataclass_transform

from rules_explorer.question.inputs import (
    Choice,
    DiceInput,
    Fewer,
    Given,
    Input,
    Layer,
    Number,
    Side,
    Switch,
    Value,
)

Facts = TypeVar("Facts")
Amount = TypeVar("Amount", int, float)


ALLIES_FOLD = "Your allies"
Role = Literal["hero", "foe", "ally"]


class _Declaration(NamedTuple):
    kind: type[Input]
    keywords: dict[str, Any]


class _Fact(NamedTuple):
    """One fact, as each role's input."""

    own: Input
    foe: Input | None = None
    ally: Input | None = None

    def for_the(self, role: Role) -> Input | None:
        """The situation's and the table's facts are the same for all."""
        is_shared = self.own.side not in (Side.YOU, Side.FOE)
        if role == "hero":
            return None if self.own.side is Side.FOE else self.own
        if role == "foe":
            return self.foe or (None if self.own.side is Side.YOU else self.own)
        return self.ally or (self.own if is_shared else None)


def like(name: str = "", label: str = "", **changes: Any) -> dict[str, Any]:
    """For a field's `foe=` or `ally=`: he has this fact too, with these differences."""
    return {key: text for key, text in {"name": name, "label": label}.items() if text} | changes


def number(label: str, default: Amount, low: float, high: int, **more: Any) -> Amount:
    return cast(Amount, declared(Number, label, default, low=low, high=high, **more))


def dial(label: str, default: int, low: int, high: int, **more: Any) -> int:
    return number(label, default, low, high, is_dial=True, **more)


def fewer(label: str, high: int, *, than: str, **more: Any) -> int:
    return cast(int, declared(Fewer, label, 0, low=0, high=high, than=than, **more))


def switch(label: str, default: bool, **more: Any) -> bool:
    return cast(bool, declared(Switch, label, default, **more))


def choice(label: str, default: str, choices: Mapping[str, str], **more: Any) -> str:
    return cast(str, declared(Choice, label, default, choices=choices, **more))


def dice(label: str, default: str, **more: Any) -> str:
    return cast(str, declared(DiceInput, label, default, **more))


def declared(kind: type[Input], label: str, default: Value, **more: Any) -> Any:
    """A field for any kind of input. Give `name=` where the input's is not the field's."""
    return _Declaration(kind, {"label": label, "default": default, **more})


def as_in(kind: Any, name: str) -> Any:
    """A field that is the same fact as this field of another record."""
    return next(each.metadata[_Fact] for each in fields(kind) if each.name == name)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def record(
    side: Side = Side.SITUATION, layer: Layer | None = None, *, fold: str = "", foes_fold: str = ""
) -> Callable[[type[Facts]], type[Facts]]:
    """A frozen dataclass of declared fields and of other records.

    It is this side's unless a role says otherwise. A field with `foe=` is declared as the hero's.
    """
    usual = layer or {Side.TABLE: Layer.TABLE, Side.SITUATION: Layer.BLOW}.get(side, Layer.SHEET)

    def fact(name: str, kind: type[Input], keywords: dict[str, Any]) -> _Fact:
        own: dict[str, Any] = {"name": name, "side": side, "layer": usual, "fold": fold, **keywords}
        foe, ally = own.pop("foe", None), own.pop("ally", None)
        if foe is not None and side is Side.FOE:
            own["side"] = Side.YOU
        elif own["side"] is Side.FOE and "fold" not in keywords:
            own["fold"] = foes_fold or fold
        made = kind(**own)
        foes_own = {"side": Side.FOE, "fold": foes_fold}
        allys_own = {"side": Side.SITUATION, "layer": Layer.TABLE, "fold": ALLIES_FOLD}
        return _Fact(
            made,
            None if foe is None else _counterpart(made, "foe", "Foe's", foes_own | foe),
            None if ally is None else _counterpart(made, "ally", "Each ally's", allys_own | ally),
        )

    def decorate(kind: type[Facts]) -> type[Facts]:
        for name, value in list(vars(kind).items()):
            if isinstance(value, _Declaration):
                value = fact(name, *value)
            if isinstance(value, _Fact):
                made = value.foe if side is Side.FOE and value.foe else value.own
                setattr(
                    kind, name, field(default=made.default, metadata={Input: made, _Fact: value})
                )
        return _frozen(kind)

    return decorate


def _counterpart(own: Input, role: Role, whose: str, changes: dict[str, Any]) -> Input:
    usual: dict[str, Any] = {"name": f"{role}_{own.name}", "label": f"{whose} {own.label}"}
    if isinstance(own, Number):
        usual |= {"skill": False, "harm": 0, "adjusts": own.adjusts and f"{role}_{own.adjusts}"}
    return replace(own, **{**usual, "of": own.name, "short": "", "line": None, **changes})


def _frozen(kind: type[Facts]) -> type[Facts]:
    """Records are the keys of most caches, so each works out its hash only once."""
    kind = dataclass(frozen=True, kw_only=True)(kind)
    of_its_fields = kind.__hash__

    def kept_hash(self: Any) -> Any:
        if self._hash is None:
            vars(self)["_hash"] = of_its_fields(self)
        return self._hash

    kind.__hash__, kind._hash = kept_hash, None  # type: ignore[method-assign, attr-defined]
    return kind


def yours(kind: type[Facts]) -> Facts:
    """A field that holds this record as the hero's. A fact that he lacks keeps its default."""
    return cast(Facts, field(metadata={_Parts: (kind, "hero")}))


def foes(kind: type[Facts]) -> Facts:
    """A field that holds this record as the foe's."""
    return cast(Facts, field(metadata={_Parts: (kind, "foe")}))


def allys(kind: type[Facts]) -> Facts:
    """A field that holds this record as each ally's."""
    return cast(Facts, field(metadata={_Parts: (kind, "ally")}))


HOUSE = Switch("_house", "", False)
"""Not an input: under its name a question passes the house rules in force to its records."""


def house_rules(none: Facts) -> Facts:
    return field(default=none, metadata={Input: HOUSE})


def takes_house_rules(kind: type) -> bool:
    return HOUSE in _inputs_in(_parts(kind))


def facts_in(record: object) -> dict[str, Any]:
    """A record as flat inputs again."""
    return {n: v for n, v in _flat(record, _parts(cast(Any, type(record)))) if n != HOUSE.name}


def house_in(record: object) -> Any:
    """The house rules in force for a record, if it takes any."""
    return dict(_flat(record, _parts(cast(Any, type(record))))).get(HOUSE.name)


def _flat(record: object, parts: "_Parts") -> Iterator[tuple[str, Any]]:
    yield from ((each.name, getattr(record, name)) for name, each in parts.inputs.items())
    for name, part in parts.records.items():
        yield from _flat(getattr(record, name), part)


def with_facts(record: Facts, changes: Mapping[str, Any]) -> Facts:
    """With some inputs changed, wherever it holds them."""

    def changed(held: Any, parts: _Parts) -> Any:
        own = {name: changes[e.name] for name, e in parts.inputs.items() if e.name in changes}
        nested = {name: changed(getattr(held, name), part) for name, part in parts.records.items()}
        return replace(held, **own, **nested)

    return cast(Facts, changed(record, _parts(cast(Any, type(record)))))


def read(kind: type[Facts], given: Given) -> Facts:
    """The record that these checked values make."""
    return cast(Facts, _filled(_parts(cast(Any, kind)), vars(given)))


def inputs_by_field(kind: Any, role: Role) -> Mapping[str, Input]:
    """The record's own fields that this role has."""
    return _parts(kind, role).inputs


def inputs_of(kind: type) -> list[Input]:
    return [each for each in dict.fromkeys(_inputs_in(_parts(kind))) if each is not HOUSE]


class Form(tuple[Input, ...], Generic[Facts]):
    """The inputs that fill a record."""

    kind: type[Facts]

    def __new__(cls, kind: type[Facts], inputs: list[Input] | None = None) -> Self:
        form = super().__new__(cls, inputs or inputs_of(kind))
        form.kind = kind
        return form

    def adjusted(self, name: str, **changes: Any) -> Self:
        """With another range, default or label for one input."""
        inputs = [replace(each, **changes) if each.name == name else each for each in self]
        return type(self)(self.kind, inputs)

    def without(self, *names: str) -> Self:
        """The facts that a question does not ask for keep their defaults."""
        return type(self)(self.kind, [each for each in self if each.name not in names])


class _Parts(NamedTuple):
    kind: type
    inputs: dict[str, Input]
    records: dict[str, "_Parts"]
    order: list["Input | _Parts"]


@cache
def _parts(kind: Any, role: Role | None = None) -> _Parts:
    """A field that is neither a fact nor a record keeps its default."""
    parts = _Parts(kind, {}, {}, [])
    for each in fields(kind):
        fact = each.metadata.get(_Fact)
        if made := fact.for_the(role) if fact and role else each.metadata.get(Input):
            parts.order.append(parts.inputs.setdefault(each.name, made))
        elif is_dataclass(each.type):
            nested = _parts(*each.metadata.get(_Parts, (each.type, role)))
            parts.order.append(parts.records.setdefault(each.name, nested))
    return parts


def _filled(parts: _Parts, values: Mapping[str, Value]) -> Hashable:
    own = [(name, values[each.name]) for name, each in parts.inputs.items() if each.name in values]
    return _made(
        parts.kind, *own, *[(name, _filled(part, values)) for name, part in parts.records.items()]
    )


@lru_cache(maxsize=2048)
def _made(kind: Any, *fields: tuple[str, Hashable]) -> Hashable:
    """Equal records are then one object, which a cache finds without comparing their fields."""
    return cast(Hashable, kind(**dict(fields)))


def _inputs_in(parts: _Parts) -> Iterator[Input]:
    for part in parts.order:
        yield from [part] if isinstance(part, Input) else _inputs_in(part)
