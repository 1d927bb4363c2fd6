"""The two sides of a duel. One record serves both."""

from dataclasses import fields, replace
from functools import lru_cache

from rules_explorer.games.gurps import AS_FOE
from rules_explorer.games.gurps.damage import DamageInput
from rules_explorer.games.gurps.dials import DefenseDials
from rules_explorer.games.gurps.fighters import (
    Armor, Attacker, Damage, Defender, Health, Incoming, Nerve, OwnDamage,
)  # fmt: skip
from rules_explorer.games.gurps.rules.condition import is_hurt, may_pass_out
from rules_explorer.games.gurps.situation import Blow, Earlier, OpenBlow, Surroundings
from rules_explorer.rules import (
    Fighter, Input, Layer, Number, Side, as_in, inputs_of, mirror, number, record,
)  # fmt: skip

NOT_IN_A_DUEL = ("move", "fp", "fp_lost", "hearing", "riding", "will", "has_attacked")


@record(Side.YOU)
class Duelist:
    defender: Defender
    damage: OwnDamage
    armor: Armor
    grit: Nerve
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def hp(self) -> int:
        return self.defender.health.hp

    @property
    def blows(self) -> Damage:
        printed, kind, divisor = self.damage.printed, self.damage.kind, self.damage.divisor
        return Damage(printed=printed, kind=kind, armor_divisor=divisor)

    @property
    def attack(self) -> str:
        """A duel is fought in melee."""
        return "flail" if self.damage.attack == "flail" else "melee"

    def hurt(self, hp_lost: int) -> "Duelist":
        health = Health(hp=self.hp, hp_lost=hp_lost)
        return replace(self, defender=replace(self.defender, health=health))

    @property
    def fighter(self) -> Fighter:
        """His points run from full HP down to −1 × HP. His band is 1 with his Dodge halved, and 2
        once he may pass out."""
        thresholds = tuple(2 * self.hp - lost for lost in turning_points(self.hp))
        return Fighter(2 * self.hp, thresholds, self.hurt(0), below_zero=self.hp)

    def attacked(self, dials: DefenseDials, attack: Incoming = Incoming()) -> Blow:  # noqa: B008
        """From the front, for the first time this round, with a retreat if there is room.

        He always means to attack.
        """
        return Blow(
            you=replace(self.defender, has_attacked=True),
            attack=attack,
            around=Surroundings(),
            dials=DefenseDials(
                **{each.name: getattr(dials, each.name) for each in fields(DefenseDials)}
            ),
            earlier=Earlier(),
            footwork="retreat" if self.can_retreat else "none",
        )


def _the_allys(foes: Input) -> Input:
    names = {"damage": "ally_damage", "damage_type": "ally_type", "armor_divisor": "ally_divisor"}
    label = f"Each ally's {foes.label.lower()}"
    own = replace(foes, name=names[foes.name], label=label, side=Side.SITUATION, layer=Layer.TABLE)
    if isinstance(own, DamageInput):
        return replace(own, type_input="ally_type", divisor_input="ally_divisor")
    return own


@record(layer=Layer.TABLE)
class Ally:
    skill: int = number("Each ally's weapon skill", 14, 3, 30, name="ally_skill")
    blows: Damage = mirror(Damage, _the_allys)


_LABELS = {
    "weapon": "Foe parries with",
    "bonus": "Foe's bonus to all defenses",
    "high_pain_threshold": "Foe has High Pain Threshold",
    "unbalanced": "Foe's weapon is unbalanced",
    "can_retreat": "Foe has room to retreat",
    "encumbrance": "Foe's encumbrance level",
    "shield_db": "Foe's shield's Defense Bonus",
    "shield_dr": "Foe's shield's DR",
}


def the_foes(own: Input) -> Input | None:
    """He starts whole."""
    if own.name in (*NOT_IN_A_DUEL, "hp_lost"):
        return None
    name = AS_FOE.get(own.name, f"foe_{own.name}")
    for known in (*inputs_of(Attacker), *inputs_of(Damage), *inputs_of(Incoming)):
        if known.name == name:
            return known
    label = _LABELS.get(own.name, f"Foe's {own.label.replace('Extra', 'extra')}")
    theirs = replace(own, name=name, label=label, side=Side.FOE)
    if isinstance(theirs, Number):
        return replace(theirs, skill=False, adjusts=AS_FOE.get(theirs.adjusts, ""))
    return theirs


@lru_cache(maxsize=128)
def turning_points(hp: int) -> tuple[int, int]:
    """The HP lost at which Dodge is first halved, and at which each turn first needs a roll."""
    healths = [Health(hp=hp, hp_lost=lost) for lost in range(hp + 1)]
    hurt = next(health for health in healths if is_hurt(health))
    fading = next(health for health in healths if may_pass_out(health))
    return hurt.hp_lost, fading.hp_lost
