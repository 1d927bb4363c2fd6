"""The foe's whole attack, for each way of taking every hit."""

from rules_explorer.games.one_ring.dials import WoundDials
from rules_explorer.games.one_ring.fighters import Posture, Weapon
from rules_explorer.games.one_ring.questions import hit
from rules_explorer.games.one_ring.questions.wording import endurance, relabeled
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.blow import HIT, FoesAttack, foes_attack, suffer
from rules_explorer.games.one_ring.rules.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import Way, played_under
from rules_explorer.rules import (
    NOTHING, Aim, Calculator, Chance, Form, Mean, Node, Odds, Outcome, Pictures, Result, Tone,
    Verdict, Voice, foes, record,
)  # fmt: skip
from rules_explorer.rules.words import percent


@record()
class OneAttack(hit.HitAtTheTable):
    posture: Posture
    foe_weapon: Weapon = foes(Weapon)
    dials: WoundDials


def face_attack(way: Way, facts: OneAttack) -> Node:
    def take_it(landed: Outcome) -> Node:
        return suffer(way, facts.hit, landed, facts.dials) if landed[HIT] else NOTHING

    attack = FoesAttack(weapon=facts.foe_weapon, hero=facts.posture)
    return foes_attack(attack, facts.hit_dials.house).then(take_it)


def _tell(facts: OneAttack, odds: Odds, aim: Aim) -> Verdict:
    stand = odds.figures["stand"]
    told = hit.the_trade(
        facts, odds, aim, opening=f"Standing, each attack costs {endurance(stand['loss'])}"
    )
    threat = (
        f"Of the foe's attacks, {percent(stand['hit'])} hit, {percent(stand['pierced'])} pierce"
        f" and {percent(stand['wounded'])} Wound you."
    )
    return told._replace(sentences=(threat, *told.sentences))


CALCULATOR = Calculator[OneAttack](
    "one_ring.attack",
    "How bad is this foe's attack?",
    inputs=Form(OneAttack).without("wounded"),
    main_inputs=("stance", "parry", "athletics", "armor", "foe_skill", "damage", "injury"),
    at_hand=("stance", "foe_skill", "damage", "injury", "weary"),
    options=hit.an_option_for_each_way(face_attack),
    plays=lambda facts: played_under(facts.rule_set.name, "foes_attack"),
    option_for=hit.for_an_added_way(face_attack),
    figures=(
        Chance("hit", "Hit", better="lower"),
        Chance("pierced", "Pierced", better="lower"),
        Chance("wounded", "Wounded", better="lower"),
        *hit.FIGURES,
        Mean("hope_spent", "Hope spent", better="lower"),
    ),
    aims=(*hit.AIMS, Aim("avoid_wound", "avoid a Wound", ("wounded", "off_balance", "loss"))),
    notes=(*ways.NOTES, *blow.NOTES, ROLL_NOTE, *HOPE_NOTES),
    voice=Voice(_tell, saves_over="stand", relabeled=lambda facts: relabeled(facts.hit.dials)),
    pictures=Pictures(
        results=(
            Result("Wounded", Tone.BAD, ("wounded",)),
            Result("Halved", Tone.FAIR, ("halved",)),
            Result("Full loss", Tone.POOR, ("hit",)),
            Result("Missed", Tone.GOOD),
        ),
        across="injury",
        down="armor",
    ),
)
