"""Dice as players type them: `2d8+3`, `2d+1`, `(2d6+6)*5`, `4d6kh3`, `4dF`, `6d10>=8`."""

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules_explorer.dice.pools import DiceSum, Group

MAX_LENGTH = 100
MAX_DICE = 200
MAX_SIDES = 1_000
MAX_TOTALS = 2_000
MAX_VALUE = 100_000
MAX_DEPTH = 10
MAX_KEEP_STEPS = 1_000_000

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "x": "*"})
_DECIMAL = re.compile(r"\s*[0-9]*\.[0-9]+")
_WHOLE_ROLL_TIMES = re.compile(r"(?P<roll>.*\S)\s*[x×]\s*(?P<times>[0-9]*\.?[0-9]+)", re.DOTALL)
_DICE = (
    r"(?P<count>[0-9]*)d(?P<sides>%|f|\{[^{}]*\}|[0-9]*)"
    r"(?:k(?P<end>[hl]?)(?P<kept>[0-9]+)"
    r"|d(?P<dropped_end>[hl])(?P<dropped>[0-9]*)|\s*-\s*(?P<less_end>[hl])"
    r"|\s*(?P<compare>[<>]=?)\s*(?P<target>[0-9]+))?"
)
_TOKEN = re.compile(rf"\s*(?P<token>{_DICE}|[0-9]+|[-+*()])")
_FACE = re.compile(r"\s*[-+]?[0-9]+\s*")
_COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
_FATE = (-1, 0, 1)
_RANGE = re.compile(r"^\s*([0-9]{1,5})\s*(?:[-−–]|to)\s*([0-9]{1,5})\b(?![^d]*d[0-9%f{]|d)", re.I)
_COMMON_SIDES = (6, 4, 8, 10, 12, 20, 3, 2, 100)


class NotationError(ValueError):
    """The text is not dice, or is too large. The message is the reason."""


