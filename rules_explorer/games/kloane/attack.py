"""What to do with a natural 20: damage, or disarm."""

from rules_explorer.dice.notation import parse
from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import attack, damage_roll, damaging_attack, needed
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import how_often, number, percent

FLIGHT = parse("1d8").distribution


def deal_damage(given: Given) -> Node:
    score = needed(given.foe_ac, given.attack_bonus)
    return damaging_attack(score, given.damage, heroic=given.target == "heroic")


def disarm(given: Given) -> Node:
    save = (
        roll("AGI save", "1d20", Score("save", given.save), symbol="s")
        .case("made: it flies off", lambda face: face >= given.save, Outcome(disarmed=True))
        .otherwise("failed", Outcome(disarmed=True, destroyed=True))
    )
    score = needed(given.foe_ac, given.attack_bonus)
    return attack(score, hit=damage_roll(given.damage), twenty=save)


def _describe(figures: Figures) -> str:
    damage = f"you deal {number(figures['damage'])} damage an attack"
    if not figures["disarmed"]:
        return damage
    return (
        f"{damage}, and disarm {how_often(figures['disarmed'])}"
        f" ({percent(figures['destroyed'] / figures['disarmed'])} of those weapons are destroyed)"
    )


CALCULATOR = Calculator(
    "kloane.attack",
    "On a 20: disarm, or do damage?",
    inputs=(*i.OUTGOING, i.TARGET, i.SAVE),
    options=(
        Option("damage", "Do damage", deal_damage, advice="take the damage on a 20"),
        Option(
            "disarm",
            "Disarm",
            disarm,
            advice="disarm on a 20",
            price=lambda _: (
                f"That 20 does no damage. On a made save the weapon flies {FLIGHT.lowest} to"
                f" {FLIGHT.highest} m ({number(FLIGHT.mean)} on average), and can be picked up."
            ),
        ),
    ),
    figures=(
        Chance("hit", "Hit"),
        Mean("damage", "Damage"),
        Chance("disarmed", "Foe disarmed"),
        Chance("destroyed", "Weapon destroyed"),
        Chance("stumble", "You roll a 1", better="lower"),
    ),
    aims=(
        Aim("most_damage", "deal the most damage", ("damage",)),
        Aim("take_weapon", "take the foe's weapon", ("disarmed", "damage")),
    ),
    results=(
        Result("Disarm", Tone.FAIR, ("disarmed",)),
        Result("Damage", Tone.GOOD, ("hit",)),
        Result("Natural 1", Tone.BAD, ("stumble",)),
        Result("Miss", Tone.NEUTRAL),
    ),
    notes=(
        Note(
            Origin.TEXT,
            "Disarming (optional)",
            "On a 20 you may disarm in place of doing damage. If the foe makes an AGI save, the"
            " weapon flies d8 meters in a random direction; if not, it is destroyed.",
        ),
        *strike.NOTES,
    ),
    opening=Opening(across="foe_ac", down="attack_bonus"),
    describe=_describe,
)
