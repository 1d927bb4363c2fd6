"""What a user's `fight` and his `game` have in common: turns that are plain trees of outcomes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from rules_explorer.errors import RuleError
from rules_explorer.fight.advice import Cue
from rules_explorer.fight.memory import Kept
from rules_explorer.fight.model import Conditions, DecisionState, Fight, Settled, TurnInPlay
from rules_explorer.fight.pools import AnyFighter, can_spend
from rules_explorer.fight.tables import table_of
from rules_explorer.fight.turns import Change, Order, Play
from rules_explorer.question.combat import ChoiceWords, Combat
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Given
from rules_explorer.question.plans import choices_offered
from rules_explorer.question.reading import Reading, Span, Trees
from rules_explorer.rolls.tree import Effect, Node, Outcome
from rules_explorer.rolls.vetting import Vetter, start_of
from rules_explorer.words import spaced

DEALT, TAKEN, REGAINED = Effect("dealt"), Effect("taken"), Effect("regained")
"""A user writes every turn from the hero's side."""
_KNOWN = "known "
_MOST_SIZES = 8


def knowing(**amounts: int) -> Outcome:
    """What a player can see as he makes the choice that follows. Advice can then go by it.

    >>> from rules_explorer.rules import choose
    >>> (knowing(blow=7) + choose("Duck?", no=Outcome(taken=7), yes=Outcome(taken=4))).decides
    True
    """
    return Outcome(**{_KNOWN + name: amount for name, amount in amounts.items()})


@dataclass(frozen=True, eq=False)
class Design:
    your_turn: Callable[..., Any]
    foes_turn: Callable[..., Any]
    uses: Sequence[str]
    vetter: Vetter = field(default_factory=Vetter)
    names_read: set[Any] = field(default_factory=set)
    trees: tuple[Trees, Trees] = field(default_factory=lambda: (Trees(), Trees()))

    def tree(
        self,
        is_foe: bool,
        scene: Callable[[Any], Any],
        arguments: Callable[[Reading], Sequence[Any]],
        kept: Sequence[Kept],
    ) -> Node:
        rule = self.foes_turn if is_foe else self.your_turn

        def run(reading: Reading) -> Node:
            read = [DEALT.name, TAKEN.name, REGAINED.name, *self.uses, *(e.name for e in kept)]
            tree = self.vetter.tree(partial(_called_with, rule), arguments(reading), read)
            self.names_read.update(probe.name for probe in reading.answers)
            return tree

        return self.trees[is_foe].get(scene, run)

    def losses(self, outcome: Outcome) -> tuple[int, int]:
        """Yours, and the foe's."""
        line_of = self.vetter.line_of
        for name in (DEALT.name, TAKEN.name, REGAINED.name, *self.uses):
            if outcome[name] < 0:
                told = f"Outcome({name}={outcome[name]}) is not allowed: give 0 or more."
                how = (
                    "1 spends one."
                    if name in self.uses
                    else "Only you get points back, as regained."
                )
                raise RuleError(f"{told} {how}", line_of(name))
        if outcome[REGAINED] > outcome[TAKEN] and not any(outcome[name] for name in self.uses):
            raise RuleError(
                "Points are regained with nothing spent, so the fight need never end. Name one of"
                " its uses in that Outcome too.",
                line_of(REGAINED.name),
            )
        return outcome[TAKEN] - outcome[REGAINED], outcome[DEALT]

    def require_uses_to_be_left(self, tree: Node, is_foe: bool, order: Order) -> None:
        if self.uses and not _can_always_pay(
            tree, tuple(self.uses), tuple(n for n, _ in order.counters)
        ):
            raise RuleError(
                "A use is spent that may not be left. Spend it in one action of a choice, whatever"
                " the dice then show, and offer another action that spends none. Or ask first how"
                " many are left.",
                start_of(self.foes_turn if is_foe else self.your_turn),
            )


