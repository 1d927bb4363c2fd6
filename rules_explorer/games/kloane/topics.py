"""How the pages lay out the inputs: in folds, and under a player's thumb."""

from rules_explorer.rules import AtTheTable, Harm, by_topic

TOPICS = by_topic(
    {
        "Weapons": "attack_bonus damage arms hands weapon off_hand",
        "Forms and talents": "style_bonus style_damage way_of_balance multiple_attacks specialist"
        " move_small_objects level phy",
        "Armor and health": "ac hp razor_ac own_save",
        "Their attack": "foe_bonus foe_damage foe_attacks foes",
        "Their defenses": "foe_ac foe_hp foes_psychic save",
        "Your allies": "allies ally_bonus ally_damage ally_cleaves foes_on_ally ally_ac ally_hp",
        "The fight's terms": "first",
        "Optional rules": "mob_rule join_mob disarming foes_disarm spare_weapons",
    }
)

AT_THE_TABLE = AtTheTable(Harm("hp", -1))
