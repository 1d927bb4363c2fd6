"""Invented examples, not official statistics."""

from rules_explorer.games.game import Presets

# fmt: off
HEROES: Presets = {
    "Knight with a shield": dict(
        speed=6, weapon_skill=16, shield_skill=16, shield_db=2, bonus=1, encumbrance=1,
        hp=14, fp=12, st=14, dx=12, ht=12, dr=6, move=4,
    ),
    "Duelist": dict(
        speed=6.75, weapon="fencing", weapon_skill=18, shield_skill=0, acrobatics=14, bonus=1,
        enhanced_parry=1, hp=11, fp=12, st=11, dx=15, ht=12, dr=1, move=6,
    ),
    "Monk with a staff": dict(
        speed=6.25, weapon="staff", weapon_skill=16, shield_skill=0, acrobatics=12,
        hp=11, fp=13, st=11, dx=13, ht=12, will=14, dr=0, move=6,
    ),
    "Wounded thief": dict(
        speed=6.5, weapon="knife", weapon_skill=15, shield_skill=0, acrobatics=15,
        hp=10, hp_lost=7, st=9, dx=15, dr=1, move=6,
    ),
}

FOES: Presets = {
    "Three bandits": dict(
        attack_skill=12, damage="1d+2", damage_type="cutting", attackers=3, foe_defense=8,
    ),
    "Ogre with a maul": dict(
        attack_skill=13, damage="3d+5", weight_ratio=4, attackers=1, foe_defense=8,
    ),
    "Archer on a wall": dict(
        attack="missile", attack_skill=15, damage="1d+2", damage_type="impaling", height=-6,
        attackers=1,
    ),
    "Flanked by a flail": dict(
        attack="flail", direction="weapon_side", attack_skill=14, damage="2d+2", attackers=2,
    ),
    "Master fencer": dict(
        attack_skill=18, damage="1d+1", damage_type="impaling", attackers=1, foe_defense=14,
    ),
}
# fmt: on

BLOWS: Presets = {
    "From the front": {},
    "From the front, retreating": dict(footwork="retreat"),
    "After a block and a parry": dict(blocks=1, parries=1),
    "Shield side": dict(direction="shield_side"),
    "Shield side, retreating": dict(direction="shield_side", footwork="retreat"),
    "Weapon side": dict(direction="weapon_side"),
    "Weapon side, retreating": dict(direction="weapon_side", footwork="retreat"),
    "From behind, and you know it": dict(direction="back"),
    "A flail": dict(attack="flail"),
    "Close combat": dict(close_combat=True),
    "An unseen attacker": dict(unseen=True),
    "An arrow": dict(attack="missile"),
    "An arrow, dropping": dict(attack="missile", footwork="drop"),
}
