"""A game's character sheet: what its facts are called, and what to make of a gap in it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from rules_explorer.question.caveats import Ask, Assumed
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.line import Line

COUNT = "foes"
MOST_OF_A_KIND = 99
"""In a file. A battle shares them out, and a lone fight takes as many as it can."""


NUMBER = Line("number", foe=COUNT, also="count, qty, quantity, how many, no, num, amount")

Clue = Callable[[str], Mapping[str, Value | None]]
"""What a note's words say of a hero's inputs. None is something that he has, with no number."""


class Gaps(NamedTuple):
    """What a user's own character leaves open. An example has none."""

    who: str
    is_foe: bool
    filled_in: frozenset[str] = frozenset()
    """Inputs that have a value, though his file did not give it."""
    to_spend: int = 0
    """His score in what he may spend."""
    unmodeled: tuple[str, ...] = ()

    def without(self, given: Iterable[str]) -> "Gaps":
        return self._replace(filled_in=self.filled_in.difference(given))


class SheetLayout(NamedTuple):
    """All but the lines that its fields declare."""

    parts: Mapping[str, Line] = {}
    """By the hero's input: a line that is added to it."""
    own_in_a_heros_row: tuple[str, ...] = ()
    """The foe's inputs that a hero's row means as the hero's own."""
    counts: tuple[str, ...] = (COUNT,)
    """The inputs that say how many of a foe there are."""
    clues: Mapping[str, Clue] = {}
    """By heading, or by several with commas between them. Of two that differ, the first stands."""
    shown_by: Mapping[str, tuple[str, ...]] = {}
    """For what a hero may lack: the other inputs, any of which shows that he has it."""
    to_spend: tuple[str, str] = ("", "")
    """The heading of a hero's score, and the input for how much of it he will spend."""
    unmodeled: Callable[[str, str], Iterable[str]] = lambda *_: ()
    """What the rules leave out of a foe's note, given its heading and its text."""
    read_file: Callable[[str, str, bool], Any] = lambda *_: None
    """The Character in a file of the game's own kind, by its text, name and whether it is JSON."""

    def assumed(
        self,
        lines: Iterable[Line],
        gaps: Gaps,
        question: str,
        inputs: Mapping[str, Input],
        facts: Given,
        stated: Collection[str],
    ) -> Iterator[Assumed]:
        """`inputs` are the question's. A default of nothing, such as no helm, goes unsaid."""

        def is_open(name: str, usual: Value) -> bool:
            is_missing = name not in stated and facts[name] != usual
            return is_missing or name in gaps.filled_in

        for name in self.counts if gaps.is_foe else ():
            if name in inputs and is_open(name, 1):
                told = f"{facts[name]} at once" if facts[name] > 1 else "only one"
                yield Assumed(name, facts[name], told, gaps.who, gaps.is_foe)
        for line in lines:
            name = line.input_for(is_foe=gaps.is_foe)
            is_its_own = name in inputs and name not in self.counts and line.adds is None
            if is_its_own and is_open(name, 0) and line.matters(question, facts):
                value = facts[name]
                told = line.told.get(value) or f"{line.called} {inputs[name].show(value)}"
                yield Assumed(name, value, told, gaps.who, gaps.is_foe)

    def how_much(self, gaps: Gaps, declared: Input, facts: Given) -> Ask:
        score, most = gaps.to_spend, max(map(int, declared.values(facts)))
        wording = (
            f"How much {self.to_spend[0]} will {{}} spend? These odds spend none: set"
            f" “{declared.label}”."
        )
        amounts = sorted({min(amount, score, most) for amount in (1, 3, 5)})
        replies = tuple((f"Up to {amount}", str(amount)) for amount in amounts)
        return Ask(declared.name, wording, replies, f"{gaps.who} (who has {score})")
