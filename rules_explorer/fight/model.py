"""What a game tells the solver about a fight."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, TypeVar

from rules_explorer.errors import TooLarge
from rules_explorer.rolls.tree import Outcome

State = Any
Key = TypeVar("Key", bound=Hashable)

Move = tuple[Sequence[int], Sequence[State]]
"""The ways to reach each next state, and those states."""

Moves = Mapping[str, Move] | Outcome
"""A state's choices, the simplest first; or how the fight ended there."""

MAX_SECONDS = 60
MAX_BYTES = 10**9


class Size(NamedTuple):
    """A game's estimate of a fight, made before any of it is explored."""

    states: int
    links: int
    """Pairs of a state and a state that can follow it."""
    bits: int
    """The length of the longest denominator."""

    # The constants are fitted to runs of `python -m tests.benchmarks limit`.
    @property
    def seconds(self) -> float:
        return self.states * 14e-6 + self.links * (1.2e-6 + self.bits * 0.18e-9)

    @property
    def memory(self) -> float:
        return self.states * (650 + self.bits / 10)


@dataclass(frozen=True, eq=False)
class Fight:
    start: State
    moves: Callable[[State], Moves]
    goal: str
    """The figure of the ending whose chance best play makes highest."""
    describe: Callable[[State], str]
    size: Size = Size(0, 0, 0)  # noqa: RUF009
    shrink: str = ""
    """How to make the fight smaller."""
    starts_round: Callable[[State], bool] = lambda _: False

    def following(self, habit: Callable[[State, Sequence[str]], str]) -> Fight:
        """The same fight, with every choice made by `habit`."""

        def moves(state: State) -> Moves:
            choices = self.moves(state)
            if isinstance(choices, Outcome) or len(choices) == 1:
                return choices
            choice = habit(state, list(choices))
            return {choice: choices[choice]}

        return replace(self, moves=moves)


def as_ways(chances: Mapping[Key, Fraction]) -> tuple[tuple[int, ...], tuple[Key, ...]]:
    """Chances as whole numbers of ways, beside what they are the chances of."""
    common = lcm(*(chance.denominator for chance in chances.values()))
    return tuple(int(chance * common) for chance in chances.values()), tuple(chances)


def refuse_if_too_large(fights: Sequence[Fight]) -> None:
    seconds = sum(fight.size.seconds for fight in fights)
    memory = sum(fight.size.memory for fight in fights)
    if seconds > MAX_SECONDS or memory > MAX_BYTES:
        raise TooLarge(
            f"This fight is too large to solve exactly: about"
            f" {sum(fight.size.states for fight in fights):,} states, {seconds:,.0f} s and"
            f" {memory / 1e9:,.1f} GB, where the limit is {MAX_SECONDS} s and"
            f" {MAX_BYTES / 1e9:.0f} GB. {fights[0].shrink}"
        )
