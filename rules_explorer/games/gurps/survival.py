"""Lost Hit Points and Fatigue Points: staying alive, and staying up."""

from functools import partial

from rules_explorer.games.gurps import condition
from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps.condition import depth, fp_now, hp_now, is_dead, is_unconscious
from rules_explorer.games.gurps.dice import ROLL_NOTE, success_roll
from rules_explorer.games.gurps.scores import dodge_base
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Plain, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import counted, how_often, number


def survive(given: Given, *, fighting: bool) -> Node:
    strength = Outcome(st=condition.st_now(given))
    if is_dead(given):
        return strength
    if is_unconscious(given):
        return strength + _cheat_death(given, NOTHING)
    dodge = condition.slowed(dodge_base(given), given).value
    up = _keep_going(given) if fighting else Outcome(still_up=True)
    return strength + Outcome(dodge=dodge, move=condition.move_now(given)) + _cheat_death(given, up)


def _cheat_death(given: Given, then: Node) -> Node:
    alive = Outcome(alive=True) + then
    return _every_time(depth(given), "HT roll to live", Score("HT", given.ht), alive, "L")


def _keep_going(given: Given) -> Node:
    up: Node = Outcome(still_up=True)
    if fp_now(given) <= 0:
        up = _every_time(given.turns, "Will roll to act", Score("Will", given.will), up, "W")
    if hp_now(given) <= 0:
        score = Score("HT", given.ht).plus("multiples of HP below 0", -depth(given))
        up = _every_time(given.turns, "HT roll to stay up", score, up, "H")
    return up


def _every_time(times: int, name: str, score: Score, then: Node, symbol: str) -> Node:
    for _ in range(times):
        then = success_roll(name, score, then, symbol=symbol)
    return then


def _describe(figures: Figures) -> str:
    if not figures["still_up"]:
        return "you are down"
    return f"you are still up at the end {how_often(figures['still_up'])}"


def _state(odds: Odds) -> str:
    given, figures = odds.given, odds.figures["fight_on"]
    pools = f"At {number(hp_now(given))} HP and {number(fp_now(given))} FP"
    if is_dead(given):
        return f"{pools} you are dead."
    living = f"you live {how_often(figures['alive'])}, and " if depth(given) else ""
    if is_unconscious(given):
        return f"{pools} {living}you are unconscious."
    scores = f"Dodge {figures['dodge']}, Move {figures['move']} and ST {figures['st']}"
    resting = ""
    if figures["still_up"] < odds.figures["do_nothing"]["still_up"]:
        resting = f" Fighting on for {counted(given.turns, 'turn')}, {_describe(figures)}."
    return f"{pools} {living}you have {scores}.{resting}"


def _headline(odds: Odds) -> str:
    fighting, resting = (odds.figures[name]["still_up"] for name in ("fight_on", "do_nothing"))
    if not resting:
        return "You are out of the fight."
    if fighting == resting:
        return "Fighting on adds no risk of passing out."
    return f"Do nothing, and you stay up {how_often(resting)}."


CALCULATOR = Calculator(
    "gurps.survival",
    "I am badly hurt. Can I fight on?",
    inputs=(*i.CONDITION, i.HT, i.WILL, i.SPEED, i.BONUS, i.MOVE, i.ST, i.TURNS),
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
    results=(
        Result("Still up", Tone.GOOD, ("still_up",)),
        Result("Down, but alive", Tone.POOR, ("alive",)),
        Result("Dead", Tone.BAD),
    ),
    notes=(
        *condition.NOTES,
        Note(
            Origin.TEXT,
            "At 0 HP or less",
            "Each turn that you do anything, roll HT or pass out, at −1 for"
            " each full multiple of HP"
            " below 0.",
        ),
        Note(
            Origin.TEXT,
            "Death",
            "Roll HT or die at −1 × HP, and at each further multiple. At −5 × HP there is no roll.",
        ),
        Note(
            Origin.TEXT, "At 0 FP or less", "Each turn that you do anything, roll Will or collapse."
        ),
        ROLL_NOTE,
    ),
    opening=Opening("sweep", across="hp_lost", down="ht"),
    headline=_headline,
    featured=lambda _: "fight_on",
    remark=_state,
)
