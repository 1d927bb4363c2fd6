"""What the engine asks of a game: each one's turn, and what a battle needs besides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rules_explorer.errors import RuleError, TooLarge
from rules_explorer.fight.memory import Kept
from rules_explorer.fight.pools import AnyFighter, Fighter
from rules_explorer.fight.turns import Order, Turn, Whose
from rules_explorer.rolls.tree import NOTHING, Outcome
from rules_explorer.words import listed, sentence_start

if TYPE_CHECKING:
    from rules_explorer.fight.model import Fight, State


class Rules(ABC):
    """Equal ones share their tables, so make it a frozen dataclass."""

    goal: ClassVar[str] = "win"
    """The figure that is true of a fight which ends with you still standing."""
    shrink: ClassVar[str] = ""
    """How to make a fight smaller."""
    like_foes_join: ClassVar[bool] = False
    """Whether foes with the same numbers are one group in a battle, however they are listed."""
    finds_thresholds: ClassVar[bool] = False
    """Whether its turns may read any points or counters, and raise Unsettled where they cannot."""
    helps_as_himself: ClassVar[bool] = False
    """Whether a helper in a battle takes his own turn, with all its choices, and not an ally's."""
    most_slots: ClassVar[int] = 30_000

    @abstractmethod
    def your_turn(self, you: AnyFighter, foe: AnyFighter, order: Order) -> Turn: ...

    @abstractmethod
    def foes_turn(self, foe: AnyFighter, you: AnyFighter, order: Order) -> Turn: ...

    def allys_turn(self, ally: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        raise NotImplementedError

    def guards_turn(self, foe: AnyFighter, you: AnyFighter, how: Any, seen: Outcome) -> Turn:
        """The rest of a foe's attack on your friend, as you try to meet it."""
        raise NotImplementedError

    def freed(self, now: Any, at_the_start: Any) -> Any:
        """A fighter's condition in a battle, after a round with nobody to fight."""
        return self.rested(now, at_the_start)

    def rested(self, now: Any, at_the_start: Any) -> Any:
        """Your condition, with only what outlasts a fight."""
        return now

    def ending(self, start: Any, end: Any) -> Outcome:
        """What else is to be counted of a fight that leaves you in this condition."""
        return NOTHING

    def as_an_ally(self, you: AnyFighter) -> AnyFighter | None:
        """How you help in a battle, in your band, once your own foes are down."""
        return Fighter(you.sheet, None)

    def wounded_at(self, you: AnyFighter) -> int:
        """A battle counts you as wounded with so many points or fewer, or if `ending` says so."""
        return -1

    @property
    def kept(self) -> tuple[Kept, ...]:
        """What a user's rules remember."""
        return ()

    def kept_in(self, whose: Whose, *, is_an_ally: bool) -> tuple[Kept, ...]:
        """What this turn reads and changes. The hero's own counts are not his allies'."""
        return tuple(each for each in self.kept if each.is_of_a_foe or not is_an_ally)

    def recalling(self, remembered: Mapping[str, int]) -> Self:
        """The same, with these amounts for those rules to read."""
        return self

    def remembers_too_much(self) -> Exception:
        if not self.kept:
            return TooLarge(f"This fight remembers too much to solve. {self.shrink}")
        names = listed(repr(each.name) for each in self.kept)
        told = f"What is remembered as {names} grows without bound, or too far to solve."
        return RuleError(f"{told} Give each a most.", self.kept[0].line())

    @abstractmethod
    def describe(self, fight: Fight, state: State) -> str: ...

    def asked(self, question: str, seen: Outcome) -> str:
        """A decision as a player meets it."""
        return question

    def named(self, action: str) -> str:
        return sentence_start(action)
