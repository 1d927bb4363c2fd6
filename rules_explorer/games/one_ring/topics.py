"""What the explorer calls its folds."""

from rules_explorer.games.game import by_topic

TOPICS = by_topic(
    {
        "Armor and stance": "athletics armor helm armor_damaged stance parry",
        "Weapon": "skill body weapon_damage weapon_edge weapon_injury",
        "Condition and Hope": "endurance fatigue weary recovering hope bonus dice",
        "Its attack": "attribute_level injury foe_skill foe_favored foe_weary damage edge loss",
        "Its defenses": "foes foe_endurance foe_parry foe_armor",
        "This moment of the fight": "pierces wounded turn_owed attacks_left foe_endurance_lost",
        "The fight's terms": "first hold_out",
        "The roll": "tn feat",
        "Disputed readings": "rules breaks_before_wound lost_turns_stack",
    }
)
