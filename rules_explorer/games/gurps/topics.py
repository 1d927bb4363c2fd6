"""How the pages lay out the inputs: in folds, and under a player's thumb."""

from rules_explorer.rules import AtTheTable, Harm, by_topic

EXTRA_DR = tuple(
    f"extra_dr_{kind}" for kind in ("crushing", "cutting", "impaling", "piercing", "burning")
)

TOPICS = by_topic(
    {
        "Weapon and shield": "weapon weapon_skill weapon_damage weapon_type weapon_divisor"
        " weapon_attack unbalanced weapon_weight weapons shield_skill shield_db shield_dr",
        "Speed, load and armor": "speed move encumbrance dr",
        "DR by damage type": " ".join(EXTRA_DR),
        "Advantages and skills": "bonus enhanced_dodge enhanced_parry enhanced_block acrobatics"
        " hearing riding perk high_pain_threshold",
        "Attributes and wounds": "hp hp_lost fp fp_lost st dx ht will",
        "His attack": "attack foe_weapon_weight weight_ratio attack_skill attackers foes damage"
        " damage_type armor_divisor",
        "His defenses": "foe_defense foe_uses foe_speed foe_weapon foe_shield_skill foe_shield_db"
        " foe_acrobatics foe_bonus foe_enhanced_parry foe_enhanced_dodge foe_enhanced_block"
        " foe_unbalanced foe_encumbrance foe_can_retreat",
        "His health and armor": "foe_hp foe_ht foe_dr foe_shield_dr foe_high_pain_threshold",
        "His DR by damage type": " ".join(f"foe_{name}" for name in EXTRA_DR),
        "Position and footing": "direction height unseen close_combat ready mounted modifier"
        " footwork can_retreat friend_defense",
        "Your allies": "allies ally_skill ally_damage ally_type ally_divisor",
        "So far this round": "has_attacked parries blocks first turns",
        "Edition and readings": "edition halve_last repeat_defenses block_stops deceptive"
        " knockdown_ends",
    }
)

AT_THE_TABLE = AtTheTable(
    Harm("hp_lost", 1),
    at_hand={
        "gurps.defense": "direction attack modifier parries can_retreat",
        "gurps.attack": "direction attack attack_skill damage can_retreat",
        "gurps.protect": "attack attack_skill friend_defense",
        "gurps.survival": "fp_lost turns",
    },
    short_choices={
        "direction": {
            "front": "Front",
            "shield_side": "Shield side",
            "weapon_side": "Weapon side",
            "back": "Behind",
            "surprise": "Behind, surprised",
        },
        "attack": {"melee": "Melee", "thrown": "Thrown", "small_thrown": "Small thrown"},
    },
)
