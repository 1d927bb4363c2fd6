"""Retreat, sideslip, slip, and dodge and drop."""

from rules_explorer.games.gurps.condition import move_now
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.words import counted

RANGED = ("thrown", "small_thrown", "missile", "bullet")
NIMBLE_PARRIES = ("fencing", "karate", "boxing")
LESS_THAN_A_RETREAT = {"retreat": 0, "sideslip": 1, "slip": 2}


def footwork_bonus(defense: str, given: Given) -> int:
    ranged = given.attack in RANGED
    if given.footwork == "drop":
        return 0 if defense != "dodge" else 3 if ranged else 2
    if given.footwork == "none" or ranged:
        return 0
    nimble = defense == "dodge" or (defense == "parry" and given.weapon in NIMBLE_PARRIES)
    return (3 if nimble else 1) - LESS_THAN_A_RETREAT[given.footwork]


def footwork_price(given: Given) -> str:
    yards = counted(max(1, move_now(given) // 10), "yard")
    return {
        "none": "",
        "retreat": f"A retreat, once a round, takes you {yards} back; you may turn one hex side.",
        "sideslip": "A sideslip uses the round's retreat, and takes you one hex to the side.",
        "slip": "A slip uses the round's retreat, and takes you one hex closer to the foe.",
        "drop": "A drop leaves you on the ground.",
    }[given.footwork]


RETREAT_NOTES = (
    Note(
        Origin.TEXT,
        "Retreat",
        "Once a round, step back for +3 to Dodge, or +1 to Block or Parry (+3 with fencing, Karate,"
        " Judo or Boxing). You move 1 yard, or up to a tenth of your Move, and may turn one hex"
        " side. A sideslip gives 1 less and a slip 2 less.",
    ),
    Note(
        Origin.RULING,
        "“Passive Defense”",
        "The page adds a retreat to a Passive Defense; we read that as any active defense. It is"
        " chosen before an Acrobatics roll, and a slip can come to a net −1.",
    ),
    Note(
        Origin.BASE,
        "No retreat from ranged attacks",
        "A retreat, sideslip or slip adds nothing against them.",
        lambda given: given.attack in RANGED,
    ),
)
DROP_NOTE = Note(
    Origin.TEXT,
    "Dodge and drop",
    "Drop to the ground for +3 to Dodge against a ranged attack, or +2 against a melee one.",
)
