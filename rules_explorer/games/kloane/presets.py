"""Examples, not official statistics.

The text gives Ben Starjammer's Armor Class, the pirates' number, bonus and hit points, and the
arena soldier's level, weapons and two attacks. The rest is invented.
"""

from rules_explorer.rules import Presets

# fmt: off
HEROES: Presets = {
    "Ben Starjammer": dict(ac=16, hp=14, attack_bonus=3, damage="2d8+3", weapon="2d8", level=3),
    "Ben in the arena": dict(
        ac=15, razor_ac=0, hp=14, attack_bonus=3, arms="ordinary", weapon="1d6", damage="1d6+1",
        level=3, phy=1,
    ),
    "The arena's soldier": dict(
        ac=14, razor_ac=0, hp=28, attack_bonus=5, arms="ordinary", weapon="1d6", damage="1d6+3",
        level=6, phy=1, specialist=True, style_bonus=1, style_damage=2,
    ),
    "Young apprentice": dict(ac=13, hp=6, attack_bonus=1, damage="2d8+1", level=1, phy=0),
    "Master of Balance": dict(
        ac=19, razor_ac=3, hp=32, attack_bonus=7, damage="2d8+8", level=8, style_bonus=2,
        way_of_balance=True, move_small_objects=True,
    ),
}

FOES: Presets = {
    "Four pirates": dict(foes=4, foe_bonus=1, foe_hp=5, foe_ac=12, foe_damage="1d6"),
    "Four feeble pirates": dict(foes=4, foe_bonus=1, foe_hp=3, foe_ac=12, foe_damage="1d6"),
    "Soldier in the arena": dict(
        foes=1, foe_bonus=6, foe_hp=28, foe_ac=14, foe_damage="1d6+3", foe_attacks=2,
    ),
    "Ten troopers": dict(foes=10, foe_bonus=2, foe_hp=6, foe_ac=15, foe_damage="1d8"),
    "A rival psychic": dict(
        foes=1, foe_bonus=5, foe_hp=22, foe_ac=17, foe_damage="2d8+5", foes_psychic=True,
        save=10,
    ),
}
# fmt: on

NOUNS = {
    "Four pirates": ("a pirate", "pirates"),
    "Four feeble pirates": ("a feeble pirate", "feeble pirates"),
    "Soldier in the arena": ("the soldier in the arena", "soldiers"),
    "Ten troopers": ("a trooper", "troopers"),
    "A rival psychic": ("a rival psychic", "rival psychics"),
}


def handout(own_foes: Presets) -> dict[str, Presets]:
    return {
        "kloane.two_fisted": {f"Armor Class {ac}": {"foe_ac": ac} for ac in range(10, 25, 2)},
        **dict.fromkeys(("kloane.cleave", "kloane.outnumbered", "kloane.fight"), own_foes or FOES),
    }
