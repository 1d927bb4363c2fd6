"""A plain duel with no choices: each side in turn hits on 11 or more on a d20, for 1d6."""

from fractions import Fraction

import icepool

from rules_explorer.fight.model import Fight
from rules_explorer.fight.solver import Solution
from rules_explorer.rolls.tree import Outcome

WAYS = (6, 1, 1, 1, 1, 1, 1)  # to do 0 to 6 damage


def by_our_solver(hp):
    def moves(state):
        mine, theirs, my_turn = state
        if not (mine and theirs):
            return Outcome(win=mine > 0)
        if my_turn:
            return {"attack": (WAYS, [(mine, max(0, theirs - n), False) for n in range(7)])}
        return {"defend": (WAYS, [(max(0, mine - n), theirs, True) for n in range(7)])}

    return Solution(Fight((hp, hp, True), moves, goal="win", describe=str))


def by_icepool(hp):
    damage = (icepool.d20 >= 11).if_else(icepool.d6, 0)

    def one_round(mine, theirs, dealt, taken):
        if not (mine and theirs):
            return mine, theirs
        return (mine, 0) if dealt >= theirs else (max(0, mine - taken), theirs - dealt)

    ends = icepool.Die([(hp, hp)]).map(
        lambda state, dealt, taken: one_round(*state, dealt, taken),
        damage,
        damage,
        star=False,
        repeat="inf",
    )
    return Fraction(sum(n for (mine, _), n in ends.items() if mine), ends.denominator())
