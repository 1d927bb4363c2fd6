"""A fight: who is in it, its states, and whose turn follows whose."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, TypeVar

from rules_explorer.fight import memory
from rules_explorer.fight.memory import Kept, Memory
from rules_explorer.fight.pools import (
    AnyFighter,
    Bounds,
    Counter,
    Pool,
    Progress,
    Reach,
    Shift,
    bounds_of,
    counters_after,
)
from rules_explorer.fight.rules import Rules
from rules_explorer.fight.turns import (
    FIRST_FOE,
    YOU,
    Change,
    Handover,
    Order,
    Play,
    Turn,
    Whose,
    passes,
)
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import listed

Result = TypeVar("Result")


class Conditions(NamedTuple):
    """All that a fight remembers besides its pools and counters."""

    you: Any
    foe: Any
    """The nearest one's. The others are as they began."""
    memory: Memory = ()


class State(NamedTuple):
    """A moment between two turns."""

    condition: Conditions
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


class Settled(NamedTuple):
    """A turn's change, seen from your side: the conditions, what you take and what you deal."""

    change: Callable[[Outcome, Any, Any], Change]
    now: Conditions
    actor: Any
    """His condition."""
    is_foe: bool
    is_tracked: bool
    """Only you and the nearest foe keep a condition."""
    kept: tuple[Kept, ...] | None
    foe: int
    nearest: int

    @property
    def may_spend(self) -> bool:
        """The counters are yours, and not your allies'."""
        return self.is_foe or self.is_tracked

    def __call__(self, outcome: Outcome) -> tuple[Conditions, int, int, Reach]:
        you, foe, remembered = self.now
        if self.kept is not None:
            remembered = memory.after(outcome, self.kept, remembered, self.foe, self.nearest)
        by, on, dealt, taken, reach = self.change(outcome, self.actor, you if self.is_foe else foe)
        if self.is_foe:
            return Conditions(on, by if self.is_tracked else foe, remembered), dealt, taken, reach
        return Conditions(by if self.is_tracked else you, on, remembered), taken, dealt, reach


class TurnInPlay(NamedTuple):
    """A game's turn, at its place in a fight."""

    who: str
    does: str
    tree: Node
    change: Settled
    covers: int

    @property
    def title(self) -> str:
        return f"{self.who} {self.does}"


