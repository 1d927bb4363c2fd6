"""What to do with a natural 20: damage, or disarm."""

from rules_explorer import words
from rules_explorer.dice.notation import parse
from rules_explorer.games.authoring import (
    Aim, Calculator, Chance, Form, Mean, Node, Note, Odds, Option, Origin, Outcome, Pictures,
    Result, Score, Side, Tone, Verdict, Voice, contest, number, record, roll, said, to_the_aim,
)  # fmt: skip
from rules_explorer.games.kloane.fighters import Mark, Striker
from rules_explorer.games.kloane.rules import strike
from rules_explorer.games.kloane.rules.strike import attack, damage_roll, needed_in_form
from rules_explorer.words import percent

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


def _tell(facts: Twenty, odds: Odds, aim: Aim) -> Verdict:
    """The 20 is on the table already."""
    blow = damage_roll(facts.you.damage, doubled=not facts.mark.psychic).mean("damage")
    disarming = odds.figures["disarm"]
    dealt = (
        f"{'normal' if facts.mark.psychic else 'double'} damage, {words.number(blow)} on average"
    )
    taken = (
        f"the foe loses the weapon for certain, and unless he rolls {facts.save} or more it is"
        f" destroyed ({percent(disarming['destroyed'] / disarming['disarmed'])})"
    )
    if contest(odds, aim).best.name == "disarm":
        return said(to_the_aim(odds, aim, "disarm"), taken, f"You give up {dealt}")
    return said(
        to_the_aim(odds, aim, f"deal {dealt}"),
        "A 20 is not doubled on this target" if facts.mark.psychic else "",
        f"If you disarm instead you do no damage, but {taken}",
    )


CALCULATOR = Calculator[Twenty](
    "kloane.attack",
    "On a 20: disarm, or do damage?",
    inputs=Form(Twenty),
    options=(
        Option("damage", "Deal damage", deal_damage),
        Option("disarm", "Disarm", disarm, price=_disarm_price),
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
    voice=Voice(_tell),
    pictures=Pictures(
        results=(
            Result("Disarm", Tone.FAIR, ("disarmed",)),
            Result("Damage", Tone.GOOD, ("hit",)),
            Result("Natural 1", Tone.BAD, ("stumble",)),
            Result("Miss", Tone.NEUTRAL),
        ),
        caption="These are the odds of a whole attack, before the d20 is rolled.",
        across="foe_ac",
        down="attack_bonus",
    ),
)
