"""A user's own fight, in any game: two sides, and each one's turn as a tree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rules_explorer.errors import RuleError, shown
from rules_explorer.fight.memory import Kept, Memory
from rules_explorer.fight.model import Fight, Rules, State
from rules_explorer.fight.pools import Counter, Fighter, can_spend, pool_of
from rules_explorer.fight.tables import table_of
from rules_explorer.fight.turns import FIRST_FOE, YOU, Change, Play, Turn, View
from rules_explorer.question.calculator import Option
from rules_explorer.question.checking import check_all
from rules_explorer.question.fights import Advisor, FightCalculator
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.inputs import Given, Input, Number
from rules_explorer.question.own_advice import advice_inputs, advise, questions_of, tell
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.rolls.tree import Effect, Outcome
from rules_explorer.rolls.vetting import Rule, Vetter, require_names, start_of
from rules_explorer.words import sentence_start, spaced

DEALT, TAKEN, REGAINED = Effect("dealt"), Effect("taken"), Effect("regained")
_STEPS_OF_THE_FOES_POINTS = 4
"""A rule of thumb can tell so many apart."""


class Remembered(NamedTuple):
    memory: Memory = ()


@dataclass(frozen=True, eq=False)
class Design:
    your_turn: Rule
    foes_turn: Rule
    uses: Mapping[str, int | str]
    remembers: Sequence[str]
    vetter: Vetter = field(default_factory=Vetter)


@dataclass(frozen=True)
class OwnRules(Rules[Remembered]):
    design: Design
    given: Given

    shrink = "Use fewer points, or remember less."
    most_slots = 2_000

    @property
    def kept(self) -> tuple[Kept, ...]:
        return _kept(self.design)

    def recalling(self, remembered: Mapping[str, int]) -> "OwnRules":
        return replace(self, given=self.given | remembered)

    def yours(self, now: Remembered, view: View) -> Turn[Remembered]:
        return _turn(self, "you act", self.design.your_turn)

    def theirs(self, now: Remembered, view: View) -> Turn[Remembered]:
        return _turn(self, "the foe acts", self.design.foes_turn)

    def named(self, action: str) -> str:
        return sentence_start(spaced(action))

    def describe(self, fight: Fight[Remembered], now: State[Remembered]) -> str:
        if now.is_over:
            return f"you win with {now.you} left" if now.you else "you are out"
        left = [
            f"; {spaced(n)}: {c} left" for n, c in zip(self.design.uses, now.counters, strict=True)
        ]
        return f"{fight.whose_turn(now)} (you have {now.you}, the foe {now.foes}{''.join(left)})"


@lru_cache(maxsize=32)
def _kept(design: Design) -> tuple[Kept, ...]:
    return tuple(Kept(name, line=partial(design.vetter.line_of, name)) for name in design.remembers)


@lru_cache(maxsize=512)
def _turn(rules: OwnRules, title: str, rule: Rule) -> Turn[Remembered]:
    design = rules.design
    read = [DEALT.name, TAKEN.name, REGAINED.name, *design.uses, *design.remembers]
    turn = Turn(title, design.vetter.tree(rule, rules.given, read), _Scored(design))
    _require_uses_to_be_chosen(turn, design, rule)
    return turn


@dataclass(frozen=True)
class _Scored:
    design: Design

    def __call__(self, outcome: Outcome) -> Change[Remembered]:
        line_of, uses = self.design.vetter.line_of, self.design.uses
        for name in (DEALT.name, TAKEN.name, REGAINED.name, *uses):
            if outcome[name] < 0:
                told = f"Outcome({name}={outcome[name]}) is not allowed: give 0 or more."
                how = "Only you get points back, as regained."
                raise RuleError(f"{told} {'1 spends one.' if name in uses else how}", line_of(name))
        if outcome[REGAINED] > outcome[TAKEN] and not any(outcome[name] for name in uses):
            raise RuleError(
                "Points are regained with nothing spent, so the fight need never end. Name one of"
                " its uses in that Outcome too.",
                line_of(REGAINED.name),
            )
        return Change(Remembered(), outcome[TAKEN] - outcome[REGAINED], outcome[DEALT])


def _require_uses_to_be_chosen(turn: Turn[Remembered], design: Design, rule: Rule) -> None:
    """Or else one would be spent when none is left."""
    outline = table_of(turn, Play(), tuple(map(Effect, design.uses))).outline
    spent = (
        (action.needs, lead.shift.spent)
        for action in outline.actions
        for lead in action.leads
        if not isinstance(lead, int)
    )
    needs = [[action.needs for action in point.actions.values()] for point in outline.points]
    has_a_way_out = all(any(all(_covers(o, n) for o in each) for n in each) for each in needs)
    if any(outline.roll.needs) or not has_a_way_out or not all(_covers(*each) for each in spent):
        raise RuleError(
            "A use is spent that may not be left. Spend it in one action of a choice, whatever the"
            " dice then show, and offer another action that spends none.",
            start_of(rule),
        )


def _covers(left: tuple[int, ...], spent: tuple[int, ...]) -> bool:
    return can_spend(left or (0,) * len(spent), spent)


def fight(
    name: str,
    question: str,
    *,
    inputs: Sequence[Input],
    you: str,
    foe: str,
    your_turn: Rule,
    foes_turn: Rule,
    uses: Mapping[str, int | str] | None = None,
    remembers: Sequence[str] = (),
    first: str = "you",
) -> FightCalculator[Any]:
    """A whole fight, as a question. `you` and `foe` name the inputs with each side's points."""
    if not isinstance(uses or {}, Mapping):
        raise RuleError(
            f'uses={shown(uses)} is not allowed: give each its count, as {{"winds": 1}}.'
        )
    design = Design(your_turn, foes_turn, dict(uses or {}), remembers)
    _check(design, inputs, you, foe, first)

    def played(play: Play, given: Given) -> Fight[Remembered]:
        theirs, steps = given[foe], _STEPS_OF_THE_FOES_POINTS
        thresholds = sorted({theirs * n // steps for n in range(1, steps)} - {0}, reverse=True)
        counts = {use: given[n] if isinstance(n, str) else n for use, n in design.uses.items()}
        return Fight(
            OwnRules(design, given),
            Remembered(),
            you=Fighter(given[you]),
            foes=pool_of(Fighter(theirs, tuple(thresholds))),
            counters=tuple(Counter(Effect(use), count) for use, count in counts.items()),
            play=play,
            first=YOU if first == "you" else FIRST_FOE,
        )

    questions = questions_of(played(Play(), check_all(inputs, {})))
    options = [Option(n, label, partial(played, play)) for n, label, play in _plays(questions)]
    return FightCalculator[Any](
        name,
        question,
        inputs=inputs,
        options=options,
        figures=(Chance("win", "Win"),),
        course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Points left")),
        aims=(Aim("win", "win", ("win",)),),
        voice=Voice(tell, featured=lambda _: "best"),
        pictures=Pictures(
            (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across=you, down=foe
        ),
        advisor=Advisor(partial(advise, partial(played, Play())), advice_inputs(questions))
        if questions
        else None,
    )


def _plays(questions: Mapping[str, Sequence[str]]) -> list[tuple[str, str, Play]]:
    """Best play; that without each trick, which is an action that comes first in no choice; and
    that without any."""
    firsts = tuple(dict.fromkeys(actions[0] for actions in questions.values()))
    tricks = dict.fromkeys(a for actions in questions.values() for a in actions if a not in firsts)
    plays = [(f"no_{name}", f"No {spaced(name)}", Play(frozenset([name]))) for name in tricks]
    plain = [("plain", "No tricks", Play(frozenset(tricks)))] * (len(tricks) > 1)
    return [("best", "Best play", Play()), *plays, *plain]


def _check(design: Design, inputs: Sequence[Input], you: str, foe: str, first: str) -> None:
    require_names(uses=design.uses, remembers=design.remembers)
    if not (isinstance(inputs, Sequence) and all(isinstance(each, Input) for each in inputs)):
        raise RuleError(f"inputs={shown(inputs)} is not allowed: give a list of inputs.")
    whole = {
        e.name: e for e in inputs if isinstance(e, Number) and e.step == 1 and not e.between_steps
    }
    counts = {
        f"uses[{use!r}]": (n, 0)
        for use, n in design.uses.items()
        if not (type(n) is int and n >= 0)
    }
    for argument, (named, least) in {"you": (you, 1), "foe": (foe, 1), **counts}.items():
        if not isinstance(named, str) or named not in whole or whole[named].low < least:
            raise RuleError(
                f"{argument}={shown(named)} is not allowed: give the name of a Number that goes"
                f" from {least} or more, in whole steps. The inputs are: {', '.join(whole)}."
            )
    if first not in ("you", "foe"):
        raise RuleError(f"first={shown(first)} is not allowed: give 'you' or 'foe'.")
    if not (callable(design.your_turn) and callable(design.foes_turn)):
        raise RuleError("your_turn and foes_turn must be functions, as your_turn=my_turn.")
    own = [DEALT.name, TAKEN.name, REGAINED.name, *design.uses, *design.remembers]
    for name in own:
        if own.count(name) > 1 or (
            name in design.remembers and any(e.name == name for e in inputs)
        ):
            raise RuleError(f"The name {name!r} is used for two things. Rename one of them.")
