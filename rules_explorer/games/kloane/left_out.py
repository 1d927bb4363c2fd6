"""What each question makes of the facts that it does not take."""

from rules_explorer.question.left_out import Omission, Scope

_SWING = "attack_bonus style_bonus damage foe_ac foes_psychic"
_DAMAGE_IN_PARTS = "weapon level phy style_damage"
_MORE_ATTACKS = "off_hand way_of_balance multiple_attacks specialist two_fisted_penalty"
_YOUR_TURN = f"{_SWING} {_DAMAGE_IN_PARTS} {_MORE_ATTACKS} save"
_THEIR_TURN = "ac foe_bonus foe_damage"
_MOB = "foes mob_rule mob_bonus"
_FUMBLE = "razor_ac move_small_objects"
_ALLY = "foes_on_ally ally_ac join_mob"
_FIGHT = "hp foe_hp first"
_BEYOND_YOUR_TURN = f"{_THEIR_TURN} {_MOB} {_FUMBLE} {_ALLY} {_FIGHT}"

_WEAPON_AND_LEVEL = Omission(
    _DAMAGE_IN_PARTS,
    "your weapon's dice and bonuses",
    "Your blows are “Damage, with bonuses”, which is at its default.",
    unless_given="damage",
)
_ONE_ATTACK = "You attack once a round, with one weapon."

SCOPES = {
    "kloane.attack": Scope(
        _WEAPON_AND_LEVEL, no_bearing=f"arms {_MORE_ATTACKS} {_BEYOND_YOUR_TURN}"
    ),
    "kloane.fumble": Scope(
        Omission(
            "arms",
            "having no razor",
            "A fumble still costs the “Armor Class owed to the razor”.",
            lambda facts: facts.razor_ac,
        ),
        no_bearing=f"{_YOUR_TURN} {_MOB} {_ALLY} {_FIGHT}",
    ),
    "kloane.outnumbered": Scope(no_bearing=f"arms {_YOUR_TURN} {_FUMBLE} {_ALLY} {_FIGHT}"),
    "kloane.cleave": Scope(
        _WEAPON_AND_LEVEL, no_bearing=f"save {_MORE_ATTACKS} {_BEYOND_YOUR_TURN}"
    ),
    "kloane.two_fisted": Scope(
        Omission(
            "damage",
            "your damage with bonuses",
            "Damage is built from the weapon's own dice and your level, both at their defaults.",
            unless_given=_DAMAGE_IN_PARTS,
        ),
        no_bearing=f"save {_BEYOND_YOUR_TURN}",
    ),
    "kloane.defend": Scope(no_bearing=f"{_YOUR_TURN} {_FUMBLE} {_FIGHT}"),
    "kloane.fight": Scope(
        _WEAPON_AND_LEVEL,
        Omission("multiple_attacks", "your extra attacks", _ONE_ATTACK),
        Omission("specialist", "your extra attacks", _ONE_ATTACK, lambda f: f.arms == "ordinary"),
        Omission("off_hand way_of_balance", "fighting two-fisted", _ONE_ATTACK),
        Omission(_FUMBLE, "fumbling", "A 1 is always a stumble.", lambda f: f.move_small_objects),
        Omission("save", "disarming", "A 20 always does damage."),
        Omission("foes_on_ally ally_ac", "your ally", "You fight alone, and every foe is on you."),
        no_bearing="two_fisted_penalty join_mob",
    ),
}
