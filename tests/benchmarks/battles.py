"""Whole battles, against a plain simulation and against one hero's fight."""

import subprocess
import sys
from functools import partial
from operator import truediv
from random import Random
from statistics import median
from timeit import timeit

from rules_explorer import battle, sweep
from rules_explorer.catalog.games import GAMES
from rules_explorer.fight.played.tally import Trials
from tests.battles.cases import cases, day_of
from tests.benchmarks.timing import timed
from tests.peers import day as peer

AMBUSH, _, DAY, *_ = cases("large-battles")
KNIGHT = "Knight with a shield"
FOUR = "Dwarf: captain; Elf: 2 goblins; Dale: a wolf, a goblin; Hobbit: 2 goblins"
LARGE = {
    "four One Ring heroes": ("one_ring", FOUR, {}),
    "the day with Hope": ("one_ring", DAY["lineup"], {"then": DAY["then"], **DAY["table"]}),
    "six Knights against six": ("gurps", [(KNIGHT, [KNIGHT])] * 6, {}),
    "the same with DR 11": (
        "gurps",
        [({"character": KNIGHT, "dr": 11}, [{"foe": KNIGHT, "foe_dr": 11}])] * 6,
        {},
    ),
    "six GURPS heroes against 30": (
        "gurps",
        "; ".join(["Knight: 4 bandits, ogre; Duelist: 4 bandits, fencer"] * 3),
        {},
    ),
    "six Kloane heroes against 30": (
        "kloane",
        "; ".join(["Master: rival, 4 troopers; Starjammer: 5 pirates"] * 3),
        {},
    ),
    "six One Ring heroes with 20 Hope and stances against 30": (
        "one_ring",
        "; ".join(
            f"{hero} (hope_points=20, change_stance=yes): 5 goblins"
            for hero in ["Elf", "Dwarf", "Hobbit"] * 2
        ),
        {},
    ),
}
_ALONE = """
from rules_explorer import battle
game, lineup, table = {!r}
battle(game, lineup, **table)
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


def peak_megabytes(asked):
    """Of a whole process of its own."""
    ran = subprocess.run(
        [sys.executable, "-c", _ALONE.format(asked)], capture_output=True, check=True
    )
    return int(ran.stdout) / 1000


def battles():
    lone = partial(sweep, "one_ring.fight", options=["v10"])
    lone()  # so that no run pays for importing NumPy and pandas
    defaults = {name: each.default for name, each in GAMES["one_ring"].inputs.items()}
    cast, dice, rolls = peer.cast(AMBUSH["lineup"], [], defaults), Random(1), 10_000
    plain, cold, warm = [], [], []
    for _ in range(7):  # in turns, so that a busy moment slows all three
        plain.append(rolls / timed(lambda: [peer.day(dice, *cast) for _ in range(rolls)], 1)[0])
        trials = Trials()
        seconds, tally = timed(lambda trials=trials: trials.played(day_of(AMBUSH)), 1)
        cold.append(tally.battles / seconds)
        warm.append(tally.battles / timeit(partial(trials.played, tally.day), number=1))
    yield (
        f"the ambush, in battles a second: a plain simulation {median(plain):,.0f}; ours from"
        f" nothing {median(cold):,.0f} ({median(map(truediv, cold, plain)):.1f}×); with its tables"
        f" and plans made {median(warm):,.0f} ({median(map(truediv, warm, plain)):.1f}×)"
    )
    fight, _ = timed(lone, 15)
    yield f"the default fight, rounded, under one rule set: {fight * 1000:.1f} ms"
    for name, (game, lineup, table) in LARGE.items():
        seconds, answer = timed(partial(battle, game, lineup, **table), 3)
        margins = answer.margins[answer._scenario.ours]
        yield (
            f"{name}: {seconds:.1f} s ({seconds / fight:,.0f}× that fight),"
            f" {peak_megabytes((game, lineup, table)):.0f} MB, ± {100 * margins['party_wins']:.2f};"
            f" first falls {'played out' if margins['all_stand'] else 'computed'}"
        )
