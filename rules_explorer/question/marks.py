"""A condition is a named tuple. Its marks give the phone's chips and corrections, the words for a
state, and the cues of a rule of thumb.

>>> from typing import Annotated
>>> class Footing(NamedTuple):
...     prone: Annotated[bool, Mark("Prone", foes="Foe prone")] = False
>>> [each.input.name for each in marks_of(Footing)]
['prone', 'foe_prone']
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, cast, get_args, get_type_hints

from rules_explorer.fight.model import Conditions, Fight
from rules_explorer.question.inputs import Choice, Input, Number, Switch, Value
from rules_explorer.words import mid_sentence


class Mark(NamedTuple):
    label: str
    """Empty for what only a foe can have."""
    most: int = 1
    choices: Mapping[str, str] = {}
    name: str = ""
    """If not the field's. A mark with the name of an input is that fact."""
    lasts: bool = False
    """Whether it goes with you into the next fight."""
    foes: str = ""
    """Its label on the nearest foe, if he can have it."""
    foes_if: Callable[[Any], object] = lambda _: True
    """Whether one with this sheet can."""
    on: str = ""
    off: str = ""
    foes_on: str = ""
    """As a rule of thumb says that you have it, that you do not, and that the foe has it."""


class PlacedMark(NamedTuple):
    """A mark on you, or on the nearest foe."""

    input: Input
    mark: Mark
    field: str
    is_foes: bool

    def value_in(self, now: Conditions) -> Value:
        return type(self.input.default)(getattr(now.foe if self.is_foes else now.you, self.field))

    def set_in(self, now: Conditions, value: Value) -> Conditions:
        if self.is_foes:
            return now._replace(foe=now.foe._replace(**{self.field: value}))
        return now._replace(you=now.you._replace(**{self.field: value}))

    def told(self, now: Conditions) -> str:
        """Within a sentence."""
        label, value = mid_sentence(self.input.label), self.value_in(now)
        if isinstance(self.input, Choice):
            return f"{mid_sentence(self.input.show(value))} {label}"
        return label if isinstance(self.input, Switch) else f"{label} {value}"


@cache
def marks_of(condition: Any) -> tuple[PlacedMark, ...]:
    found = []
    for field, hint in get_type_hints(condition, include_extras=True).items():
        for mark in (each for each in get_args(hint) if isinstance(each, Mark)):
            name, default = mark.name or field, condition._field_defaults[field]
            if mark.label:
                found.append(
                    PlacedMark(_input(name, mark.label, default, mark), mark, field, False)
                )
            if mark.foes:
                declared = _input(f"foe_{name}", mark.foes, default, mark)
                found.append(PlacedMark(declared, mark, field, True))
    return tuple(found)


def marks_in(fight: Fight) -> list[PlacedMark]:
    """Those that someone in this fight can have."""
    sheets = [foe.sheet for foe in fight.foes.fighters]
    marks = marks_of(cast(Any, type(fight.you.condition)))
    return [each for each in marks if not each.is_foes or any(map(each.mark.foes_if, sheets))]


def _input(name: str, label: str, default: Value, mark: Mark) -> Input:
    if mark.choices:
        return Choice(name, label, default, mark.choices)
    return Number(name, label, 0, 0, mark.most) if mark.most > 1 else Switch(name, label, False)
