"""What a game tells the engine about a fight: who is in it, its states, and each one's turn."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple

from rules_explorer.errors import RuleError, TooLarge
from rules_explorer.fight import memory
from rules_explorer.fight.memory import Kept, Memory, Remembering
from rules_explorer.fight.pools import (
    Bounds,
    Counter,
    Fighter,
    Pool,
    Progress,
    Shift,
    bounds_of,
    counters_after,
)
from rules_explorer.fight.turns import (
    FIRST_FOE,
    YOU,
    Condition,
    Handover,
    Play,
    Turn,
    View,
    Whose,
    passes,
)
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import NOTHING, Outcome
from rules_explorer.words import listed, sentence_start


class State(NamedTuple, Generic[Condition]):
    """A moment between two turns."""

    condition: Condition
    you: int
    ahead: Progress
    whose: Whose = YOU
    counters: tuple[int, ...] = ()

    @property
    def foes(self) -> int:
        return self.ahead.foes

    @property
    def is_over(self) -> bool:
        return not (self.you and any(self.ahead))


class Rules(ABC, Generic[Condition]):
    """A game's part in a fight. Equal ones share their tables, so make it a frozen dataclass."""

    goal: ClassVar[str] = "win"
    """The figure that is true of a fight which ends with you still standing."""
    shrink: ClassVar[str] = ""
    """How to make a fight smaller."""

    most_slots: ClassVar[int] = 30_000

    @property
    def kept(self) -> tuple[Kept, ...]:
        """What a user's rules remember. The condition then has a `memory`."""
        return ()

    def remembers_too_much(self) -> Exception:
        if not self.kept:
            return TooLarge(f"This fight remembers too much to solve. {self.shrink}")
        names = listed(repr(each.name) for each in self.kept)
        told = f"What is remembered as {names} grows without bound, or too far to solve."
        return RuleError(f"{told} Give each a most.", self.kept[0].line())

    def kept_in(self, whose: Whose, ally: object) -> tuple[Kept, ...]:
        """What this turn reads and changes. The hero's own counts are not his allies'."""
        return tuple(each for each in self.kept if each.is_of_a_foe or ally is None)

    def recalling(self, remembered: Mapping[str, int]) -> Rules[Condition]:
        """The same, with these amounts for those rules to read."""
        return self

    @abstractmethod
    def yours(self, condition: Condition, view: View) -> Turn[Condition]: ...

    @abstractmethod
    def theirs(self, condition: Condition, view: View) -> Turn[Condition]: ...

    def allys(self, condition: Condition, view: View) -> Turn[Condition]:
        raise NotImplementedError

    def between_fights(self, condition: Condition, you: Any) -> Turn[Condition]:
        raise NotImplementedError

    def rested(self, condition: Condition) -> Condition:
        """With only what outlasts a fight."""
        return condition

    def next_foe(self, condition: Condition) -> Condition:
        """Without what belonged to the nearest foe, who has just fallen."""
        return condition

    @abstractmethod
    def describe(self, fight: Fight[Condition], state: State[Condition]) -> str: ...

    def asked(self, question: str, seen: Outcome) -> str:
        """A decision as a player meets it."""
        return question

    def named(self, action: str) -> str:
        return sentence_start(action)

    def ending(self, start: Condition, end: Condition) -> Outcome:
        """What else is to be counted of a fight that ends in this condition."""
        return NOTHING


