"""How the pages lay out the inputs: in folds, and under a player's thumb."""

from rules_explorer.rules import AtTheTable, Harm, by_topic

TOPICS = by_topic(
    {
        "Armor and stance": "athletics armor helm armor_damaged stance change_stance parry",
        "Weapon": "skill body weapon_damage weapon_edge weapon_injury",
        "Condition and Hope": (
            "endurance fatigue weary wounded recovering hope hope_points bonus dice"
        ),
        "Its attack": "attribute_level injury foe_skill foe_favored foe_weary damage edge loss",
        "Its defenses": "foes foe_endurance foe_parry foe_armor",
        "This moment of the fight": "pierces turn_owed attacks_left foe_endurance_lost",
        "The fight's terms": "first hold_out fights rest",
        "Your allies": "allies ally_skill ally_body ally_damage ally_edge ally_injury ally_stance",
        "The roll": "tn feat",
        "Disputed readings": "rules breaks_before_wound lost_turns_stack",
    }
)

AT_THE_TABLE = AtTheTable(
    Harm("endurance", -1),
    at_hand={
        "one_ring.choice": "loss foes pierces wounded",
        "one_ring.hit": "loss injury attribute_level weary",
        "one_ring.attack": "stance foe_skill damage injury weary",
        "one_ring.roll": "feat dice tn hope weary",
    },
    short_labels={"loss": "I am hit for", "wounded": "Already Wounded"},
)
