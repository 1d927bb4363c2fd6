"""Damage as GURPS sheets print it: `2d+1 cut`, `3d(2) pi+`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules_explorer.rules import DiceInput, Value
from rules_explorer.rules.rolls import MAX_LENGTH, NotationError

LEAST_DIVISOR, GREATEST_DIVISOR = 0.1, 100

LIKE_BURNING = ("tox", "cor")  # they are not multiplied, and knock nobody back
ABBREVIATIONS = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "burn": "burning",
    **dict.fromkeys(LIKE_BURNING, "burning"),
    "pi-": "small_piercing",
    "pi": "piercing",
    "pi+": "large_piercing",
    "pi++": "huge_piercing",
}
TYPE_LABELS = {kind: kind.replace("_", " ").capitalize() for kind in ABBREVIATIONS.values()}

_PRINTED = re.compile(
    r"(?P<dice>.*?(?:[0-9df%)}]|[-−–d] ?[lh])) ?"
    r"(?:\((?P<divisor>[0-9]*\.?[0-9]+)\))? ?"
    r"(?:(?:(?<= )|(?!d))(?P<type>[a-z]{2,}[-+]{0,2})(?=[ ,(\[]|$) ?"  # dF and dl are dice
    r"(?:\((?P<late_divisor>[0-9]*\.?[0-9]+)\))?(?P<rest>.*))?",
    re.IGNORECASE,
)
_PIECE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[^ ,(\[]+|[(\[]")
_SUFFIX = re.compile(r"[a-z]+|\([a-z].*\)|\[.*\]")  # ex, (may stick), or fragments: [2d]
_FROM_STRENGTH = re.compile(r"\b(sw|thr)", re.IGNORECASE)
_DOUBLE_KNOCKBACK = "dkb"


class PrintedDamage(NamedTuple):
    dice: str
    divisor: str = ""
    kind: str = ""
    """As it was written."""
    doubles_knockback: bool = False
    left_out: tuple[str, ...] = ()
    """All else that follows the type."""

    def __str__(self) -> str:
        divisor = self.divisor and f"({self.divisor})"
        suffixes = [_DOUBLE_KNOCKBACK] * self.doubles_knockback + list(self.left_out)
        return " ".join([self.dice + divisor, self.kind, *suffixes]).strip()


def split_damage(text: str) -> PrintedDamage:
    text = " ".join(text.split())
    if len(text) <= MAX_LENGTH and (
        match := _PRINTED.fullmatch(re.sub("(?<=[iI])[−–]", "-", text))
    ):
        divisors = [divisor for divisor in (match["divisor"], match["late_divisor"]) if divisor]
        if len(divisors) < 2:
            kind, rest = (
                (match["type"] or "").lower(),
                _PIECE.findall((match["rest"] or "").lower()),
            )
            left_out = tuple(piece for piece in rest if piece != _DOUBLE_KNOCKBACK)
            doubles = _DOUBLE_KNOCKBACK in rest
            return PrintedDamage(match["dice"], "".join(divisors), kind, doubles, left_out)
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
        dice, divisor, kind, _, left_out = split_damage(text)
        if _FROM_STRENGTH.search(dice):
            raise NotationError(
                "swing and thrust depend on ST, so give the dice that the sheet shows"
            )
        if kind and kind not in ABBREVIATIONS and kind not in TYPE_LABELS:
            raise NotationError(f"its type is not one of {', '.join(ABBREVIATIONS)}")
        for piece in left_out:  # more dice, or a second type, would change the blow itself
            if piece in ABBREVIATIONS or not _SUFFIX.fullmatch(piece):
                raise NotationError(f"{piece!r} cannot be read after its type")
        if divisor and not LEAST_DIVISOR <= float(divisor) <= GREATEST_DIVISOR:
            raise NotationError(f"an armor divisor is from {LEAST_DIVISOR} to {GREATEST_DIVISOR}")
        return dice

    def parts(self, value: Value) -> Mapping[str, Value]:
        dice, divisor, kind, doubles_knockback, left_out = printed = split_damage(str(value))
        # No other input holds a suffix, and it is only read after a type.
        own = str(printed._replace(divisor="")) if doubles_knockback or left_out else dice
        parts: dict[str, Value] = {self.name: own}
        if kind:
            parts[self.type_input] = ABBREVIATIONS.get(kind, kind)
        if divisor:
            number = float(divisor)
            parts[self.divisor_input] = int(number) if number.is_integer() else number
        return parts

    def read_past(self, value: Value) -> str:
        left_out = split_damage(str(value)).left_out
        return f"the “{' '.join(left_out)}” of {value}" if left_out else ""

    def reading(self, value: Value) -> str:
        _, divisor, kind, doubles_knockback, left_out = split_damage(str(value))
        more = [TYPE_LABELS[ABBREVIATIONS.get(kind, kind)].lower()] if kind else []
        if divisor:
            more.append(f"armor divisor {divisor}")
        if doubles_knockback:
            more.append("double knockback")
        if left_out:
            more.append(f"left out: {' '.join(left_out)}")
        return "; ".join([super().reading(value), *more])
