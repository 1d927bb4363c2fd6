"""Dice as players type them: `2d8+3`, `2d+1`, `(2d6+6)*5`, `4d6kh3`."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import prod

from rules_explorer.dice.distribution import Distribution

MAX_LENGTH = 100
MAX_DICE = 200
MAX_SIDES = 1_000
MAX_TOTALS = 2_000
MAX_VALUE = 100_000
MAX_DEPTH = 10
MAX_KEEP_STEPS = 1_000_000

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*"})
_DICE = r"(?P<count>[0-9]*)d(?P<sides>[0-9]*)(?:k(?P<end>[hl]?)(?P<kept>[0-9]+))?"
_TOKEN = re.compile(rf"\s*(?P<token>{_DICE}|[0-9]+|[-+*()])")


class NotationError(ValueError):
    """The text is not dice, or is too large. The message is the reason."""


@dataclass(frozen=True)
class _Group:
    """Like dice, of which some may be dropped, times a multiplier."""

    count: int
    sides: int
    kept: int
    highest: bool = True
    multiplier: int = 1

    def factor(self) -> tuple[Distribution, int]:
        die, rolls = Distribution.die(self.sides), self.count
        if self.kept < self.count:
            die, rolls = die.keep(self.kept, of=self.count, highest=self.highest), 1
        return die.map(lambda face: face * self.multiplier), rolls


@dataclass(frozen=True)
class Notation:
    """Groups of dice and a constant, added up."""

    groups: tuple[_Group, ...] = ()
    constant: int = 0

    @cached_property
    def factors(self) -> tuple[tuple[Distribution, int], ...]:
        """The independent parts of the sum, each with the number of times that it is rolled."""
        constant = [(Distribution.constant(self.constant), 1)] if self.constant else []
        return (*(group.factor() for group in self.groups), *constant)

    @cached_property
    def distribution(self) -> Distribution:
        return sum((die.times(rolls) for die, rolls in self.factors), Distribution.constant(0))

    def plus(self, other: "Notation") -> "Notation":
        return Notation(self.groups + other.groups, self.constant + other.constant)

    def scaled(self, by: int) -> "Notation":
        groups = tuple(replace(group, multiplier=group.multiplier * by) for group in self.groups)
        return Notation(groups, self.constant * by)


@lru_cache(maxsize=64)
def parse(text: str) -> Notation:
    """Read dice. Their size is checked before anything is counted, so a refusal is instant."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"it has {len(text):,} characters, and the limit is {MAX_LENGTH}")
    if not text.strip():
        raise NotationError("it is empty")
    parser = _Parser(text.lower().translate(_SPELLINGS).rstrip())
    dice = parser.sum(depth=0)
    if parser.text[parser.position :]:
        raise parser.unreadable()
    _check_size(dice)
    return dice


@dataclass
class _Parser:
    text: str
    position: int = 0

    def sum(self, depth: int) -> Notation:
        dice = self.product(depth)
        while sign := self.sign():
            dice = dice.plus(self.product(depth).scaled(sign))
        return dice

    def product(self, depth: int) -> Notation:
        dice = self.signed(depth)
        while self.take("*"):
            other = self.signed(depth)
            if dice.groups and other.groups:
                raise NotationError("dice can only be multiplied by a number")
            dice = other.scaled(dice.constant) if other.groups else dice.scaled(other.constant)
        return dice

    def signed(self, depth: int) -> Notation:
        sign = -1 if self.take("-") else 1
        return self.atom(depth).scaled(sign)

    def atom(self, depth: int) -> Notation:
        if self.take("("):
            if depth == MAX_DEPTH:
                raise NotationError(f"its brackets are more than {MAX_DEPTH} deep")
            dice = self.sum(depth + 1)
            if not self.take(")"):
                raise NotationError("a bracket is not closed")
            return dice
        match = _TOKEN.match(self.text, self.position)
        if not match or match["token"] in "+-*)d":
            raise self.unreadable()
        self.position = match.end()
        if match["token"].isdigit():
            return Notation(constant=int(match["token"]))
        return _dice_of(match)

    def sign(self) -> int:
        return 1 if self.take("+") else -1 if self.take("-") else 0

    def take(self, symbol: str) -> bool:
        match = _TOKEN.match(self.text, self.position)
        if match and match["token"] == symbol:
            self.position = match.end()
            return True
        return False

    def unreadable(self) -> NotationError:
        if not self.text[self.position :].strip():
            return NotationError("it ends where dice or a number should follow")
        return NotationError(f"it cannot be read from character {self.position + 1} on")


def _dice_of(match: re.Match[str]) -> Notation:
    count, sides = int(match["count"] or 1), int(match["sides"] or 6)
    kept = int(match["kept"] or count)
    if not 1 <= sides <= MAX_SIDES:
        raise NotationError(f"a die needs 1 to {MAX_SIDES:,} sides, not {sides:,}")
    if match["kept"] and not 1 <= kept <= count:
        raise NotationError(f"{kept:,} of {count:,} dice cannot be kept")
    return Notation((_Group(count, sides, kept, highest=match["end"] != "l"),) if count else ())


def _check_size(dice: Notation) -> None:
    groups = dice.groups
    spread = sum(abs(group.multiplier) * group.kept * (group.sides - 1) for group in groups)
    totals = min(spread + 1, prod(group.kept * (group.sides - 1) + 1 for group in groups))
    reach = sum(abs(group.multiplier) * group.kept * group.sides for group in groups)
    keeping = sum(g.sides**2 * g.kept**2 * (g.kept - 1) for g in groups if g.kept < g.count) // 4
    for size, limit, what in (
        (sum(group.count for group in groups), MAX_DICE, "it has {:,} dice"),
        (totals, MAX_TOTALS, "it has {:,} possible totals"),
        (reach + abs(dice.constant), MAX_VALUE, "it reaches {:,}"),
        (keeping, MAX_KEEP_STEPS, "choosing the dice to keep takes {:,} steps"),
    ):
        if size > limit:
            raise NotationError(f"{what.format(size)}, and the limit is {limit:,}")
