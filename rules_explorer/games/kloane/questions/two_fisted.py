"""One weapon, or one in each hand."""

from rules_explorer import words
from rules_explorer.games.kloane.rules import hands, strike
from rules_explorer.games.kloane.rules.hands import Wielder, single, specialist, two_fisted
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures
from rules_explorer.question.records import Form
from rules_explorer.words import how_often


def _describe(figures: Figures) -> str:
    return (
        f"you deal {words.number(figures['damage'])} damage a round,"
        f" hit {how_often(figures['hit'])}, and stumble {how_often(figures['stumble'])}"
    )


CALCULATOR = Calculator[Wielder](
    "kloane.two_fisted",
    "One weapon or two?",
    inputs=Form(Wielder),
    main_inputs=("attack_bonus", "arms", "weapon", "level", "foe_ac"),
    options=(
        Option("single", "One weapon", single, advice="use one weapon"),
        Option(
            "two_fisted",
            "Two-fisted",
            two_fisted,
            advice="fight two-fisted",
            price=lambda _: "No PHY bonus, specialty or form, except the Way of Balance.",
        ),
        Option("specialist", "Specialist", specialist, advice="use your specialty's extra attack"),
    ),
    figures=(
        Chance("hit", "Hit at least once"),
        Mean("damage", "Damage"),
        Chance("stumble", "Roll a 1", better="lower"),
    ),
    aims=(
        Aim("most_damage", "deal the most damage", ("damage", "stumble")),
        Aim("land_a_blow", "land a blow", ("hit", "damage")),
        Aim("keep_footing", "stumble the least", ("stumble", "damage")),
    ),
    notes=(*hands.NOTES, *strike.NOTES),
    describe=_describe,
    pictures=Pictures(
        results=(
            Result("Hit, but a 1 too", Tone.FAIR, ("hit", "stumble")),
            Result("Hit", Tone.GOOD, ("hit",)),
            Result("No hit, and a 1", Tone.BAD, ("stumble",)),
            Result("No hit", Tone.NEUTRAL),
        ),
        opens_on="sweep",
        across="foe_ac",
        down="level",
    ),
)
