"""Dodge, Block and Parry: when each is allowed, and its score term by term."""

from math import floor

from rules_explorer.errors import Forbidden
from rules_explorer.games.gurps.condition import is_dead, is_unconscious, slowed
from rules_explorer.games.gurps.footwork import footwork_bonus
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.score import Score

BARE_HANDS = ("karate", "boxing")
TOO_HEAVY_TO_PARRY = 8


def dodge_base(given: Given) -> Score:
    return Score("Speed + 3", floor(given.speed) + 3).plus("bonus", given.bonus)


def dodge_score(given: Given, acrobatics: int = 0) -> Score:
    _require_a_defense(given)
    _forbid(given.direction == "back" and given.edition == "4e", "No defense works from behind.")
    score = dodge_base(given) if given.halve_last else slowed(dodge_base(given), given)
    score = score.plus("encumbrance", -given.encumbrance)
    score = _common_modifiers(score, "dodge", given).plus("Acrobatics", acrobatics)
    return slowed(score, given) if given.halve_last else score


def block_score(given: Given) -> Score:
    _require_a_defense(given)
    _forbid(not given.shield_skill, "You have no shield.")
    _forbid(given.direction == "back", "You cannot block a blow from behind.")
    _forbid(given.direction == "weapon_side", "You cannot block on your weapon side.")
    _forbid(given.attack == "bullet", "A bullet cannot be blocked.")
    _forbid(given.blocks and not given.repeat_defenses, "This table allows one block a round.")
    score = (
        Score("half of Shield", given.shield_skill // 2)
        .plus("fourth edition", 3 if given.edition == "4e" else 0)
        .plus("bonus", given.bonus)
        .plus("earlier blocks", -5 * given.blocks)
        .plus("flail", -2 if given.attack == "flail" else 0)
    )
    return _common_modifiers(score, "block", given)


def parry_base(given: Given) -> Score:
    """Parry before all modifiers but Enhanced Parry."""
    half = Score("half of skill", given.weapon_skill // 2)
    if given.edition == "4e":
        score = half.plus("fourth edition", 3).plus("staff", 2 if given.weapon == "staff" else 0)
    elif given.weapon in ("staff", "fencing"):
        score = Score("two thirds of skill", 2 * given.weapon_skill // 3)
    else:
        score = half
    score = score.plus("knife", -1 if given.weapon == "knife" else 0)
    return score.plus("Enhanced Parry", given.enhanced_parry)


def parry_score(given: Given) -> Score:
    _require_a_parry(given)
    against = {"flail": -4, "thrown": -1, "small_thrown": -2}.get(given.attack, 0)
    score = (
        parry_base(given)
        .plus("bonus", given.bonus)
        .plus("earlier parries", (-2 if given.weapon == "fencing" else -4) * given.parries)
        .plus(given.attack.replace("_", " "), against)
        .plus("encumbrance", -given.encumbrance if given.weapon in ("fencing", "karate") else 0)
    )
    return _common_modifiers(score, "parry", given)


def _require_a_parry(given: Given) -> None:
    armed = given.weapon not in BARE_HANDS
    _require_a_defense(given)
    _forbid(given.weapon == "none", "You have nothing to parry with.")
    _forbid(armed and not given.ready, "Your weapon is not ready.")
    _forbid(given.direction == "back", "You cannot parry a blow from behind.")
    _forbid(given.direction == "shield_side", "You cannot parry on your shield side.")
    _forbid(given.attack in ("missile", "bullet"), f"A {given.attack} cannot be parried.")
    _forbid(given.attack == "flail" and given.weapon == "fencing", "Fencing cannot parry a flail.")
    _forbid(
        given.close_combat and armed and given.weapon != "knife",
        "Only a knife or bare hands can parry in close combat.",
    )
    _forbid(
        given.edition == "4e" and armed and given.weight_ratio >= TOO_HEAVY_TO_PARRY,
        "That weapon is too heavy to parry.",
    )
    _forbid(given.parries and not given.repeat_defenses, "This table allows one parry a weapon.")


def _require_a_defense(given: Given) -> None:
    _forbid(is_dead(given), "You are dead.")
    _forbid(is_unconscious(given), "You are unconscious.")
    _forbid(given.direction == "surprise", "You do not know that the blow is coming.")


def _common_modifiers(score: Score, defense: str, given: Given) -> Score:
    height = min(max(abs(given.height) - 2, 0), 3)
    shielded = (
        given.edition == "4e"
        and given.shield_skill
        and given.direction in ("front", "shield_side")
        and given.attack != "bullet"
    )
    return (
        score.plus("shield", given.shield_db if shielded else 0)
        .plus(given.footwork, footwork_bonus(defense, given))
        .plus("from the side", -2 if given.direction in ("shield_side", "weapon_side") else 0)
        .plus("from behind", -2 if given.direction == "back" else 0)
        .plus("unseen", -4 if given.unseen else 0)
        .plus("height", height if given.height > 0 else -height)
        .plus("mounted", min(0, given.riding - 12) if given.mounted else 0)
        .plus("other modifier", given.modifier)
    )


def _forbid(forbidden: object, reason: str) -> None:
    if forbidden:
        raise Forbidden(reason)
