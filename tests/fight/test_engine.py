"""The engine on small invented fights, by both passes."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, permutations, product
from random import Random

import pytest
import sympy

from rules_explorer import progress
from rules_explorer.errors import RuleError, TooLarge
from rules_explorer.fight.engine import solve_all, solve_rounded
from rules_explorer.fight.model import Conditions, Fight, Rules
from rules_explorer.fight.pools import Counter, Fighter, Pool
from rules_explorer.fight.turns import Change, Play, Turn, passes
from rules_explorer.rolls.tree import NOTHING, Decision, Effect, choose
from rules_explorer.rules import Outcome, amount, roll
from tests.peers import duel

WON, LOST = -1, -2


@dataclass(frozen=True, eq=False)
class Maze(Rules):
    """table[room][action] is the ways to each next room. WON and LOST each cost that side 1."""

    table: dict
    order: tuple

    def your_turn(self, you, foe, order):
        room = you.condition

        def follows(action):
            ways, rooms = self.table[room][action]

            def leads_to(face):
                upto = zip(accumulate(ways), rooms, strict=True)
                return Outcome(room=next(after for last, after in upto if face <= last))

            return amount("Roll", f"d{sum(ways)}", leads_to)

        def change(outcome, by, on):
            after = outcome["room"]
            return Change(max(after, 0), on, taken=int(after == LOST), dealt=int(after == WON))

        actions = {name: follows(name) for name in self.order if name in self.table[room]}
        return Turn("move", Decision("Which way?", actions), change)

    def foes_turn(self, foe, you, order):
        return passes("waits", None)

    def describe(self, fight, state):
        return str(state)


@pytest.fixture(params=[True, False], ids=["exact", "rounded"])
def exact(request):
    return request.param


@pytest.fixture
def solved(exact):
    def solve(table, order=(), wins_needed=1, **more):
        choices = order or tuple(dict.fromkeys(c for row in table.values() for c in row))
        fight = Fight(
            Maze(table, choices),
            Fighter(None, 0),
            Pool((Fighter(None, None, wins_needed),)),
            **more,
        )
        return solve_all([fight], exact=exact)[0]

    return solve


@pytest.fixture
def like(exact):
    return lambda value: value if exact else pytest.approx(float(value), abs=1e-10)


def first_choice(solution):
    (rounded,), start = solve_rounded(solution.fight), solution.fight.start
    *_, point = rounded.space.table_at(start).outline.points
    return rounded.action(start, point)


@dataclass(frozen=True)
class SmallFight(Rules):
    """The one that docs/fights.md works by hand. Its condition is whether a turn is owed."""

    def your_turn(self, you, foe, order):
        if you.condition:
            return passes("you recover", False)
        blow = amount("Yours", "d2", lambda face: Outcome(dealt=face - 1))
        return Turn("you strike", blow, lambda seen, by, on: Change(by, on, seen["dealt"]))

    def foes_turn(self, foe, you, order):
        hit = choose("How?", stand=Outcome(taken=2), roll=Outcome(taken=1, owes=True))
        blow = amount("His", "d2", lambda face: hit if face == 2 else NOTHING)
        return Turn(
            "he strikes", blow, lambda seen, by, _: Change(by, bool(seen["owes"]), seen["taken"])
        )

    def describe(self, fight, state):
        return str(state)


@pytest.mark.parametrize(
    ("points", "without", "value"),
    [(1, (), Fraction(2, 3)), (2, (), Fraction(7, 9)), (2, ("roll",), Fraction(2, 3))],
)
def test_the_small_fight_of_the_manual(points, without, value, exact, like):
    foe, play = Pool((Fighter(None, None),)), Play(without=frozenset(without))
    fight = Fight(SmallFight(), Fighter(None, False, points), foe, play=play)
    assert solve_all([fight], exact=exact)[0].chance("win") == like(value)


def test_a_cycle_of_misses_is_a_geometric_series(solved, like):
    # By hand: v = 1/2 + (1/2)(2/3)v, and the turns are 1 + (1/2)(1 + (2/3) as many again).
    solution = solved({0: {"mine": ((1, 1), (WON, 1))}, 1: {"theirs": ((1, 2), (LOST, 0))}})
    assert solution.chance("win") == like(Fraction(3, 4))
    assert solution.value(solution.fight.state(condition=Conditions(1, None))) == like(
        Fraction(1, 2)
    )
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
    with pytest.raises(RuleError, match="allows no action"):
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


DEALT, TAKEN, POTION, LUCK = map(Effect, ("dealt", "taken", "potion", "luck"))


def one_in(sides, then, otherwise=NOTHING):
    return (
        roll("Roll", f"d{sides}").case("1", lambda face: face == 1, then).otherwise("no", otherwise)
    )


def your_sides(outcome, by, on):
    return Change(by, on, outcome[DEALT], outcome[TAKEN])


def the_foes(outcome, by, on):
    return Change(by, on, outcome[TAKEN])


@dataclass(frozen=True)
class Sheets(Rules):
    """Each fighter's sheet is the tree of his turn."""

    def your_turn(self, by, on, order=None):
        return Turn("act", by.sheet, your_sides)

    allys_turn = your_turn

    def foes_turn(self, by, on, order):
        return Turn("acts", by.sheet, the_foes)

    def describe(self, fight, state):
        return str(state)


