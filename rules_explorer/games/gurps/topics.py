"""What the explorer calls its folds."""

from rules_explorer.games.game import by_topic

TOPICS = by_topic(
    {
        "Weapon and shield": "weapon weapon_skill weapon_damage weapon_type weapon_divisor"
        " weapons shield_skill shield_db shield_dr",
        "Speed, load and armor": "speed move encumbrance dr",
        "Advantages and skills": "bonus enhanced_dodge enhanced_parry enhanced_block acrobatics"
        " hearing riding perk",
        "Attributes and wounds": "hp hp_lost fp fp_lost st dx ht will",
        "His attack": "attack weight_ratio attack_skill attackers damage damage_type armor_divisor",
        "His defenses": "foe_defense foe_uses foe_speed foe_weapon foe_shield_skill foe_shield_db"
        " foe_acrobatics foe_bonus foe_enhanced_parry foe_enhanced_dodge foe_enhanced_block"
        " foe_encumbrance foe_can_retreat",
        "His health and armor": "foe_hp foe_ht foe_dr foe_shield_dr",
        "Position and footing": "direction height unseen close_combat ready mounted modifier"
        " footwork can_retreat friend_defense",
        "So far this round": "parries blocks first turns",
        "Edition and readings": "edition halve_last repeat_defenses block_stops deceptive"
        " knockdown_ends",
    }
)
