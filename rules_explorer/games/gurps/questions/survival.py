"""Lost Hit Points and Fatigue Points: staying alive, and staying up."""

from functools import partial

from rules_explorer import words
from rules_explorer.games.gurps.dials import ScoreDials
from rules_explorer.games.gurps.fighters import Dodger, Grit, Strength
from rules_explorer.games.gurps.rules import condition, dodge
from rules_explorer.games.gurps.rules.condition import (
    cheat_death,
    depth,
    fp_now,
    hp_now,
    is_dead,
    is_unconscious,
    keep_going,
)
from rules_explorer.games.gurps.rules.dice import ROLL_NOTE
from rules_explorer.games.gurps.rules.guards import FOURTH_EDITION_NOTE
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import (
    Aim,
    Chance,
    Figures,
    FiguresByOption,
    Plain,
    Result,
    Tone,
)
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form, number, record
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import counted, how_often


@record()
class Plight:
    you: Dodger
    grit: Grit
    strength: Strength
    dials: ScoreDials
    turns: int = number("Turns", 3, 1, 20)


def survive(plight: Plight, *, fighting: bool) -> Node:
    you, health, alive = plight.you, plight.you.health, Outcome(alive=True)
    strength = Outcome(st=condition.st_now(plight.strength, health))
    if is_dead(health):
        return strength
    if is_unconscious(health):
        return strength + cheat_death(health, plight.grit, alive)
    score = dodge.plain_dodge_score(you, plight.dials)
    agility = Outcome(dodge=score.value, move=condition.move_now(you))
    up = keep_going(health, plight.grit, plight.turns if fighting else 0, Outcome(still_up=True))
    return strength + agility + cheat_death(health, plight.grit, alive + up)


def _how_you_stand(plight: Plight, figures: FiguresByOption) -> str:
    health, fighting = plight.you.health, figures["fight_on"]
    pools = f"At {words.number(hp_now(health))} HP and {words.number(fp_now(health))} FP"
    if is_dead(health):
        return f"{pools} you are dead."
    living = f"you live {how_often(fighting['alive'])}, and " if depth(health) else ""
    if is_unconscious(health):
        return f"{pools} {living}you are unconscious."
    scores = (
        f"Dodge {words.number(fighting['dodge'])}, Move {fighting['move']} and ST {fighting['st']}"
    )
    resting = ""
    if fighting["still_up"] < figures["do_nothing"]["still_up"]:
        resting = f" Fighting on for {counted(plight.turns, 'turn')}, {_describe(fighting)}."
    return f"{pools} {living}you have {scores}.{resting}"


def _headline(_: Plight, figures: FiguresByOption) -> str:
    fighting, resting = (figures[name]["still_up"] for name in ("fight_on", "do_nothing"))
    if not resting:
        return "You are out of the fight."
    if fighting == resting:
        return "Fighting on adds no risk of passing out."
    return f"Do nothing, and you stay up {how_often(resting)}."


def _describe(figures: Figures) -> str:
    if not figures["still_up"]:
        return "you are down"
    return f"you are still up at the end {how_often(figures['still_up'])}"


CALCULATOR = Calculator[Plight](
    "gurps.survival",
    "I am badly hurt. Can I fight on?",
    inputs=Form(Plight),
    main_inputs=("hp", "hp_lost", "fp", "fp_lost", "ht", "turns"),
    options=(
        Option("fight_on", "Fight on", partial(survive, fighting=True), hue=1),
        Option(
            "do_nothing",
            "Do nothing",
            partial(survive, fighting=False),
            price=lambda _: "You take no action on these turns.",
            hue=0,
        ),
    ),
    figures=(
        Chance("still_up", "Still up"),
        Chance("alive", "Alive"),
        Plain("dodge", "Dodge"),
        Plain("move", "Move"),
        Plain("st", "ST"),
    ),
    aims=(Aim("stay_up", "stay up", ("still_up",)),),
    notes=(
        *dodge.NOTES,
        FOURTH_EDITION_NOTE,
        *condition.COLLAPSE_NOTES,
        condition.DEATH_NOTE,
        ROLL_NOTE,
    ),
    voice=Voice(headline=_headline, featured=lambda _: "fight_on", remark=_how_you_stand),
    pictures=Pictures(
        results=(
            Result("Still up", Tone.GOOD, ("still_up",)),
            Result("Down, but alive", Tone.POOR, ("alive",)),
            Result("Dead", Tone.BAD),
        ),
        opens_on="sweep",
        across="hp_lost",
        down="ht",
    ),
)
