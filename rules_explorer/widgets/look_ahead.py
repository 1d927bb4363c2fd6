"""Frames for the values near a slider's own, so that the browser has them before it is moved."""

from collections.abc import Collection
from dataclasses import replace
from time import monotonic
from typing import Literal, NamedTuple

from rules_explorer.core.inputs import Value
from rules_explorer.core.odds import Odds
from rules_explorer.views.state import State
from rules_explorer.widgets.frame import Frame, frame_of, verdict_of

MOST_FRAMES = 41
BATCH_SECONDS = 0.03
"""The kernel answers nothing else during a batch, so it is short."""
TOTAL_SECONDS = 1.0
"""A costly view looks less far ahead."""


class Batch(NamedTuple):
    frames: dict[Value, Frame | None]
    """None where the value has no answer, which is for the kernel to explain."""
    rest: Literal["now", "later", "none"]
    """When to ask for the rest. Later is once the slider has moved."""


def next_batch(state: State, slider: str, have: Collection[Value]) -> Batch:
    """The nearest frames that the browser does not have yet."""
    given = state.given()
    values = state.calculator.input(slider).values(given)
    nearest = sorted(values, key=lambda value: abs(value - given[slider]))[:MOST_FRAMES]
    frames, deadline = dict[Value, Frame | None](), monotonic() + BATCH_SECONDS
    for count, value in enumerate(nearest, 1):
        if value in have:
            continue
        if (began := monotonic()) > deadline:
            return Batch(frames, "now")
        frames[value] = _frame(replace(state, values={**state.values, slider: value}))
        if count * (monotonic() - began) > TOTAL_SECONDS:
            return Batch(frames, "later")
    return Batch(frames, "later" if len(values) > MOST_FRAMES else "none")


def _frame(state: State) -> Frame | None:
    try:
        odds = Odds(state.calculator, state.given())
        return frame_of(state, odds, verdict_of(state, odds))
    except Exception:  # a user's own rule can raise anything
        return None
