"""Retreat, sideslip, slip, and dodge and drop."""

from rules_explorer.games.gurps.dials import GuardDials
from rules_explorer.games.gurps.fighters import Incoming
from rules_explorer.games.gurps.rules.condition import move_now
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import Note, Origin, dialed, when
from rules_explorer.rules.words import counted

RANGED = ("thrown", "small_thrown", "missile", "bullet")
NIMBLE_PARRIES = ("fencing", "karate", "boxing")
LESS_THAN_A_RETREAT = {"retreat": 0, "sideslip": 1, "slip": 2}
DROP_RANGED, DROP_MELEE = 3, 2

RETREAT_NOTE = dialed(
    Origin.TEXT,
    "Retreat",
    GuardDials,
    lambda dials: (
        f"Once a round, step back for +{dials.retreat_dodge} to Dodge, or +{dials.retreat_guard} to"
        f" Block or Parry (+{dials.retreat_nimble} with fencing, Karate, Judo or Boxing). You move"
        " 1 yard, or up to a tenth of your Move, and may turn one hex side. A sideslip gives"
        f" {LESS_THAN_A_RETREAT['sideslip']} less and a slip {LESS_THAN_A_RETREAT['slip']} less."
    ),
)
RETREAT_NOTES = (
    RETREAT_NOTE,
    Note(
        Origin.RULING,
        "“Passive Defense”",
        "The page adds a retreat to a Passive Defense; we read that as any active defense. It is"
        " chosen before an Acrobatics roll, and a slip can come to a net penalty.",
    ),
    Note(
        Origin.BASE,
        "No retreat from ranged attacks",
        "A retreat, sideslip or slip adds nothing against them.",
        when(Incoming, lambda attack: attack.kind in RANGED),
    ),
)
DROP_NOTE = Note(
    Origin.TEXT,
    "Dodge and drop",
    f"Drop to the ground for +{DROP_RANGED} to Dodge against a ranged attack, or +{DROP_MELEE}"
    " against a melee one.",
)


def footwork_bonus(defense: str, blow: Blow) -> int:
    ranged = blow.attack.kind in RANGED
    if blow.footwork == "drop" and defense == "dodge":
        return DROP_RANGED if ranged else DROP_MELEE
    if ranged or blow.footwork not in LESS_THAN_A_RETREAT:
        return 0
    if defense == "dodge":
        retreat = blow.dials.retreat_dodge
    elif defense == "parry" and blow.you.weapon in NIMBLE_PARRIES:
        retreat = blow.dials.retreat_nimble
    else:
        retreat = blow.dials.retreat_guard
    return retreat - LESS_THAN_A_RETREAT[blow.footwork]


def footwork_price(blow: Blow) -> str:
    yards = counted(max(1, move_now(blow.you) // 10), "yard")
    return {
        "none": "",
        "retreat": f"A retreat, once a round, takes you {yards} back; you may turn one hex side.",
        "sideslip": "A sideslip uses the round's retreat, and takes you one hex to the side.",
        "slip": "A slip uses the round's retreat, and takes you one hex closer to the foe.",
        "drop": "A drop leaves you on the ground.",
    }[blow.footwork]
