"""Invented examples, not official statistics."""

from rules_explorer.rules import Presets

# fmt: off
HEROES: Presets = {
    "Knight with a shield": dict(
        speed=6, weapon_skill=16, shield_skill=16, shield_db=2, bonus=1, encumbrance=1,
        hp=14, fp=12, st=14, dx=12, ht=12, dr=6, move=4, weapon_damage="2d+1",
        weapon_type="cutting",
    ),
    "Duelist": dict(
        speed=6.75, weapon="fencing", weapon_skill=18, shield_skill=0, acrobatics=14, bonus=1,
        enhanced_parry=1, hp=11, fp=12, st=11, dx=15, ht=12, dr=1, move=6,
        weapon_damage="1d+1", weapon_type="impaling",
    ),
    "Monk with a staff": dict(
        speed=6.25, weapon="staff", weapon_skill=16, shield_skill=0, acrobatics=12,
        hp=11, fp=13, st=11, dx=13, ht=12, will=14, dr=0, move=6, weapon_damage="1d+3",
    ),
    "Wounded thief": dict(
        speed=6.5, weapon="knife", weapon_skill=15, shield_skill=0, acrobatics=15,
        hp=10, hp_lost=7, st=9, dx=15, dr=1, move=6, weapon_damage="1d-1",
        weapon_type="impaling",
    ),
    "Bleeding sellsword": dict(
        speed=6, weapon_skill=15, shield_skill=14, shield_db=1, hp=13, hp_lost=16, st=13, dx=12,
        dr=3, move=5, weapon_damage="2d", weapon_type="cutting",
    ),
}

FOES: Presets = {
    "Three bandits": dict(
        attack_skill=12, damage="1d+2", damage_type="cutting", attackers=3, foes=3,
        foe_defense=8, foe_speed=5.25, foe_shield_skill=0, foe_hp=11, foe_ht=10, foe_dr=1,
    ),
    "Ogre with a maul": dict(
        attack_skill=13, damage="3d+5", weight_ratio=4, attackers=1, foe_defense=8,
        foe_speed=5, foe_shield_skill=0, foe_hp=20, foe_ht=12, foe_dr=3,
    ),
    "Archer on a wall": dict(
        attack="missile", attack_skill=15, damage="1d+2", damage_type="impaling", height=-6,
        attackers=1, foe_weapon="knife", foe_shield_skill=0, foe_hp=10, foe_dr=1,
    ),
    "Flanked by a flail": dict(
        attack="flail", direction="weapon_side", attack_skill=14, damage="2d+2", attackers=2,
        foes=2,
    ),
    "Master fencer": dict(
        attack_skill=18, damage="1d+1", damage_type="impaling", attackers=1, foe_defense=14,
        foe_speed=6.5, foe_weapon="fencing", foe_shield_skill=0, foe_hp=11, foe_dr=1,
    ),
}
# fmt: on

NOUNS = {
    "Three bandits": ("a bandit", "bandits"),
    "Ogre with a maul": ("an ogre", "ogres"),
    "Archer on a wall": ("an archer", "archers"),
    "Flanked by a flail": ("a foe with a flail", "foes with flails"),
    "Master fencer": ("a master fencer", "master fencers"),
}

BLOWS: Presets = {
    "From the front": {},
    "With no room to retreat": dict(can_retreat=False),
    "Block, parry, retreat used": dict(blocks=1, parries=1, can_retreat=False),
    "Shield side": dict(direction="shield_side"),
    "Weapon side": dict(direction="weapon_side"),
    "From behind, knowing it": dict(direction="back"),
    "A flail": dict(attack="flail"),
    "Close combat": dict(close_combat=True),
    "An unseen attacker": dict(unseen=True),
    "An arrow": dict(attack="missile"),
}


def handout(own_foes: Presets) -> dict[str, Presets]:
    duels = {name: FOES[name] for name in ("Ogre with a maul", "Master fencer")}
    return {
        "gurps.defense": BLOWS,
        "gurps.attack": own_foes or FOES,
        "gurps.round": {f"{n} foes of skill 14": {"attackers": n} for n in (2, 3)},
        "gurps.duel": own_foes or duels,
        "gurps.protect": {f"Friend's defense {n}": {"friend_defense": n} for n in (7, 11)},
    }
