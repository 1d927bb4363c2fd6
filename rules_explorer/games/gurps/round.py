"""Several attackers and one retreat: which defense to use on each blow."""

from collections.abc import Callable, Sequence
from itertools import product

from rules_explorer.fight.advice import Advice, Advisor, tip_for
from rules_explorer.fight.habit import in_words, rule_of_thumb, share_kept
from rules_explorer.fight.model import Fight
from rules_explorer.fight.solver import Solution
from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps import score_notes
from rules_explorer.games.gurps.defenses import ACROBATIC_NOTE, DEFENSES
from rules_explorer.games.gurps.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.footwork import RETREAT_NOTES
from rules_explorer.games.gurps.onslaught import NO_DEFENSE, State, choice_name, defend, onslaught
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.words import how_often, percent

HABITS = ("dodge", "block", "parry")


def every_time(defense: str) -> Callable[[Given], Fight]:
    def retreat_at_once(_: State, allowed: Sequence[str]) -> str:
        return allowed[-1]

    def rule(given: Given) -> Fight:
        defend(given, defense, retreating=False, blocks=0, parries=0)  # Forbidden if it never works
        return onslaught(given, (defense,)).following(retreat_at_once)

    return rule


def best_play(given: Given) -> Fight:
    return onslaught(given, tuple(DEFENSES))


def advise(given: Given) -> Advice:
    solution = Solution(best_play(given))
    met = [state for state in solution.states if state.defending and solution.reaches(state)]
    tips = {
        (str(given.attackers - state.attacks_left), _spent(given, state)): tip_for(solution, state)
        for state in met
    }
    labels, orders = {NO_DEFENSE: ("No defense", 0)}, {NO_DEFENSE: "hope for a miss"}
    for (name, defense), retreating in product(DEFENSES.items(), (False, True)):
        choice = choice_name(name, retreating)
        labels[choice] = (choice, defense.hue)
        orders[choice] = defense.order + (" with a retreat" if retreating else "")
    conditions: dict[str, Callable[[State], bool]] = {
        "if you have not parried yet": lambda state: not state.parries,
        "if you have parried at most once": lambda state: state.parries <= 1,
        "if you have not blocked yet": lambda state: not state.blocks,
        "on the last attack": lambda state: not state.attacks_left,
        "on the last two attacks": lambda state: state.attacks_left <= 1,
    }
    habit = rule_of_thumb(solution, conditions)
    simplest = next(iter(solution.choices(met[0])))
    thumb, worth = in_words(habit, orders, simplest), ""
    odds = Odds(CALCULATOR, given)
    if fixed := _best_habit(odds):
        baseline = odds.figures[fixed.name]["untouched"]
        worth = share_kept(habit, solution.chance("untouched"), baseline, f"“{fixed.label}”")
    return Advice("Attack number", "Used so far", tips, labels, thumb, worth)


def _spent(given: Given, state: State) -> str:
    counts = [
        f"{name} ×{n}" for name, n in (("parry", state.parries), ("block", state.blocks)) if n
    ]
    once = ["retreat"] * (given.can_retreat and not state.retreat)
    once += ["Acrobatics"] * (given.acrobatics > 0 and not state.acrobatics)
    return " / ".join(", ".join(part) for part in (counts, once) if part) or "nothing"


def _best_habit(odds: Odds) -> Option | None:
    habits = [option for option in odds.contenders if option.name in HABITS]
    return max(habits, key=lambda option: odds.figures[option.name]["untouched"], default=None)


def _against_habits(odds: Odds) -> str:
    habit = _best_habit(odds)
    if habit is None:
        return "No defense is allowed here, so only their misses can save you."
    fixed = odds.figures[habit.name]["untouched"]
    if fixed == odds.figures["best"]["untouched"]:
        first = ", with the retreat on the first," if odds.given.can_retreat else ""
        return f"“{habit.label}”{first} does just as well."
    return f"The best fixed habit, “{habit.label}”, gets {percent(fixed)}."


CALCULATOR = Calculator(
    "gurps.round",
    "Several attackers, one retreat: what is my plan?",
    inputs=(*i.DEFENDER, *i.SURROUNDINGS, i.ATTACKERS, i.ATTACK_SKILL, i.CAN_RETREAT, i.WEAPONS),
    main_inputs=(
        *("speed", "weapon_skill", "shield_skill", "acrobatics"),
        *("attackers", "attack_skill", "can_retreat"),
    ),
    options=(
        *(Option(n, f"Always {n}", every_time(n), hue=DEFENSES[n].hue) for n in HABITS),
        Option("best", "Best play", best_play, hue=3),
    ),
    figures=(Chance("untouched", "Untouched"),),
    aims=(Aim("untouched", "come through untouched", ("untouched",)),),
    results=(Result("Untouched", Tone.GOOD, ("untouched",)), Result("Hit", Tone.POOR)),
    notes=(
        Note(
            Origin.RULING,
            "The round",
            "Each foe attacks once. A miss or a critical hit uses up no"
            " defense. You have one retreat"
            " and one Acrobatic Dodge; the fixed habits retreat on the"
            " first defense that they roll.",
        ),
        *score_notes.NOTES,
        ACROBATIC_NOTE,
        *RETREAT_NOTES,
        *CRITICAL_NOTES,
    ),
    opening=Opening("map", across="attackers"),
    headline=lambda odds: (
        f"With best play you come through untouched {how_often(odds.figures['best']['untouched'])}."
    ),
    featured=lambda _: "best",
    remark=_against_habits,
    is_fight=True,
    advisor=Advisor((), advise),
)
