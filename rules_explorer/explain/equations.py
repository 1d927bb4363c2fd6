"""The working of a fight: the equation of its first state, and of its first real decision."""

from collections import Counter
from fractions import Fraction

from rules_explorer.explain.steps import Step
from rules_explorer.fight.model import Move, State
from rules_explorer.fight.solver import Solution
from rules_explorer.rolls.tree import Outcome
from rules_explorer.words import brief, percent

METHOD = (
    "A state is worth the sum, over what can come next, of its chance times its worth. Where there"
    " is a choice, the best one counts. A round of misses leads back to the same state, so those"
    " few equations are solved together, and no fight is cut short."
)


def equations(solution: Solution) -> list[Step]:
    fight = solution.fight
    steps = [_state(solution, fight.start, "At the start")]
    for state in solution.states:
        choices = fight.moves(state)
        if not isinstance(choices, Outcome) and len(choices) > 1:
            return [*steps, _state(solution, state, "A decision")]
    return steps


def _state(solution: Solution, state: State, title: str) -> Step:
    choices, worths = solution.fight.moves(state), solution.choices(state)
    steps = []
    for choice, move in () if isinstance(choices, Outcome) else choices.items():
        chosen = (
            " (the best choice)" if len(worths) > 1 and choice == solution.choice(state) else ""
        )
        steps.append(_choice(solution, choice + chosen, move, worths[choice]))
    value = solution.value(state)
    worth = f"worth {percent(value)}: {brief(value)}"
    return Step(f"{title}: {solution.fight.describe(state)}", worth, steps=steps)


def _choice(solution: Solution, title: str, move: Move, worth: Fraction) -> Step:
    ways: Counter[State] = Counter()
    for count, after in zip(*move, strict=True):
        ways[after] += count
    chances = {after: Fraction(count, ways.total()) for after, count in ways.items()}
    worths = {after: percent(solution.value(after)) for after in chances}
    terms = " + ".join(f"{brief(chance)} × {worths[after]}" for after, chance in chances.items())
    steps = [
        Step(solution.fight.describe(after), f"worth {worths[after]}", chance)
        for after, chance in chances.items()
    ]
    return Step(title, f"{terms} = {percent(worth)}", steps=steps, long=True)
