"""A fact is declared once, as a typed field of a frozen record. Its input comes from that field.

A rule takes records, and can read nothing else. A question's inputs are the fields of the records
that its rules take, so it has every fact that bears on its answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, partial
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
    part = dict(_parts(kind))[name]
    assert isinstance(part, Input)
    return _field_for(part)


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

    def kept_hash(self: Any) -> int:
        try:
            return cast(int, self._hash)
        except AttributeError:
            return cast(int, vars(self).setdefault("_hash", of_its_fields(self)))

    kind.__hash__ = kept_hash  # type: ignore[method-assign]
    return kind


def mirrored(counterpart: Callable[[Input], Input]) -> Callable[[type[Facts]], type[Facts]]:
    """For a subclass of a record: the same fields, read from the other side's inputs."""

    def decorate(kind: type[Facts]) -> type[Facts]:
        for each in fields(cast(Any, kind)):
            kind.__annotations__[each.name] = each.type
            setattr(kind, each.name, _field_for(counterpart(each.metadata[Input])))
        return _frozen(kind)

    return decorate


def _field_for(made: Input) -> Any:
    return field(default=made.default, metadata={Input: made})


def read(kind: type[Facts], given: Given) -> Facts:
    """The record that these checked values make."""
    values, parts = vars(given), _parts(cast(Any, kind))
    return kind(
        **{
            name: values[part.name] if isinstance(part, Input) else read(part, given)
            for name, part in parts
            if not isinstance(part, Input) or part.name in values
        }
    )


def inputs_of(kind: type) -> list[Input]:
    inputs: list[Input] = []
    for _, part in _parts(kind):
        inputs += [part] if isinstance(part, Input) else inputs_of(part)
    return list(dict.fromkeys(inputs))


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


@cache
def _parts(kind: Any) -> list[tuple[str, Input | type]]:
    return [(each.name, each.metadata.get(Input, each.type)) for each in fields(kind)]
