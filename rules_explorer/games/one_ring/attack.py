"""The foe's whole attack, for each way of taking every hit."""

from rules_explorer.games.one_ring import blow, hit, ways
from rules_explorer.games.one_ring import inputs as i
from rules_explorer.games.one_ring.blow import attack_roll, blow_of, foe_attack, suffer
from rules_explorer.games.one_ring.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.question.calculator import Calculator, Opening
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import how_often, number, percent


def face_attack(way: str, given: Given) -> Node:
    hero = hit.hit_from(given)

    def take_it(outcome: Outcome) -> Node:
        landed = blow_of(outcome)
        return suffer(way, hero, landed, given.breaks_before_wound) if landed else NOTHING

    return attack_roll(foe_attack(given, given.foe_weary)).then(take_it)


def _describe(figures: Figures) -> str:
    return (
        f"an attack takes {number(figures['loss'])} Endurance on average and Wounds you"
        f" {how_often(figures['wounded'])}; it {hit.costs(figures)}"
    )


def _foe_chances(odds: Odds) -> str:
    stand = odds.figures["stand"]
    return (
        f"Of the foe's attacks, {percent(stand['hit'])} hit and {percent(stand['pierced'])} pierce."
    )


ATTACK_INPUTS = (i.STANCE, i.PARRY, i.FOE_SKILL, i.FOE_FAVORED, i.DAMAGE, i.EDGE)

CALCULATOR = Calculator(
    "one_ring.attack",
    "How bad is this foe's attack?",
    inputs=(*hit.INPUTS, *ATTACK_INPUTS, i.FOE_WEARY, i.BREAKS_BEFORE_WOUND),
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
    results=(
        Result("Wounded", Tone.BAD, ("wounded",)),
        Result("Halved", Tone.FAIR, ("halved",)),
        Result("Full loss", Tone.POOR, ("hit",)),
        Result("Missed", Tone.GOOD),
    ),
    notes=(*ways.NOTES, *blow.NOTES, ROLL_NOTE, *HOPE_NOTES),
    opening=Opening(across="injury", down="armor"),
    describe=_describe,
    remark=_foe_chances,
)
