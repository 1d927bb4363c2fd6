from itertools import product

import icepool

from rules_explorer import calculate
from rules_explorer.api import sweep
from rules_explorer.dice.notation import parse
from tests.benchmarks.timing import compared, timed
from tests.own_rules.examples import duel as own_duel
from tests.peers import counting, d20_duel, duel, plain_fight


def dice():
    ours, total = timed(lambda: parse("100d6").distribution, 9)
    # A new die each time, since icepool keeps its sums on the die.
    theirs, peer = timed(lambda: 100 @ icepool.Die(range(1, 7)), 9)
    assert total.ways == dict(peer.items())
    yield compared("100d6", ours, theirs, "icepool")

    grid = list(product(range(1, 7), range(10, 25)))
    ours, losses = timed(
        lambda: [
            calculate("one_ring.attack", armor=a, injury=i).figures["absorb"]["loss"]
            for a, i in grid
        ]
    )
    theirs, counted = timed(lambda: [counting.absorb_loss(*cell) for cell in grid], 1)
    assert losses == counted
    yield compared(
        "one_ring.attack over armor and Injury", ours, theirs, "counting, for one figure"
    )


def own_fight():
    def plain():
        return sweep(own_duel, exact=True, options=["plain"])["value"][0]

    calculate(own_duel)  # so that no run pays for importing NumPy and pandas
    plain()
    (ours, win), (whole, _) = timed(plain), timed(lambda: calculate(own_duel).verdict())
    theirs, checked = timed(d20_duel.chance_to_win, 1)
    assert win == checked
    yield compared("a user's duel with no tricks", ours, theirs, "icepool")
    yield compared("all its four plays and its rule of thumb", whole, theirs, "icepool's one play")


def fights():
    ours, win = timed(lambda: duel.by_our_solver(20).chance("win"))
    theirs, peer = timed(lambda: duel.by_icepool(20), 1)
    assert win == peer
    yield compared("a 20-hp duel", ours, theirs, "icepool")

    ours, figures = timed(lambda: calculate("one_ring.fight").figures, 7)
    theirs, plain = timed(plain_fight.all_six_plays)
    assert {name: row["win"] for name, row in figures.items()} == plain
    yield compared("six plays of one_ring.fight", ours, theirs, "a plain solver on Fraction")
