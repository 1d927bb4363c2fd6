"""The sacrificial defenses: stepping in for a friend."""

from functools import partial

from rules_explorer.games.gurps.rules import guards, sacrifice
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.footwork import DROP_NOTE
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.sacrifice import Rescue, StepIn, attack_on_a_friend
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures
from rules_explorer.question.records import Form
from rules_explorer.words import how_often


def _option(name: str, step_in: StepIn, advice: str) -> Option[Rescue]:
    defense = DEFENSES[name]
    price = f"You must be one step away. {defense.price}".strip()
    return Option(
        name,
        defense.label,
        partial(attack_on_a_friend, step_in),
        advice=advice,
        price=lambda _: price,
        hue=defense.hue,
    )


def _describe(figures: Figures) -> str:
    you = f"on you {how_often(figures['you_hit'])}" if figures["you_hit"] else "never on you"
    return f"the blow lands on your friend {how_often(figures['friend_hit'])}, and {you}"


CALCULATOR = Calculator[Rescue](
    "gurps.protect",
    "Can I save my friend?",
    inputs=Form(Rescue),
    main_inputs=("speed", "weapon_skill", "shield_skill", "perk", "attack_skill", "friend_defense"),
    options=(
        Option(
            "stay",
            "Stay out",
            partial(attack_on_a_friend, sacrifice.stay_out),
            advice="stay out of it",
        ),
        _option("dodge", sacrifice.dive_in_front, "dive in front of the blow"),
        Option(
            "drop",
            "Dodge and drop",
            partial(attack_on_a_friend, sacrifice.tackle),
            advice="tackle your friend to the ground",
            price=lambda _: "You must be one step away, and you both end up on the ground.",
            hue=3,
        ),
        _option("block", sacrifice.block_for_a_friend, "block for your friend"),
        _option("parry", sacrifice.parry_for_a_friend, "parry for your friend"),
    ),
    figures=(
        Chance("friend_hit", "Friend is hit", better="lower"),
        Chance("you_hit", "You are hit", better="lower"),
        Chance("nobody_hit", "Nobody is hit"),
    ),
    aims=(
        Aim("save_friend", "save your friend", ("friend_hit", "you_hit")),
        Aim("stay_safe", "stay safe yourself", ("you_hit", "friend_hit")),
        Aim("save_both", "save you both", ("nobody_hit", "friend_hit")),
    ),
    notes=(*sacrifice.NOTES, DROP_NOTE, *CRITICAL_NOTES, *guards.NOTES),
    describe=_describe,
    pictures=Pictures(
        results=(
            Result("Friend is hit", Tone.BAD, ("friend_hit",)),
            Result("You are hit", Tone.POOR, ("you_hit",)),
            Result("Nobody is hit", Tone.GOOD),
        ),
        across="weapon_skill",
        down="speed",
    ),
)
