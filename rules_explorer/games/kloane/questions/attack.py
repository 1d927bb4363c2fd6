"""What to do with a natural 20: damage, or disarm."""

from functools import partial

from rules_explorer.games.kloane import fight
from rules_explorer.games.kloane.fight import Melee
from rules_explorer.games.kloane.questions.fight import OUTLOOK_NOTE, chances_to_win
from rules_explorer.games.kloane.rules import strike
from rules_explorer.games.kloane.rules.disarming import DISARMING_NOTE, FLIGHT, agility_save
from rules_explorer.games.kloane.rules.strike import swing
from rules_explorer.rules import (
    YOU, Aim, Calculator, Chance, FirstAction, Form, Mean, Node, Odds, Option, Outlook, Pictures,
    Result, Tone, Turn, Verdict, Voice, with_facts,
)  # fmt: skip
from rules_explorer.rules.rolls import parse
from rules_explorer.rules.words import contest, in_figures, percent, said, to_the_aim


def deal_damage(facts: Melee) -> Node:
    return swing(facts.you.striker, facts.foe.target).at(facts.foe.target)


def disarm(facts: Melee) -> Node:
    return swing(facts.you.striker, facts.foe.target).at(
        facts.foe.target, agility_save(facts.foe.grip.save)
    )


def _fight_after(disarms: bool, facts: Melee) -> FirstAction:
    """The 20 is your first attack of the fight, and you may disarm on later ones too."""
    fight = with_facts(facts, {"disarming": True}).fought().joined(whose=YOU)
    twenty = facts.swings[0].twenty(facts.foe.target)
    tree = agility_save(facts.foe.grip.save) if disarms else twenty
    change = facts.combat.swung(fight.you, fight.foes.fighters[0])
    return fight.opening_with(Turn("roll a 20", tree, change))


def _disarm_price(_: Melee) -> str:
    flight = parse(FLIGHT).distribution
    return (
        f"That 20 does no damage. On a made save the weapon flies {flight.lowest} to"
        f" {flight.highest} m ({in_figures(flight.mean)} on average), and can be picked up."
    )


def _tell(facts: Melee, odds: Odds, aim: Aim) -> Verdict:
    """The 20 is on the table already."""
    target, save = facts.foe.target, facts.foe.grip.save
    blow = swing(facts.you.striker, target).twenty(target).mean("damage")
    disarming = odds.figures["disarm"]
    dealt = f"{'normal' if target.psychic else 'double'} damage, {in_figures(blow)} on average"
    taken = (
        f"the foe loses the weapon for certain, and unless he rolls {save} or more it is"
        f" destroyed ({percent(disarming['destroyed'] / disarming['disarmed'])})"
    )
    if contest(odds, aim).best.name == "disarm":
        return said(
            to_the_aim(odds, aim, "disarm"), chances_to_win(odds), taken, f"You give up {dealt}"
        )
    return said(
        to_the_aim(odds, aim, f"deal {dealt}"),
        chances_to_win(odds),
        "A 20 is not doubled on this target" if target.psychic else "",
        f"If you disarm instead you do no damage, but {taken}",
    )


CALCULATOR = Calculator[Melee](
    "kloane.attack",
    "On a 20: disarm, or do damage?",
    inputs=Form(Melee).without("disarming", "first"),
    main_inputs=("attack_bonus", "damage", "foe_ac", "save", "foes", "foe_hp", "foes_psychic"),
    options=(
        Option("damage", "Deal damage", deal_damage, fight=partial(_fight_after, False)),
        Option("disarm", "Disarm", disarm, price=_disarm_price, fight=partial(_fight_after, True)),
    ),
    figures=(
        Chance("hit", "Hit"),
        Mean("damage", "Damage"),
        Chance("disarmed", "Foe disarmed"),
        Chance("destroyed", "Weapon destroyed"),
        Chance("stumble", "You roll a 1", better="lower"),
        Outlook("win", "Win the fight, after the 20"),
    ),
    aims=(
        Aim("win", "win the fight", ("win", "damage")),
        Aim("most_damage", "deal the most damage", ("damage",)),
        Aim("take_weapon", "take the foe's weapon", ("disarmed", "damage")),
    ),
    notes=(DISARMING_NOTE, *strike.NOTES, OUTLOOK_NOTE, *fight.NOTES),
    voice=Voice(_tell),
    pictures=Pictures(
        results=(
            Result("Disarm", Tone.FAIR, ("disarmed",)),
            Result("Damage", Tone.GOOD, ("hit",)),
            Result("Natural 1", Tone.BAD, ("stumble",)),
            Result("Miss", Tone.NEUTRAL),
        ),
        caption="The chance to win is from a 20 on your first attack. The other odds are those of"
        " a whole attack, before the d20 is rolled.",
        across="foe_ac",
        down="attack_bonus",
    ),
)
