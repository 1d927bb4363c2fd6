"""One weapon, or one in each hand."""

from rules_explorer.errors import Forbidden
from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import damaging_attack, needed
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node
from rules_explorer.words import how_often, number


def single(given: Given, extra_attacks: int = 0) -> Node:
    score = needed(given.foe_ac, given.attack_bonus).plus("form or specialty", -given.style_bonus)
    bonus = (given.level if given.arms == "razors" else given.phy) + given.style_damage
    attacks = (2 if given.multiple_attacks else 1) + extra_attacks
    return damaging_attack(score, given.weapon, bonus).times(attacks)


def two_fisted(given: Given) -> Node:
    razors = given.arms == "razors"
    keeps_style = razors and given.way_of_balance
    score = (
        needed(given.foe_ac, given.attack_bonus)
        .plus("two-fisted", 0 if given.multiple_attacks else 2)
        .plus("form", -given.style_bonus if keeps_style else 0)
    )
    bonus = min(given.phy, 0) + (given.style_damage if keeps_style else 0)
    level = given.level if razors else 0
    off_hand = given.weapon if given.off_hand == "same" else given.off_hand
    first = damaging_attack(score, given.weapon, bonus + (level + 1) // 2, name="Main hand")
    return first + damaging_attack(score, off_hand, bonus + level // 2, name="Off hand")


def specialist(given: Given) -> Node:
    if not given.specialist or given.arms != "ordinary":
        raise Forbidden("Only for a soldier with an ordinary specialty weapon.")
    return single(given, extra_attacks=1)


def _describe(figures: Figures) -> str:
    return (
        f"you deal {number(figures['damage'])} damage a round, hit {how_often(figures['hit'])},"
        f" and stumble {how_often(figures['stumble'])}"
    )


CALCULATOR = Calculator(
    "kloane.two_fisted",
    "One weapon or two?",
    inputs=(
        *(i.ATTACK_BONUS, i.FOE_AC, i.ARMS, i.WEAPON, i.OFF_HAND, i.LEVEL, i.PHY),
        *(i.STYLE_BONUS, i.STYLE_DAMAGE, i.WAY_OF_BALANCE, i.MULTIPLE_ATTACKS, i.SPECIALIST),
    ),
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
    results=(
        Result("Hit, but a 1 too", Tone.FAIR, ("hit", "stumble")),
        Result("Hit", Tone.GOOD, ("hit",)),
        Result("No hit, and a 1", Tone.BAD, ("stumble",)),
        Result("No hit", Tone.NEUTRAL),
    ),
    notes=(
        Note(
            Origin.TEXT,
            "Two-fisted fighting (optional)",
            "Attack with both weapons at −2 each, or at no penalty if you have multiple attacks. A"
            " PHY bonus to damage is lost; a PHY penalty stays. A soldier has either this or a"
            " specialty, with its extra attack.",
        ),
        Note(
            Origin.TEXT,
            "Two razors",
            "They share the damage bonus for level, and any form but the Way of Balance is lost.",
            lambda given: given.arms == "razors",
        ),
        Note(
            Origin.BASE,
            "A razor's damage",
            "It adds your level in place of PHY.",
            lambda given: given.arms == "razors",
        ),
        Note(
            Origin.RULING,
            "An odd level",
            "The main hand gets the larger half.",
            lambda given: given.arms == "razors" and given.level % 2,
        ),
        *strike.NOTES,
    ),
    opening=Opening("sweep", across="foe_ac", down="level"),
    describe=_describe,
)
