"""From the swing to injury and knockback."""

from functools import partial

from rules_explorer.games.gurps.fighters import Attacker, Build, Damage
from rules_explorer.games.gurps.questions import defense
from rules_explorer.games.gurps.questions.wording import (
    NO_DEFENSE, about_the_blow, advised_footing, other_footwork, proviso, staying_and_moving,
    the_footwork, the_play,
)  # fmt: skip
from rules_explorer.games.gurps.rules import injury
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES, if_weapon_holds
from rules_explorer.games.gurps.situation import OpenBlow
from rules_explorer.rules import (
    NOTHING, Aim, Calculator, Chance, Form, Mean, Node, Odds, Option, Pictures, Result, Score, Tone,
    Verdict, Voice, attack_roll, record,
)  # fmt: skip
from rules_explorer.rules.words import closeness, contest, how_often, in_figures, said, to_the_aim


@record()
class WholeAttack(OpenBlow):
    attacker: Attacker
    damage: Damage
    build: Build


def face_attack(name: str | None, facts: WholeAttack) -> Node:
    struck = injury.struck(facts.damage, facts.build, facts)
    stopped = if_weapon_holds(facts, NOTHING) if name == "parry" else NOTHING
    hit = DEFENSES[name].rule(facts, stopped, struck) if name else struck
    return attack_roll("Attack", Score("skill", facts.attacker.skill), critical=struck, hit=hit)


def _tell(facts: WholeAttack, odds: Odds, aim: Aim) -> Verdict:
    advised = advised_footing(facts, odds, aim)
    figures = advised.odds.figures[advised.defense]
    harm = f"for {in_figures(figures['injury'])} injury an attack on average"
    if not figures["injury"]:
        harm = "but nothing gets through your DR"
    outlook = f"{how_often('you', 'get hit', figures['hit'])}, {harm}"
    if figures["falls"]:
        outlook += f", and {how_often('you', 'fall', figures['falls'])}"
    remarks = about_the_blow(facts.damage, facts.build, "your")
    if advised.defense == NO_DEFENSE:
        why = odds.unavailable.get("dodge", "Only a critical hit can land, and that allows none")
        return said("You get no defense", why, outlook, *remarks)
    return said(
        to_the_aim(odds, aim, the_play(advised.defense, advised.blow)),
        defense.its_price(advised),
        outlook,
        closeness(contest(advised.odds, aim)) if figures[aim.figures[0]] else "",
        *other_footwork(facts, odds, aim, advised),
        *remarks,
    )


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
        "can_retreat",
        "footwork",
    ),
    at_hand=("direction", "attack", "attack_skill", "damage", "can_retreat"),
    options=(
        Option(NO_DEFENSE, "No defense", partial(face_attack, None), hue=0),
        *defense.an_option_for_each_defense(face_attack),
    ),
    plays=lambda _: DEFENSES,
    figures=(
        Chance("hit", "Hit", better="lower"),
        Mean("injury", "Injury", better="lower"),
        Chance("knocked_back", "Knocked back", better="lower"),
        Mean("yards", "Yards back", better="lower"),
        Chance("falls", "Fall down", better="lower"),
        Chance("weapon_breaks", "Weapon breaks", better="lower"),
    ),
    aims=(
        Aim("least_injury", "take the least injury", ("injury", "weapon_breaks", "hit")),
        Aim("stay_up", "stay on your feet", ("falls", "injury", "weapon_breaks", "hit")),
    ),
    notes=(*injury.NOTES, *CRITICAL_NOTES, *defense.NOTES, *HEAVY_NOTES),
    voice=Voice(_tell, proviso=proviso, picks=the_footwork),
    pictures=Pictures(
        results=(
            Result("Knocked down", Tone.BAD, ("falls",)),
            Result("Injured", Tone.POOR, ("injury",)),
            Result("Hit, no injury", Tone.FAIR, ("hit",)),
            Result("Weapon breaks", Tone.NEUTRAL, ("weapon_breaks",)),
            Result("Not hit", Tone.GOOD),
        ),
        side_by_side=staying_and_moving,
        across="weapon_skill",
        down="shield_skill",
    ),
)
