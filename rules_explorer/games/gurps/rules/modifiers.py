"""What bears on Dodge, Block and Parry alike."""

from collections.abc import Iterator

from rules_explorer.games.gurps.dials import ScoreDials
from rules_explorer.games.gurps.fighters import Dodger
from rules_explorer.games.gurps.rules.condition import is_dead, is_unconscious
from rules_explorer.games.gurps.rules.footwork import footwork_bonus
from rules_explorer.games.gurps.situation import Blow, Standoff, Surroundings
from rules_explorer.rules import Node, Note, Origin, Score, Term, forbid_if, success_roll, when
from rules_explorer.rules.words import listed, signed

FOURTH_EDITION_PLUS = 3
FROM_THE_SIDE, FROM_BEHIND = -2, -2
UNSEEN, HEARING_UNSEEN = -4, -2
HEIGHT_BONUS = {3: 1, 4: 2, 5: 3}
"""By feet above the attacker."""
STEADY_RIDING = 12

NOTES = (
    Note(
        Origin.TEXT,
        "From the side",
        f"Defenses are at {signed(FROM_THE_SIDE)}. You block only on the shield side, and parry"
        " only on the weapon side.",
        when(Surroundings, lambda around: around.direction.endswith("side")),
    ),
    Note(
        Origin.TEXT,
        "From behind",
        f"You can only dodge, at {signed(FROM_BEHIND)}, and only if you know that the blow is"
        " coming.",
        when(
            Standoff,
            lambda now: (
                now.around.direction in ("back", "surprise") and not now.dials.fourth_edition
            ),
        ),
    ),
    Note(
        Origin.TEXT,
        "Height",
        f"{listed(map(str, HEIGHT_BONUS), 'or')} feet above the attacker gives"
        f" {listed(map(signed, HEIGHT_BONUS.values()), 'or')}, and as far below gives the penalty.",
        when(Surroundings, lambda around: around.height),
    ),
    Note(
        Origin.TEXT,
        "An unseen attacker",
        f"Defenses are at {signed(UNSEEN)}, and a block or parry first needs a roll against"
        f" Hearing − {-HEARING_UNSEEN}.",
        when(Surroundings, lambda around: around.unseen),
    ),
    Note(
        Origin.TEXT,
        "Mounted",
        f"Defenses lose 1 for each point of Riding under {STEADY_RIDING}.",
        when(Surroundings, lambda around: around.mounted),
    ),
    Note(
        Origin.TEXT,
        "Bad footing and distraction",
        "The game master takes off 1 or more.",
        when(Surroundings, lambda around: around.modifier),
    ),
)


def and_then(plus: int) -> str:
    return f", and then +{plus}" if plus else ""


def require_a_defense(blow: Blow) -> None:
    forbid_if(is_dead(blow.you.health), "You are dead.")
    forbid_if(is_unconscious(blow.you.health), "You are unconscious.")
    forbid_if(blow.around.direction == "surprise", "You do not know that the blow is coming.")


def shield_bonus(you: Dodger, dials: ScoreDials) -> int:
    return you.shield_db if dials.fourth_edition and you.shield_skill else 0


def modifiers(defense: str, blow: Blow) -> Iterator[Term]:
    around = blow.around
    if around.direction in ("front", "shield_side") and blow.attack.kind != "bullet":
        yield "shield", shield_bonus(blow.you, blow.dials)
    yield blow.footwork, footwork_bonus(defense, blow)
    if around.direction in ("shield_side", "weapon_side"):
        yield "from the side", FROM_THE_SIDE
    if around.direction == "back":
        yield "from behind", FROM_BEHIND
    if around.unseen:
        yield "unseen", UNSEEN
    height = HEIGHT_BONUS.get(min(abs(around.height), max(HEIGHT_BONUS)), 0)
    yield "height", height if around.height > 0 else -height
    if around.mounted:
        yield "mounted", min(0, blow.you.riding - STEADY_RIDING)
    yield "other modifier", around.modifier
    yield "Deceptive Attack or riposte", -around.outwitted


def if_heard(blow: Blow, defense: Node, failed: Node) -> Node:
    if not blow.around.unseen:
        return defense
    hearing = Score("Hearing", blow.you.hearing).plus("unseen", HEARING_UNSEEN)
    return success_roll("Hearing", hearing, defense, failed, symbol="h")