@dataclass(frozen=True)
class Fight(Generic[Condition]):
    """Your turn, your allies' and each standing foe's, until a side is down or you hold out."""

    rules: Rules[Condition]
    condition: Condition
    _: KW_ONLY
    you: Fighter
    foes: Pool
    allies: tuple[Hashable, ...] = ()
    """The sheet of each who acts after you, or of a further attack of yours. Nobody attacks them.

    None keeps the place of one who is not helping."""
    counters: tuple[Counter, ...] = ()
    play: Play = Play()  # noqa: RUF009
    first: Whose = YOU
    hold_out: int = 0
    fights: int = 1
    """Like fights in a row, all of which you must come through."""
    joined_at: State[Condition] | None = None
    """For a fight that is under way already."""
    also: tuple[State[Condition], ...] = ()
    """Further states to know, which the start may not lead to."""

    @lazy
    def start(self) -> State[Condition]:
        if self.joined_at:
            return self.joined_at
        ahead = Progress(self.fights - 1, self.hold_out or 1, self.foes.total)
        counters = tuple(counter.start for counter in self.counters)
        return State(self.condition, self.you.points, ahead, self.first, counters)

    def joined(self, *, foes: int | None = None, **changes: Any) -> Fight[Condition]:
        """From another state than its start."""
        return replace(self, joined_at=self.state(foes=foes, **changes))

    def state(
        self, *, foes: int | None = None, rounds: int = 0, **changes: Any
    ) -> State[Condition]:
        """The start, with some changes."""
        later_fights, all_rounds, all_foes = (start := self.start).ahead
        ahead = Progress(later_fights, rounds or all_rounds, all_foes if foes is None else foes)
        return start._replace(ahead=ahead, **changes)

    def knowing(self, states: Iterable[State[Condition]]) -> Fight[Condition]:
        also = dict.fromkeys(state for state in (*self.also, *states) if not state.is_over)
        return replace(self, also=tuple(also))

    def turn(self, whose: Whose, condition: Condition, place: int, bands: Bands) -> Turn[Condition]:
        """With the foe at this place the nearest."""
        if not self.rules.kept:
            return self._turn(self.rules, whose, condition, place, bands)
        foe = whose.place if whose.is_foe else place
        is_an_allys = not whose.is_foe and whose != YOU
        kept = self.rules.kept_in(whose, self.allies[whose.place - 1] if is_an_allys else None)
        rules = self.rules.recalling(memory.recalled(kept, memory_of(condition), foe))
        turn = self._turn(rules, whose, memory.changed(condition, "memory", ()), place, bands)
        return turn._replace(
            change=Remembering(turn.change, kept, memory_of(condition), foe, place)
        )

    def remembering(self, turn: Turn[Condition]) -> Turn[Condition]:
        """For a turn that comes just before the fight's start."""
        if not (kept := self.rules.kept):
            return turn
        foe = self.start.whose.place if self.start.whose.is_foe else 0
        return turn._replace(
            change=Remembering(turn.change, kept, memory_of(self.condition), foe, 0)
        )

    def _turn(
        self, rules: Rules[Condition], whose: Whose, condition: Condition, place: int, bands: Bands
    ) -> Turn[Condition]:
        foes = self.foes.fighters
        if place == len(foes):
            return rules.between_fights(condition, self.you.sheet)
        if whose.is_foe and whose.place < place:
            return passes("the foes close in", condition, covers=place - whose.place)
        seen = self.you.sheet, bands.you, foes[place].sheet, bands.foe
        if whose.is_foe:
            actor, alike = foes[whose.place].sheet, self.foes.alike(whose.place)
            is_nearest, is_last = whose.place == place, whose.place == len(foes) - 1
            return rules.theirs(condition, View(actor, *seen, is_nearest, alike, is_last))
        if whose == YOU:
            return rules.yours(condition, View(self.you.sheet, *seen))
        if (ally := self.allies[whose.place - 1]) is None:
            return passes("nobody helps", condition)
        return rules.allys(condition, View(ally, *seen))

    def block(self, you: int, foes: int) -> Block:
        place = self.foes.place(foes)
        foe = self.foes.fighters[place].band(self.foes.nearest(foes)) if foes else 0
        return Block(place, Bands(self.you.band(you), foe))

    def handover(self, whose: Whose, covers: int, place: int) -> Handover:
        if place == len(self.foes.fighters):
            return Handover(self.first, next_fight=True)
        others = len(self.foes.fighters) if whose.is_foe else 1 + len(self.allies)
        if whose.place + covers < others:
            return Handover(Whose(whose.is_foe, whose.place + covers))
        return Handover(YOU, bool(self.hold_out)) if whose.is_foe else Handover(FIRST_FOE)

    @lazy
    def bounds(self) -> Bounds:
        largest = max(foe.points for foe in self.foes.fighters)
        return bounds_of(
            self.you.points, self.foes.total, largest, self.foes.floors, self.hold_out or 1
        )

    def after(self, now: State[Condition], covers: int, to: Transition) -> State[Condition]:
        whose, *ends = self.handover(now.whose, covers, self.foes.place(now.foes))
        ahead = self.bounds.ahead_after(now.ahead, Shift(*to.shift[:4], *map(bool, ends)))
        if whose.is_foe and ahead.foes:  # those who are down have no turn
            whose = Whose(True, max(whose.place, self.foes.place(ahead.foes)))
        counters = counters_after(now.counters, to.shift.spent)
        is_same_foe = self.foes.place(ahead.foes) == self.foes.place(now.foes)
        condition = to.condition if is_same_foe else self.rules.next_foe(to.condition)
        you = self.bounds.you_after(now.you, to.shift.taken)
        return State(condition, you, ahead, whose, counters)

    def whose_turn(self, now: State[Condition]) -> str:
        standing, down = self.foes.standing(now.foes), self.foes.place(now.foes)
        if not standing:
            return "between two fights"
        if not now.whose.is_foe:
            return "your turn" if now.whose == YOU else "your side's turn"
        bands = self.block(now.you, now.foes).bands
        if self.turn(Whose(True, down), now.condition, down, bands).covers < standing:
            return f"foe {max(0, now.whose.place - down) + 1} of {standing} attacks"
        return "the foes' turn" if standing > 1 else "the foe's turn"

    def ending(self, condition: Condition, left: int) -> Outcome:
        standing = Outcome(left=max(0, left - self.you.below_zero), **{self.rules.goal: left > 0})
        return standing + self.rules.ending(self.start.condition, condition)

    def describe(self, state: State[Condition]) -> str:
        told, also = self.rules.describe(self, state), self.remembered(state)
        return f"{told} with {listed(also)}" if also and not state.is_over else told

    def remembered(self, state: State[Condition]) -> list[str]:
        return list(memory.in_words(memory_of(state.condition), self.foes.place(state.foes)))


def memory_of(condition: object) -> Memory:
    return getattr(condition, "memory", ())


class Bands(NamedTuple):
    you: int
    foe: int


class Block(NamedTuple):
    """States whose turns are the same, whatever else their pools and counters hold."""

    place: int
    """The nearest foe's."""
    bands: Bands


class Transition(NamedTuple):
    condition: Any
    shift: Shift


class FirstAction(NamedTuple, Generic[Condition]):
    """One way through the turn that a fight is joined at. Its own policy goes on from there."""

    fight: Fight[Condition]
    turn: Turn[Condition]


class DecisionState(NamedTuple, Generic[Condition]):
    """The state that a turn began in, and what its rolls have shown when you are asked."""

    state: State[Condition]
    question: str
    seen: Outcome
