"""The foe's whole attack, for each way of taking every hit."""

from rules_explorer import words
from rules_explorer.games.one_ring.dials import WoundDials
from rules_explorer.games.one_ring.fighters import FoeWeapon, Footing
from rules_explorer.games.one_ring.questions import hit
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.blow import attack_roll, foes_swing, suffer
from rules_explorer.games.one_ring.rules.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    FiguresByOption,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form, record
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often, percent


@record()
class OneAttack(hit.HitAtTheTable):
    footing: Footing
    foe_weapon: FoeWeapon
    dials: WoundDials


def face_attack(way: str, facts: OneAttack) -> Node:
    def take_it(landed: Outcome) -> Node:
        return suffer(way, facts.hit, landed, facts.dials) if landed["hit"] else NOTHING

    return attack_roll(foes_swing(facts.foe_weapon, facts.hit.threat, facts.footing)).then(take_it)


def _foe_chances(_: OneAttack, figures: FiguresByOption) -> str:
    hits, pierces = (percent(figures["stand"][name]) for name in ("hit", "pierced"))
    return f"Of the foe's attacks, {hits} hit and {pierces} pierce."


def _describe(figures: Figures) -> str:
    return (
        f"an attack takes {words.number(figures['loss'])} Endurance on average and Wounds you"
        f" {how_often(figures['wounded'])}; it {hit.costs(figures)}"
    )


CALCULATOR = Calculator[OneAttack](
    "one_ring.attack",
    "How bad is this foe's attack?",
    inputs=Form(OneAttack),
    main_inputs=("stance", "parry", "athletics", "armor", "foe_skill", "damage", "injury"),
    options=hit.an_option_for_each_way(face_attack),
    figures=(
        Chance("hit", "Hit", better="lower"),
        Chance("pierced", "Pierced", better="lower"),
        Chance("wounded", "Wounded", better="lower"),
        *hit.FIGURES,
        Mean("hope_spent", "Hope spent", better="lower"),
    ),
    aims=(*hit.AIMS, Aim("avoid_wound", "avoid a Wound", ("wounded", "off_balance", "loss"))),
    notes=(*ways.NOTES, *blow.NOTES, ROLL_NOTE, *HOPE_NOTES),
    describe=_describe,
    voice=Voice(remark=_foe_chances),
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