@lru_cache(maxsize=64)
def parse(text: str) -> DiceSum:
    """Read dice. Their size is checked before anything is counted, so a refusal is instant."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"it has {len(text):,} characters, and the limit is {MAX_LENGTH}")
    if not text.strip():
        raise NotationError("it is empty")
    if "!" in text:
        raise NotationError("an exploding die has no last total, so its odds cannot all be counted")
    if (ends := _RANGE.match(text)) and int(ends[1]) < int(ends[2]):
        meant = _dice_from(int(ends[1]), int(ends[2]))
        raise NotationError(f"that is a range, and not dice. You probably mean {meant}")
    dice = _whole_roll(text.lower().rstrip())
    _check_size(dice)
    return dice


def _dice_from(low: int, high: int) -> str:
    """The usual dice with these ends: 2d6 for 2-12, and 1d6+1 for 2-7."""
    spread = high - low
    fits = [(spread // (sides - 1), sides) for sides in _COMMON_SIDES if spread % (sides - 1) == 0]
    usual = [(count, sides) for count, sides in fits if count == low or (sides > 3 and count < low)]
    count, sides = min(usual or [(1, spread + 1)], key=lambda dice: abs(low - dice[0]))
    return f"{count}d{sides}{low - count:+}".removesuffix("+0")


def as_a_difference(text: str) -> str:
    """What was stored while a range such as 1-6 was still read as a subtraction."""
    if (ends := _RANGE.match(text)) and int(ends[1]) < int(ends[2]):
        return f"{int(ends[1]) - int(ends[2])}{text[ends.end() :]}"
    return text


def _whole_roll(text: str) -> DiceSum:
    """As in GURPS tools, an x at the end multiplies all that is before it."""
    if match := _WHOLE_ROLL_TIMES.fullmatch(text):
        return _whole_roll(match["roll"]).scaled(Fraction(match["times"]))
    parser = _Parser(text.translate(_SPELLINGS))
    dice = parser.sum(depth=0)
    if parser.text[parser.position :]:
        raise parser.unreadable()
    return dice


@dataclass
class _Parser:
    text: str
    position: int = 0

    def sum(self, depth: int) -> DiceSum:
        dice = self.product(depth)
        while sign := self.sign():
            dice = dice.plus(self.product(depth).scaled(sign))
        return dice

    def product(self, depth: int) -> DiceSum:
        dice = self.signed(depth)
        while self.take("*"):
            other = self.multiplier(depth)
            if dice.groups and other.groups:
                raise NotationError("dice can only be multiplied by a number")
            dice, by = (other, dice) if other.groups else (dice, other)
            dice = dice.scaled(Fraction(by.constant, by.divisor))
        return dice

    def multiplier(self, depth: int) -> DiceSum:
        if match := _DECIMAL.match(self.text, self.position):
            self.position = match.end()
            return DiceSum(constant=1).scaled(Fraction(match[0]))
        return self.signed(depth)

    def signed(self, depth: int) -> DiceSum:
        sign = -1 if self.take("-") else 1
        return self.atom(depth).scaled(sign)

    def atom(self, depth: int) -> DiceSum:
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
            return DiceSum(constant=int(match["token"]))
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


def _dice_of(match: re.Match[str]) -> DiceSum:
    count, sides = int(match["count"] or 1), match["sides"] or "6"
    faces, kept = _faces(sides), int(match["kept"] or count)
    highest, written = match["end"] != "l", f"{count}d{sides.upper()}"
    if dropped_end := match["dropped_end"] or match["less_end"]:
        kept, highest = count - int(match["dropped"] or 1), dropped_end == "l"
        if kept < 1:
            raise NotationError(f"dropping {count - kept:,} of {count:,} dice leaves none")
    if match["kept"] or dropped_end:
        if not 1 <= kept <= count:
            raise NotationError(f"{kept:,} of {count:,} dice cannot be kept")
        written = f"the {'highest' if highest else 'lowest'} {kept} of {written}"
    if match["compare"]:
        faces = _successes(faces, match["compare"], int(match["target"]), written)
        written = f"the count of {written} that are {match['compare']} {int(match['target'])}"
    return DiceSum((Group(count, faces, kept, written, highest),) if count else ())


def _successes(faces: tuple[int, ...], compare: str, target: int, dice: str) -> tuple[int, ...]:
    """1 for each face that counts. A target beyond the die was meant for the total."""
    counts = tuple(int(_COMPARISONS[compare](face, target)) for face in faces)
    if target > max(faces) or not any(counts):
        bound = target + {">": 1, "<": -1}.get(compare, 0)
        raise NotationError(
            f"it counts the dice that each show {compare} {target}, and"
            f" {'all do' if any(counts) else 'none can'}. For the chance of such a total, ask"
            f' dice.compare, or Dice("{dice}").at_{"least" if ">" in compare else "most"}({bound})'
        )
    return counts


def _faces(sides: str) -> tuple[int, ...]:
    if sides == "f":
        return _FATE
    if sides.startswith("{"):
        faces = sides.strip("{}").split(",")
        if not all(map(_FACE.fullmatch, faces)):
            raise NotationError("a die of your own lists whole numbers, as in d{0,0,1,2}")
        return tuple(map(int, faces))
    highest = 100 if sides == "%" else int(sides)
    if not 1 <= highest <= MAX_SIDES:
        raise NotationError(f"a die needs 1 to {MAX_SIDES:,} sides, not {highest:,}")
    return tuple(range(1, highest + 1))


def _check_size(dice: DiceSum) -> None:
    groups = dice.groups
    if (count := sum(group.count for group in groups)) > MAX_DICE:
        raise NotationError(f"it has {count:,} dice, and the limit is {MAX_DICE}")
    spread = sum(abs(group.multiplier) * group.kept * group.span for group in groups)
    totals = min(spread + 1, prod(group.most_totals for group in groups))
    reach = sum(abs(g.multiplier) * g.kept * max(map(abs, g.faces)) for g in groups)
    keeping = (
        sum(len(g.faces) ** 2 * g.kept**2 * (g.kept - 1) for g in groups if g.kept < g.count) // 4
    )
    for size, limit, what in (
        (totals, MAX_TOTALS, "it has {:,} possible totals"),
        ((reach + abs(dice.constant)) // dice.divisor, MAX_VALUE, "it reaches {:,}"),
        (keeping, MAX_KEEP_STEPS, "choosing the dice to keep takes {:,} steps"),
    ):
        if size > limit:
            raise NotationError(f"{what.format(size)}, and the limit is {limit:,}")
