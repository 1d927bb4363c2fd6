"""The way into the engine: fights in, solutions out."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from rules_explorer import progress
from rules_explorer.errors import Forbidden, TooLarge
from rules_explorer.fight.exact.solver import ExactSolution
from rules_explorer.fight.model import Fight, FirstAction, State, Transition
from rules_explorer.fight.pools import can_spend
from rules_explorer.fight.size import batches, is_small, refuse_if_too_large, size_of
from rules_explorer.fight.solution import Onward, Solution
from rules_explorer.fight.space import StateSpace
from rules_explorer.fight.tables import Action, Table, table_of
from rules_explorer.rolls.throws import Throws
from rules_explorer.rolls.tree import NOTHING, Both, Branch, Decision, Node, Outcome, Roll, Source

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution

Problem = Fight | FirstAction

_in_use: WeakValueDictionary[StateSpace, RoundedSolution] = WeakValueDictionary()
"""So that an answer's advice reads the solution that its figures came from."""


@lru_cache(maxsize=128)
def state_space(fight: Fight) -> StateSpace:
    with no_collecting():
        return StateSpace(fight)


@contextmanager
def no_collecting() -> Iterator[None]:
    """Tables are many small objects and no garbage, so looking for it only takes time."""
    if was_on := gc.isenabled():  # or else another thread may be about to turn it on again
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def solve_all(problems: Sequence[Problem], *, exact: bool) -> list[Solution | Node]:
    """A first action gives its tree, with the rest of the fight at each tip.

    Raises TooLarge at once if they would take too long together.
    """
    fights = _fights_of(problems)
    solved = dict(zip(fights, solve(list(fights.values()), exact=exact), strict=True))
    return [
        solved[each] if isinstance(each, Fight) else _played_out(each, solved[each.fight])
        for each in problems
    ]


def solve(fights: Sequence[Fight], *, exact: bool) -> Sequence[Solution]:
    if not exact:
        return solve_rounded(*fights)
    spaces = [state_space(fight) for fight in fights]
    refuse_if_too_large(distinct := list(dict.fromkeys(spaces)), exact=True)
    solved = dict(zip(distinct, progress.in_stages(ExactSolution, distinct), strict=True))
    return [solved[space] for space in spaces]


def solve_rounded(*fights: Fight) -> list[RoundedSolution]:
    refuse_if_too_large([state_space(fight) for fight in dict.fromkeys(fights)], exact=False)
    return _rounded(fights)


@contextmanager
def solved_ahead(answers: Sequence[Sequence[Problem]]) -> Iterator[None]:
    """Inside, the small fights of these answers are solved already, by the rounded pass."""
    small = []
    with no_collecting():
        for problems in answers:
            with suppress(TooLarge):
                small += [f for f in _fights_of(problems).values() if is_small(state_space(f))]
        kept = _rounded(small)
    yield
    kept.clear()


def _rounded(fights: Sequence[Fight]) -> list[RoundedSolution]:
    from rules_explorer.fight.rounded.solver import solved_together

    spaces = [state_space(fight) for fight in fights]
    known = {space: _in_use.get(space) for space in spaces}
    unsolved = list(batches([space for space, solution in known.items() if solution is None]))
    for solutions in progress.in_stages(solved_together, unsolved):
        for solution in solutions:
            known[solution.space] = _in_use[solution.space] = solution
    return [solved for space in spaces if (solved := known[space])]


def seconds_for(problems: Sequence[Problem], *, exact: bool) -> float:
    """About how long their chances to win take. Raises TooLarge as solving them would."""
    spaces = [state_space(fight) for fight in _fights_of(problems).values()]
    refuse_if_too_large(spaces, exact=exact)
    return size_of(spaces, exact=exact, with_endings=False).seconds


def first_values(firsts: Sequence[FirstAction]) -> dict[FirstAction, Fraction]:
    """Rounded. They are all of one fight, which they may join at different states."""
    fight = firsts[0].fight.knowing(state for first in firsts for state in _states_after(first))
    (solution,) = solve_rounded(fight)
    value = cache(lambda state: solution.tidied(solution.value(state)))

    def worth(first: FirstAction, table: Table, action: Action) -> Fraction:
        total, start, stretch = Fraction(0), first.fight.start, table.stretch(action)
        for ways, lead in zip(stretch.ways, action.leads, strict=True):
            if isinstance(lead, Transition):
                total += ways * value(fight.after(start, first.turn.covers, lead))
            else:
                later = table.outline.points[lead].actions.values()
                total += ways * max(
                    worth(first, table, a) for a in later if can_spend(start.counters, a.needs)
                )
        return total / stretch.total

    return {first: worth(first, table := _table(first), table.outline.roll) for first in firsts}


def _states_after(first: FirstAction) -> set[State]:
    fight, ends = first.fight, _table(first).outline.ends
    return {fight.after(fight.start, first.turn.covers, end) for end in ends}


def _fights_of(problems: Sequence[Problem]) -> dict[Fight, Fight]:
    """Each fight, and the same knowing all that its first actions lead to."""
    leads: dict[Fight, set[State]] = defaultdict(set)
    for each in problems:
        if isinstance(each, Fight):
            leads[each] |= set()
        else:
            leads[each.fight] |= _states_after(each)
    return {fight: fight.knowing(states) if states else fight for fight, states in leads.items()}


def _table(first: FirstAction) -> Table:
    spent = tuple(counter.spent for counter in first.fight.counters)
    return table_of(first.turn, first.fight.play, spent)


def _played_out(first: FirstAction, solution: Solution) -> Node:
    fight, table, goal = first.fight, _table(first), first.fight.rules.goal

    def the_rest(outcome: Outcome) -> Node:
        lead = table.outline.transition(outcome)
        if not can_spend(fight.start.counters, lead.shift.spent):
            raise Forbidden
        after = fight.after(fight.start, first.turn.covers, lead)
        ways, total = solution.tidied(solution.value(after)).as_integer_ratio()
        won = Outcome(**{goal: True})
        if ways in (0, total):
            return won if ways else NOTHING
        readings = {"won": ways, "lost": total - ways}
        throws = Throws(fight.describe(after), readings, tuple, (), recipe=Onward(solution, after))
        labels = {label: label for label in readings}
        source = Source("The rest of the fight", throws, (), "W", labels, thrown=False)
        return Roll(source, (Branch("won", ways, won), Branch("lost", total - ways, NOTHING)))

    def decided(tree: Node, seen: Outcome) -> Node:
        if isinstance(tree, Decision):
            allowed = []
            for action in table.point(tree, seen).actions.values():
                with suppress(Forbidden):
                    allowed.append(decided(table.stretch(action).tree, seen))
            return max(allowed, key=lambda each: solution.tidied(each.chance(goal)))
        if isinstance(tree, Roll) and tree.decides:
            branches = (b._replace(then=decided(b.then, seen)) for b in tree.branches)
            return Roll(tree.source, tuple(branches))
        if isinstance(tree, Both) and tree.decides:
            return tree.first.then(lambda early: decided(tree.second, seen + early))
        return tree.then(lambda outcome: the_rest(seen + outcome))

    return decided(first.turn.tree, NOTHING)
