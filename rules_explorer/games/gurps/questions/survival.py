"""Lost Hit Points and Fatigue Points: staying alive, and staying up."""

from functools import partial

from rules_explorer.games.gurps.dials import ScoreDials
from rules_explorer.games.gurps.fighters import SO_FAR, Dodger, Grit, Strength
from rules_explorer.games.gurps.rules import condition, dodge
from rules_explorer.games.gurps.rules.condition import (
    cheat_death, depth, fp_now, hp_now, is_dead, is_unconscious, keep_going,
)  # fmt: skip
from rules_explorer.games.gurps.rules.dice import ROLL_NOTE
from rules_explorer.games.gurps.rules.guards import FOURTH_EDITION_NOTE
from rules_explorer.rules import (
    NOTHING, Aim, Calculator, Chance, Form, Node, Odds, Option, Outcome, Pictures, Plain, Result,
    Roll, Tone, Verdict, Voice, number, record,
)  # fmt: skip
from rules_explorer.rules.rolls import LOWEST_SCORE, number_to_roll
from rules_explorer.rules.words import counted, how_often, in_figures, listed, said, to_roll


@record(fold=SO_FAR)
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


def _tell(plight: Plight, odds: Odds, _: Aim) -> Verdict:
    health, fighting = plight.you.health, odds.figures["fight_on"]
    pools = f"At {in_figures(hp_now(health))} HP and {in_figures(fp_now(health))} FP"
    if is_dead(health):
        return said(f"{pools} you are dead")
    living = ""
    if depth(health):
        rolls = counted(depth(health), "HT roll")
        living = f"First make {rolls} to live: {how_often('you', 'survive', fighting['alive'])}"
    if is_unconscious(health):
        return said(f"{pools} you are unconscious", living)
    scores = (
        f"{pools} you have Dodge {in_figures(fighting['dodge'])}, Move {fighting['move']}"
        f" and ST {fighting['st']}"
    )
    each_turn = keep_going(health, plight.grit, 1, NOTHING)
    needed = [node.source.scores[0] for node in each_turn.walk() if isinstance(node, Roll)]
    if not needed:
        return said("Fight on: you need no roll to stay up", scores)
    lasting = how_often("you", f"last {counted(plight.turns, 'turn')}", fighting["still_up"])
    if any(score.value < LOWEST_SCORE for score in needed):
        return said("Do nothing: you pass out as soon as you act", living, scores)
    rolls = listed(f"{to_roll(number_to_roll(each.value))} on {each.base_label}" for each in needed)
    return said(
        f"To fight on, roll {rolls} each turn: {lasting}",
        living,
        "Fail a turn's roll and you pass out. If you do nothing, you skip that roll"
        + ", but not the roll to live" * bool(living),
        scores,
    )


CALCULATOR = Calculator[Plight](
    "gurps.survival",
    "I am badly hurt. Can I fight on?",
    inputs=Form(Plight),
    main_inputs=("hp", "hp_lost", "fp", "fp_lost", "ht", "turns"),
    at_hand=("fp_lost", "turns"),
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
    voice=Voice(_tell, featured=lambda _: "fight_on"),
    pictures=Pictures(
        results=(
            Result("Still up", Tone.GOOD, ("still_up",)),
            Result("Down, but alive", Tone.POOR, ("alive",)),
            Result("Dead", Tone.BAD),
        ),
        opens_on="sweep",
        across="hp_lost",
        down="ht",
        hero="Bleeding sellsword",
    ),
)
