"""Frames for the values near a slider's own, so that the browser has them before it is moved."""

from collections.abc import Collection
from time import monotonic
from typing import Literal, NamedTuple

from rules_explorer.page.frame import Frame, frame_of, verdict_of
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Value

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


def next_batch(setup: Setup, slider: str, have: Collection[Value]) -> Batch:
    """The nearest frames that the browser does not have yet."""
    given = setup.given()
    values = setup.calculator.input(slider).values(given)
    nearest = sorted(values, key=lambda value: abs(value - given[slider]))[:MOST_FRAMES]
    frames, deadline = dict[Value, Frame | None](), monotonic() + BATCH_SECONDS
    for count, value in enumerate(nearest, 1):
        if value in have:
            continue
        if (began := monotonic()) > deadline:
            return Batch(frames, "now")
        frames[value] = _frame(setup.setting({slider: value}))
        if count * (monotonic() - began) > TOTAL_SECONDS:
            return Batch(frames, "later")
    return Batch(frames, "later" if len(values) > MOST_FRAMES else "none")


def _frame(setup: Setup) -> Frame | None:
    try:
        odds = setup.odds()
        return frame_of(setup, odds, verdict_of(setup, odds))
    except Exception:  # a user's own rule can raise anything
        return None
