"""Many inputs' values together: checking them, and laying some over others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from rules_explorer.errors import BadInput, nearest, shown, unknown
from rules_explorer.question.inputs import Given, Input, Number, Value
from rules_explorer.scalars import plain


def find(inputs: Iterable[Input], name: object, value: object) -> Input:
    by_name = {declared.name: declared for declared in inputs}
    if not isinstance(name, str) or name not in by_name:
        raise unknown("input", name, by_name, f" (given {shown(value)})")
    return by_name[name]


def fitting_any(inputs: Sequence[Input], name: str, take: Callable[[Input], Value]) -> Value:
    """Where a game's questions give one name different ranges, a value may fit any of them."""
    refusals = []
    for declared in (each for each in inputs if each.name == name):
        try:
            return take(declared)
        except BadInput as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise BadInput(f"Unknown input {shown(name)}.{nearest(name, (each.name for each in inputs))}")


def read_as_any(inputs: Sequence[Input], name: str, text: str) -> Value:
    return fitting_any(inputs, name, lambda declared: declared.read(text))


def check_all(inputs: Iterable[Input], values: Mapping[str, object]) -> Given:
    """Check `values` and fill in the defaults."""
    inputs = tuple(inputs)
    checked = {
        name: find(inputs, name, value).check(plain(value)) for name, value in values.items()
    }
    defaults = {declared.name: declared.unless_given(checked) for declared in inputs}
    given = Given(defaults | _implied(inputs, checked) | checked)
    check_caps(inputs, given)
    return given


def _implied(inputs: Iterable[Input], checked: Mapping[str, Value]) -> dict[str, Value]:
    """What the text of some inputs says of others. One given apart must agree with it."""
    implied: dict[str, Value] = {}
    for declared in (each for each in inputs if each.may_set and each.name in checked):
        text = checked[declared.name]
        for name, value in declared.parts(text).items():
            if name != declared.name and checked.get(name, value) != value:
                raise BadInput(
                    f"{name}={shown(checked[name])} is not allowed: {declared.name}={shown(text)}"
                    f" makes it {shown(value)}. Change one of the two.",
                    name,
                )
            implied[name] = value
    return implied


def overlaid(
    inputs: Iterable[Input], values: Mapping[str, Value], changes: Mapping[str, Value]
) -> dict[str, Value]:
    """Inputs given beside a character win outright: a new DR is the DR against every type."""
    inputs = tuple(inputs)
    values = counted_apart(inputs, values, changes)
    stale = {each.name for each in inputs if isinstance(each, Number) and each.adjusts in changes}
    return edited(inputs, {name: v for name, v in values.items() if name not in stale}, changes)


def edited(
    inputs: Iterable[Input], values: Mapping[str, Value], changes: Mapping[str, Value]
) -> dict[str, Value]:
    """The changes win, also over the inputs that their text sets."""
    outdated = {
        name
        for each in inputs
        if each.may_set and each.name in changes
        for name in each.parts(each.check(changes[each.name]))
    }
    return {**{name: v for name, v in values.items() if name not in outdated}, **changes}


def counted_apart(
    inputs: Iterable[Input], values: Mapping[str, Value], beside: Mapping[str, Value]
) -> dict[str, Value]:
    """A game's values as one question takes them: of four foes, two on you and two on an ally."""
    values = dict(values)
    for own, rest in _parts_of_a_count(inputs):
        if own.name in values and own.name not in beside:
            total, others = int(values[own.name]), int(_in({**values, **beside}, rest))
            values |= {own.name: max(0, total - others), rest.name: min(total, others)}
    return values


def counted_together(
    inputs: Iterable[Input], values: Mapping[str, Value], changes: Mapping[str, Value]
) -> dict[str, Value]:
    """Changes to one question's values, as the rest of its game takes them."""
    changes, after = dict(changes), {**values, **changes}
    for own, rest in _parts_of_a_count(inputs):
        if own.name in changes or rest.name in changes:
            others = int(_in(after, rest))
            changes |= {own.name: int(_in(after, own)) + others, rest.name: others}
    return changes


def _parts_of_a_count(inputs: Iterable[Input]) -> list[tuple[Input, Input]]:
    named = {each.name: each for each in inputs}
    return [(e, named[e.besides]) for e in named.values() if isinstance(e, Number) and e.besides]


def _in(values: Mapping[str, Value], declared: Input) -> Value:
    return values.get(declared.name, declared.default)


def check_caps(inputs: Iterable[Input], given: Given) -> None:
    """Check the inputs whose highest value depends on another."""
    for declared in inputs:
        if isinstance(declared, Number) and declared.capped_by:
            value, highest = given[declared.name], declared.highest(given)
            if value > highest:
                raise declared.refusal(value, f" Here that is {highest}.")
