"""What to do with a natural 20: damage, or disarm."""

from rules_explorer import words
from rules_explorer.dice.notation import parse
from rules_explorer.games.kloane.fighters import TARGET, Mark, Striker
from rules_explorer.games.kloane.rules import strike
from rules_explorer.games.kloane.rules.strike import attack, damage_roll, needed_in_form
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    Mean,
    Result,
    Tone,
)
from rules_explorer.question.inputs import Side
from rules_explorer.question.presentation import Pictures
from rules_explorer.question.records import Form, number, record
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import how_often, percent

FLIGHT = "d8"
NOTE = Note(
    Origin.TEXT,
    "Disarming (optional)",
    "On a 20 you may disarm in place of doing damage. If the foe makes an AGI save, the weapon"
    f" flies {FLIGHT} meters in a random direction; if not, it is destroyed.",
)


@record(Side.FOE)
class Twenty:
    you: Striker
    mark: Mark
    save: int = number("Foe's AGI save needs", 13, 2, 20)


def deal_damage(facts: Twenty) -> Node:
    return strike.swing(facts.you, facts.mark)


def disarm(facts: Twenty) -> Node:
    save = (
        roll("AGI save", "1d20", Score("save", facts.save), symbol="s")
        .case("made: it flies off", lambda face: face >= facts.save, Outcome(disarmed=True))
        .otherwise("failed", Outcome(disarmed=True, destroyed=True))
    )
    score = needed_in_form(facts.you, facts.mark)
    return attack(score, hit=damage_roll(facts.you.damage), twenty=save)


def _disarm_price(_: Twenty) -> str:
    flight = parse(FLIGHT).distribution
    return (
        f"That 20 does no damage. On a made save the weapon flies {flight.lowest} to"
        f" {flight.highest} m ({words.number(flight.mean)} on average), and can be picked up."
    )


def _describe(figures: Figures) -> str:
    damage = f"you deal {words.number(figures['damage'])} damage an attack"
    if not figures["disarmed"]:
        return damage
    return (
        f"{damage}, and disarm {how_often(figures['disarmed'])}"
        f" ({percent(figures['destroyed'] / figures['disarmed'])} of those weapons are destroyed)"
    )


CALCULATOR = Calculator[Twenty](
    "kloane.attack",
    "On a 20: disarm, or do damage?",
    inputs=Form(Twenty).asking_for(TARGET),
    options=(
        Option("damage", "Do damage", deal_damage, advice="take the damage on a 20"),
        Option("disarm", "Disarm", disarm, advice="disarm on a 20", price=_disarm_price),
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
    notes=(NOTE, *strike.NOTES),
    describe=_describe,
    pictures=Pictures(
        results=(
            Result("Disarm", Tone.FAIR, ("disarmed",)),
            Result("Damage", Tone.GOOD, ("hit",)),
            Result("Natural 1", Tone.BAD, ("stumble",)),
            Result("Miss", Tone.NEUTRAL),
        ),
        across="foe_ac",
        down="attack_bonus",
    ),
)
