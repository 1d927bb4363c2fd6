"""Boil best play down to a rule of thumb: a few lines of 'do this when that'."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.fight.model import State
from rules_explorer.fight.solver import Solution
from rules_explorer.words import percent, sentence

MAX_LINES = 3
ALWAYS = ""
WORTH_A_LINE = 0.02  # of what the simplest play gives up

Conditions = Mapping[str, Callable[[State], bool]]
Line = tuple[str, str]
"""A condition, and the choice to make when it holds and the choice is allowed."""

_Regrets = Mapping[tuple[frozenset[str], tuple[str, ...]], Mapping[str, float]]


class Habit(NamedTuple):
    lines: tuple[Line, ...]
    value: Fraction
    """The exact chance of the goal when the lines are followed."""


def rule_of_thumb(solution: Solution, conditions: Conditions) -> Habit:
    """Add, one at a time, the line that removes the most regret; then play the lines out."""
    with progress.stage(0, 0.5):
        regrets = _regrets_by_kind(solution, conditions)
    choices = list(dict.fromkeys(choice for _, allowed in regrets for choice in allowed))
    candidates = [(condition, choice) for condition in (ALWAYS, *conditions) for choice in choices]
    lines: tuple[Line, ...] = ()
    least_gain = WORTH_A_LINE * _regret(lines, regrets)
    while candidates and len(lines) < MAX_LINES:
        longer = min(
            ((*lines[:i], line, *lines[i:]) for line in candidates for i in range(len(lines) + 1)),
            key=lambda tried: _regret(tried, regrets),
        )
        if _regret(lines, regrets) - _regret(longer, regrets) <= least_gain:
            break
        lines = longer

    def follow(state: State, allowed: Sequence[str]) -> str:
        return _pick(lines, lambda condition: conditions[condition](state), allowed)

    with progress.stage(0.5, 1):
        return Habit(lines, Solution(solution.fight.following(follow)).chance(solution.fight.goal))


def in_words(habit: Habit, orders: Mapping[str, str], simplest: str) -> str:
    """`orders` has each choice as a command; `simplest` is the choice when no line applies."""
    lines = [f"{orders[choice]} {when or 'if you can'}" for when, choice in habit.lines]
    return sentence("; otherwise ".join([*lines, orders[simplest]]))


def share_kept(habit: Habit, best: Fraction, baseline: Fraction, baseline_name: str) -> str:
    gain = f"best play's gain over {baseline_name} ({percent(baseline)} to {percent(best)})"
    if best == baseline:
        return f"No plan does better than {baseline_name} ({percent(best)})."
    if habit.value <= baseline:
        return (
            f"The rule of thumb gives {percent(habit.value)}, and keeps none"
            f" of {gain}: follow the map."
        )
    share = (habit.value - baseline) / (best - baseline)
    kept = "all" if share == 1 else percent(share)
    return f"The rule of thumb gives {percent(habit.value)}, and keeps {kept} of {gain}."


def _regrets_by_kind(solution: Solution, conditions: Conditions) -> _Regrets:
    """Decisions that no condition can tell apart count as one."""
    kinds: dict[tuple[frozenset[str], tuple[str, ...]], dict[str, float]] = {}
    for state, costs in solution.regrets():
        holding = frozenset(name for name, holds in conditions.items() if holds(state))
        sums = kinds.setdefault((holding, tuple(costs)), defaultdict(float))
        for choice, cost in costs.items():
            sums[choice] += cost
    return kinds


def _regret(lines: Sequence[Line], regrets: _Regrets) -> float:
    return sum(
        costs[_pick(lines, holding.__contains__, allowed)]
        for (holding, allowed), costs in regrets.items()
    )


def _pick(lines: Sequence[Line], holds: Callable[[str], bool], allowed: Sequence[str]) -> str:
    for condition, choice in lines:
        if choice in allowed and (condition == ALWAYS or holds(condition)):
            return choice
    return allowed[0]
