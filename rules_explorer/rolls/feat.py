"""The One Ring's Feat die and the Success dice, and when Hope is spent on them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from rules_explorer.dice.distribution import Distribution
from rules_explorer.errors import RuleError, shown
from rules_explorer.rolls.cases import Cases, checked
from rules_explorer.rolls.score import Score, Term
from rules_explorer.rolls.throws import Throw, Throws
from rules_explorer.rolls.tree import Decision, Effect, Node, Outcome
from rules_explorer.scalars import plain
from rules_explorer.words import listed

HOPE_SPENT = Effect("hope_spent")
WHETHER_TO_HOPE, KEEP_HOPE, SPEND_HOPE = "Do you spend Hope?", "keep your Hope", "spend Hope"
EYE, RUNE = 0, 11
FEAT_FACES = range(EYE, RUNE + 1)
NEVER_PIERCES = RUNE + 1
WEARY_LOSES = 3
MOST_DICE, T_ICON = 8, 50
"""More than eight dice can show. A 6 is worth 6 + T_ICON, so one sum counts pips and icons."""


class FeatReading(NamedTuple):
    """All that the rules ask about a throw."""

    met: bool
    icons: int
    eye: bool
    sharp: bool
    """The Feat die reaches the weapon's Edge."""
    within_hope: bool
    feat_die: int | None = None
    """Only of a roll that is read in full. The Eye is 0, and the rune 11."""

    @property
    def great(self) -> bool:
        return self.met and self.icons >= 1

    @property
    def extraordinary(self) -> bool:
        return self.met and self.icons >= 2


class FeatDice(NamedTuple):
    """All that decides how a throw is read."""

    dice: int
    weary: bool
    feat: str
    needed: int
    hope: int
    edge: int
    in_full: bool = False


class HopefulCases(Cases[FeatReading]):
    """A roll on which Hope is spent exactly when meeting the TN would change the outcome."""

    def _branch_for(self, reading: FeatReading) -> tuple[str, Node]:
        unaided = super()._branch_for(reading)
        if reading.within_hope:
            aided = super()._branch_for(reading._replace(met=True))
            if aided[1] != unaided[1]:
                return self._within_hope(unaided, aided)
        return unaided

    def _within_hope(self, unaided: tuple[str, Node], aided: tuple[str, Node]) -> tuple[str, Node]:
        return f"{aided[0]}, with Hope", aided[1] + HOPE_SPENT


class WithinHope(str):
    """The label of a branch on which a point of Hope would turn one case into another."""

    unaided: str
    aided: str


class _WeighedCases(HopefulCases):
    """One on which the hero decides, seeing what the point would change."""

    def _within_hope(self, unaided: tuple[str, Node], aided: tuple[str, Node]) -> tuple[str, Node]:
        label = WithinHope(f"{unaided[0]}, or {aided[0]} with Hope")
        label.unaided, label.aided = unaided[0], aided[0]
        return label, _spend_or_keep(unaided[1], aided[1])


def at_stake(effect: Effect | str) -> Effect:
    """While Hope is being decided: how much more of this a point gives."""
    return Effect(f"{effect if isinstance(effect, str) else effect.name} at stake")


@lru_cache(maxsize=256)
def _spend_or_keep(unaided: Outcome, aided: Outcome) -> Node:
    gains = {name: aided[name] - unaided[name] for name in (*aided.amounts, *unaided.amounts)}
    shown, settled = (
        Outcome(**{at_stake(name).name: sign * gain for name, gain in gains.items()})
        for sign in (1, -1)
    )
    actions = {KEEP_HOPE: settled + unaided, SPEND_HOPE: settled + aided + HOPE_SPENT}
    return shown + Decision(WHETHER_TO_HOPE, actions)


def feat_roll(
    name: str,
    dice: int,
    tn: Score,
    *,
    symbol: str = "",
    bonus: Term = ("", 0),
    weary: bool = False,
    hope: int = 0,
    feat: str = "normal",
    edge: int = NEVER_PIERCES,
    weighs_hope: bool = False,
    in_full: bool = False,
) -> Cases[FeatReading]:
    """A roll of the Feat die and `dice` Success dice. A bonus lowers what the dice must show.

    Read `in_full`, it tells the `feat_die` itself, and counts more `icons` than two.
    """
    dice = plain(dice)
    if dice not in range(MOST_DICE + 1) or feat not in ("normal", "best", "worst"):
        raise RuleError(
            f"dice={shown(dice)}, feat={shown(feat)} is not allowed: give 0 to {MOST_DICE} dice,"
            " and 'normal', 'best' or 'worst'."
        )
    label, amount = bonus
    needed = checked(tn).plus(label, -amount)
    return (_WeighedCases if weighs_hope else HopefulCases)(
        name,
        _throws(FeatDice(dice, weary, feat, needed.value, hope, edge, in_full)),
        (needed,),
        symbol,
    )


