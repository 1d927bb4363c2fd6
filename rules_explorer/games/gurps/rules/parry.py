"""Parry, and what a parry can do to your weapon or to the attacker's limb."""

from math import floor

from rules_explorer.games.gurps.dials import GuardDials, ScoreDials
from rules_explorer.games.gurps.fighters import Defender, Incoming
from rules_explorer.games.gurps.rules.dice import defend
from rules_explorer.games.gurps.rules.modifiers import (
    FOURTH_EDITION_PLUS, and_then, if_heard, modifiers, require_a_defense,
)  # fmt: skip
from rules_explorer.games.gurps.situation import Blow, Surroundings
from rules_explorer.rules import (
    NOTHING, Effect, Node, Note, Origin, Outcome, Score, Term, dialed, forbid_if, record, roll,
    success_roll, when,
)  # fmt: skip
from rules_explorer.rules.words import signed

BARE_HANDS = ("karate", "boxing", "wrestling")
WITH_A_KNIFE, WITH_A_STAFF_4E = -1, 2
BASE_NOTE = dialed(
    Origin.TEXT,
    "Parry",
    GuardDials,
    lambda dials: (
        "Half of your skill with a ready weapon, rounded down: two thirds with a staff or a fencing"
        f" weapon, and {-WITH_A_KNIFE} less with a knife{and_then(dials.parry_plus)}."
    ),
    when(ScoreDials, lambda dials: not dials.fourth_edition),
)


