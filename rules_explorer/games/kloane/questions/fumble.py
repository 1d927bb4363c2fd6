"""What to do with a natural 1: stumble, or fumble the weapon away."""

from rules_explorer import words
from rules_explorer.games.authoring import (
    Aim, Calculator, Form, Mean, Node, Note, Odds, Option, Origin, Outcome, Pictures, Plain, Result,
    Side, Tone, Verdict, Voice, contest, number, record, said, switch, to_the_aim,
)  # fmt: skip
from rules_explorer.games.kloane.fighters import Armor, FoeAttack
from rules_explorer.games.kloane.rules import strike
from rules_explorer.games.kloane.rules.crowds import foe_attacks

NOTES = (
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
)


@record(Side.YOU)
class Mishap:
    you: Armor
    foe: FoeAttack
    razor_ac: int = number("Armor Class owed to the razor", 1, 0, 3)
    move_small_objects: bool = switch("Talent: move small objects", False)


def stumble(facts: Mishap) -> Node:
    return Outcome(attacks_lost=1) + foe_attacks(facts.foe, facts.you.ac)


def fumble(facts: Mishap) -> Node:
    picking_up = Outcome(attacks_lost=0 if facts.move_small_objects else 1)
    return picking_up + foe_attacks(facts.foe, facts.you.ac - facts.razor_ac)


def _fumble_price(facts: Mishap) -> str:
    cost = "your move" if facts.move_small_objects else "your action, if you can reach it"
    return f"Getting it back takes {cost}. Until then, razor bonuses and some talents are lost."


def _tell(facts: Mishap, odds: Odds, aim: Aim) -> Verdict:
    stumbling, fumbling = (odds.figures[name]["damage"] for name in ("stumble", "fumble"))
    exposed = ""
    if fumbling > stumbling:
        exposed = (
            f"With the razor down, each attack on you does {words.number(fumbling)} damage on"
            f" average, not {words.number(stumbling)}"
        )
    if contest(odds, aim).best.name == "fumble":
        return said(
            to_the_aim(odds, aim, "let the weapon fall, and pull it back with your move"),
            "You attack as usual next round, where a stumble would lose it",
            exposed,
        )
    why = "Either way you lose a round, and this way you keep your weapon"
    if facts.move_small_objects:
        why = "You keep your weapon, though a fumble would cost only your move"
    return said(to_the_aim(odds, aim, "stumble, and lose next round's attacks"), why, exposed)


CALCULATOR = Calculator[Mishap](
    "kloane.fumble",
    "On a 1: stumble, or drop my weapon?",
    inputs=Form(Mishap),
    options=(
        Option(
            "stumble",
            "Stumble",
            stumble,
            price=lambda _: "No attacks next round. You keep the weapon and its bonuses.",
        ),
        Option("fumble", "Fumble", fumble, price=_fumble_price),
    ),
    figures=(
        Plain("attacks_lost", "Rounds of attacks lost", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
    ),
    aims=(
        Aim("keep_attacking", "get back to attacking", ("attacks_lost", "damage")),
        Aim("least_damage", "take the least damage", ("damage", "attacks_lost")),
    ),
    notes=(*NOTES, *strike.NOTES),
    voice=Voice(_tell),
    pictures=Pictures(
        results=(Result("The foe hits", Tone.POOR, ("hit",)), Result("The foe misses", Tone.GOOD)),
        across="ac",
        down="razor_ac",
        hero="Master of Balance",
    ),
)
