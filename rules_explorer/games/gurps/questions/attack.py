"""From the swing to injury and knockback."""

from functools import partial

from rules_explorer import words
from rules_explorer.games.gurps.fighters import Attacker, Build, Damage
from rules_explorer.games.gurps.questions import defense
from rules_explorer.games.gurps.rules import injury
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES, attack_roll
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures
from rules_explorer.question.records import Form, record
from rules_explorer.rolls.tree import NOTHING, Node
from rules_explorer.words import how_often


@record()
class WholeAttack(Blow):
    attacker: Attacker
    damage: Damage
    build: Build


def face_attack(name: str | None, facts: WholeAttack) -> Node:
    struck = injury.struck(facts.damage, facts.build, facts)
    hit = DEFENSES[name].rule(facts, NOTHING, struck) if name else struck
    return attack_roll("Attack", facts.attacker.skill, critical=struck, hit=hit)


def _describe(figures: Figures) -> str:
    each = words.number(figures["injury"])
    hit = f"you are hit {how_often(figures['hit'])}, for {each} injury an attack"
    return f"{hit}, and knocked down {how_often(figures['falls'])}" if figures["falls"] else hit


CALCULATOR = Calculator[WholeAttack](
    "gurps.attack",
    "How badly will this attack hurt me?",
    inputs=Form(WholeAttack),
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
        Option("no_defense", "No defense", partial(face_attack, None), hue=0),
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
    notes=(*injury.NOTES, *CRITICAL_NOTES, *defense.NOTES),
    describe=_describe,
    pictures=Pictures(
        results=(
            Result("Knocked down", Tone.BAD, ("falls",)),
            Result("Injured", Tone.POOR, ("injury",)),
            Result("Hit, no injury", Tone.FAIR, ("hit",)),
            Result("Not hit", Tone.GOOD),
        ),
        across="weapon_skill",
        down="shield_skill",
    ),
)