def fought(exact, you, *foes, allies=(), **more):
    you, *foes = (Fighter(turn, None, points) for points, turn in (you, *foes))
    allies = tuple(Fighter(turn, None) for turn in allies)
    fight = Fight(Sheets(), you, Pool(tuple(foes)), allies=allies, **more)
    return solve_all([fight], exact=exact)[0]


def test_foes_may_differ_and_allies_strike_after_you(exact, like):
    # By hand. Against the last: v = 3/4 + (1/4)(2/3)v = 9/10. Against both, you fell the first
    # and your ally the second 1 time in 4, and one of you fells the first 1 time in 2.
    foes = (1, one_in(2, TAKEN)), (1, one_in(3, TAKEN))
    solution = fought(exact, (1, one_in(2, DEALT)), *foes, allies=(one_in(2, DEALT),))
    quiet = Fraction(1, 4) * Fraction(1, 2) * Fraction(2, 3)
    first_round = Fraction(1, 4) + Fraction(1, 2) * Fraction(2, 3) * Fraction(9, 10)
    assert solution.chance("win") == like(first_round / (1 - quiet))


@pytest.mark.parametrize("luck", range(4))
def test_several_decisions_in_a_turn_spend_only_what_is_left(exact, like, luck):
    def again(tries):
        retry = choose("Again?", no=NOTHING, yes=LUCK + again(tries - 1)) if tries else NOTHING
        return one_in(2, DEALT, retry)

    solution = fought(exact, (1, again(2)), (1, TAKEN), counters=(Counter(LUCK, luck),))
    assert solution.chance("win") == like(1 - Fraction(1, 2) ** (1 + min(luck, 2)))


@pytest.mark.parametrize(("potions", "turns"), [(0, 3), (1, 5), (2, 7)])
def test_a_pool_rises_as_a_counter_falls(exact, like, potions, turns):
    # The foe takes 1 of 3 points each round, and a potion gives back 2 before you attack.
    turn = choose("Drink?", no=NOTHING, yes=POTION + TAKEN(-2)) + one_in(4, DEALT)
    solution = fought(exact, (3, turn), (1, TAKEN), counters=(Counter(POTION, potions),))
    assert solution.chance("win") == like(1 - Fraction(3, 4) ** turns)
    assert solution.mean("rounds") == like(4 * (1 - Fraction(3, 4) ** turns))


def test_a_pool_never_rises_for_nothing(exact):
    with pytest.raises(RuleError, match="spending a counter"):
        fought(exact, (3, TAKEN(-1)), (1, TAKEN))


@pytest.mark.parametrize(("rest", "win"), [(0, Fraction(1, 2)), (1, Fraction(9, 16))])
def test_fights_in_a_row(exact, like, rest, win):
    # Each miss costs 1 of 2 points: a fight from 2 is won 3 times in 4, and from 1 half the time.
    solution = fought(exact, (2, one_in(2, DEALT)), (1, TAKEN), rest=rest, fights=2)
    assert solution.chance("win") == solution.distribution("win").mean == like(win)


def test_fights_that_share_a_pass_keep_their_own_values():
    fights = [
        Fight(
            Sheets(),
            Fighter(one_in(n, DEALT), None),
            Pool((Fighter(one_in(2, TAKEN), None),)),
        )
        for n in range(1, 6)
    ]
    solutions = solve_rounded(*fights)
    assert len({solution.batch for solution in solutions}) == 1
    assert [float(s.chance("win")) for s in solutions] == pytest.approx(
        [2 / (n + 1) for n in range(1, 6)]
    )


def test_a_condition_without_bound_is_refused():
    class Counting(Sheets):
        def your_turn(self, you, foe, order):
            return passes("count", you.condition + 1)

    with pytest.raises(TooLarge, match="remembers too much"):
        solve_rounded(Fight(Counting(), Fighter(None, 0), Pool((Fighter(NOTHING, None),))))
