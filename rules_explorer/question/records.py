"""A fact is declared once, as a typed field of a frozen record. Its input comes from that field.

A rule takes records, and can read nothing else. A question's inputs are the fields of the records
that its rules take, so it has every fact that bears on its answer.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache, partial
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast, dataclass_transform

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


class _Declaration(NamedTuple):
    declare: partial[Any]
    name: str
    """The input's, where it is not the field's."""


def number(
    label: str, default: Amount, low: float, high: int, *, name: str = "", **more: Any
) -> Amount:
    declare = partial(Number, label=label, default=default, low=low, high=high, **more)
    return cast(Amount, _Declaration(declare, name))


def dial(label: str, default: int, low: int, high: int, **more: Any) -> int:
    return number(label, default, low, high, is_dial=True, **more)


def fewer(label: str, high: int, *, than: str, **more: Any) -> int:
    declare = partial(Fewer, label=label, default=0, low=0, high=high, than=than, **more)
    return cast(int, _Declaration(declare, ""))


def switch(label: str, default: bool, *, name: str = "", **more: Any) -> bool:
    return cast(bool, _Declaration(partial(Switch, label=label, default=default, **more), name))


def choice(
    label: str, default: str, choices: Mapping[str, str], *, name: str = "", **more: Any
) -> str:
    declare = partial(Choice, label=label, default=default, choices=choices, **more)
    return cast(str, _Declaration(declare, name))


def declared(kind: type[Input], label: str, default: str, *, name: str = "", **more: Any) -> str:
    """Text, for a game's own kind of input."""
    return cast(str, _Declaration(partial(kind, label=label, default=default, **more), name))


def dice(label: str, default: str, *, name: str = "", **more: Any) -> str:
    return declared(DiceInput, label, default, name=name, **more)


def as_in(kind: type, name: str) -> Any:
    """A field that is the same fact as this field of another record."""
    return _field_for(_parts(kind).inputs[name])


@dataclass_transform(frozen_default=True, kw_only_default=True)
def record(
    side: Side = Side.SITUATION, layer: Layer | None = None
) -> Callable[[type[Facts]], type[Facts]]:
    """A frozen dataclass of declared fields, which are this side's, and of other records."""
    usual = {Side.TABLE: Layer.TABLE, Side.SITUATION: Layer.BLOW}.get(side, Layer.SHEET)

    def decorate(kind: type[Facts]) -> type[Facts]:
        for name, value in list(vars(kind).items()):
            if isinstance(value, _Declaration):
                owner = {"side": side, "layer": layer or usual} | value.declare.keywords
                setattr(kind, name, _field_for(value.declare(value.name or name, **owner)))
        return _frozen(kind)

    return decorate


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


class _Mirror(NamedTuple):
    kind: type
    counterpart: Callable[[Input], Input | None]


def mirror(kind: type[Facts], counterpart: Callable[[Input], Input | None]) -> Facts:
    """A field that holds this record, read from other inputs: the other side's, say.

    A fact that has no counterpart keeps its default.
    """
    return cast(Facts, field(metadata={Input: _Mirror(kind, counterpart)}))


HOUSE = Switch("_house", "", False)
"""Not an input: under its name a question passes the house rules in force to its records."""


def house_rules(none: Facts) -> Facts:
    return field(default=none, metadata={Input: HOUSE})


def takes_house_rules(kind: type) -> bool:
    return HOUSE in _inputs_in(_parts(kind))


def facts_in(record: object) -> dict[str, Any]:
    """A record as flat inputs again."""
    parts = _parts(cast(Any, type(record)))
    facts = {e.name: getattr(record, name) for name, e in parts.inputs.items() if e is not HOUSE}
    for name in parts.records:
        facts |= facts_in(getattr(record, name))
    return facts


def with_facts(record: Facts, changes: Mapping[str, Value]) -> Facts:
    parts = _parts(cast(Any, type(record)))
    own = {name: changes[e.name] for name, e in parts.inputs.items() if e.name in changes}
    nested = {name: with_facts(getattr(record, name), changes) for name in parts.records}
    return cast(Facts, replace(cast(Any, record), **own, **nested))


def _field_for(made: Input) -> Any:
    return field(default=made.default, metadata={Input: made})


def read(kind: type[Facts], given: Given) -> Facts:
    """The record that these checked values make."""
    return cast(Facts, _filled(_parts(cast(Any, kind)), vars(given)))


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
def _parts(kind: Any, counterpart: Callable[[Input], Input | None] | None = None) -> _Parts:
    parts = _Parts(kind, {}, {}, [])
    for each in fields(kind):
        part = each.metadata.get(Input) or _Mirror(each.type, counterpart)  # type: ignore[arg-type]
        if isinstance(part, _Mirror):
            parts.order.append(parts.records.setdefault(each.name, _parts(*part)))
        elif declared := counterpart(part) if counterpart and part is not HOUSE else part:
            parts.order.append(parts.inputs.setdefault(each.name, declared))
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
