"""The d20 attack, its damage, and attacks by many foes."""

from functools import lru_cache

from rules_explorer.question.inputs import Given
from rules_explorer.rolls.cases import amount, roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Node, Outcome

HIT = Outcome(hit=True)
MOB_BONUS = 2


def needed(ac: int, bonus: int) -> Score:
    """What the d20 must show."""
    return Score("Armor Class", ac).plus("attack bonus", -bonus)


@lru_cache(maxsize=128)
def damage_roll(dice: str, bonus: int = 0, doubled: bool = False, into: str = "damage") -> Node:
    name = ("Doubled damage" if doubled else "Damage") + (f" {bonus:+}" if bonus else "")
    factor = 2 if doubled else 1
    return amount(name, dice, lambda rolled: Outcome(**{into: factor * max(1, rolled + bonus)}))


def attack(score: Score, *, hit: Node, twenty: Node, name: str = "Attack") -> Node:
    return (
        roll(name, "1d20", score)
        .case("natural 20", lambda face: face == 20, HIT + twenty)
        .case("natural 1", lambda face: face == 1, Outcome(stumble=True))
        .case("hit", lambda face: hits(face, score.value), HIT + hit)
        .otherwise("miss")
    )


def damaging_attack(
    score: Score, dice: str, bonus: int = 0, *, heroic: bool = False, name: str = "Attack"
) -> Node:
    twenty = damage_roll(dice, bonus, doubled=not heroic)
    return attack(score, hit=damage_roll(dice, bonus), twenty=twenty, name=name)


def foes_attack(given: Given, ac: int, foes: int, *, mob: bool, into: str = "damage") -> Node:
    """A round of attacks on a heroic target: nothing doubles, and a foe's 1 is a plain miss."""
    score, name = needed(ac, given.foe_bonus), "Foe's attack"
    if mob and foes > 1:
        score, name, foes = score.plus("mob", -MOB_BONUS), "Mob's attack", 1
    hit = HIT + damage_roll(given.foe_damage, into=into)
    one = roll(name, "1d20", score).case("hit", lambda face: hits(face, score.value), hit)
    return one.otherwise("miss").times(foes)


def hits(face: int, least: int) -> bool:
    return face == 20 or (face != 1 and face >= least)


NOTES = (
    Note(
        Origin.TEXT,
        "The attack",
        "Roll a d20 and add the attack bonus, against Armor Class. A natural 20 doubles the damage,"
        " but never on a psychic or a player character. A natural 1 costs next round's attacks.",
    ),
    Note(
        Origin.RULING,
        "Ties and limits",
        "A tie hits, a 20 always hits and a 1 always misses. A hit does at least 1 damage, and"
        " doubling covers the whole total.",
    ),
)
MOB_NOTES = (
    Note(
        Origin.TEXT,
        "The mob rule (optional)",
        "Foes of one type who outnumber a Knight or a player character share one attack at +2, with"
        " one damage roll.",
    ),
    Note(Origin.RULING, "A lone foe", "One foe is no mob, and attacks as usual."),
)
