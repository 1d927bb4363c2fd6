"""A plain duel with no choices: each side in turn hits on 11 or more on a d20, for 1d6."""

from dataclasses import dataclass
from fractions import Fraction

import icepool

from rules_explorer.fight.engine import solve_all
from rules_explorer.fight.model import Fight, Rules
from rules_explorer.fight.pools import Fighter, Pool
from rules_explorer.fight.turns import Change, Turn
from rules_explorer.rules import Outcome, amount, roll

BLOW = (
    roll("Attack", "1d20")
    .case("hit", lambda face: face >= 11, amount("Damage", "1d6", lambda n: Outcome(damage=n)))
    .otherwise("miss")
)


@dataclass(frozen=True)
class Trading(Rules):
    def your_turn(self, by, on, order):
        return Turn("attack", BLOW, lambda blow, by, on: Change(by, on, blow["damage"]))

    foes_turn = your_turn

    def describe(self, fight, state):
        return str(state)


def by_our_solver(hp, exact=True):
    each = Fighter(None, None, hp)
    return solve_all([Fight(Trading(), each, Pool((each,)))], exact=exact)[0]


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
