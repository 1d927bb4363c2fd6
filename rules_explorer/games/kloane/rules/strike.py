"""The d20 attack, and its damage."""

from typing import NamedTuple

from rules_explorer.games.kloane.fighters import Accuracy, Striker, Target
from rules_explorer.games.kloane.rules.disarming import DESTROYED, DISARMED
from rules_explorer.rules import (
    Effect, Modifiable, Node, Note, Origin, Score, amount, as_in, record, strike_roll,
)  # fmt: skip

HIT, DAMAGE, STUMBLE = Effect("hit"), Effect("damage"), Effect("stumble")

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


def needed(ac: int, bonus: int) -> Score:
    """What the d20 must show."""
    return Score("Armor Class", ac).plus("attack bonus", -bonus)


def needed_in_form(you: Accuracy, target: Target) -> Score:
    return needed(target.ac, you.attack_bonus).plus("form or specialty", -you.style_bonus)


def damage_roll(dice: str, bonus: int = 0, doubled: bool = False) -> Node:
    name = ("Doubled damage" if doubled else "Damage") + (f" {bonus:+}" if bonus else "")
    factor = 2 if doubled else 1
    return amount(name, dice, lambda rolled: DAMAGE(factor * max(1, rolled + bonus)))


def attack(score: Score, *, hit: Node, twenty: Node, name: str = "Attack") -> Node:
    return strike_roll(name, score, hit=HIT + hit, twenty=HIT + twenty, one=STUMBLE)


@record()
class _YourAttack(Modifiable):
    target: Target
    damage: str = as_in(Striker, "damage")


class Swing(NamedTuple):
    """One attack of yours."""

    score: Score
    dice: str
    bonus: int = 0
    name: str = "Attack"

    def aimed_at(self, target: Target) -> "Swing":
        return self._replace(score=self.score._replace(base=target.ac))

    def twenty(self, target: Target) -> Node:
        return damage_roll(self.dice, self.bonus, doubled=not target.psychic)

    def at(self, target: Target, twenty: Node | None = None) -> Node:
        def usual(each: _YourAttack) -> Node:
            swing = self.aimed_at(each.target)._replace(dice=each.damage)
            score = swing.score.plus("your house rule", -each.modifier)
            hit = damage_roll(swing.dice, swing.bonus)
            return attack(
                score, hit=hit, twenty=twenty or swing.twenty(each.target), name=self.name
            )

        effects = HIT, DAMAGE, STUMBLE, DISARMED, DESTROYED
        facts, score = _YourAttack(target=target, damage=self.dice), self.aimed_at(target).score
        return target.house.tree("your_attack", facts, usual, effects, lambda _: {"score": score})


def swing(you: Striker, target: Target) -> Swing:
    return Swing(needed_in_form(you, target), you.damage)
