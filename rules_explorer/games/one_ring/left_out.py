"""What each question makes of the facts that it does not take."""

from rules_explorer.rules import Omission, Scope

_OWN_ATTACK = "skill body weapon_damage weapon_edge weapon_injury foe_parry foe_armor"
_FOES_ATTACK = "stance parry foe_skill foe_favored foe_weary damage edge breaks_before_wound"
_TAKING_A_HIT = (
    "athletics armor helm armor_damaged recovering turn_owed attribute_level injury rules"
    " knockback_tn knockback_saves great_keeps_balance success_keeps_balance"
    " failure_keeps_balance absorb_tn absorb_icons absorb_saves armor_breaks_on"
)
_REST_OF_THE_FIGHT = (
    "foes foe_endurance foe_endurance_lost wounded attacks_left lost_turns_stack hold_out first"
    " hope_points change_stance fights rest allies ally_skill ally_body ally_damage ally_edge"
    " ally_injury ally_stance"
)
_ANY_ROLL = "dice bonus tn feat"

_WEARY_BY_CHOICE = Omission(
    "weary",
    "being Weary",
    "In a fight you are Weary only when your Endurance is down to your Fatigue.",
    lambda facts: facts.endurance > facts.fatigue,
)
_STAYS_BEHIND = Omission(
    "change_stance",
    "changing stance",
    "From the rearward stance you never change.",
    lambda facts: facts.stance == "rearward",
)

SCOPES = {
    "one_ring.choice": Scope(
        _WEARY_BY_CHOICE,
        _STAYS_BEHIND,
        Omission("fights", "the day's later fights", "Only this fight is weighed."),
        no_bearing=f"first rest {_ANY_ROLL}",
    ),
    "one_ring.hit": Scope(
        Omission("pierces", "the piercing", "The Wound test after the blow is not worked out."),
        no_bearing=f"{_OWN_ATTACK} {_FOES_ATTACK} {_REST_OF_THE_FIGHT} {_ANY_ROLL}",
    ),
    "one_ring.attack": Scope(
        no_bearing=f"loss pierces {_OWN_ATTACK} {_REST_OF_THE_FIGHT} {_ANY_ROLL}",
    ),
    "one_ring.fight": Scope(
        _WEARY_BY_CHOICE,
        Omission("hope", "Hope", "You have no Hope points to spend.", lambda f: not f.hope_points),
        _STAYS_BEHIND,
        Omission("recovering turn_owed", "your knockback", "You start the fight on balance."),
        Omission("foe_endurance_lost", "the foe's damage so far", "Each foe starts unhurt."),
        no_bearing=f"loss pierces attacks_left {_ANY_ROLL}",
    ),
    "one_ring.roll": Scope(
        no_bearing=f"loss pierces {_OWN_ATTACK} {_FOES_ATTACK} {_TAKING_A_HIT}"
        f" {_REST_OF_THE_FIGHT}",
    ),
}
