"""Boil best play down to a rule of thumb: a few lines of 'do this when that'."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules_explorer.fight.solution import Dilemma
from rules_explorer.words import sentence

MAX_CLAUSES = 3
ALWAYS = ""
SHARE_FOR_A_CLAUSE, CHANCE_FOR_A_CLAUSE = 0.02, 0.001
"""A clause must win back this share of what the simplest play gives up, or this much outright."""

Cues = Mapping[str, Callable[[Dilemma], bool]]
"""What a player can tell at a glance, each in words."""
Clause = tuple[str, str]
"""A cue, and the choice to make when it holds and the choice is allowed."""

_Regrets = Mapping[tuple[frozenset[str], tuple[str, ...]], Mapping[str, float]]


class Habit(NamedTuple):
    clauses: tuple[Clause, ...]
    cues: Cues
    always_allowed: frozenset[str]

    def choose(self, dilemma: Dilemma, allowed: Sequence[str]) -> str:
        return _pick(self.clauses, lambda cue: self.cues[cue](dilemma), allowed)

    def in_words(self, orders: Mapping[str, str], simplest: str) -> str:
        """`orders` has each choice as a command; `simplest` is the choice when no cue holds."""
        clauses = []
        for choice, run in groupby(self.clauses, lambda clause: clause[1]):
            cues = [cue for cue, _ in run]
            if ALWAYS in cues and choice in self.always_allowed:
                simplest = choice
                break
            clauses.append(
                f"{orders[choice]} {'if you can' if ALWAYS in cues else ', or '.join(cues)}"
            )
        if not clauses:
            return sentence(f"{orders[simplest]} every time")
        return sentence("; otherwise ".join([*clauses, orders[simplest]]))


def rule_of_thumb(costs: Mapping[Dilemma, Mapping[str, float]], cues: Cues) -> Habit:
    """Add, one at a time, the clause that removes the most regret."""
    regrets = _regrets_by_kind(costs, cues)
    choices = list(dict.fromkeys(choice for _, allowed in regrets for choice in allowed))
    candidates = [(cue, choice) for cue in (ALWAYS, *cues) for choice in choices]
    clauses: tuple[Clause, ...] = ()
    least_gain = min(SHARE_FOR_A_CLAUSE * _regret(clauses, regrets), CHANCE_FOR_A_CLAUSE)
    while candidates and len(clauses) < MAX_CLAUSES:
        longer = [
            (*clauses[:place], clause, *clauses[place:])
            for clause in candidates
            for place in range(len(clauses) + 1)
        ]
        best = min(longer, key=lambda tried: round(_regret(tried, regrets), 12))  # a tie stays one
        if _regret(clauses, regrets) - _regret(best, regrets) <= least_gain:
            break
        clauses = best
    return Habit(clauses, cues, frozenset(choices).intersection(*costs.values()))


def _regrets_by_kind(costs: Mapping[Dilemma, Mapping[str, float]], cues: Cues) -> _Regrets:
    """Dilemmas that no cue can tell apart count as one."""
    kinds: dict[tuple[frozenset[str], tuple[str, ...]], dict[str, float]] = {}
    for dilemma, by_choice in costs.items():
        if len(by_choice) > 1:
            holding = frozenset(cue for cue, holds in cues.items() if holds(dilemma))
            sums = kinds.setdefault((holding, tuple(by_choice)), defaultdict(float))
            for choice, cost in by_choice.items():
                sums[choice] += cost
    return kinds


def _regret(clauses: Sequence[Clause], regrets: _Regrets) -> float:
    return sum(
        costs[_pick(clauses, holding.__contains__, allowed)]
        for (holding, allowed), costs in regrets.items()
    )


def _pick(clauses: Sequence[Clause], holds: Callable[[str], bool], allowed: Sequence[str]) -> str:
    for cue, choice in clauses:
        if choice in allowed and (cue == ALWAYS or holds(cue)):
            return choice
    return allowed[0]
