"""Dodge, and the Acrobatic Dodge."""

from collections.abc import Iterable
from functools import partial
from math import floor

from rules_explorer.games.gurps.dials import GuardDials, ScoreDials
from rules_explorer.games.gurps.fighters import Defender, Dodger
from rules_explorer.games.gurps.rules.condition import SLOWED_NOTES, is_hurt, is_tired, slowed
from rules_explorer.games.gurps.rules.dice import defend
from rules_explorer.games.gurps.rules.modifiers import modifiers, require_a_defense, shield_bonus
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import (
    Node, Note, Origin, Part, Score, Term, dialed, forbid_if, success_roll, when,
)  # fmt: skip
from rules_explorer.rules.words import signed

BASE_NOTE = dialed(
    Origin.TEXT,
    "Dodge",
    ScoreDials,
    lambda dials: (
        f"Basic Speed + {dials.dodge_plus}, rounded down, against any attack that you know about."
    ),
)
NOTES = (
    BASE_NOTE,
    *SLOWED_NOTES,
    Note(
        Origin.RULING,
        "When Dodge is halved",
        "The base score is halved, and the modifiers come after.",
        when(Dodger, lambda you: is_hurt(you.health) or is_tired(you.health)),
        switch="halve_last",
        otherwise="The modifiers come first, Acrobatics too, and then the score is halved.",
    ),
    Note(
        Origin.TEXT,
        "Encumbrance",
        "Its level comes off Dodge, and off a fencing, Karate or Judo Parry.",
        when(Dodger, lambda you: you.encumbrance),
    ),
)


def _score(you: Dodger, dials: ScoreDials, terms: Iterable[Term]) -> Score:
    score = Score(f"Speed + {dials.dodge_plus}", floor(you.speed) + dials.dodge_plus).plus(
        "bonus", you.bonus
    )
    score = score.plus("Enhanced Dodge", you.enhanced_dodge)
    if not dials.halve_last:
        score = slowed(score, you.health)
    score = score.plus("encumbrance", -you.encumbrance).plus_all(terms)
    return slowed(score, you.health) if dials.halve_last else score


def plain_dodge_score(you: Dodger, dials: ScoreDials) -> Score:
    """Against an ordinary blow from the front, staying put."""
    return _score(you, dials, [("shield", shield_bonus(you, dials))])


def dodge_score(blow: Blow, acrobatics: int = 0) -> Score:
    require_a_defense(blow)
    from_behind = blow.around.direction == "back"
    forbid_if(from_behind and blow.dials.fourth_edition, "No defense works from behind.")
    return _score(blow.you, blow.dials, [*modifiers("dodge", blow), ("Acrobatics", acrobatics)])


def dodge(blow: Blow, made: Node, failed: Node) -> Node:
    return defend("Dodge", blow, dodge_score, made, failed, "D")


ACROBATIC_NOTE = dialed(
    Origin.TEXT,
    "Acrobatic Dodge",
    GuardDials,
    lambda dials: (
        f"Once a round, if trained, roll Acrobatics first: +{dials.acrobatic_swing} to the Dodge if"
        f" it works, −{dials.acrobatic_swing} if not."
    ),
    when(Defender, lambda you: you.acrobatics),
)


def acrobatic_dodge(blow: Blow, made: Node, failed: Node) -> Node:
    graceful, clumsy = (
        defend(
            "Dodge",
            blow,
            partial(dodge_score, acrobatics=swing),
            made,
            failed,
            f"D(s{signed(swing)})",
        )
        for swing in (blow.dials.acrobatic_swing, -blow.dials.acrobatic_swing)
    )
    forbid_if(not blow.you.acrobatics, "You have no Acrobatics.")
    skill = Score("Acrobatics", blow.you.acrobatics)
    return success_roll("Acrobatics", skill, graceful, clumsy, symbol="a").as_part(Part.TARGETS_OWN)