@dataclass(frozen=True)
class Fight:
    """Your turn, your allies' and each standing foe's, until a side is down or you hold out."""

    rules: Rules
    you: AnyFighter
    foes: Pool
    _: KW_ONLY
    allies: tuple[AnyFighter | None, ...] = ()
    """They act after you, and are not attacked. None keeps the place of one who is not helping."""
    counters: tuple[Counter, ...] = ()
    play: Play = Play()  # noqa: RUF009
    first: Whose = YOU
    hold_out: int = 0
    fights: int = 1
    """Like fights in a row, all of which you must come through."""
    rest: int = 0
    """The points that you regain between two."""
    joined_at: State | None = None
    """For a fight that is under way already."""
    also: tuple[State, ...] = ()
    """Further states to know, which the start may not lead to."""
    at_the_table: bool = False
    """For one that is followed, and never solved: its turns have their calls."""

    @lazy
    def start(self) -> State:
        if self.joined_at:
            return self.joined_at
        ahead = Progress(self.fights - 1, self.hold_out or 1, self.foes.total)
        condition = Conditions(self.you.condition, self.foes.fighters[0].condition)
        counters = tuple(counter.start for counter in self.counters)
        return State(condition, self.you.points, ahead, self.first, counters)

    def joined(self, *, foes: int | None = None, **changes: Any) -> Fight:
        """From another state than its start."""
        return replace(self, joined_at=self.state(foes=foes, **changes))

    def state(self, *, foes: int | None = None, rounds: int = 0, **changes: Any) -> State:
        """The start, with some changes."""
        later_fights, all_rounds, all_foes = (start := self.start).ahead
        ahead = Progress(later_fights, rounds or all_rounds, all_foes if foes is None else foes)
        return start._replace(ahead=ahead, **changes)

    def knowing(self, states: Iterable[State]) -> Fight:
        also = dict.fromkeys(state for state in (*self.also, *states) if not state.is_over)
        return replace(self, also=tuple(also))

    @property
    def turns_of_your_side(self) -> int:
        return self.you.steps + len(self.allies)

    def next_foe(self, condition: Conditions) -> Conditions:
        """Without what belonged to the nearest foe, who has just fallen."""
        return Conditions(condition.you, self.foes.fighters[0].condition, condition.memory)

    def turn(self, whose: Whose, now: Conditions, place: int, bands: Bands) -> TurnInPlay:
        """With the foe at this place the nearest."""
        rules, foes = self.rules, self.foes.fighters
        if place == len(foes):
            rest = passes("rest", rules.rested(now.you, self.you.condition), taken=-self.rest)
            return self._in_play(rest, YOU, now, place)
        if rules.kept and (kept := self._kept_in(whose)):
            about = whose.place if whose.is_foe else place
            rules = rules.recalling(memory.recalled(kept, now.memory, about))
        you, foe = (
            as_he_is(self.you, now.you, bands.you),
            as_he_is(foes[place], now.foe, bands.foe),
        )
        at, steps, standing = whose.place, self.you.steps, len(foes) - place
        spans = tuple(map(Counter.span, self.counters, bands.counters)) if self.counters else ()
        if whose.is_foe and at < place:
            turn = passes("close in", None, covers=place - at, who="the foes")
        elif whose.is_foe and foes[at].is_elsewhere:
            now_his = now.foe if at == place else foes[at].condition
            turn = passes("fights someone else", rules.freed(now_his, foes[0].condition))
        elif whose.is_foe:
            is_last = at == len(foes) - 1 and whose.step == foes[at].steps - 1
            order = Order(whose.step, at == place, self.foes.alike(at), is_last, standing, spans)
            turn = rules.foes_turn(foe if at == place else foes[at], you, self._as_played(order))
        elif at < steps:
            order = Order(at, False, 1, at == steps - 1, standing, spans)
            turn = rules.your_turn(you, foe, self._as_played(order))
        elif ally := self.allies[at - steps]:
            turn = rules.allys_turn(ally, foe, self._as_played(Order(standing=standing)))
        else:
            turn = passes("helps", None, who="nobody")
        return self._in_play(turn, whose, now, place)

    def _as_played(self, order: Order) -> Order:
        return order._replace(at_the_table=True) if self.at_the_table else order

    def turn_at(self, now: State) -> TurnInPlay:
        def turn(fight: Fight) -> TurnInPlay:
            return fight.turn(
                now.whose, now.condition, *fight.block(now.you, now.foes, now.counters)
            )

        return self.with_all_thresholds(turn)

    def with_all_thresholds(self, work: Callable[[Fight], Result]) -> Result:
        """The work is done again on a finer fight, for as long as a turn asks for one."""
        fight = self
        while True:
            try:
                return work(fight)
            except Unsettled as asked:
                fight = asked.finer(fight)

    def opening_with(self, turn: Turn) -> FirstAction:
        """With this in place of the turn that the fight starts at."""
        start = self.start
        place = self.foes.place(start.foes)
        return FirstAction(self, self._in_play(turn, start.whose, start.condition, place))

    def _in_play(self, turn: Turn, whose: Whose, now: Conditions, place: int) -> TurnInPlay:
        if whose.is_foe:
            who, is_tracked = "a foe", whose.place == place and not turn.is_one_way
            actor = now.foe if is_tracked else self.foes.fighters[whose.place].condition
        else:
            is_tracked = whose.place < self.you.steps
            who, actor = ("you", now.you) if is_tracked else ("an ally", None)
        # With no memory the places are left out, so that more turns are equal.
        kept = self._kept_in(whose) if self.rules.kept else None
        places = (0, 0) if kept is None else (whose.place if whose.is_foe else place, place)
        change = Settled(turn.change, now, actor, whose.is_foe, is_tracked, kept, *places)
        return TurnInPlay(turn.who or who, turn.does, turn.tree, change, turn.covers)

    def _kept_in(self, whose: Whose) -> tuple[Kept, ...]:
        return self.rules.kept_in(
            whose, is_an_ally=not whose.is_foe and whose.place >= self.you.steps
        )

    def block(self, you: int, foes: int, counters: tuple[int, ...] = ()) -> Block:
        place = self.foes.place(foes)
        foe = self.foes.fighters[place].band_at(self.foes.nearest(foes)) if foes else 0
        return Block(place, Bands(self.you.band_at(you), foe, self.counter_bands(counters)))

    def counter_bands(self, left: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(Counter.band_at, self.counters, left))

    def handover(self, whose: Whose, covers: int, place: int) -> Handover:
        if place == len(self.foes.fighters):
            return Handover(self.first, next_fight=True)
        is_standing = whose.is_foe and whose.place >= place
        if is_standing and whose.step + 1 < self.foes.fighters[whose.place].steps:
            return Handover(whose._replace(step=whose.step + 1))
        others = len(self.foes.fighters) if whose.is_foe else self.turns_of_your_side
        if whose.place + covers < others:
            return Handover(Whose(whose.is_foe, whose.place + covers))
        return Handover(YOU, bool(self.hold_out)) if whose.is_foe else Handover(FIRST_FOE)

    @lazy
    def bounds(self) -> Bounds:
        largest = max(foe.points for foe in self.foes.fighters)
        return bounds_of(
            self.you.points, self.foes.total, largest, self.foes.floors, self.hold_out or 1
        )

    def after(self, now: State, covers: int, to: Transition) -> State:
        whose, *ends = self.handover(now.whose, covers, self.foes.place(now.foes))
        ahead = self.bounds.ahead_after(now.ahead, Shift(*to.shift[:4], *map(bool, ends)))
        if whose.is_foe and ahead.foes:  # those who are down have no turn
            whose = max(whose, Whose(True, self.foes.place(ahead.foes)))
        counters = counters_after(now.counters, to.shift.spent)
        is_same_foe = self.foes.place(ahead.foes) == self.foes.place(now.foes)
        condition = to.condition if is_same_foe else self.next_foe(to.condition)
        you = self.bounds.you_after(now.you, to.shift.taken)
        return State(condition, you, ahead, whose, counters)

    def whose_turn(self, now: State) -> str:
        standing, down = self.foes.standing(now.foes), self.foes.place(now.foes)
        if not standing:
            return "between two fights"
        if not now.whose.is_foe:
            return "your turn" if now.whose.place < self.you.steps else "your side's turn"
        if self.turn_at(now._replace(whose=Whose(True, down))).covers < standing:
            return f"foe {max(0, now.whose.place - down) + 1} of {standing} attacks"
        return "the foes' turn" if standing > 1 else "the foe's turn"

    def ending(self, condition: Conditions, left: int) -> Outcome:
        standing = Outcome(left=max(0, left - self.you.below_zero), **{self.rules.goal: left > 0})
        return standing + self.rules.ending(self.start.condition.you, condition.you)

    def describe(self, state: State) -> str:
        told, also = self.rules.describe(self, state), self.remembered(state)
        return f"{told} with {listed(also)}" if also and not state.is_over else told

    def remembered(self, state: State) -> list[str]:
        return list(memory.in_words(state.condition.memory, self.foes.place(state.foes)))


