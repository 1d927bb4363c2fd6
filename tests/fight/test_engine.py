from fractions import Fraction
from itertools import product
from random import Random

import pytest
import sympy

from rules_explorer import progress
from rules_explorer.errors import RuleError
from rules_explorer.fight.model import Fight
from rules_explorer.fight.solver import Solution
from rules_explorer.rolls.tree import Outcome
from tests.peers import duel

ENDS = {"won": Outcome(win=True), "lost": Outcome()}


def solved(table, start=0, **more):
    return Solution(Fight(start, {**ENDS, **table}.__getitem__, "win", describe=str, **more))


def test_a_cycle_of_misses_is_a_geometric_series():
    # By hand: v = 1/2 + (1/2)(2/3)v, and a round goes on with chance 1/3.
    table = {0: {"mine": ((1, 1), ("won", 1))}, 1: {"theirs": ((1, 2), ("lost", 0))}}
    solution = solved(table, starts_round=lambda state: state == 0)
    assert (solution.chance("win"), solution.value(1)) == (Fraction(3, 4), Fraction(1, 2))
    assert solution.mean("rounds") == Fraction(3, 2)
    assert solution.distribution("win").chances() == {0: Fraction(1, 4), 1: Fraction(3, 4)}


def test_a_tie_keeps_the_simplest_choice():
    table = {0: {"simple": ((1, 1), ("won", "lost")), "fancy": ((2, 2, 1), ("won", "lost", 0))}}
    assert solved(table).choice(0) == "simple"
    table[0]["fancy"] = ((3, 3), ("won", "lost"))
    assert solved(table).choice(0) == "simple"


@pytest.mark.parametrize("seed", range(20))
def test_choices_inside_cycles_match_the_best_of_every_policy(seed):
    dice, states = Random(seed), range(4)
    table = {
        state: {
            choice: ([dice.randint(1, 9) for _ in range(4)], [*ENDS, *dice.sample(states, 2)])
            for choice in "ab"
        }
        for state in states
    }

    def value(policy):
        matrix, wins = sympy.eye(4), sympy.zeros(4, 1)
        for state, choice in enumerate(policy):
            ways, after = table[state][choice]
            wins[state] = sympy.Rational(ways[0], sum(ways))
            for count, following in zip(ways[2:], after[2:], strict=True):
                matrix[state, following] -= sympy.Rational(count, sum(ways))
        return matrix.solve(wins)[0]

    solution = solved(table)
    assert solution.chance("win") == max(map(value, product("ab", repeat=4)))
    assert solution.distribution("win").mean == solution.chance("win")


def test_a_long_fight_needs_no_recursion():
    table = {n: {"go": ((1, 1), (n + 1 if n < 4999 else "won", "lost"))} for n in range(5000)}
    assert solved(table).chance("win") == Fraction(1, 2**5000)


def test_a_fight_with_no_end_is_refused():
    with pytest.raises(RuleError, match="forever"):
        solved({0: {"wait": ((1,), (1,))}, 1: {"wait": ((1,), (0,))}})


def test_a_duel_matches_icepool():
    assert duel.by_our_solver(7).chance("win") == duel.by_icepool(7)


def test_progress_is_reported_and_can_cancel():
    shares = []
    with progress.watched(shares.append):
        duel.by_our_solver(40)
    assert len(shares) > 5
    assert 0 <= min(shares) < 0.5 < max(shares) <= 1
    with pytest.raises(ZeroDivisionError), progress.watched(lambda _: 1 / 0):
        duel.by_our_solver(40)
