"""Exact numbers in words. A possible event never reads 0%, nor an uncertain one 100%."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

LONGEST_NAME = 200
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_FRACTION = 48
_SMALL_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
_ABOUT_HALF = {
    Fraction(9, 20): "nearly half of the time",
    Fraction(1, 2): "half of the time",
    Fraction(11, 20): "just over half of the time",
}
_SPOKEN_SHARES = sorted(
    {*_ABOUT_HALF, *(Fraction(n, d) for d in (3, 4, 6, 10) for n in range(1, d))}
)
_BRITISH = {"armour": "armor", "defence": "defense", "favour": "favor"}
_PRINTABLE_BITS = 2_000  # below the lowest limit that Python lets `str(int)` be given


def _rounded(value: Fraction, places: int) -> str:
    """Halves round away from zero, which `round` does not do."""
    scale = 10**places
    digits = (2 * abs(value.numerator) * scale + value.denominator) // (2 * value.denominator)
    return f"{'−' if value < 0 else ''}{digits // scale}.{digits % scale:0{places}}"


def percent(chance: Fraction) -> str:
    if chance.denominator == 1:
        return f"{100 * chance.numerator}%"
    text = _rounded(100 * chance, 1)
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(text, text) + "%"


def number(value: Fraction | int) -> str:
    if value.denominator == 1:
        return str(value).replace("-", "−")
    text = _rounded(Fraction(value), 2)
    return "<0.01" if text == "0.00" else text


def points(gap: Fraction) -> str:
    """The size of a gap between two chances."""
    text = _rounded(100 * abs(gap), 1)
    return f"{'under 0.1' if gap and text == '0.0' else text} points"


def signed_points(gap: Fraction, places: int = 1) -> str:
    """A change of a chance for a table, in percentage points."""
    return f"{round(100 * float(gap), places) + 0.0:+.{places}f}".replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def how_often(subject: str, does: str, chance: Fraction) -> str:
    """'you win 55.2% of the time', 'you always win' or 'you never win'."""
    if chance.denominator == 1:
        return f"{subject} {'always' if chance else 'never'} {does}"
    return f"{subject} {does} {percent(chance)} of the time"


def one_in(chance: Fraction) -> str:
    """'1 in 14', for the chances where that is easier to feel than a percentage."""
    if not Fraction(1, 10**9) <= chance <= Fraction(1, 2):
        return ""
    times = 1 / chance
    if times.denominator == 1:
        return f"1 in {times.numerator:,}"
    return f"about 1 in {_rounded(times, 1) if times < 10 else format(round(times), ',')}"


def times_in(chance: Fraction) -> str:
    """'one time in five' or 'seven times in ten', as it is said at the table."""
    if chance >= Fraction(37, 40):
        return "always" if chance == 1 else "nearly always"
    if chance < Fraction(1, 1000):
        return "hardly ever" if chance else "never"
    if chance < Fraction(2, 9):
        return f"one time in {spelled(round(1 / chance))}"
    nearest = min(_SPOKEN_SHARES, key=lambda share: abs(share - chance))
    times = f"{spelled(nearest.numerator)} time{'s' * (nearest.numerator > 1)}"
    return _ABOUT_HALF.get(nearest) or f"{times} in {spelled(nearest.denominator)}"


def exact(value: Fraction) -> str:
    """The whole fraction. Decimal prints numbers that are too long for `str`."""
    top, bottom = (format(Decimal(part), "f") for part in (value.numerator, value.denominator))
    return top if bottom == "1" else f"{top}/{bottom}"


def brief(value: Fraction) -> str:
    """The fraction if it fits on a line, else its first places and its length."""
    if value.denominator < 10 ** (_LONGEST_FRACTION // 2):
        return exact(value)
    digits = Decimal(value.denominator).adjusted() + 1
    return f"≈{_rounded(value, 9)} (a fraction of {digits:,} digits)"


def about(value: Fraction) -> str:
    """A short fraction as it is, and any other rounded."""
    return exact(value) if value.denominator < 10**7 else f"≈{decimal(value)}"


def decimal(value: Fraction) -> str:
    return _rounded(value, 6)


class _LongFraction(Fraction):
    __slots__ = ()

    def __str__(self) -> str:
        return exact(self)

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"Fraction({exact(self).replace('/', ', ')})"


def printable(value: Fraction) -> Fraction:
    """The same fraction, safe to pass to `print` however long it is."""
    return _LongFraction(value) if value.denominator.bit_length() > _PRINTABLE_BITS else value


def to_roll(needed: int, *, over: bool = False) -> str:
    return f"{needed} or {'more' if over else 'less'}"


def rolls_in(text: str) -> list[str]:
    """The text in pieces, of which every second is what `to_roll` wrote."""
    either = "|".join(to_roll(0, over=over).replace("0", r"\d+") for over in (True, False))
    return re.split(rf"\b({either})\b", text)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spelled(count: int) -> str:
    return _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else str(count)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def letters_of(heading: str) -> str:
    """The letters and digits alone, so that `Weapon Skill` and `weaponSkill` are the same."""
    letters = re.sub(r"[\W_]+", "", heading.casefold()) or "number" * (heading.strip() == "#")
    for british, american in _BRITISH.items():
        letters = letters.replace(british, american)
    return letters


def sentence_start(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(label: str) -> str:
    """Without its first capital, unless that is part of an abbreviation such as HP."""
    return label if label[:2].isupper() else label[:1].lower() + label[1:]


def sentence(text: str) -> str:
    return f"{sentence_start(text)}{'' if text.endswith(('.', '?', '!')) else '.'}"


def one_line(text: str) -> str:
    line = " ".join(UNPRINTABLE.sub("\ufffd", text[: 10 * LONGEST_NAME]).split())
    return line if len(line) <= LONGEST_NAME else line[: LONGEST_NAME - 1] + "…"
