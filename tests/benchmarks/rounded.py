"""The rounded pass: sweeps against a plain solver, the tabs, and how it scales."""

import time
import tracemalloc
from functools import partial
from itertools import product
from statistics import median

from rules_explorer import find_rule, improve, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.fight.size import work_of
from rules_explorer.fight.space import StateSpace
from rules_explorer.page.frame import frame_of, verdict_of
from rules_explorer.page.setup import Setup
from rules_explorer.question.odds import Odds, problems_of
from tests.benchmarks.timing import compared, forget_everything, timed
from tests.page.panels import on_page
from tests.peers import plain_fight, storm

RING = CALCULATORS["one_ring.fight"]
ATHLETICS = range(5)
"""The plain solver counts every throw, so more dice than these would time its counting."""


def sweeps():
    sweep("one_ring.fight")  # so that no run pays for importing NumPy and pandas
    for foes in (1, 4):
        ours, table = timed(partial(sweep, "one_ring.fight", foes=foes, athletics=ATHLETICS), 7)
        theirs, plain = timed(partial(_plain_sweep, foes), 1)
        assert all(abs(a - b) < 1e-10 for a, b in zip(table["value"], plain, strict=True))
        what = f"six plays at {len(ATHLETICS)} values of Athletics, foes={foes}"
        yield compared(what, ours, theirs, "a plain solver on Fraction")


def model_checker():
    sweep("one_ring.fight")  # so that no run pays for importing NumPy and pandas
    for foes in (1, 4):
        ours, table = timed(partial(sweep, "one_ring.fight", foes=foes), 7)
        theirs, checked = timed(partial(storm.all_six_plays, foes), 3)
        assert all(
            abs(a - b) < 1e-10 for a, b in zip(table["value"], checked.values(), strict=True)
        )
        yield compared(f"six plays, foes={foes}", ours, theirs, "Storm, with its model building")


def _plain_sweep(foes):
    return [win for dice in ATHLETICS for win in plain_fight.all_six_plays(foes, dice).values()]


def search():
    dials = {"knockback_tn": range(3, 13), "absorb_tn": range(-4, 6)}
    sweep("one_ring.fight")  # so that no run pays for importing NumPy and pandas
    ours, _ = timed(partial(find_rule, "one_ring.fight", dials), 3)
    plain, _ = timed(plain_fight.all_six_plays, 3)
    yield (
        f"100 settings, four heroes, four foes: {ours:.1f} s; the plain solver's default fight:"
        f" {plain:.2f} s; {ours / plain:.1f}× as long"
    )


def tabs():
    for name, tab in (
        *(("one_ring.fight", tab) for tab in ("odds", "sweep", "map", "house_rule", "compare")),
        *(("kloane.fight", tab) for tab in ("odds", "sweep", "house_rule")),
    ):
        draw = partial(_draw, on_page(name, tab))
        draw()  # a chart's spec is built once in a kernel's life, and Altair is imported once
        yield f"{name}, {tab}: {timed(draw)[0] * 1000:,.0f} ms"


def _draw(setup):
    odds = Odds(setup.calculator, setup.given(), exact=False)
    assert "rx-notice" not in frame_of(setup, odds, verdict_of(setup, odds)).notes


# A slider of each question, and the values that it is moved through.
MOVES = {
    "one_ring.hit": {"armor": range(7), "loss": range(3, 14)},
    "one_ring.choice": {"armor": range(7), "endurance": range(16, 27), "loss": range(3, 14)},
    "gurps.duel": {"weapon_skill": range(10, 21), "hp_lost": range(11)},
}


def moves():
    """The kernel's share of a move, as a user meets it: only the earlier moves are cached."""
    times = {}
    for name, sliders in MOVES.items():
        for slider, values in sliders.items():
            forget_everything()
            _draw(Setup(CALCULATORS[name]))
            seconds = []
            for value in values:
                began = time.perf_counter()
                _draw(Setup(CALCULATORS[name], {slider: value}))
                seconds.append(time.perf_counter() - began)
            times[name, slider] = median(seconds)
    for (name, slider), taken in times.items():
        ratio = taken / times["one_ring.hit", "armor"]
        yield f"{name}, {slider}: {taken * 1000:.1f} ms; {ratio:.1f}× a single blow's"


def scaling():
    larger = {"foes": 4, "endurance": 36}, {"hope_points": 3, "change_stance": True}
    for more, exact in product(larger, (False, True)):
        small, large = (_cost(inputs, exact) for inputs in ({}, more))
        states, seconds, memory, transitions = (b / a for a, b in zip(small, large, strict=True))
        yield (
            f"{'exact' if exact else 'rounded'}, {more}, at {states:.1f}× the states"
            f" and {transitions:.1f}× the transitions:"
            f" {small[1] * 1000:,.0f} to {large[1] * 1000:,.0f} ms ({seconds:.1f}×), and"
            f" {small[2] / 1e6:.1f} to {large[2] / 1e6:.1f} MB ({memory:.1f}×)"
        )


def _cost(inputs, exact):
    """The states, time, peak memory and transitions of all six plays, with their course."""
    given = Setup(RING, inputs).given()

    def work():
        return Odds(RING, given, exact=exact).course

    seconds, _ = timed(work)
    tracemalloc.start()
    timed(work, 1)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    spaces = [StateSpace(fight) for fight in problems_of(RING.options, RING.facts(given))]
    work_in = [work_of(space) for space in spaces]
    return sum(w.states for w in work_in), seconds, peak, sum(w.transitions for w in work_in)


def improving():
    for name, option in ("one_ring.fight", "v10"), ("gurps.duel", "best"), ("kloane.fight", "both"):
        improve(name)  # so that no run pays for importing
        one, _ = timed(partial(sweep, name, options=[option]), 9)
        seconds, table = timed(partial(improve, name))
        ratio = f"{seconds / one:.1f}× one fight"
        yield f"{name}: {len(table)} changes in {seconds * 1000:.0f} ms, {ratio}"
    seconds, table = timed(partial(improve, "one_ring.fight", kit=True), 3)
    yield f"{len(table)} whole kits in {seconds:.1f} s"
