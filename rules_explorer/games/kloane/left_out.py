"""What each question makes of the facts that it does not take."""

from rules_explorer.games.kloane.damage import is_another_weapons
from rules_explorer.rules import Omission, Scope

_SWING = "attack_bonus style_bonus damage foe_ac foes_psychic"
_DAMAGE_IN_PARTS = "weapon level phy style_damage"
_MORE_ATTACKS = "off_hand way_of_balance multiple_attacks specialist two_fisted_penalty"
_YOUR_TURN = f"{_SWING} {_DAMAGE_IN_PARTS} {_MORE_ATTACKS} save"
_THEIR_TURN = "ac foe_bonus foe_damage"
_MOB = "foes mob_rule mob_bonus"
_FUMBLE = "razor_ac move_small_objects"
_ALLY = "foes_on_ally ally_ac ally_hp join_mob"
_FIGHT = (
    "hp foe_hp first hands own_save disarming foes_disarm spare_weapons allies ally_bonus"
    " ally_damage ally_cleaves"
)
_BEYOND_YOUR_TURN = f"{_THEIR_TURN} foe_attacks {_MOB} {_FUMBLE} {_ALLY} {_FIGHT}"

_WEAPON_AND_LEVEL = Omission(
    _DAMAGE_IN_PARTS,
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
_MORE_FOE_ATTACKS = Omission("foe_attacks", "the foes' further attacks", "Each attacks once here.")

SCOPES = {
    "kloane.attack": Scope(
        *_DAMAGE_GIVEN_THE_OTHER_WAY, _GUARDED_ALLY, no_bearing="first disarming join_mob"
    ),
    "kloane.fumble": Scope(
        *_DAMAGE_GIVEN_THE_OTHER_WAY, _GUARDED_ALLY, no_bearing="first join_mob"
    ),
    "kloane.outnumbered": Scope(
        _MORE_FOE_ATTACKS, no_bearing=f"arms {_YOUR_TURN} {_FUMBLE} {_ALLY} {_FIGHT}"
    ),
    "kloane.cleave": Scope(
        _WEAPON_AND_LEVEL, no_bearing=f"save {_MORE_ATTACKS} {_BEYOND_YOUR_TURN}"
    ),
    "kloane.two_fisted": Scope(
        _DAMAGE_WITH_BONUSES,
        _GUARDED_ALLY,
        no_bearing="hands join_mob",
    ),
    "kloane.defend": Scope(
        *_DAMAGE_GIVEN_THE_OTHER_WAY,
        Omission("allies", "your other allies", "Only the one whom you may shield is there."),
        Omission(
            "foe_attacks",
            "the foes' further attacks, in a round's damage",
            "They count only in the chance that both come through.",
        ),
    ),
    "kloane.fight": Scope(*_DAMAGE_GIVEN_THE_OTHER_WAY, _GUARDED_ALLY, no_bearing="join_mob"),
}