@lru_cache(maxsize=1024)
def _throws(recipe: FeatDice) -> Throws[FeatReading]:
    dice, weary, feat, needed, hope, edge, in_full = recipe

    def read(face: int, pips: int, icons: int) -> tuple[Any, ...]:
        met = face == RUNE or face + pips >= needed
        within_hope = not met and face + pips + hope >= needed
        if in_full:
            return met, icons, face == EYE, face >= edge, within_hope, face
        return met, min(icons, 2), face == EYE, face >= edge, within_hope

    def each() -> Iterator[Throw[FeatReading]]:
        for face, pips, icons, ways in _all_throws(dice, weary, feat, dice if in_full else 2):
            total = "rune" if face == RUNE else face + pips
            yield Throw(total, FeatReading(*read(face, pips, icons)), ways)

    def once(random: Random) -> tuple[str, FeatReading]:
        feat_faces = random.choices(FEAT_FACES, k=1 if feat == "normal" else 2)
        faces = random.choices(range(1, 7), k=dice)
        face = max(feat_faces) if feat == "best" else min(feat_faces)
        icons, pips = divmod(sum(_worth(each, weary) for each in faces), T_ICON)
        told = _throw_in_words(feat_faces, face, faces, pips, weary)
        return told, FeatReading(*read(face, pips, icons))

    counts: Counter[tuple[Any, ...]] = Counter()
    for face, pips, icons, ways in _all_throws(dice, weary, feat, dice if in_full else 2):
        counts[read(face, pips, icons)] += ways
    numbered = Distribution({face: n for face, n in feat_die(feat).items() if face != RUNE})
    feat_dice = "Feat die" if feat == "normal" else f"{feat} of two Feat dice"
    return Throws(
        f"{feat_dice} + {dice}d6{', Weary' if weary else ''}",
        {FeatReading(*reading): ways for reading, ways in counts.items()},
        each,
        ((numbered, 1), (success_die(weary).map(lambda worth: worth % T_ICON), dice)),
        "The rune has no number and always succeeds, so it is left out.",
        recipe,
        once,
    )


def _throw_in_words(feats: list[int], kept: int, faces: list[int], pips: int, weary: bool) -> str:
    def feat(face: int) -> str:
        return {EYE: "the Eye", RUNE: "the rune"}.get(face, str(face))

    def d6(face: int) -> str:
        return {0: f"{face} (counts 0)", 6 + T_ICON: "6 (T)"}.get(_worth(face, weary), str(face))

    told = f"{feat(kept)} on the Feat die"
    if len(feats) > 1:
        told += f" (out of {listed(map(feat, feats))})"
    if faces:
        told += f", and {' + '.join(map(d6, faces))}"
    return f"{told}, {kept + pips} in all" if faces and kept != RUNE else told


@lru_cache(maxsize=64)
def _all_throws(
    dice: int, weary: bool, feat: str, most: int
) -> tuple[tuple[int, int, int, int], ...]:
    """The Feat die, the pips of the d6s, their Ts up to the most, and the ways to throw that."""
    pools: Counter[tuple[int, int]] = Counter()
    for worth, ways in success_die(weary).times(dice).ways.items():
        pools[worth % T_ICON, min(worth // T_ICON, most)] += ways
    return tuple(
        (face, pips, icons, face_ways * ways)
        for face, face_ways in feat_die(feat).items()
        for (pips, icons), ways in pools.items()
    )


def success_die(weary: bool) -> Distribution:
    return Distribution.die(6).map(lambda face: _worth(face, weary))


def _worth(face: int, weary: bool) -> int:
    if face == 6:
        return face + T_ICON
    return 0 if weary and face <= WEARY_LOSES else face


def feat_die(feat: str) -> Counter[int]:
    if feat == "normal":
        return Counter(FEAT_FACES)
    return Counter(map(max if feat == "best" else min, product(FEAT_FACES, repeat=2)))
