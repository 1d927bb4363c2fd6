"""An input is declared once. Its check, slider, argument, link and column all come from that."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import Any

from rules_explorer.dice.notation import NotationError, parse
from rules_explorer.errors import BadInput, RuleError, nearest, shown
from rules_explorer.question.line import Line
from rules_explorer.scalars import plain
from rules_explorer.words import number

Value = int | float | bool | str

_NUMERAL = re.compile(r"[-+]?([0-9]{1,12}(\.[0-9]{0,20})?|\.[0-9]{1,20})")
_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "y", "on", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0"), False),
}


class Side(Enum):
    """Whose input it is."""

    YOU = "You"
    FOE = "The foe"
    SITUATION = "The situation"
    TABLE = "Table rulings"


class Layer(Enum):
    """What owns a fact, which says when it changes."""

    SHEET = "on Save"
    STATE = "as the fight goes"
    BLOW = "once it is taken"
    TABLE = "for everyone"


@dataclass(frozen=True, eq=False)
class Input(ABC):
    name: str
    label: str
    default: Value
    _: KW_ONLY
    side: Side = Side.YOU
    layer: Layer = Layer.SHEET
    help: str = ""
    is_dial: bool = False
    """A number of a text that a table may change. Its default is the text."""
    of_rule: str = ""
    """The switch of the user's house rule whose own dial it is."""
    as_written: Value | None = None
    """For a dial whose default is not the text, as a house rule that has been adopted."""
    synonyms: Mapping[str, Value] = field(default_factory=dict)
    """What else people write for a value, in the form that `plain_name` gives."""
    fold: str = ""
    """What a page puts it under, when it is not one of a question's main inputs."""
    short: str = ""
    """Its label under a player's thumb."""
    line: Line | None = None
    of: str = ""
    """For a foe's or an ally's: the hero's input for the same fact."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, plain(value))
        if not (isinstance(self.name, str) and self.name.isidentifier()):
            raise RuleError(f"An input's name is one word, like foe_skill, not {shown(self.name)}.")
        try:
            self.check(self.default)
        except BadInput as error:
            raise RuleError(f"The default of {error}") from None

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What may be given, in words."""

    @abstractmethod
    def check(self, value: object) -> Value:
        """The value in its usual form, or BadInput."""

    def read(self, text: str) -> Value:
        """The value that a person means by `text`, or BadInput."""
        return self.check(text.strip())

    @property
    def in_the_text(self) -> Value:
        return self.default if self.as_written is None else self.as_written

    @property
    def may_set(self) -> tuple[str, ...]:
        """The other inputs that its text can give as well."""
        return ()

    def parts(self, value: Value) -> Mapping[str, Value]:
        """A checked value, taken apart into its own share and those of the inputs that it sets."""
        return {self.name: value}

    def unless_given(self, others: Mapping[str, Value]) -> Value:
        return self.default

    def read_past(self, value: Value) -> str:
        """The part of a checked value that no rule reads, in words."""
        return ""

    def values(self, given: Given) -> list[Value]:
        """Everything that a sweep can try."""
        return []

    def show(self, value: Value) -> str:
        return str(value)

    def refusal(self, value: object, more: str = "") -> BadInput:
        message = f"{self.name}={shown(value)} is not allowed: give {self.allowed}.{more}"
        return BadInput(message, self.name)


@dataclass(frozen=True, eq=False)
class Number(Input):
    """A number from `low` to `high`: a slider."""

    low: float
    high: int
    _: KW_ONLY
    step: float = 1
    between_steps: bool = False
    """Whether any number in the range will do. It is then typed, and only sweeps use the step."""
    swept_to: int | None = None
    """Where a sweep stops, if the highest values are too rare for it. At 0 the page has none."""
    at_most: tuple[int, str] | None = None
    """A multiple of another input that this one may not pass."""
    skill: bool = False
    """Whether `improve` tries one more of it, in a game that lists no upgrades."""
    adjusts: str = ""
    """The input that this one is added to in some cases."""
    follows: Callable[[Mapping[str, Value]], Value | None] | None = None
    """Its value where it is not given, if the other inputs settle that."""
    besides: str = ""
    """The input that counts the rest, where elsewhere in its game this name counts them all."""
    harm: int = 0
    """For the input that damage changes: whether it goes up (1) or down (-1)."""

    def unless_given(self, others: Mapping[str, Value]) -> Value:
        return (self.follows and self.follows(others)) or self.default

    @property
    def allowed(self) -> str:
        if self.at_most:
            return f"a whole number from {self.low} to {self.at_most[0]} × {self.at_most[1]}"
        span = f"number from {self.low} to {self.high}"
        if self.step == 1:
            return f"a whole {span}"
        return f"a {span}" if self.between_steps else f"a {span}, in steps of {self.step}"

    def check(self, value: object) -> Value:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise self.refusal(value)
        amount: Any = value
        if not self.low <= amount <= self.high:
            raise self.refusal(value)
        if not self.between_steps and Fraction(str(amount)) % Fraction(str(self.step)):
            raise self.refusal(value)
        return int(amount) if amount == int(amount) else float(amount)

    def read(self, text: str) -> Value:
        if plain_name(text) in self.synonyms:
            return self.synonyms[plain_name(text)]
        numeral = text.strip().replace("−", "-")
        if not _NUMERAL.fullmatch(numeral):
            raise self.refusal(text)
        return self.check(float(numeral) if "." in numeral else int(numeral))

    @property
    def capped_by(self) -> str:
        """The input that its highest value depends on, if any."""
        return self.at_most[1] if self.at_most else ""

    def highest(self, given: Given) -> int:
        return self.at_most[0] * int(given[self.at_most[1]]) if self.at_most else self.high

    def values(self, given: Given) -> list[Value]:
        first = self.low
        if self.between_steps:  # its lowest value may lie between them too
            first = ceil(self.low / self.step) * self.step
        steps = range(round(((self.swept_to or self.highest(given)) - first) / self.step) + 1)
        return [round(first + count * self.step, 9) for count in steps]

    def show(self, value: Value) -> str:
        return f"{value:g}".replace("-", "−")


