"""An attack roll, the size of its blow, and taking that blow. Heroes and foes strike alike."""

from collections.abc import Callable
from functools import lru_cache, partial

from rules_explorer.games.one_ring.dials import WoundDials
from rules_explorer.games.one_ring.fighters import Defenses, Posture, Spirit, Weapon
from rules_explorer.games.one_ring.rules.hit import ARMOR_BREAKS, Hit, endurance_lost, under
from rules_explorer.games.one_ring.rules.protection import WOUND_NOTE, wound_test
from rules_explorer.games.one_ring.rules.ways import Way
from rules_explorer.rules import (
    NOTHING, Effect, House, Modifiable, Node, Note, Origin, Outcome, Score, as_in, feat_roll, foes,
    record, yours,
)  # fmt: skip
from rules_explorer.rules.rolls import HOPE_SPENT, FeatReading

HIT, PIERCED, BLOW = Effect("hit"), Effect("pierced"), Effect("blow")
STANCE_TN = {"forward": 6, "open": 9, "defensive": 12, "rearward": 12}
DEGREES = ("hit", "great hit", "extraordinary hit")


_STANCES = ", ".join(f"{stance} {tn}" for stance, tn in STANCE_TN.items())
ATTACK_NOTES = (
    Note(
        Origin.BASE,
        "The attack",
        "The attacker rolls his weapon skill. In both directions the TN is the hero's stance"
        f" ({_STANCES}) plus the target's Parry. A favored skill adds the Attribute level. A hit"
        " costs the weapon's Damage in Endurance. A great hit adds the damage bonus once, and an"
        " extraordinary one twice. That bonus is a hero's Body, or a foe's Attribute level.",
    ),
    Note(
        Origin.BASE,
        "Piercing blows",
        "A hit pierces when its own Feat die reaches the Edge or shows the attacker's good icon."
        " The target then makes a Protection test or is Wounded.",
    ),
)


@lru_cache(maxsize=64)
def attack_roll(weapon: Weapon, stance: str, parry: int, spirit: Spirit, modifier: int) -> Node:
    """One Feat die decides both whether the attack hits and whether it pierces."""
    tn = Score(f"{stance} stance", STANCE_TN[stance]).plus("Parry", parry)
    roll = feat_roll(
        "Attack",
        weapon.skill,
        tn.plus("your house rule", -modifier),
        bonus=("favored", weapon.threat.attribute * weapon.favored),
        weary=spirit.weary or weapon.weary,
        edge=weapon.edge,
        hope=spirit.hope,
        weighs_hope=True,
    )
    for icons, degree in enumerate(DEGREES):
        for pierces in (False, True):
            landed = HIT + PIERCED(pierces) + BLOW(weapon.damage + icons * weapon.threat.attribute)
            roll = roll.case(
                f"piercing {degree}" if pierces else degree, _lands(icons, pierces), landed
            )
    return roll.otherwise("miss")


@record()
class FoesAttack(Modifiable):
    weapon: Weapon = foes(Weapon)
    hero: Posture


@record()
class HerosAttack(Modifiable):
    weapon: Weapon = yours(Weapon)
    stance: str = as_in(Posture, "stance")
    spirit: Spirit
    foe: Posture = foes(Posture)
    foes_armor: Defenses = foes(Defenses)


_EFFECTS = HIT, PIERCED, BLOW, HOPE_SPENT


@lru_cache(maxsize=256)
def foes_attack(attack: FoesAttack, house: House) -> Node:
    def usual(each: FoesAttack) -> Node:
        return attack_roll(each.weapon, each.hero.stance, each.hero.parry, Spirit(), each.modifier)

    return house.tree("foes_attack", attack, usual, _EFFECTS)


def heros_attack(attack: HerosAttack, house: House) -> Node:
    def usual(each: HerosAttack) -> Node:
        return attack_roll(each.weapon, each.stance, each.foe.parry, each.spirit, each.modifier)

    return house.tree("your_attack", attack, usual, _EFFECTS)


def _lands(icons: int, pierces: bool) -> Callable[[FeatReading], bool]:
    return lambda roll: roll.met and roll.icons == icons and roll.sharp == pierces


JUST_BROKEN_NOTE = Note(
    Origin.RULING,
    "Armor that has just broken",
    "Armor broken by absorbing a blow is already damaged for that blow's Wound test.",
    under("v10"),
    switch="breaks_before_wound",
    otherwise="Armor broken by absorbing a blow still counts in full for that blow's Wound"
    " test, and is damaged only afterwards.",
)


def suffer(way: Way, hit: Hit, landed: Outcome, dials: WoundDials) -> Node:
    """Take the blow that landed in the chosen way, then test for a Wound if it pierces."""

    def aftermath(outcome: Outcome) -> Node:
        wound = _wound_test_after(hit, dials, outcome) if landed[PIERCED] else NOTHING
        return endurance_lost(landed[BLOW], outcome) + wound

    return way.attempt(hit).then(aftermath)


def taken(way: Way, hit: Hit, pierces: bool, dials: WoundDials) -> Node:
    """The same rolls for a blow of any size."""
    return _pierced(way, way.its_own(hit), dials) if pierces else way.attempt(hit)


@lru_cache(maxsize=512)
def _pierced(way: Way, hit: Hit, dials: WoundDials) -> Node:
    return way.attempt(hit).then(partial(_wound_test_after, hit, dials))


def _wound_test_after(hit: Hit, dials: WoundDials, outcome: Outcome) -> Node:
    if dials.breaks_before_wound and outcome[ARMOR_BREAKS]:
        return wound_test(hit.protection._replace(weary=True))
    return wound_test(hit.protection)


NOTES = (*ATTACK_NOTES, WOUND_NOTE, JUST_BROKEN_NOTE)
