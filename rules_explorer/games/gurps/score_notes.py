"""The rules of scores.py, in words."""

from rules_explorer.games.gurps import condition
from rules_explorer.games.gurps.dice import ROLL_NOTE
from rules_explorer.rolls.notes import Note, Origin

TEXT, BASE, RULING = Origin.TEXT, Origin.BASE, Origin.RULING

NOTES = (
    Note(TEXT, "Dodge", "Basic Speed + 3, rounded down, against any attack that you know about."),
    Note(TEXT, "Block", "Half of your Shield skill, rounded down. It needs a shield."),
    Note(
        TEXT,
        "Parry",
        "Half of your skill with a ready weapon, rounded down: two thirds with a staff or a fencing"
        " weapon, and 1 less with a knife.",
        lambda given: given.edition == "house",
    ),
    Note(
        TEXT,
        "Block and Parry have no +3",
        "The page gives Dodge its +3 but not Block or Parry, which have it in the fourth edition.",
        switch="edition",
        slip=True,
    ),
    Note(
        BASE,
        "Fourth edition scores",
        "Block and Parry are 3 + half of the skill, with +2 for a staff and −1 for a knife."
        " A shield adds its Defense"
        " Bonus to all three from the front or its own side, except against bullets. Nothing stops"
        " a blow from behind.",
        lambda given: given.edition == "4e",
    ),
    Note(
        TEXT,
        "Repeat blocks and parries",
        "The page allows one of each a round, or else more at −5 for each earlier block and −4 for"
        " each earlier parry with that weapon (−2 when fencing). We allow the repeats.",
        switch="repeat_defenses",
    ),
    *condition.NOTES,
    Note(
        RULING,
        "When Dodge is halved",
        "The base score is halved, and the modifiers come after.",
        lambda given: condition.is_hurt(given) or condition.is_tired(given),
        switch="halve_last",
    ),
    Note(
        TEXT,
        "Flails",
        "Block is at −2 and Parry at −4. A fencing weapon cannot parry one.",
        lambda given: given.attack == "flail",
    ),
    Note(
        TEXT,
        "Thrown weapons",
        "Parry is at −1, or −2 if the weapon is small.",
        lambda given: "thrown" in given.attack,
    ),
    Note(
        BASE,
        "Missiles and bullets",
        "Neither can be parried, and a bullet cannot be blocked.",
        lambda given: given.attack in ("missile", "bullet"),
    ),
    Note(
        TEXT,
        "From the side",
        "Defenses are at −2. You block only on the shield side, and parry only on the weapon side.",
        lambda given: given.direction.endswith("side"),
    ),
    Note(
        TEXT,
        "From behind",
        "You can only dodge, at −2, and only if you know that the blow is coming.",
        lambda given: given.direction in ("back", "surprise") and given.edition == "house",
    ),
    Note(
        TEXT,
        "Height",
        "3, 4 or 5 feet above the attacker gives +1, +2 or +3, and as far below gives the penalty.",
        lambda given: given.height,
    ),
    Note(
        TEXT,
        "An unseen attacker",
        "Defenses are at −4, and a block or parry first needs a roll against Hearing − 2.",
        lambda given: given.unseen,
    ),
    Note(TEXT, "Close combat", "Only reach C weapons parry.", lambda given: given.close_combat),
    Note(
        RULING,
        "Reach C",
        "That means knives, Karate, Judo and Boxing.",
        lambda given: given.close_combat,
    ),
    Note(
        TEXT,
        "Encumbrance",
        "Its level comes off Dodge, and off a fencing, Karate or Judo Parry.",
        lambda given: given.encumbrance,
    ),
    Note(
        TEXT,
        "Mounted",
        "Defenses lose 1 for each point of Riding under 12.",
        lambda given: given.mounted,
    ),
    Note(
        TEXT,
        "Bad footing and distraction",
        "The game master takes off 1 or more.",
        lambda given: given.modifier,
    ),
    ROLL_NOTE,
)
