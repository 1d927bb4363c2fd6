"""The engine on small invented fights, by both passes."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, permutations, product
from random import Random

import pytest
import sympy

from rules_explorer import progress
from rules_explorer.errors import Forbidden, RuleError
from rules_explorer.fight.engine import solve_all
from rules_explorer.fight.model import Decision, Effect, Fight, Play, Pool, Turn, Turns
from rules_explorer.fight.solution import Dilemma
from rules_explorer.rolls.tree import NOTHING
from rules_explorer.rules import Outcome, amount
from tests.peers import duel

YOUR_CHOICE = Outcome(choose=True)
WON, LOST = -1, -2


@dataclass(frozen=True, eq=False)
class Maze(Turns):
    """table[room][choice] is the ways to each next room. WON and LOST each cost that side 1."""

    table: dict

    def yours(self, room, bands):
        def follows(choice, seen):
            if choice not in self.table[room]:
                raise Forbidden("Not from here.")
            ways, rooms = self.table[room][choice]

            def leads_to(face):
                upto = zip(accumulate(ways), rooms, strict=True)
                return Outcome(room=next(after for last, after in upto if face <= last))

            return amount("Roll", f"d{sum(ways)}", leads_to)

        def effect(outcome):
            after = outcome["room"]
            return Effect(max(after, 0), taken=int(after == LOST), dealt=int(after == WON))

        return Turn("you move", YOUR_CHOICE, effect, Decision("choose", follows, str))

    def theirs(self, room, bands):
        return Turn("the maze waits", NOTHING, lambda _: Effect(room))

    def describe(self, fight, position):
        return str(position)


@pytest.fixture(params=[True, False], ids=["exact", "rounded"])
def exact(request):
    return request.param


@pytest.fixture
def solved(exact):
    def solve(table, order=(), wins_needed=1, **more):
        choices = order or tuple(dict.fromkeys(c for row in table.values() for c in row))
        fight = Fight(
            Maze(table), 0, you=Pool(1), foes=Pool(wins_needed), play=Play(choices), **more
        )
        return solve_all([fight], exact=exact)[0]

    return solve


@pytest.fixture
def like(exact):
    return lambda value: value if exact else pytest.approx(float(value), abs=1e-10)


def first_choice(solution):
    return solution.choice(Dilemma(solution.fight.start, YOUR_CHOICE))


def test_a_cycle_of_misses_is_a_geometric_series(solved, like):
    # By hand: v = 1/2 + (1/2)(2/3)v, and the turns are 1 + (1/2)(1 + (2/3) as many again).
    solution = solved({0: {"mine": ((1, 1), (WON, 1))}, 1: {"theirs": ((1, 2), (LOST, 0))}})
    assert solution.chance("win") == like(Fraction(3, 4))
    assert solution.value(solution.fight.start._replace(condition=1)) == like(Fraction(1, 2))
    assert solution.mean("rounds") == like(Fraction(9, 4))
    assert solution.distribution("win").chances() == {
        0: like(Fraction(1, 4)),
        1: like(Fraction(3, 4)),
    }


def test_a_tie_keeps_the_simplest_choice(solved):
    table = {0: {"simple": ((1, 1), (WON, LOST)), "fancy": ((2, 2, 1), (WON, LOST, 0))}}
    assert first_choice(solved(table)) == "simple"
    assert first_choice(solved(table, ("fancy", "simple"))) == "fancy"
    table = {0: {**table[0], "fancy": ((3, 3), (WON, LOST))}}
    assert first_choice(solved(table)) == "simple"


@pytest.mark.parametrize("order", list(permutations(["wait", "go", "give up"])), ids=", ".join)
def test_the_order_of_the_choices_changes_nothing(solved, order):
    table = {0: {"wait": ((1,), (0,)), "go": ((1, 1), (WON, LOST)), "give up": ((1,), (LOST,))}}
    solution = solved(table, order)
    assert (solution.chance("win"), first_choice(solution)) == (Fraction(1, 2), "go")
    assert (solution.distribution("win").mean, solution.mean("rounds")) == (Fraction(1, 2), 1)


@pytest.mark.parametrize("seed", range(20))
def test_choices_inside_cycles_match_the_best_of_every_policy(solved, like, seed):
    dice, rooms = Random(seed), range(4)
    table = {
        room: {
            choice: ([dice.randint(1, 9) for _ in range(4)], [WON, LOST, *dice.sample(rooms, 2)])
            for choice in "ab"
        }
        for room in rooms
    }

    def value(policy):
        matrix, wins = sympy.eye(4), sympy.zeros(4, 1)
        for room, choice in enumerate(policy):
            ways, after = table[room][choice]
            wins[room] = sympy.Rational(ways[0], sum(ways))
            for count, following in zip(ways[2:], after[2:], strict=True):
                matrix[room, following] -= sympy.Rational(count, sum(ways))
        return matrix.solve(wins)[0]

    best = max(map(value, product("ab", repeat=4)))
    for order in ("a", "b"), ("b", "a"):
        solution = solved(table, order, wins_needed=3)  # each win starts again from room 0
        assert solution.chance("win") == like(best**3)
        assert solution.distribution("win").mean == like(best**3)


def test_holding_out_is_a_win(solved, like):
    table = {0: {"hide": ((1, 9), (LOST, 0)), "run": ((1, 1), (LOST, WON))}}
    # Hiding is best while 0.9 to the power of the rounds left is above a half.
    assert solved(table, hold_out=6).chance("win") == like(Fraction(9, 10) ** 6)
    assert solved(table, hold_out=7).chance("win") == Fraction(1, 2)


def test_a_long_fight_needs_no_recursion_and_never_reads_as_impossible(solved, exact):
    win = solved({0: {"go": ((1, 1), (WON, LOST))}}, wins_needed=5000).chance("win")
    assert win == Fraction(1, 2**5000) if exact else 0 < win < 1e-100


def test_a_nearly_sure_win_still_tells_its_choices_apart(solved):
    def gauntlet(ways):
        """Ten slips running lose."""
        return {room: ((1, ways), (room + 1 if room < 9 else LOST, WON)) for room in range(10)}

    careless, careful = gauntlet(99), gauntlet(199)
    solution = solved({n: {"careless": careless[n], "careful": careful[n]} for n in range(10)})
    assert first_choice(solution) == "careful"
    assert (1 - solution.chance("win")) * 200**10 == pytest.approx(1)


def test_a_fight_that_nobody_can_end_is_not_won(solved):
    solution = solved({0: {"go": ((1, 1), (WON, 1))}, 1: {"wait": ((1,), (1,))}})
    assert solution.chance("win") == solution.distribution("win").mean == Fraction(1, 2)
    assert solved({0: {"wait": ((1,), (1,))}, 1: {"wait": ((1,), (0,))}}).chance("win") == 0


def test_a_turn_that_allows_no_choice_is_a_mistake(solved):
    with pytest.raises(RuleError, match="allows none"):
        solved({0: {"go": ((1,), (1,))}, 1: {}})


def test_a_duel_matches_icepool(exact, like):
    assert duel.by_our_solver(7, exact).chance("win") == like(duel.by_icepool(7))


def test_progress_is_reported_and_can_cancel(exact):
    shares = []
    with progress.watched(shares.append):
        duel.by_our_solver(40, exact)
    assert len(shares) > 5
    assert 0 <= min(shares) < 0.5 < max(shares) <= 1
    with pytest.raises(ZeroDivisionError), progress.watched(lambda _: 1 / 0):
        duel.by_our_solver(40, exact)
