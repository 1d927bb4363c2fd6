"""The four defenses side by side, and the words for the rules that span several."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.games.gurps.dials import DefenseDials, GuardDials, ScoreDials
from rules_explorer.games.gurps.fighters import Incoming
from rules_explorer.games.gurps.rules import block, dodge, modifiers, parry
from rules_explorer.games.gurps.rules.dice import ROLL_NOTE, WORKS, score_rolled
from rules_explorer.games.gurps.rules.modifiers import FOURTH_EDITION_PLUS, and_then
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import NOTHING, Effect, Node, Note, Origin, Score, dialed, when
from rules_explorer.rules.words import signed

HOW_TO_DEFEND = "How do you defend?"


class Defense(NamedTuple):
    label: str
    order: str
    rule: Callable[[Blow, Node, Node], Node]
    """It is told what follows when it works, and when it does not."""
    score: Callable[[Blow], Score]
    hue: int
    price: str = ""


DEFENSES = {
    "dodge": Defense("Dodge", "dodge", dodge.dodge, dodge.dodge_score, hue=1),
    "acrobatic_dodge": Defense(
        "Acrobatic Dodge",
        "dodge acrobatically",
        dodge.acrobatic_dodge,
        dodge.dodge_score,
        hue=2,
        price="Only one Acrobatic Dodge a round.",
    ),
    "block": Defense(
        "Block",
        "block",
        block.block,
        block.block_score,
        hue=4,
        price="Later blocks this round suffer.",
    ),
    "parry": Defense(
        "Parry",
        "parry",
        parry.parry,
        parry.parry_score,
        hue=5,
        price="Later parries this round suffer.",
    ),
}
USED, RETREATED = {defense: Effect(defense) for defense in DEFENSES}, Effect("retreated")


def score_to_defend(name: str, blow: Blow) -> int:
    return score_rolled(name.removeprefix("acrobatic_"), blow, DEFENSES[name].score)


@lru_cache(maxsize=1024)
def chance_to_defend(name: str, blow: Blow) -> Fraction:
    return DEFENSES[name].rule(blow, WORKS, NOTHING).chance(WORKS.name)


FOURTH_EDITION_NOTE = Note(
    Origin.BASE,
    "Fourth edition scores",
    f"Block and Parry are {FOURTH_EDITION_PLUS} + half of the skill, with"
    f" {signed(parry.WITH_A_STAFF_4E)} for a staff and {signed(parry.WITH_A_KNIFE)} for a knife."
    " A shield adds its Defense Bonus to all three from the front or its own side, except against"
    " bullets. Nothing stops a blow from behind.",
    when(ScoreDials, lambda dials: dials.fourth_edition),
)
PARRY_PLUS_NOTE = dialed(
    Origin.BASE,
    "Parry",
    GuardDials,
    lambda dials: f"The fourth edition's score{and_then(dials.parry_plus)}.",
    when(GuardDials, lambda dials: dials.fourth_edition and dials.parry_plus),
)
NO_PLUS_NOTE = Note(
    Origin.TEXT,
    f"The +{FOURTH_EDITION_PLUS} of Block and Parry",
    f"The page gives Dodge its +{FOURTH_EDITION_PLUS} but not Block or Parry, which have it in"
    " the fourth edition. It looks like the third edition, which added armor's Passive Defense to"
    " each roll.",
    switch="edition",
    otherwise=f"Block and Parry have the +{FOURTH_EDITION_PLUS} of the fourth edition, which"
    " the page leaves out.",
    slip=True,
)
REPEATS_NOTE = dialed(
    Origin.TEXT,
    "Repeat blocks and parries",
    DefenseDials,
    lambda dials: (
        f"The page allows one of each a round, or else more at −{dials.repeat_block} for each"
        f" earlier block and −{dials.repeat_parry} for each earlier parry with that weapon"
        f" (−{dials.repeat_fencing} when fencing). We allow the repeats."
    ),
)._replace(
    switch="repeat_defenses",
    otherwise="You have one block a round, and one parry with each weapon.",
)
FLAIL_NOTE = Note(
    Origin.TEXT,
    "Flails",
    f"Block is at {signed(block.BLOCK_A_FLAIL)} and Parry at {signed(parry.AGAINST['flail'])}."
    " A fencing weapon cannot parry one.",
    when(Incoming, lambda attack: attack.kind == "flail"),
)
NOTES = (
    *dodge.NOTES,
    block.NOTE,
    parry.BASE_NOTE,
    NO_PLUS_NOTE,
    FOURTH_EDITION_NOTE,
    PARRY_PLUS_NOTE,
    REPEATS_NOTE,
    FLAIL_NOTE,
    Note(
        Origin.BASE,
        "Missiles and bullets",
        "Neither can be parried, and a bullet cannot be blocked.",
        when(Incoming, lambda attack: attack.kind in ("missile", "bullet")),
    ),
    *parry.LIMIT_NOTES,
    *modifiers.NOTES,
    ROLL_NOTE,
)
