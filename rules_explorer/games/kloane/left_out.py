"""What each question makes of the facts that it does not take."""

from rules_explorer.games.kloane.damage import is_another_weapons
from rules_explorer.rules import Omission

_WEAPON_AND_LEVEL = Omission(
    "weapon level phy style_damage",
    "your weapon's dice and bonuses",
    "Your blows are “Damage, with bonuses”, which is at its default.",
    unless_given="damage",
)
_DAMAGE_WITH_BONUSES = Omission(
    "damage",
    "your damage with bonuses",
    "Damage is built from the weapon's own dice, which are at their default, and your bonuses.",
    when=is_another_weapons,
    unless_given="weapon",
)
_DAMAGE_GIVEN_THE_OTHER_WAY = (
    _WEAPON_AND_LEVEL._replace(when=lambda facts: facts.hands == "one"),
    _DAMAGE_WITH_BONUSES._replace(when=lambda f: f.hands == "two" and is_another_weapons(f)),
)
_GUARDED_ALLY = Omission(
    "foes_on_ally ally_ac ally_hp", "the attacks on your ally", "In a fight, every foe is on you."
)
_IN_A_FIGHT = (*_DAMAGE_GIVEN_THE_OTHER_WAY, _GUARDED_ALLY)

LEFT_OUT = {
    **dict.fromkeys(("kloane.attack", "kloane.fumble", "kloane.fight"), _IN_A_FIGHT),
    "kloane.outnumbered": (
        Omission(
            "foe_attacks", "the foes' further attacks", "Each attacks once here.", favors="the foe"
        ),
    ),
    "kloane.cleave": (_WEAPON_AND_LEVEL,),
    "kloane.two_fisted": (_DAMAGE_WITH_BONUSES, _GUARDED_ALLY),
    "kloane.defend": (
        *_DAMAGE_GIVEN_THE_OTHER_WAY,
        Omission(
            "allies",
            "your other allies",
            "Only the one whom you may shield is there.",
            favors="you",
        ),
        Omission(
            "foe_attacks",
            "the foes' further attacks, in a round's damage",
            "They count only in the chance that both come through.",
            favors="the foe",
        ),
    ),
}
