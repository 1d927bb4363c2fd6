"""What to do with a natural 1: stumble, or fumble the weapon away."""

from functools import partial

from rules_explorer.games.kloane import fight
from rules_explorer.games.kloane.fight import KloaneCondition, Melee, dropped
from rules_explorer.games.kloane.questions.fight import OUTLOOK_NOTE, chances_to_win
from rules_explorer.games.kloane.rules import strike
from rules_explorer.games.kloane.rules.crowds import foe_attacks
from rules_explorer.games.kloane.rules.disarming import FUMBLING_NOTE
from rules_explorer.rules import (
    FIRST_FOE, Aim, Calculator, Fight, Form, Mean, Node, Note, Odds, Option, Origin, Outcome,
    Outlook, Pictures, Plain, Result, Tone, Verdict, Voice, Whose,
)  # fmt: skip
from rules_explorer.rules.words import contest, in_figures, said, to_the_aim

NOTES = (
    FUMBLING_NOTE,
    Note(
        Origin.RULING,
        "The price of a fumble",
        "We count one foe's attack meanwhile, without the Armor Class that the razor gives.",
    ),
)


def stumble(facts: Melee) -> Node:
    return Outcome(attacks_lost=1) + foe_attacks(
        facts.foe.striker, facts.you.target.ac, facts.combat.mobs
    )


def fumble(facts: Melee) -> Node:
    picking_up = Outcome(attacks_lost=0 if facts.you.grip.move_small_objects else 1)
    ac = facts.you.target.ac - facts.you.grip.ac_lost
    return picking_up + foe_attacks(facts.foe.striker, ac, facts.combat.mobs)


def _fight_after(fumbles: bool, facts: Melee) -> Fight:
    """The 1 has ended your first turn, with nobody hurt."""
    whole = facts.fought()
    footing = (
        dropped(KloaneCondition(), facts.you.grip)
        if fumbles
        else KloaneCondition(loses_a_turn=True)
    )
    whose = Whose(False, whole.you.steps) if whole.allies else FIRST_FOE
    return whole.joined(condition=whole.start.condition._replace(you=footing), whose=whose)


def _fumble_price(facts: Melee) -> str:
    cost = "your move" if facts.you.grip.move_small_objects else "your action, if you can reach it"
    return f"Getting it back takes {cost}. Until then, razor bonuses and some talents are lost."


def _tell(facts: Melee, odds: Odds, aim: Aim) -> Verdict:
    stumbling, fumbling = (odds.figures[name]["damage"] for name in ("stumble", "fumble"))
    exposed = ""
    if fumbling > stumbling:
        exposed = (
            f"With the razor down, each attack on you does {in_figures(fumbling)} damage on"
            f" average, not {in_figures(stumbling)}"
        )
    if contest(odds, aim).best.name == "fumble":
        return said(
            to_the_aim(odds, aim, "let the weapon fall, and pull it back with your move"),
            "You attack as usual next round, where a stumble would lose it",
            chances_to_win(odds),
            exposed,
        )
    why = "Either way you lose a round, and this way you keep your weapon"
    if facts.you.grip.move_small_objects:
        why = "You keep your weapon, though a fumble would cost only your move"
    return said(
        to_the_aim(odds, aim, "stumble, and lose next round's attacks"),
        why,
        chances_to_win(odds),
        exposed,
    )


CALCULATOR = Calculator[Melee](
    "kloane.fumble",
    "On a 1: stumble, or drop my weapon?",
    inputs=Form(Melee).without("first"),
    main_inputs=("ac", "razor_ac", "move_small_objects", "foe_bonus", "foe_damage", "foes"),
    options=(
        Option(
            "stumble",
            "Stumble",
            stumble,
            price=lambda _: "No attacks next round. You keep the weapon and its bonuses.",
            fight=partial(_fight_after, False),
        ),
        Option("fumble", "Fumble", fumble, price=_fumble_price, fight=partial(_fight_after, True)),
    ),
    figures=(
        Plain("attacks_lost", "Rounds of attacks lost", better="lower"),
        Mean("damage", "Damage taken", better="lower"),
        Outlook("win", "Win the fight"),
    ),
    aims=(
        Aim("win", "win the fight", ("win", "attacks_lost", "damage")),
        Aim("keep_attacking", "get back to attacking", ("attacks_lost", "damage")),
        Aim("least_damage", "take the least damage", ("damage", "attacks_lost")),
    ),
    notes=(*NOTES, *strike.NOTES, OUTLOOK_NOTE, *fight.NOTES),
    voice=Voice(_tell),
    pictures=Pictures(
        results=(Result("The foe hits", Tone.POOR, ("hit",)), Result("The foe misses", Tone.GOOD)),
        across="ac",
        down="razor_ac",
        hero="Master of Balance",
    ),
)
