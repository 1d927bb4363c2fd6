"""Damage as GURPS sheets print it: `2d+1 cut`, `3d(2) pi+`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules_explorer.dice.notation import MAX_LENGTH, NotationError
from rules_explorer.question.inputs import DiceInput, Value

LEAST_DIVISOR, GREATEST_DIVISOR = 0.1, 10

ABBREVIATIONS = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "burn": "burning",
    "pi-": "small_piercing",
    "pi": "piercing",
    "pi+": "large_piercing",
    "pi++": "huge_piercing",
}
TYPE_LABELS = {kind: kind.replace("_", " ").capitalize() for kind in ABBREVIATIONS.values()}

_PRINTED = re.compile(
    r"(?P<dice>.*?[0-9df%)}]) ?"
    r"(?:\((?P<divisor>[0-9]*\.?[0-9]+)\))? ?"
    r"(?:(?!df)(?P<type>[a-z]{2,}[-+]{0,2}) ?"  # dF is a die
    r"(?:\((?P<late_divisor>[0-9]*\.?[0-9]+)\)|\([a-z][^()]*\))?)?",  # or a remark: (may stick)
    re.IGNORECASE,
)
_FROM_STRENGTH = re.compile(r"\b(sw|thr)", re.IGNORECASE)


class PrintedDamage(NamedTuple):
    dice: str
    divisor: str = ""
    kind: str = ""
    """As it was written."""


def split_damage(text: str) -> PrintedDamage:
    text = " ".join(text.split())
    if len(text) <= MAX_LENGTH and (match := _PRINTED.fullmatch(text.replace("i−", "i-"))):
        divisors = [divisor for divisor in (match["divisor"], match["late_divisor"]) if divisor]
        if len(divisors) < 2:
            return PrintedDamage(match["dice"], "".join(divisors), (match["type"] or "").lower())
    return PrintedDamage(text)


@dataclass(frozen=True, eq=False, kw_only=True)
class DamageInput(DiceInput):
    """Its text may also give the damage type and the armor divisor."""

    type_input: str
    divisor_input: str

    @property
    def allowed(self) -> str:
        return "damage such as 2d+1, 1d-2 imp or 3d(2) pi+"

    @property
    def may_set(self) -> tuple[str, ...]:
        return self.type_input, self.divisor_input

    def dice_in(self, text: str) -> str:
        dice, divisor, kind = split_damage(text)
        if _FROM_STRENGTH.search(dice):
            raise NotationError(
                "swing and thrust depend on ST, so give the dice that the sheet shows"
            )
        if kind and kind not in ABBREVIATIONS and kind not in TYPE_LABELS:
            raise NotationError(f"its type is not one of {', '.join(ABBREVIATIONS)}")
        if divisor and not LEAST_DIVISOR <= float(divisor) <= GREATEST_DIVISOR:
            raise NotationError(f"an armor divisor is from {LEAST_DIVISOR} to {GREATEST_DIVISOR}")
        return dice

    def parts(self, value: Value) -> Mapping[str, Value]:
        dice, divisor, kind = split_damage(str(value))
        parts: dict[str, Value] = {self.name: dice}
        if kind:
            parts[self.type_input] = ABBREVIATIONS.get(kind, kind)
        if divisor:
            number = float(divisor)
            parts[self.divisor_input] = int(number) if number.is_integer() else number
        return parts

    def reading(self, value: Value) -> str:
        _, divisor, kind = split_damage(str(value))
        more = [TYPE_LABELS[ABBREVIATIONS.get(kind, kind)].lower()] if kind else []
        if divisor:
            more.append(f"armor divisor {divisor}")
        return "; ".join([super().reading(value), *more])
