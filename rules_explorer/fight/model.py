"""What a game tells the engine about a fight: two pools, the conditions, and one turn a side."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import sentence_start

Condition = TypeVar("Condition", bound=Hashable)
"""All that a fight remembers besides its pools, such as a Wound or a lost turn."""

EVERYTHING = 10**9
"""A loss that puts a fighter out, whatever is left."""
YOUR_TURN = 0
NO_LIMIT = -1


class Pool(NamedTuple):
    """A side's hit points. They only go down, and only the nearest fighter is ever hurt."""

    each: int
    fighters: int = 1
    thresholds: tuple[int, ...] = ()
    """The rules read the pool only by how many of these it is down to: its band."""
    spills: bool = False
    """Whether spare damage runs on into the next fighter."""
    below_zero: int = 0
    """How many of its points a sheet counts as below 0."""

    @property
    def total(self) -> int:
        return self.each * self.fighters

    @property
    def largest_loss(self) -> int:
        return self.total if self.spills else self.each

    def band(self, points: int) -> int:
        return sum(points <= threshold for threshold in self.thresholds)

    def standing(self, points: int) -> int:
        return -(-points // self.each)

    def nearest(self, points: int) -> int:
        """What the nearest fighter has left."""
        return (points - 1) % self.each + 1

    def after(self, points: int, loss: int) -> int:
        return points - min(loss, points if self.spills else self.nearest(points))


class Bands(NamedTuple):
    you: int
    foes: int


class Effect(NamedTuple, Generic[Condition]):
    """What a turn comes to."""

    condition: Condition
    taken: int = 0
    dealt: int = 0


class Decision(NamedTuple):
    """The choice that you have once a turn's roll is seen."""

    when: str
    """You have it when the roll's outcome names this."""
    follows: Callable[[str, Outcome], Node]
    """What follows from a choice, given what was seen. It may raise Forbidden."""
    describe: Callable[[Outcome], str]


class Turn(NamedTuple, Generic[Condition]):
    title: str
    tree: Node
    effect: Callable[[Outcome], Effect[Condition]]
    """Turns whose effects are equal share the work of tabling them."""
    decision: Decision | None = None


class Position(NamedTuple, Generic[Condition]):
    """A moment between two turns."""

    condition: Condition
    you: int
    foes: int
    turn: int = YOUR_TURN
    """After yours, the foes' turns count from 1."""
    rounds_left: int = NO_LIMIT

    @property
    def is_over(self) -> bool:
        return not (self.you and self.foes and self.rounds_left)


class Turns(ABC, Generic[Condition]):
    """A game's part in a fight. Equal ones share their tables, so make it a frozen dataclass."""

    goal: ClassVar[str] = "win"
    """The figure that is true of a fight which ends with you still standing."""
    shrink: ClassVar[str] = ""
    """How to make a fight smaller."""

    @abstractmethod
    def yours(self, condition: Condition, bands: Bands) -> Turn[Condition]: ...

    @abstractmethod
    def theirs(self, condition: Condition, bands: Bands) -> Turn[Condition]: ...

    @abstractmethod
    def describe(self, fight: Fight[Condition], position: Position[Condition]) -> str: ...

    def named(self, choice: str) -> str:
        """A choice as a player reads it."""
        return sentence_start(choice)

    def ending(self, condition: Condition) -> Outcome:
        """What else is to be counted of a fight that ends in this condition."""
        return NOTHING


class Play(NamedTuple):
    """How you decide."""

    choices: tuple[str, ...] = ()
    """A tie goes to the earlier one, so list the simplest first."""
    in_order: bool = False
    """Always take the first that is allowed, rather than the best."""


@dataclass(frozen=True)
class Fight(Generic[Condition]):
    """Your turn alternates with the foes' turns, until a pool is empty or you have held out."""

    turns: Turns[Condition]
    condition: Condition
    _: KW_ONLY
    you: Pool
    foes: Pool
    play: Play = Play()  # noqa: RUF009
    foes_first: bool = False
    foes_share_a_turn: bool = False
    hold_out: int = 0
    joined_at: Position[Condition] | None = None
    """For a fight that is under way already."""
    also: tuple[Position[Condition], ...] = ()
    """Further positions to know, which the start may not lead to."""

    @property
    def start(self) -> Position[Condition]:
        if self.joined_at:
            return self.joined_at
        turn = 1 if self.foes_first else YOUR_TURN
        rounds = self.hold_out or NO_LIMIT
        return Position(self.condition, self.you.total, self.foes.total, turn, rounds)

    def knowing(self, positions: Iterable[Position[Condition]]) -> Fight[Condition]:
        return replace(self, also=tuple(dict.fromkeys(p for p in positions if not p.is_over)))

    def whose_turn(self, now: Position[Condition]) -> str:
        if now.turn == YOUR_TURN:
            return "your turn"
        if (turns := self.foe_turns(now.foes)) > 1:
            return f"foe {now.turn} of {turns} attacks"
        return "the foes' turn" if self.foes.standing(now.foes) > 1 else "the foe's turn"

    def bands(self, you: int, foes: int) -> Bands:
        return Bands(self.you.band(you), self.foes.band(foes))

    def foe_turns(self, foes: int) -> int:
        """How many turns the foes take in a round, with this much left in their pool."""
        return 1 if self.foes_share_a_turn else self.foes.standing(foes)

    def next_turn(self, turn: int, foes: int) -> tuple[int, int]:
        """The turn after this one, and how many rounds that takes off those to hold out."""
        if turn < self.foe_turns(foes):
            return turn + 1, 0
        return YOUR_TURN, 1 if self.hold_out else 0

    def after(self, now: Position[Condition], effect: Effect[Condition]) -> Position[Condition]:
        turn, rounds_gone = self.next_turn(now.turn, now.foes)
        return Position(
            effect.condition,
            self.you.after(now.you, effect.taken),
            self.foes.after(now.foes, effect.dealt),
            turn,
            now.rounds_left - rounds_gone,
        )

    def ending(self, condition: Condition, left: int) -> Outcome:
        standing = Outcome(left=max(0, left - self.you.below_zero), **{self.turns.goal: left > 0})
        return standing.merged(self.turns.ending(condition))

    def describe(self, position: Position[Condition]) -> str:
        return self.turns.describe(self, position)


class Gambit(NamedTuple, Generic[Condition]):
    """One way through the turn that a fight starts with. Its own play goes on from there."""

    fight: Fight[Condition]
    """It must `also` know the positions that this can lead to."""
    tree: Node
    effect: Callable[[Outcome], Effect[Condition]]
