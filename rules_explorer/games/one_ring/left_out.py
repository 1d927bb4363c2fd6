"""What each question makes of the facts that it does not take."""

from rules_explorer.rules import Omission

_WEARY_BY_CHOICE = Omission(
    "weary",
    "being Weary",
    "In a fight you are Weary only when your Endurance is down to your Fatigue.",
    lambda facts: facts.endurance > facts.fatigue,
    favors="the foe",
)
_STAYS_BEHIND = Omission(
    "change_stance",
    "changing stance",
    "From the rearward stance you never change.",
    lambda facts: facts.stance == "rearward",
    favors="you",
)

LEFT_OUT = {
    "one_ring.choice": (
        _WEARY_BY_CHOICE,
        _STAYS_BEHIND,
        Omission(
            "fights", "the day's later fights", "Only this fight is weighed.", favors="the foe"
        ),
    ),
    "one_ring.hit": (
        Omission(
            "pierces",
            "the piercing",
            "The Wound test after the blow is not worked out.",
            favors="the foe",
        ),
    ),
    "one_ring.fight": (
        _WEARY_BY_CHOICE,
        Omission(
            "hope",
            "Hope",
            "You have no Hope points to spend.",
            lambda f: not f.hope_points,
            favors="you",
        ),
        _STAYS_BEHIND,
        Omission(
            "recovering turn_owed",
            "your knockback",
            "You start the fight on balance.",
            favors="the foe",
        ),
        Omission(
            "foe_endurance_lost", "the foe's damage so far", "Each foe starts unhurt.", favors="you"
        ),
    ),
}
