"""The two sides of a duel. One record serves both."""

from dataclasses import fields, replace
from functools import lru_cache

from rules_explorer.games.gurps import AS_FOE
from rules_explorer.games.gurps.dials import DefenseDials, GuardDials
from rules_explorer.games.gurps.fighters import (
    Armor,
    Attacker,
    Damage,
    Defender,
    Grit,
    Health,
    Incoming,
    OwnDamage,
)
from rules_explorer.games.gurps.rules.condition import is_hurt, may_pass_out
from rules_explorer.games.gurps.situation import Blow, Earlier, OpenBlow, Surroundings
from rules_explorer.question.inputs import Input, Number, Side
from rules_explorer.question.records import as_in, inputs_of, mirrored, record


@record(Side.YOU)
class Duelist(Armor):
    speed: float = as_in(Defender, "speed")
    weapon: str = as_in(Defender, "weapon")
    weapon_skill: int = as_in(Defender, "weapon_skill")
    damage: str = as_in(OwnDamage, "printed")
    damage_type: str = as_in(OwnDamage, "kind")
    armor_divisor: float = as_in(OwnDamage, "divisor")
    shield_skill: int = as_in(Defender, "shield_skill")
    shield_db: int = as_in(Defender, "shield_db")
    acrobatics: int = as_in(Defender, "acrobatics")
    bonus: int = as_in(Defender, "bonus")
    enhanced_parry: int = as_in(Defender, "enhanced_parry")
    enhanced_dodge: int = as_in(Defender, "enhanced_dodge")
    enhanced_block: int = as_in(Defender, "enhanced_block")
    encumbrance: int = as_in(Defender, "encumbrance")
    hp: int = as_in(Health, "hp")
    ht: int = as_in(Grit, "ht")
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def blows(self) -> Damage:
        return Damage(printed=self.damage, kind=self.damage_type, armor_divisor=self.armor_divisor)

    def defender(self, hp_lost: int = 0) -> Defender:
        return Defender(
            speed=self.speed,
            weapon=self.weapon,
            weapon_skill=self.weapon_skill,
            shield_skill=self.shield_skill,
            shield_db=self.shield_db,
            acrobatics=self.acrobatics,
            bonus=self.bonus,
            enhanced_parry=self.enhanced_parry,
            enhanced_dodge=self.enhanced_dodge,
            enhanced_block=self.enhanced_block,
            encumbrance=self.encumbrance,
            health=Health(hp=self.hp, hp_lost=hp_lost),
        )

    def attacked(self, hp_lost: int, dials: GuardDials) -> Blow:
        """In melee and from the front, with a retreat whenever there is room."""
        return Blow(
            you=self.defender(hp_lost),
            attack=Incoming(),
            around=Surroundings(),
            dials=DefenseDials(
                **{each.name: getattr(dials, each.name) for each in fields(GuardDials)}
            ),
            earlier=Earlier(),
            footwork="retreat" if self.can_retreat else "none",
        )


_LABELS = {
    "weapon": "Foe parries with",
    "bonus": "Foe's bonus to all defenses",
    "can_retreat": "Foe has room to retreat",
    "encumbrance": "Foe's encumbrance level",
    "shield_db": "Foe's shield's Defense Bonus",
    "shield_dr": "Foe's shield's DR",
}


def _the_foes(own: Input) -> Input:
    name = AS_FOE.get(own.name, f"foe_{own.name}")
    for known in (*inputs_of(Attacker), *inputs_of(Damage)):
        if known.name == name:
            return known
    label = _LABELS.get(own.name, f"Foe's {own.label.replace('Extra', 'extra')}")
    theirs = replace(own, name=name, label=label, side=Side.FOE)
    if isinstance(theirs, Number):
        return replace(theirs, skill=False, adjusts=AS_FOE.get(theirs.adjusts, ""))
    return theirs


@mirrored(_the_foes)
class FoeDuelist(Duelist):
    pass


@lru_cache(maxsize=128)
def turning_points(hp: int) -> tuple[int, int]:
    """The HP lost at which Dodge is first halved, and at which each turn first needs a roll."""
    healths = [Health(hp=hp, hp_lost=lost) for lost in range(hp + 1)]
    hurt = next(health for health in healths if is_hurt(health))
    fading = next(health for health in healths if may_pass_out(health))
    return hurt.hp_lost, fading.hp_lost
