"""What to do with a natural 1: stumble, or fumble the weapon away."""

from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import foes_attack
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Figures, Mean, Plain, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import number


def stumble(given: Given) -> Node:
    return Outcome(attacks_lost=1) + foes_attack(given, given.ac, 1, mob=False)


def fumble(given: Given) -> Node:
    picking_up = Outcome(attacks_lost=0 if given.move_small_objects else 1)
    return picking_up + foes_attack(given, given.ac - given.razor_ac, 1, mob=False)


def _fumble_price(given: Given) -> str:
    cost = "your move" if given.move_small_objects else "your action, if you can reach it"
    return f"Getting it back takes {cost}. Until then, razor bonuses and some talents are lost."


def _describe(figures: Figures) -> str:
    attacks = "lose a round of attacks" if figures["attacks_lost"] else "attack as usual next round"
    return f"you {attacks}, and a foe's attack does {number(figures['damage'])} damage on average"


CALCULATOR = Calculator(
    "kloane.fumble",
    "On a 1: stumble, or drop my weapon?",
    inputs=(*i.INCOMING, i.RAZOR_AC, i.MOVE_SMALL_OBJECTS),
    options=(
        Option(
            "stumble",
            "Stumble",
            stumble,
            advice="stumble, and keep your weapon",
            price=lambda _: "No attacks next round. You keep the weapon and its bonuses.",
        ),
        Option("fumble", "Fumble", fumble, advice="let the weapon fall", price=_fumble_price),
    ),
    figures=(
        Plain("attacks_lost", "Rounds of attacks lost", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
    ),
    aims=(
        Aim("keep_attacking", "get back to attacking", ("attacks_lost", "damage")),
        Aim("least_damage", "take the least damage", ("damage", "attacks_lost")),
    ),
    results=(Result("The foe hits", Tone.POOR, ("hit",)), Result("The foe misses", Tone.GOOD)),
    notes=(
        Note(
            Origin.TEXT,
            "Fumbling (optional)",
            "A player character who rolls a 1 may drop the weapon in place of losing next round's"
            " attacks. Picking it up takes the round's action, or only the move for a psychic with"
            " move small objects. Razor bonuses and some talents need it in hand.",
        ),
        Note(
            Origin.RULING,
            "The price of a fumble",
            "We count one foe's attack meanwhile, without the Armor Class that the razor gives.",
        ),
        *strike.NOTES,
    ),
    opening=Opening(across="ac", down="razor_ac"),
    describe=_describe,
)
