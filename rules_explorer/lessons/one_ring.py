"""The One Ring's lessons. Each curve comes from a calculator, so no rule is written again here."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules_explorer.analysis.changes import with_its_weight
from rules_explorer.catalog.games import as_written
from rules_explorer.lessons.lesson import Curve, Example, Lesson, Plot
from rules_explorer.question.calculator import given_for
from rules_explorer.question.inputs import Choice, Given, Value

ONE_RING = as_written("one_ring")
_HIT = Example("one_ring.hit")
_ATTACK = Example("one_ring.attack")
_CHOICE = Example("one_ring.choice")
_FIGHT = Example("one_ring.fight")

ABSORB = Lesson(
    ("About 6 hits in 10", "About 8 hits in 10", "Nearly every hit"),
    "About 6 hits in 10",
    (
        replace(ONE_RING.number("armor"), default=5, low=1),
        replace(ONE_RING.number("injury"), default=16),
    ),
    (
        Plot(
            "Share of hits",
            (
                Curve("Halved", 1, _HIT.figure("absorb", "halved")),
                Curve("Armor breaks", 6, _HIT.figure("absorb", "armor_breaks")),
            ),
        ),
        Plot(
            "Fights won",
            (
                Curve("Always stand", 0, _FIGHT.figure("never", "win")),
                Curve("Always absorb", 2, _FIGHT.figure("always_absorb", "win")),
            ),
            slow=True,
        ),
    ),
    _HIT,
)


def _as_if_independent(at: Given) -> Fraction:
    hit = _ATTACK.figure("stand", "hit")(at)
    if_it_cannot_miss = _ATTACK.figure(
        "stand", "pierced", stance="forward", parry=0, foe_favored=True, attribute_level=6
    )(at)
    return Fraction(hit) * Fraction(if_it_cannot_miss)


PIERCING = Lesson(
    ("About 1 in 9, as multiplying says", "About 1 in 6", "About 1 in 20"),
    "About 1 in 6",
    (ONE_RING.number("parry"), ONE_RING.number("foe_skill")),
    (
        Plot(
            "Attacks that pierce",
            (
                Curve("The true chance", 1, _ATTACK.figure("stand", "pierced")),
                Curve("By multiplying", 4, _as_if_independent),
            ),
        ),
    ),
    _ATTACK,
)


def _each_way(of: str) -> tuple[Curve, ...]:
    ways = (("stand", "Stand", 0), ("knockback", "Knockback", 4), ("absorb", "Absorb", 2))
    return tuple(Curve(label, hue, _CHOICE.figure(way, of)) for way, label, hue in ways)


SAVING_ENDURANCE = Lesson(
    ("Knockback: it saves the most", "Absorb", "Stand and take it"),
    "Absorb",
    (
        replace(ONE_RING.number("endurance"), low=5, high=26),
        ONE_RING.number("athletics"),
    ),
    (
        Plot("Fights won", _each_way("win"), slow=True),
        Plot("Mean Endurance lost", _each_way("loss"), chances=False, slow=True),
    ),
    _CHOICE,
)

_GOALS = {"0": "Kill the foes", **{str(n): f"Last {n} rounds" for n in (2, 3, 4)}}
_SIEGE = Example("one_ring.fight", lambda at: {**vars(at), "hold_out": int(at.goal)})

KNOCKBACK = Lesson(
    ("You win far more often", "It comes out about even", "You win far less often"),
    "You win far less often",
    (
        ONE_RING.number("athletics"),
        replace(ONE_RING.number("foes"), high=2),
        Choice("goal", "To win, you must", "0", _GOALS),
    ),
    (
        Plot(
            "Fights won",
            (
                Curve("Always stand", 0, _SIEGE.figure("never", "win")),
                Curve("Always knockback", 4, _SIEGE.figure("always_knockback", "win")),
                Curve("Best play: book", 1, _SIEGE.figure("book", "win")),
                Curve("Best play: v1.0", 3, _SIEGE.figure("v10", "win")),
            ),
            slow=True,
        ),
    ),
    _SIEGE,
)

_TROLL = Example("one_ring.fight", lambda at: {**ONE_RING.foes["Troll"], **vars(at)})

IN_COMPANY = Lesson(
    ("It helps him even more", "It makes no difference", "It now hurts him"),
    "It now hurts him",
    (replace(ONE_RING.number("allies"), default=3), ONE_RING.number("athletics")),
    (
        Plot(
            "Fights won",
            (
                Curve("Always stand", 0, _TROLL.figure("never", "win")),
                Curve("Best play: book", 1, _TROLL.figure("book", "win")),
                Curve("Best play: v1.0", 3, _TROLL.figure("v10", "win")),
            ),
            slow=True,
        ),
    ),
    _TROLL,
)


def _in_armor(at: Given, *, is_weighed: bool = True) -> dict[str, Value]:
    values = {**ONE_RING.heroes.get(at.hero, {}), **ONE_RING.foes[at.against]}
    hero, armor = given_for(_FIGHT.calculator, values), {"armor": at.armor}
    return values | (with_its_weight(_FIGHT.calculator, hero, armor) if is_weighed else armor)


_WEIGHED = Example("one_ring.fight", _in_armor)
_WEIGHTLESS = Example("one_ring.fight", partial(_in_armor, is_weighed=False))

HEAVY_ARMOR = Lesson(
    ("He wins far more often", "It comes out about even", "He wins less often"),
    "He wins less often",
    (
        replace(ONE_RING.number("armor"), default=5, high=5, help=""),
        Choice("against", "Against", "Orc captain", {name: name for name in ONE_RING.foes}),
        Choice("hero", "Hero", "ours", {"ours": "Our hero", **{n: n for n in ONE_RING.heroes}}),
    ),
    (
        Plot(
            "Fights won",
            (
                Curve("The book", 1, _WEIGHED.figure("book", "win")),
                Curve("The house rule", 3, _WEIGHED.figure("v10", "win")),
                Curve(
                    "The house rule, with Fatigue held still", 0, _WEIGHTLESS.figure("v10", "win")
                ),
            ),
            slow=True,
        ),
    ),
    _WEIGHED,
)