def parry_base(you: Defender, dials: GuardDials) -> Score:
    """Parry before all modifiers but Enhanced Parry."""
    score = Score("half of skill", you.weapon_skill // 2)
    if dials.fourth_edition:
        score = score.plus("fourth edition", FOURTH_EDITION_PLUS)
        score = score.plus("staff", WITH_A_STAFF_4E if you.weapon == "staff" else 0)
    elif you.weapon in ("staff", "fencing"):
        score = Score("two thirds of skill", 2 * you.weapon_skill // 3)
    score = score.plus("knife", WITH_A_KNIFE if you.weapon == "knife" else 0)
    score = score.plus("your house rule", dials.parry_plus)
    return score.plus("Enhanced Parry", you.enhanced_parry)


AGAINST = {"flail": -4, "thrown": -1, "small_thrown": -2}
LIMIT_NOTES = (
    Note(
        Origin.BASE,
        "Unbalanced weapons",
        "One such as an axe cannot parry in a turn that it attacks.",
        when(Defender, lambda you: you.unbalanced),
    ),
    Note(
        Origin.TEXT,
        "Thrown weapons",
        f"Parry is at {signed(AGAINST['thrown'])}, or {signed(AGAINST['small_thrown'])} if the"
        " weapon is small.",
        when(Incoming, lambda attack: "thrown" in attack.kind),
    ),
    Note(
        Origin.TEXT,
        "Close combat",
        "Only reach C weapons parry.",
        when(Surroundings, lambda around: around.close_combat),
    ),
    Note(
        Origin.RULING,
        "Reach C",
        "That means knives, Karate, Judo, Boxing, Wrestling and Sumo.",
        when(Surroundings, lambda around: around.close_combat),
    ),
)


def burden_on_parry(you: Defender) -> int:
    return you.encumbrance if you.weapon in ("fencing", "karate") else 0


def parry_score(blow: Blow) -> Score:
    _require_a_parry(blow)
    you, attack = blow.you, blow.attack.kind
    each_earlier = blow.dials.repeat_fencing if you.weapon == "fencing" else blow.dials.repeat_parry
    return (
        parry_base(you, blow.dials)
        .plus("bonus", you.bonus)
        .plus("earlier parries", -each_earlier * blow.earlier.parries)
        .plus(attack.replace("_", " "), AGAINST.get(attack, 0))
        .plus("encumbrance", -burden_on_parry(you))
        .plus_all(modifiers("parry", blow))
    )


def _require_a_parry(blow: Blow) -> None:
    weapon, attack, around = blow.you.weapon, blow.attack.kind, blow.around
    armed = weapon not in BARE_HANDS
    require_a_defense(blow)
    forbid_if(weapon == "none", "You have nothing to parry with.")
    forbid_if(armed and not around.ready, "Your weapon is not ready.")
    forbid_if(
        armed and blow.you.unbalanced and blow.you.has_attacked,
        "An unbalanced weapon cannot parry in a turn that it attacks.",
    )
    forbid_if(around.direction == "back", "You cannot parry a blow from behind.")
    forbid_if(around.direction == "shield_side", "You cannot parry on your shield side.")
    forbid_if(attack in ("missile", "bullet"), f"A {attack} cannot be parried.")
    forbid_if(attack == "flail" and weapon == "fencing", "Fencing cannot parry a flail.")
    forbid_if(
        around.close_combat and armed and weapon != "knife",
        "Only a knife or bare hands can parry in close combat.",
    )
    forbid_if(
        blow.dials.fourth_edition and armed and blow.attack.weight_ratio >= TOO_HEAVY_4E,
        "That weapon is too heavy to parry.",
    )
    forbid_if(
        blow.earlier.parries and not blow.dials.repeat_defenses,
        "This table allows one parry a weapon.",
    )


def parry(blow: Blow, made: Node, failed: Node, *terms: Term) -> Node:
    rolled = defend("Parry", blow, lambda b: parry_score(b).plus_all(terms), made, failed, "P")
    return if_heard(blow, rolled, failed)


WEAPON_BREAKS = Effect("weapon_breaks")
HEAVY, TOO_HEAVY_4E = 3, 8
BREAKS_IN_SIX = 2


@record()
class _Clash:
    attack: Incoming
    dials: ScoreDials


HEAVY_NOTES = (
    Note(
        Origin.TEXT,
        "Parrying a heavy weapon",
        f"One that weighs {HEAVY} times as much as yours breaks it {BREAKS_IN_SIX} times in 6."
        " The parry counts.",
        when(_Clash, lambda now: now.attack.weight_ratio >= HEAVY and not now.dials.fourth_edition),
    ),
    Note(
        Origin.BASE,
        "Parrying a heavy weapon",
        f"At {HEAVY} times the weight yours breaks {BREAKS_IN_SIX} times in 6, and once more in 6"
        f" for each further multiple. From {TOO_HEAVY_4E} times you cannot parry.",
        when(_Clash, lambda now: now.attack.weight_ratio >= HEAVY and now.dials.fourth_edition),
    ),
)


def breaks_in_six(blow: Blow) -> int:
    ratio = blow.attack.weight_ratio
    if blow.you.weapon in BARE_HANDS or ratio < HEAVY:
        return 0
    return BREAKS_IN_SIX + (floor(ratio) - HEAVY if blow.dials.fourth_edition else 0)


def if_weapon_holds(blow: Blow, holds: Node) -> Node:
    """After a parry, a much heavier weapon may break yours."""
    if not (in_six := breaks_in_six(blow)):
        return holds
    return (
        roll("Breakage", "1d6", Score("breaks on, or under", in_six), symbol="b")
        .case("breaks", lambda face: face <= in_six, WEAPON_BREAKS)
        .otherwise("holds", holds)
    )


LIMB_NOTE = Note(
    Origin.TEXT,
    "Parrying bare hands",
    "After a parry with a weapon, a roll against its skill hurts the attacking limb.",
    when(Incoming, lambda attack: attack.kind == "unarmed"),
)


def strike_the_limb(blow: Blow) -> Node:
    if blow.attack.kind != "unarmed" or blow.you.weapon in BARE_HANDS:
        return NOTHING
    skill = Score("weapon skill", blow.you.weapon_skill)
    return success_roll("Strike at the limb", skill, Outcome(counter_hits=True), symbol="c")
