"""A game's part in a fight: what each one's turn does, and the words for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from rules_explorer.fight.advice import Cue
from rules_explorer.fight.memory import Kept
from rules_explorer.fight.model import DecisionState, Fight, State
from rules_explorer.fight.pools import AnyFighter
from rules_explorer.fight.rules import Rules
from rules_explorer.fight.turns import Change, Turn, bound
from rules_explorer.lazy import lazy
from rules_explorer.question.inputs import Choice
from rules_explorer.question.marks import marks_in, marks_of
from rules_explorer.question.records import HOUSE, house_in, with_facts
from rules_explorer.rolls.tree import NOTHING, Effect, Outcome, Roll
from rules_explorer.words import counted, number, sentence_start, spaced


class ActionWords(NamedTuple):
    label: str
    order: str
    """As a command, within a sentence."""
    hue: int | None = None
    every_time: str = ""
    """The order to take it whenever it is offered, where that needs no 'if you can'."""


class ChoiceWords(NamedTuple):
    """For one of the choices that a fight has. One without any still shows everywhere."""

    lead: str | None = ""
    """What its rule of thumb opens with. None is the question itself."""
    cues: Sequence[Cue] = ()
    """Besides those that any fight has."""
    down: str = ""
    row: Callable[[DecisionState], str] | None = None
    """The heading of its map's rows and the name of each, if they are not the foe's points."""
    note: str = ""
    """To go under its map."""
    is_mapped: bool = True
    is_by_attack: bool = False
    """Whether its map's columns are the attacks of a round, and not your points."""


class Combat(Rules):
    """Subclass it as a record, whose fields are the table's dials. Give it the three turns."""

    condition: ClassVar[type] = type(None)
    """The named tuple that is each fighter's condition."""
    points: ClassVar[str] = "points"
    """What a fighter's points are called."""
    bands: ClassVar[tuple[str, ...]] = ("",)
    """What each of the hero's bands means."""
    counters: ClassVar[tuple[str, ...]] = ()
    """The inputs that the fight's counters start at."""
    habits: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Plain ways to play, to measure advice against: each has actions in order of preference."""

    ways_out: ClassVar[Mapping[Effect, str]] = {}
    """What can put a fighter out while he has points left."""
    out_of_points: ClassVar[str] = "down"

    def words_for(self, action: str) -> ActionWords:
        return ActionWords(sentence_start(spaced(action)), spaced(action))

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        """By question, with the main one first."""
        return {}

    def to_roll(self, roll: Roll, seen: Outcome) -> str:
        """What the dice of a roll with a score must show, given what the turn has shown."""
        return f"{number(roll.source.scores[0].value)} on {roll.source.throws.name}"

    def caption(self, seen: Outcome) -> str:
        """To follow a branch's label, given what the turn has shown by then."""
        return ""

    def counter_adds(self, roll: Roll) -> str:
        """What spending from the counter does for a roll."""
        return ""

    def as_followed(self, fight: Fight) -> Fight:
        """With any step of a turn that only a table needs."""
        return fight

    def blow_by_hand(self, on: AnyFighter, amount: int, *, is_on_a_foe: bool) -> Turn:
        """Damage that a player enters, with any roll that it calls for. Nobody deals it."""
        return Turn("is hurt", NOTHING, bound(_loses, amount))

    def why_out(self, outcome: Outcome, *, has_points: bool) -> str:
        """Of one whom this has put out of the fight. It fits after 'you are' and 'he is'."""
        told = (words for effect, words in self.ways_out.items() if outcome[effect])
        return next(told, "down") if has_points else self.out_of_points

    def named(self, action: str) -> str:
        return self.words_for(action).label

    @lazy
    def kept(self) -> tuple[Kept, ...]:
        house = house_in(self)
        return house.kept if house else ()

    def recalling(self, remembered: Mapping[str, int]) -> Self:
        return with_facts(self, {HOUSE.name: house_in(self).recalling(remembered)})

    def rested(self, now: Any, at_the_start: Any) -> Any:
        lasting = [each.field for each in marks_of(self.condition) if each.mark.lasts]
        return now and at_the_start._replace(**{field: getattr(now, field) for field in lasting})

    def freed(self, now: Any, at_the_start: Any) -> Any:
        """He also keeps what he has chosen, such as a stance."""
        chosen = {
            e.field: getattr(now, e.field) for e in marks_of(self.condition) if e.mark.choices
        }
        return now and self.rested(now, at_the_start)._replace(**chosen)

    def describe(self, fight: Fight, now: State) -> str:
        if not now.you:
            return "you are out"
        you = f"{number(now.you - fight.you.below_zero)} {self.points}"
        yours, theirs = (_marked(fight, now, of_the_foe) for of_the_foe in (False, True))
        yours += (
            f"{c.called}: {n} left" for c, n in zip(fight.counters, now.counters, strict=True)
        )
        if now.is_over:
            return ", ".join([f"you win with {you}", *yours])
        facts = [", ".join([f"you have {you}", *yours])]
        if standing := fight.foes.standing(now.foes):
            foe = fight.foes.fighters[fight.foes.place(now.foes)]
            who = f"the nearest of {standing} foes" if standing > 1 else "the foe"
            left = number(fight.foes.nearest(now.foes) - foe.below_zero)
            facts.append(", ".join([f"{who} has {left}", *theirs]))
        if standing and fight.hold_out:
            facts.append(f"{counted(now.ahead.rounds, 'round')} to go")
        if now.ahead.later_fights:
            facts.append(f"{counted(now.ahead.later_fights, 'more fight')} to come")
        return f"{fight.whose_turn(now)} ({'; '.join(facts)})"


def _loses(amount: int, _: Outcome, by: None, on: Any) -> Change:
    return Change(by, on, amount)


def combat_of(fight: Fight) -> Combat:
    assert isinstance(fight.rules, Combat)
    return fight.rules


def _marked(fight: Fight, now: State, of_the_foe: bool) -> list[str]:
    """A choice, such as a stance, goes unsaid while it is as it began."""
    return [
        each.told(now.condition)
        for each in marks_in(fight)
        if each.is_foes == of_the_foe and (value := each.value_in(now.condition))
        if not isinstance(each.input, Choice) or value != getattr(fight.you.condition, each.field)
    ]
