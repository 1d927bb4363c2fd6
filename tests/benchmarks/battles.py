"""Whole battles, against one hero's fight, and the size estimate that refuses them."""

import tracemalloc
from functools import partial

from rules_explorer import battle, sweep
from rules_explorer.battles.odds import contenders_of
from rules_explorer.battles.request import game_named, requested
from rules_explorer.fight.battle.space import size_of
from tests.benchmarks.timing import timed

FOUR = "Dwarf: captain; Elf: 2 goblins; Dale: a wolf, a goblin; Hobbit: 2 goblins"
LINEUPS = [
    ("one_ring", FOUR),
    ("one_ring", f"{FOUR}; Dale: captain; Elf: a wolf"),
    ("gurps", "Knight: ogre; Duelist: fencer; Monk: 2 bandits; thief: a bandit"),
    ("gurps", "; ".join(["Knight: ogre; Duelist: fencer; Monk: a bandit"] * 2)),
    ("kloane", "Master: rival, 4 troopers; Starjammer: pirates; apprentice: 2 feeble; soldier"),
    (
        "kloane",
        "; ".join(["Master: rival, 4 troopers; Starjammer: pirates; apprentice: 2 feeble"] * 2),
    ),
]


def battles():
    lone = partial(sweep, "one_ring.fight", options=["book", "v09", "v10"])
    lone()  # so that no run pays for importing NumPy and pandas
    battle("one_ring", "Hobbit: a goblin")
    ours, rounded, exact = (
        timed(work, runs)[0]
        for work, runs in (
            (partial(battle, "one_ring", FOUR), 3),
            (lone, 7),
            (partial(lone, exact=True), 7),
        )
    )
    yield (
        f"four heroes: {ours:.2f} s; {ours / exact:.0f}× the default fight in fractions"
        f" ({exact * 1000:.0f} ms), and {ours / rounded:.0f}× it rounded ({rounded * 1000:.0f} ms)"
    )
    for game, words in LINEUPS:
        scenario = requested(game_named(game), words, {})
        size = size_of([scenario.battle(each.option) for each in contenders_of(scenario)])
        seconds, _ = timed(partial(battle, game, words), 1)
        tracemalloc.start()
        timed(partial(battle, game, words), 1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield (
            f"{game}, {len(scenario.lineup)} heroes: {seconds:.1f} s and {peak / 1e6:.0f} MB;"
            f" estimated {size.seconds:.1f} s and {size.memory / 1e6:.0f} MB"
        )
