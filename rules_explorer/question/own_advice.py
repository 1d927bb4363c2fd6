"""The verdict, the rule of thumb and the map of a user's own fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules_explorer.errors import RuleError
from rules_explorer.fight.advice import Advice, Cue
from rules_explorer.fight.memory import recalled
from rules_explorer.fight.model import DecisionState, Fight, memory_of
from rules_explorer.fight.turns import FIRST_FOE, YOU, Play
from rules_explorer.question.fights import FightCalculator, chance_in, coach_for
from rules_explorer.question.figures import CLOSE_CHANCE, Aim
from rules_explorer.question.inputs import Choice, Given, Input
from rules_explorer.question.odds import Odds
from rules_explorer.question.presentation import Verdict
from rules_explorer.question.verdict import said
from rules_explorer.rolls.vetting import start_of
from rules_explorer.words import how_often, percent, points, spaced

_MOST_COLUMNS, _MOST_ROWS, _MOST_CUES = 24, 8, 10


def questions_of(fight: Fight[Any]) -> dict[str, list[str]]:
    """Each choice that can come up with its actions, in the order that a turn comes to them."""
    from rules_explorer.fight.engine import state_space  # a single blow starts faster without it

    found: dict[str, dict[str, None]] = {}
    for turns in state_space(fight).turns.values():
        for placed in turns.values():
            for point in reversed(placed.table.outline.points):
                found.setdefault(point.key.question, {}).update(dict.fromkeys(point.actions))
    return {question: list(actions) for question, actions in found.items() if len(actions) > 1}


def _best_play(calculator: FightCalculator[Any], given: Given) -> Fight[Any]:
    fight = calculator.option("best").rule(given)
    assert isinstance(fight, Fight)
    return fight


def refuse_a_stalemate(calculator: FightCalculator[Any], given: Given) -> None:
    from rules_explorer.fight.engine import solve_rounded

    (solution,) = solve_rounded(fight := _best_play(calculator, given))
    if solution.batch.flow[2][solution.at].any():
        raise RuleError(
            "This fight cannot always end: it comes to a point where no turn can hurt anyone. Give"
            " a turn an Outcome with dealt or taken.",
            start_of(vars(fight.rules)["design"].your_turn),
        )


def tell(given: Given, odds: Odds, _: Aim) -> Verdict:
    wins = {option: odds.figures[option.name]["win"] for option in odds.contenders}
    best, *others = wins
    worths = []
    for option in others:
        gap, trick = wins[best] - wins[option], option.label.removeprefix("No ")
        if option.name == "plain":
            worths.append(f"with no tricks it is {percent(wins[option])}")
        elif gap < CLOSE_CHANCE:
            worths.append(f"{trick} adds {'next to ' * bool(gap)}nothing")
        else:
            worths.append(f"{trick} is worth {points(gap)} ({percent(wins[option])} without it)")
    told = said(f"{'with best play ' * bool(others)}{how_often('you', 'win', wins[best])}", *worths)
    assert isinstance(odds.calculator, FightCalculator)
    fight = _best_play(odds.calculator, given)
    thumb = coach_for(fight).rule_of_thumb(_cues(fight))
    orders = {name: spaced(name) for actions in questions_of(fight).values() for name in actions}
    lines = [f"{question} {habit.in_words(orders)}" for question, habit in thumb.habits.items()]
    return told._replace(
        rule_of_thumb=" ".join(filter(None, [*lines, thumb.shortfall])) * bool(wins[best])
    )


def _cues(fight: Fight[Any]) -> dict[str, list[Cue]]:
    def you_have(most: int) -> Cue:
        return Cue(f"when you have {most} or fewer points left", lambda now: now.state.you <= most)

    def the_foe_has(most: int) -> list[Cue]:
        return [
            Cue(f"when the foe has {most} or less", lambda now: now.state.foes <= most),
            Cue(f"while the foe has over {most}", lambda now: now.state.foes > most),
        ]

    def is_remembered(name: str) -> Cue:
        def holds(now: DecisionState[Any]) -> bool:
            return recalled(fight.rules.kept, memory_of(now.state.condition), 0)[name] != 0

        return Cue(f"while {spaced(name)}", holds)

    cues = [
        *map(you_have, _levels(fight.you.points - 1, _MOST_CUES)),
        *(cue for most in fight.foes.fighters[0].thresholds for cue in the_foe_has(most)),
        *(is_remembered(each.name) for each in fight.rules.kept),
    ]
    return dict.fromkeys(questions_of(fight), cues)


def _levels(highest: int, most: int) -> list[int]:
    return list(range(highest, 0, -max(1, -(-highest // most))))[::-1]


def advice_inputs(questions: Mapping[str, Sequence[str]]) -> list[Input]:
    asked = {str(place): question for place, question in enumerate(questions)}
    return [Choice("now_asked", "The choice", "0", asked)] if asked else []


def advise(played: Callable[[Given], Fight[Any]], given: Given, settings: Given) -> Advice:
    fight = played(given)
    questions = questions_of(fight)
    question = next(iter(list(questions)[int(settings.now_asked) :]), "")
    places = [
        (yours, theirs)
        for theirs in reversed(_levels(fight.foes.total, _MOST_ROWS))
        for yours in _levels(fight.you.points, _MOST_COLUMNS)
    ]
    states = {
        (str(yours), str(theirs)): [
            fight.state(you=yours, foes=theirs, whose=w) for w in (YOU, FIRST_FOE)
        ]
        for yours, theirs in places
    }
    coach = coach_for(fight.knowing(state for both in states.values() for state in both))
    asked = {place: coach.first_asking(question, both) for place, both in states.items()}
    tips = {place: coach.tip(now) for place, now in asked.items() if now}
    labels = {
        name: (fight.rules.named(name), hue) for hue, name in enumerate(questions.get(question, ()))
    }
    plainly = chance_in(
        replace(fight, play=Play(always=tuple(each[0] for each in questions.values())))
    )
    worth = coach.worth_of(coach.rule_of_thumb(_cues(fight)), plainly, "playing with no tricks")
    worth += " The map is for a turn with nothing yet used up or remembered."
    return Advice(
        "Your points",
        "The foe's points",
        tips,
        labels,
        worth,
        (str(fight.you.points), str(fight.foes.total)),
    )
