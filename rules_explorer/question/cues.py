"""What a player can tell at a glance in any fight, for its rule of thumb to go by."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from rules_explorer.fight.advice import Cue
from rules_explorer.fight.memory import recalled
from rules_explorer.fight.model import DecisionState, Fight
from rules_explorer.question.combat import combat_of
from rules_explorer.question.marks import PlacedMark, marks_in
from rules_explorer.words import number, spaced

_LEVELS_OF_YOURS = 8
_MOST_TRIALS, _MOST_PAIRS, _WIDEST_STRIDE = 8_000_000, 2_000, 3
"""A trial is one cue in one decision state. These keep a closer look under a second."""


def cues_in(fight: Fight) -> list[Cue]:
    """They read the foe's points only by his band."""
    you, foe, start = fight.you, fight.foes.fighters[0], fight.start
    thresholds = [most for most in _few(you.thresholds) if 0 < most < start.you]
    cues = [
        *(cue for most in thresholds for cue in _your_points(fight, most)),
        *(cue for most in _few(foe.thresholds) for cue in _foes_points(fight, most)),
        *(cue for mark in marks_in(fight) for cue in _marked(mark)),
        *(_is_remembered(fight, each.name) for each in fight.rules.kept),
    ]
    if len(fight.foes.fighters) > 1:
        cues.append(Cue("against the last foe", lambda now: now.state.foes <= foe.points))
        cues.append(Cue("while several foes stand", lambda now: now.state.foes > foe.points))
    if fight.hold_out > 1:
        cues.append(Cue("in the last round to hold out", lambda now: now.state.ahead.rounds == 1))
    if fight.fights > 1:
        cues.append(Cue("in the day's last fight", lambda now: now.state.ahead.later_fights == 0))
    cues += (_is_left(fight, place) for place in range(len(fight.counters)))
    return cues + [_your_points(fight, most)[0] for most in levels(start.you - 1, _LEVELS_OF_YOURS)]


def _few(thresholds: tuple[int, ...]) -> tuple[int, ...]:
    return thresholds[:: len(thresholds) // _LEVELS_OF_YOURS + 1]


def threshold_cues(fight: Fight, decision_states: int) -> list[Cue]:
    """Each side's points, and each pair of them. There are none for a fight that is too large."""
    for stride in range(1, _WIDEST_STRIDE + 1):
        yours = range(stride, fight.start.you, stride)
        theirs = range(stride, fight.foes.fighters[0].points, stride)
        pairs = 2 * len(yours) * len(theirs)
        if pairs <= _MOST_PAIRS and pairs * decision_states <= _MOST_TRIALS:
            low = [_your_points(fight, most)[0] for most in yours]
            foes = [cue for most in theirs for cue in _foes_points(fight, most)]
            return [*low, *foes, *(_both(*pair) for pair in product(low, foes))]
    return []


def levels(highest: int, most: int) -> list[int]:
    """So many at most, evenly spaced, up to the highest."""
    return list(range(highest, 0, -max(1, -(-highest // most))))[::-1]


def _your_points(fight: Fight, most: int) -> tuple[Cue, Cue]:
    amount = f"{number(most - fight.you.below_zero)} {combat_of(fight).points}"
    return (
        Cue(f"when you have {amount} or less", lambda now: now.state.you <= most),
        Cue(f"while you have over {amount}", lambda now: now.state.you > most),
    )


def _foes_points(fight: Fight, most: int) -> tuple[Cue, Cue]:
    foe, *others = fight.foes.fighters
    who, amount = "the nearest foe" if others else "the foe", number(most - foe.below_zero)

    def left(now: DecisionState) -> Any:
        return (now.state.foes - 1) % foe.points + 1

    return (
        Cue(f"while {who} has {amount} or less", lambda now: left(now) <= most),
        Cue(f"while {who} has over {amount}", lambda now: left(now) > most),
    )


def _both(first: Cue, second: Cue) -> Cue:
    return Cue(f"{first.words} {second.words}", lambda now: first.holds(now) & second.holds(now))


def _marked(each: PlacedMark) -> Iterator[Cue]:
    on, off = (each.mark.foes_on, "") if each.is_foes else (each.mark.on, each.mark.off)
    if on:
        yield Cue(on, lambda now: bool(each.value_in(now.state.condition)))
    if off:
        yield Cue(off, lambda now: not each.value_in(now.state.condition))


def _is_remembered(fight: Fight, name: str) -> Cue:
    def holds(now: DecisionState) -> bool:
        return recalled(fight.rules.kept, now.state.condition.memory, 0)[name] != 0

    return Cue(f"while {spaced(name)}", holds)


def _is_left(fight: Fight, place: int) -> Cue:
    told = f"while you have {fight.counters[place].called} left"
    return Cue(told, lambda now: now.state.counters[place] > 0)
