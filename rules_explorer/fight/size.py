"""What solving a fight will take, known from its state space before any of it is solved."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import gcd, log2, prod
from typing import NamedTuple

from rules_explorer.errors import TooLarge
from rules_explorer.fight.model import Bands, Block
from rules_explorer.fight.space import StateSpace
from rules_explorer.fight.tables import Unfolded

MAX_SECONDS = 60
MAX_BYTES = 10**9
_TINY_FIGHT, _SMALL_FIGHT, _FULL_BATCH = 100_000, 2_000_000, 40_000_000
"""In transitions. A small fight's time mostly goes to starting NumPy's calls, which a batch shares.
Each fight of a batch pays for the others' actions, so only tiny ones may differ in their play."""


class Size(NamedTuple):
    states: int
    seconds: float
    memory: float


class Work(NamedTuple):
    """In all the cells."""

    cells: int
    states: int
    decisions: int
    transitions: int
    tabled: int
    """The transitions of one cell of each block."""


def size_of(spaces: Sequence[StateSpace], *, exact: bool, with_endings: bool = True) -> Size:
    sizes = [_exact(space) if exact else _rounded(space) for space in spaces]
    states, seconds, memory = (sum(column) for column in zip(Size(0, 0, 0), *sizes, strict=True))
    return Size(states, seconds * (1 if with_endings else 0.5), memory)


def refuse_if_too_large(spaces: Sequence[StateSpace], *, exact: bool) -> None:
    states, seconds, memory = size_of(spaces, exact=exact)
    if seconds > MAX_SECONDS or memory > MAX_BYTES:
        rounded = " For figures that are good to 1e-10, use sweep, or the explorer." * exact
        raise TooLarge(
            f"This fight is too large to solve{' exactly' if exact else ''}: about {states:,}"
            f" states, {over_the_limit(seconds, memory)}. {spaces[0].fight.rules.shrink}"
            f"{rounded if _is_in_reach_rounded(spaces) else ''}"
        )


def over_the_limit(seconds: float, memory: float) -> str:
    if seconds > MAX_SECONDS:
        return f"and {seconds:,.0f} s where the limit is {MAX_SECONDS} s"
    return f"and {memory / 1e9:,.1f} GB where the limit is {MAX_BYTES / 1e9:.0f} GB"


def _is_in_reach_rounded(spaces: Sequence[StateSpace]) -> bool:
    _, seconds, memory = size_of(spaces, exact=False)
    return seconds <= MAX_SECONDS and memory <= MAX_BYTES


def is_small(space: StateSpace) -> bool:
    return work_of(space).transitions < _SMALL_FIGHT


def batches(spaces: Sequence[StateSpace]) -> Iterator[list[StateSpace]]:
    """Which fights the rounded pass solves together."""
    alike: dict[Hashable, list[StateSpace]] = defaultdict(list)
    for space in spaces:
        fight, transitions = space.fight, work_of(space).transitions
        play = None if transitions < _TINY_FIGHT else fight.play
        key = (fight.bounds, len(fight.counters), play) if is_small(space) else space
        alike[key].append(space)
        if len(alike[key]) * transitions > _FULL_BATCH:
            yield alike.pop(key)
    yield from alike.values()


def cells_by_block(space: StateSpace) -> dict[Block, int]:
    fight, grid = space.fight, space.grid
    yours = Counter(fight.you.band_at(points) for points in grid.you.levels[1:])
    ahead = Counter(fight.block(1, level.foes) for level in grid.ahead.levels if any(level))
    counters = Counter(map(fight.counter_bands, grid.counters.levels))
    return {
        Block(place, Bands(band, foe, left)): of_yours * of_theirs * of_counters
        for (place, (_, foe, _)), of_theirs in ahead.items()
        for band, of_yours in yours.items()
        for left, of_counters in counters.items()
    }


@lru_cache(maxsize=128)
def work_of(space: StateSpace) -> Work:
    states = decisions = transitions = tabled = 0
    for block, cells in cells_by_block(space).items():
        tables = [placed.table for placed in space.turns[block].values()]
        tabled += (in_a_cell := sum([table.outline.size for table in tables]))
        states += cells * len(tables)
        decisions += cells * sum([len(table.outline.points) for table in tables])
        transitions += cells * in_a_cell
    return Work(prod(space.grid.shape), states, decisions, transitions, tabled)


@lru_cache(maxsize=256)
def _bits(dice: Unfolded) -> float:
    """About the length of a turn's denominator: its first roll's, and the longest after that."""
    *later, first = (log2(each.total // gcd(*each.ways)) for each in dice.stretches)
    return first + max(later, default=0)


def _denominator_bits(space: StateSpace) -> float:
    """Each step down the grid divides by a round's ways again."""
    rounds = []
    for turns in space.turns.values():
        by_turn: dict[Hashable, float] = defaultdict(float)
        for whose, table in {(slot.whose, placed.table) for slot, placed in turns.items()}:
            by_turn[whose] = max(by_turn[whose], _bits(table.dice))
        rounds.append(sum(by_turn.values()))
    steps = space.fight.hold_out * space.fight.fights or sum(map(max, space.grid.depths))
    return steps * sum(rounds) / len(rounds) * (1 if space.fight.hold_out else len(rounds) ** 0.3)


# The constants are fitted to timed runs. `python -m tests.benchmarks limit` shows how they hold.
def _exact(space: StateSpace) -> Size:
    work, bits, (ahead, counters, yours) = (
        work_of(space),
        _denominator_bits(space),
        space.grid.shape,
    )
    seconds = (
        work.tabled * 5e-6
        + work.cells * len(space.shifts) * 3e-6
        + work.transitions * 0.6e-6
        + work.decisions * 3e-6
        + work.states * bits * 1.7e-9
    )
    # Values are kept for those levels of the foes that a blow can still reach.
    reach = min(ahead, 1 + max(shift.dealt for shift in space.shifts))
    kept = counters * yours * len(space.slots) * (1 + reach / 2)
    return Size(work.states, seconds, work.cells * 300 + work.decisions + kept * (40 + bits / 8))


def _rounded(space: StateSpace) -> Size:
    work, diagonals = work_of(space), sum(map(max, space.grid.depths))
    turns = sum(foe.steps for foe in space.fight.foes.fighters) + space.fight.turns_of_your_side
    seconds = 0.01 + work.tabled * 2e-6 + diagonals * turns * 2e-4 + work.transitions * 5e-8
    # The chances to win and to lose, the arrivals and the stalemates. Then the policy.
    return Size(work.states, seconds, 25 * work.cells * len(space.slots) + 2 * work.decisions)