def _called_with(rule: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    return rule(*arguments)


@lru_cache(maxsize=4096)
def _can_always_pay(tree: Node, uses: tuple[str, ...], least: tuple[int, ...]) -> bool:
    """An action is open only with what it is sure to spend. More must be known to be left."""
    nobody = Conditions(None, None)
    change = Settled(_unchanged, nobody, None, False, True, None, 0, 0)
    outline = table_of(
        TurnInPlay("", "", tree, change, 1), Play(), tuple(map(Effect, uses))
    ).outline

    def covers(needs: tuple[int, ...], spent: tuple[int, ...]) -> bool:
        return can_spend(tuple(map(max, least, needs)) if needs else least, spent)

    ends = (
        (a.needs, e.shift.spent) for a in outline.actions for e in a.leads if not isinstance(e, int)
    )
    needs = [[action.needs for action in point.actions.values()] for point in outline.points]
    has_a_way_out = all(any(all(covers(o, n) for o in each) for n in each) for each in needs)
    return covers((), outline.roll.needs) and has_a_way_out and all(covers(*each) for each in ends)


def _unchanged(_: Outcome, by: None, on: None) -> Change:
    return Change(by, on)


def span_of(fighter: AnyFighter, pool: str | None) -> Span:
    return Span(*fighter.span, fighter.points, pool)


class UsersCombat(Combat):
    design: Design

    finds_thresholds, most_slots = True, 2_000

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        """One that comes with something `knowing` has cues and rows for that."""
        from rules_explorer.fight.engine import (
            state_space,  # a single blow starts faster without it
        )

        sizes: dict[str, dict[str, set[int]]] = {}
        for outline in {placed.table.outline for placed in state_space(fight).placed}:
            for question, seen, _ in (point.key for point in outline.points):
                for name, amount in _known_in(seen):
                    sizes.setdefault(question, {}).setdefault(name, set()).add(amount)
        return {
            each: ChoiceWords(
                None, list(_cues(sizes[each])), "What you know", partial(_row, sizes[each])
            )
            if each in sizes
            else ChoiceWords(None)
            for each in choices_offered(fight)
        }

    def caption(self, seen: Outcome) -> str:
        """Only the amounts, since a branch's label says the rest."""
        amounts = [f"{spaced(name)} {n}" for name, n in _known_in(seen) if n is not True]
        return f"({', '.join(amounts)})" if amounts else ""

    def asked(self, question: str, seen: Outcome) -> str:
        return f"{question} ({told})" if (told := _in_words(seen)) else question


def _known_in(seen: Outcome) -> list[tuple[str, int]]:
    amounts = sorted(seen.amounts.items())
    return [(name.removeprefix(_KNOWN), n) for name, n in amounts if name.startswith(_KNOWN)]


def _in_words(seen: Outcome) -> str:
    return ", ".join(
        spaced(name) if n is True else f"{spaced(name)} {n}" for name, n in _known_in(seen)
    )


def _row(sizes: Mapping[str, set[int]], now: DecisionState) -> str:
    amounts = [name for name, found in sorted(sizes.items()) if found != {1}]
    return _in_words(now.seen) or ", ".join(f"{spaced(n)} 0" for n in amounts) or "nothing"


def _cues(sizes: Mapping[str, set[int]]) -> Iterator[Cue]:
    def at_least(name: str, size: int, words: str) -> Cue:
        return Cue(words, lambda now: now.seen[_KNOWN + name] >= size)

    def puts_you_out(name: str) -> Cue:
        words = f"when the {spaced(name)} is as much as you have left"
        return Cue(words, lambda now: now.state.you <= now.seen[_KNOWN + name])

    for name, found in sorted(sizes.items()):
        if found == {1}:
            yield at_least(name, 1, f"when {spaced(name)}")
            continue
        yield puts_you_out(name)
        for size in sorted(found)[:: len(found) // _MOST_SIZES + 1]:
            yield at_least(name, size, f"when the {spaced(name)} is {size} or more")


def refuse_a_stalemate(calculator: FightCalculator[Any], given: Given) -> None:
    from rules_explorer.fight.engine import solve_rounded

    fight = calculator.options[0].rule(calculator.facts(given))
    if not (isinstance(fight, Fight) and isinstance(fight.rules, UsersCombat)):
        return
    if solve_rounded(fight)[0].may_never_end:
        raise RuleError(
            "This fight cannot always end: it comes to a point where no turn can hurt anyone. Give"
            " a turn an Outcome with dealt or taken.",
            start_of(fight.rules.design.your_turn),
        )