class Unsettled(BaseException):
    """A turn has read more of some points, or of a counter, than their band tells.

    It passes through a user's own code, which must not catch it.
    """

    def __init__(self, pool: str | int, thresholds: Iterable[int]) -> None:
        """`pool` is 'you', 'foe', or a counter's place."""
        self._pool, self._thresholds = pool, frozenset(thresholds)

    def finer(self, fight: Fight) -> Fight:
        def split(each: Any) -> Any:
            return each._replace(thresholds=tuple(sorted(self._thresholds.union(each.thresholds))))

        if self._pool == "you":
            return replace(fight, you=split(fight.you))
        if self._pool == "foe":
            return replace(fight, foes=Pool(tuple(map(split, fight.foes.fighters))))
        counters = (split(c) if at == self._pool else c for at, c in enumerate(fight.counters))
        return replace(fight, counters=tuple(counters))


def as_he_is(fighter: AnyFighter, condition: Any, band: int) -> AnyFighter:
    if fighter.condition == condition and not band:
        return fighter
    return fighter._replace(condition=condition, band=band)


class Bands(NamedTuple):
    you: int
    foe: int
    counters: tuple[int, ...] = ()


class Block(NamedTuple):
    """States whose turns are the same, whatever else their pools and counters hold."""

    place: int
    """The nearest foe's."""
    bands: Bands


class Transition(NamedTuple):
    condition: Conditions
    shift: Shift


class FirstAction(NamedTuple):
    """One way through the turn that a fight is joined at. Its own policy goes on from there."""

    fight: Fight
    turn: TurnInPlay


class DecisionState(NamedTuple):
    """The state that a turn began in, and what its rolls have shown when you are asked."""

    state: State
    question: str
    seen: Outcome
