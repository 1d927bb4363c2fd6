"""From the swing to injury and knockback."""

from functools import lru_cache

from rules_explorer.games.gurps import condition, defense
from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps.defenses import DEFENSES
from rules_explorer.games.gurps.dice import CRITICAL_NOTES, attack_roll, success_roll
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.cases import amount
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often, number

HALVES_OF_INJURY = {"crushing": 2, "cutting": 3, "impaling": 4}


def face_attack(name: str, given: Given) -> Node:
    struck = _struck(given.damage, given.damage_type, given.dr, condition.st_now(given), given.dx)
    hit = DEFENSES[name].rule(given, NOTHING, struck) if name else struck
    return attack_roll("Attack", given.attack_skill, critical=struck, hit=hit)


@lru_cache(maxsize=128)
def _struck(dice: str, kind: str, dr: int, st: int, dx: int) -> Node:
    def harm(rolled: int) -> Node:
        damage = max(rolled, 0 if kind == "crushing" else 1)
        through = max(0, damage - dr)
        shoves = kind == "crushing" or (kind == "cutting" and not through)
        yards = damage // max(1, st - 2) if shoves else 0
        injury = through * HALVES_OF_INJURY[kind] // 2
        return Outcome(injury=injury, knocked_back=yards > 0, yards=yards) + _keep_feet(dx, yards)

    return Outcome(hit=True) + amount("Damage", dice, harm)


@lru_cache(maxsize=256)
def _keep_feet(dx: int, yards: int) -> Node:
    if not yards:
        return NOTHING
    score = Score("DX", dx).plus("further yards", 1 - yards)
    return success_roll("Keep your feet", score, NOTHING, Outcome(falls=True))


def _describe(figures: Figures) -> str:
    hit = (
        f"you are hit {how_often(figures['hit'])}, for {number(figures['injury'])} injury an attack"
    )
    return f"{hit}, and knocked down {how_often(figures['falls'])}" if figures["falls"] else hit


CALCULATOR = Calculator(
    "gurps.attack",
    "How badly will this attack hurt me?",
    inputs=(*i.SHARED, i.ATTACK_SKILL, i.DAMAGE, i.DAMAGE_TYPE, i.DR, i.ST, i.DX),
    main_inputs=(
        "speed",
        "weapon_skill",
        "dr",
        "attack_skill",
        "damage",
        "damage_type",
        "footwork",
    ),
    options=(
        Option("no_defense", "No defense", lambda given: face_attack("", given), hue=0),
        *defense.an_option_for_each_defense(face_attack),
    ),
    figures=(
        Chance("hit", "Hit", better="lower"),
        Mean("injury", "Injury", better="lower"),
        Chance("knocked_back", "Knocked back", better="lower"),
        Mean("yards", "Yards back", better="lower"),
        Chance("falls", "Fall down", better="lower"),
    ),
    aims=(
        Aim("least_injury", "take the least injury", ("injury", "hit")),
        Aim("stay_up", "stay on your feet", ("falls", "injury", "hit")),
    ),
    results=(
        Result("Knocked down", Tone.BAD, ("falls",)),
        Result("Injured", Tone.POOR, ("injury",)),
        Result("Hit, no injury", Tone.FAIR, ("hit",)),
        Result("Not hit", Tone.GOOD),
    ),
    notes=(
        Note(Origin.TEXT, "Damage Resistance", "The DR of armor and shield comes off the damage."),
        Note(
            Origin.BASE,
            "Injury",
            "Damage is at least 0 if crushing, else 1. What gets through counts 1½ times if cutting"
            " and twice if impaling, rounded down.",
        ),
        Note(
            Origin.BASE,
            "Knockback",
            "A crushing blow, or a cutting one that does not get through, moves you a yard for each"
            " full ST − 2 of its damage. Roll DX, at −1 for each yard after the first, or fall.",
        ),
        Note(
            Origin.RULING,
            "Knockback when tired",
            "ST that fatigue has halved counts as halved.",
            condition.is_tired,
        ),
        *CRITICAL_NOTES,
        *defense.NOTES,
    ),
    opening=Opening(across="weapon_skill", down="shield_skill"),
    describe=_describe,
)
