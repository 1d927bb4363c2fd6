"""How many of a foe some words say: `3 Reed imps`, `Bog rat x3`, `wolves (3)`."""

import re
from typing import NamedTuple
from unicodedata import combining, normalize

from rules_explorer.catalog.sheet import MOST_OF_A_KIND
from rules_explorer.errors import BadInput, shown
from rules_explorer.words import spelled

_SPELLED = {"a": 1, "an": 1, **{spelled(number): number for number in range(1, 11)}}
_SPELLED |= {"eleven": 11, "twelve": 12, "a dozen": 12}
_NUMBER = r"(?P<number>[0-9]{1,4}|[0-9]*d[0-9]+(?:\s*[-+]\s*[0-9]+)?|[0-9]+\s*[-–]\s*[0-9]+)"
_WORD = "|".join(sorted(_SPELLED, key=len, reverse=True))
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_NUMBER}\s*(?:[x×]\s+|×|\s)\s*(?P<name>[^\W\d].*)",
        rf"(?P<number>{_WORD})\s+(?P<name>.+)",
        rf"(?P<name>.+?)(?:\s*[(\[]\s*[x×]?|\s+[x×]|\s*[×*])\s*{_NUMBER}\s*[x×]?\s*[)\]]?",
    )
]
_A_MEASURE = re.compile(r"(hd|hp|pts?|points?|lvl|level|ft|headed|armed)\b", re.IGNORECASE)
_MOST_IN_BRACKETS = 20


class Counted(NamedTuple):
    name: str
    number: int
    is_spelled: bool


def count_in(text: str) -> Counted | None:
    """`Guard 2` has none. A number that is still to be rolled is refused."""
    for form in _FORMS:
        if found := form.fullmatch(text.strip()):
            number = found["number"].lower()
            if not (number.isdigit() or number in _SPELLED):
                raise still_to_be_rolled(text.strip())
            name = found["name"].rstrip(" ,-–")
            return Counted(name, _SPELLED.get(number) or int(number), number in _SPELLED)
    return None


def count_in_a_name(name: str) -> Counted | None:
    """Not that of `One Eye`, `2 HD pirate` or `501 Trooper`, nor the points of `Orc (50)`."""
    count = count_in(name)
    if count is None or _A_MEASURE.match(count.name):
        return None
    if count.is_spelled:
        return count if count.number > 1 and is_plural(count.name) else None
    is_in_brackets = re.search(r"[(\[][0-9]+[)\]]$", name)
    most = _MOST_IN_BRACKETS if is_in_brackets else MOST_OF_A_KIND
    return count if count.number <= most else None


def may_be_a_name(text: str, count: Counted) -> bool:
    """`Nine Fingers` and `Droid X9` may each be one foe."""
    return count.is_spelled or bool(re.search(r"\sX[0-9]+$", text))


def still_to_be_rolled(text: str) -> BadInput:
    return BadInput(
        f"{shown(text)} is not allowed: the count must be one whole number. Roll it first, or give"
        " the number that you expect."
    )


def is_dice_or_a_range(text: str) -> bool:
    return not text.isdigit() and bool(re.fullmatch(_NUMBER, text, re.IGNORECASE))


def stems(text: str) -> frozenset[str]:
    """So that `wolves` finds a wolf, and `spearmen` a spearman."""
    plurals = ("ves", "f"), ("ies", "y"), ("men", "man"), ("ss", "ss"), ("s", "")
    return frozenset(
        next((word.removesuffix(old) + new for old, new in plurals if word.endswith(old)), word)
        for word in _words(text)
    )


def is_plural(text: str) -> bool:
    return stems(text) != _words(text)


def _words(text: str) -> frozenset[str]:
    """Without their accents, so that `Boin` finds Bóin. A file's name is words too: `v5_ogre`."""
    bare = "".join(each for each in normalize("NFKD", text.casefold()) if not combining(each))
    return frozenset(re.findall(r"[^\W\d_]+|\d+", bare)) - {"the", "a", "an"}