@dataclass(frozen=True, eq=False, kw_only=True)
class Fewer(Number):
    """A number that stays under another input."""

    than: str

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to one less than {self.than}"

    @property
    def capped_by(self) -> str:
        return self.than

    def highest(self, given: Given) -> int:
        return int(given[self.than]) - 1


@dataclass(frozen=True, eq=False)
class Switch(Input):
    """Yes or no: a checkbox."""

    @property
    def allowed(self) -> str:
        return "true or false"

    def check(self, value: object) -> Value:
        if not isinstance(value, bool):
            raise self.refusal(value)
        return value

    def read(self, text: str) -> Value:
        return self.check(_YES_OR_NO.get(text.strip().lower(), text))

    def values(self, given: Given) -> list[Value]:
        return [False, True]

    def show(self, value: Value) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True, eq=False)
class Choice(Input):
    """One of a few names, each with its label: a drop-down list."""

    choices: Mapping[str, str]
    _: KW_ONLY
    short_choices: Mapping[str, str] = field(default_factory=dict)
    """Their labels under a player's thumb."""

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.choices)

    def check(self, value: object) -> Value:
        if isinstance(value, str) and value in self.synonyms:
            return self.synonyms[value]
        if not isinstance(value, str) or value not in self.choices:
            raise self.refusal(value, nearest(value, self.choices))
        return value

    def read(self, text: str) -> Value:
        spellings = {plain_name(label): name for name, label in self.choices.items()}
        spellings |= {plain_name(name): name for name in (*self.synonyms, *self.choices)}
        return self.check(spellings.get(plain_name(text), text))

    def values(self, given: Given) -> list[Value]:
        return list(self.choices)

    def show(self, value: Value) -> str:
        return self.choices[str(value)]


@dataclass(frozen=True, eq=False)
class DiceInput(Input):
    """Dice notation: a text box."""

    _: KW_ONLY
    or_word: str = ""
    """A word that is allowed in place of dice."""

    @property
    def allowed(self) -> str:
        dice = "dice such as 2d8+3, 2d+1 or 4d6kh3"
        return f"{dice}, or {self.or_word!r}" if self.or_word else dice

    def check(self, value: object) -> Value:
        if type(value) is int and abs(value) < 10**9:
            value = str(value)
        if not isinstance(value, str):
            raise self.refusal(value)
        if self.or_word and value.strip().lower() == self.or_word:
            return self.or_word
        try:
            parse(self.dice_in(value))
        except NotationError as reason:
            message = f"{self.name}={shown(value)} is not allowed: {reason}. Give {self.allowed}."
            raise BadInput(message, self.name) from None
        return " ".join(value.split())

    def dice_in(self, text: str) -> str:
        """The part of the text that is dice, or NotationError."""
        return text

    def reading(self, value: Value) -> str:
        """How a checked value was read, for showing beside its box."""
        if value == self.or_word:
            return ""
        dice = parse(self.dice_in(str(value)))
        totals = dice.distribution
        if totals.lowest == totals.highest:
            return f"Always {number(totals.lowest)}"
        span = f"{number(totals.lowest)} to {number(totals.highest)}"
        return f"Read as {dice}, from {span}, mean {number(totals.mean)}"


class Given:
    """Checked values for every input, read as attributes: `given.armor`."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.__dict__.update(values)

    def __reduce__(self) -> tuple[type[Given], tuple[dict[str, Value]]]:
        return Given, (self.__dict__,)

    def __getattr__(self, name: str) -> Any:
        hint = nearest(name, self.__dict__) or f" There are: {', '.join(self.__dict__)}."
        raise AttributeError(f"no input is named {name!r}.{hint}")

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name]

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("inputs cannot be changed; use `given | {name: value}`")

    def __or__(self, changes: Mapping[str, Value]) -> Given:
        return Given({**self.__dict__, **changes})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Given) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(frozenset(self.__dict__.items()))


class Noting(Given):
    """It notes the names that are read."""

    __slots__ = ("_read",)

    def __init__(self, values: Mapping[str, Any], read: set[str]) -> None:
        object.__setattr__(self, "_read", read)
        super().__init__(values)

    def __getattribute__(self, name: str) -> Any:
        object.__getattribute__(self, "_read").add(name)
        return object.__getattribute__(self, name)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


def plain_name(text: str) -> str:
    """`Weapon Skill` and `weapon-skill` are both `weapon_skill`."""
    return "_".join(re.split(r"[\s_-]+", text.strip().lower()))


def as_text(value: Value) -> str:
    """The value as it is written in a link, an argument or a file."""
    return str(value).lower() if isinstance(value, bool) else str(value)
