"""An attack roll, the size of the blow, and the Wound test. Heroes and foes strike alike."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.games.one_ring.dice import Reading, feat_roll
from rules_explorer.games.one_ring.ways import Hit, attempt, endurance_lost, protection_test
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

STANCE_TN = {"forward": 6, "open": 9, "defensive": 12}
DEGREES = ("hit", "great hit", "extraordinary hit")
WOUNDED = Outcome(wounded=True)


class Attack(NamedTuple):
    stance: str
    parry: int
    skill: int
    favored_bonus: int
    weary: bool
    damage: int
    damage_bonus: int
    edge: int


class Blow(NamedTuple):
    loss: int
    pierces: bool


def foe_attack(given: Given, weary: bool = False) -> Attack:
    level = given.attribute_level
    favored = level if given.foe_favored else 0
    return Attack(
        given.stance, given.parry, given.foe_skill, favored, weary, given.damage, level, given.edge
    )


@lru_cache(maxsize=64)
def attack_roll(attack: Attack) -> Node:
    """One Feat die decides both whether the attack hits and whether it pierces."""
    tn = Score(f"{attack.stance} stance", STANCE_TN[attack.stance]).plus("Parry", attack.parry)
    roll = feat_roll(
        "Attack",
        attack.skill,
        tn,
        bonus=("favored", attack.favored_bonus),
        weary=attack.weary,
        edge=attack.edge,
    )
    for icons, degree in enumerate(DEGREES):
        for pierces in (False, True):
            size = attack.damage + icons * attack.damage_bonus
            label = f"piercing {degree}" if pierces else degree
            landed = Outcome(hit=True, pierced=pierces, blow=size)
            roll = roll.case(label, _lands(icons, pierces), landed)
    return roll.otherwise("miss")


def blow_of(outcome: Outcome) -> Blow | None:
    return Blow(outcome["blow"], bool(outcome["pierced"])) if outcome["hit"] else None


def _lands(icons: int, pierces: bool) -> Callable[[Reading], bool]:
    return lambda roll: roll.met and roll.icons == icons and roll.sharp == pierces


@lru_cache(maxsize=1024)
def wound_test(hit: Hit) -> Node:
    test = protection_test(hit, "Wound test", symbol="w")
    return test.case("held", lambda roll: roll.met).otherwise("failed", WOUNDED)


def suffer(way: str, hit: Hit, blow: Blow, breaks_before_wound: bool) -> Node:
    """Take the blow in the chosen way, then test for a Wound if it pierces."""

    def aftermath(outcome: Outcome) -> Node:
        weakened = breaks_before_wound and outcome["armor_breaks"]
        wearer = hit._replace(armor_damaged=True) if weakened else hit
        return endurance_lost(blow.loss, outcome) + (
            wound_test(wearer) if blow.pierces else NOTHING
        )

    return attempt(way, hit).then(aftermath)


NOTES = (
    Note(
        Origin.BASE,
        "The attack",
        "In both directions the TN is the hero's stance (forward 6, open 9, defensive 12) plus the"
        " target's Parry. A favored skill adds the Attribute level. A great hit adds the damage"
        " bonus once, an extraordinary one twice.",
    ),
    Note(
        Origin.BASE,
        "Piercing blows",
        "A hit pierces when its own Feat die reaches the Edge or shows the attacker's good icon."
        " The target then makes a Protection test or is Wounded.",
    ),
    Note(
        Origin.RULING,
        "The Wound test",
        "It is a roll of its own that no defense cancels, with Weariness"
        " as it was before the blow.",
    ),
    Note(
        Origin.RULING,
        "Armor that has just broken",
        "Armor broken by absorbing a blow is already damaged for that blow's Wound test.",
        lambda given: given.rules == "v10",
        switch="breaks_before_wound",
    ),
)
