"""A user's own fight, in any game: two sides, and each one's turn as a tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from rules_explorer.errors import RuleError, shown
from rules_explorer.fight.memory import Kept
from rules_explorer.fight.model import Fight
from rules_explorer.fight.pools import AnyFighter, Counter, Fighter, pool_of
from rules_explorer.fight.turns import FIRST_FOE, YOU, Change, Order, Play, Turn, bound
from rules_explorer.question.calculator import Option
from rules_explorer.question.checking import check_all
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.inputs import Given, Input, Number
from rules_explorer.question.maps import best_play_map
from rules_explorer.question.odds import Odds
from rules_explorer.question.own_turns import DEALT, REGAINED, TAKEN, Design, UsersCombat, span_of
from rules_explorer.question.plans import choices_offered, rule_of_thumb
from rules_explorer.question.presentation import Pictures, Verdict, Voice
from rules_explorer.question.reading import Reading, Span
from rules_explorer.question.verdict import said, worth_of_a_trick
from rules_explorer.rolls.tree import Effect, Node, Outcome
from rules_explorer.rolls.vetting import Rule, names_in_the_code, require_names
from rules_explorer.words import how_often, listed, percent, sentence_start, spaced


@dataclass(frozen=True)
class _TwoSides(UsersCombat):
    design: Design
    given: Given
    you: str
    foe: str
    counts: tuple[str, ...]
    """The inputs that say how many uses there are."""
    kept: tuple[Kept, ...] = ()

    shrink = "Use fewer points, or remember less."

    def recalling(self, remembered: Mapping[str, int]) -> Self:
        return replace(self, given=self.given | remembered)

    def your_turn(self, you: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        return Turn("act", self._tree(False, you, foe, order), bound(_scored, self.design, False))

    def foes_turn(self, foe: AnyFighter, you: AnyFighter, order: Order) -> Turn:
        tree = self._tree(True, you, foe, order)
        return Turn("acts", tree, bound(_scored, self.design, True), who="the foe")

    def _tree(self, is_foe: bool, you: AnyFighter, foe: AnyFighter, order: Order) -> Node:
        design, starts = self.design, vars(self.given)
        spans = {self.you: span_of(you, "you"), self.foe: span_of(foe, "foe")}
        for place, (use, (least, most)) in enumerate(zip(design.uses, order.counters, strict=True)):
            spans[use] = Span(least, most, most, place)
        running = {self.you, self.foe, *self.counts}
        known = {f"{n}_full" if n in running else n: value for n, value in starts.items()}
        known |= {f"{name}_left": span for name, span in spans.items()}

        def scene(name: str) -> Any:
            if name in running or name in spans:
                both = [each for each in known if each in (f"{name}_full", f"{name}_left")]
                both += [f"{use}_left" for use in design.uses] if len(both) < 2 else []
                raise RuleError(
                    f"In a turn, {name} could be the start or what is left. Write"
                    f" {listed(dict.fromkeys(f'given.{each}' for each in both), 'or')}."
                )
            return getattr(Given(known), name) if name not in known else known[name]

        tree = design.tree(is_foe, scene, lambda reading: [_AsItStands(reading)], self.kept)
        design.require_uses_to_be_left(tree, is_foe, order)
        return tree


class _AsItStands:
    """The `given` of a turn."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading

    def __getattr__(self, name: str) -> Any:
        return self._reading(name)

    __getitem__ = __getattr__


def _scored(design: Design, is_foe: bool, outcome: Outcome, by: None, on: None) -> Change:
    yours, theirs = design.losses(outcome)
    return Change(by, on, yours, theirs) if is_foe else Change(by, on, theirs, yours)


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
    """A whole fight, as a question. `you` and `foe` name the inputs with each side's points.

    >>> from rules_explorer import calculate
    >>> from rules_explorer.rules import amount
    >>> toss = fight(
    ...     "toss",
    ...     "Who throws heads first?",
    ...     inputs=[Number("hp", "Yours", 1, 1, 9), Number("foe_hp", "His", 1, 1, 9)],
    ...     you="hp",
    ...     foe="foe_hp",
    ...     your_turn=lambda _: amount("Your coin", "1d2-1", DEALT),
    ...     foes_turn=lambda _: amount("His coin", "1d2-1", TAKEN),
    ... )
    >>> calculate(toss).figures["best"]["win"]
    Fraction(2, 3)
    """
    if not isinstance(uses or {}, Mapping):
        raise RuleError(
            f'uses={shown(uses)} is not allowed: give each its count, as {{"winds": 1}}.'
        )
    uses = dict(uses or {})
    design = Design(your_turn, foes_turn, tuple(uses))
    _check(design, inputs, you, foe, first, uses, remembers)
    kept = tuple(Kept(each, line=partial(design.vetter.line_of, each)) for each in remembers)
    counted_by = tuple(each for each in uses.values() if isinstance(each, str))

    def played(play: Play, given: Given) -> Fight:
        counts = {use: given[n] if isinstance(n, str) else n for use, n in uses.items()}
        return Fight(
            _TwoSides(design, given, you, foe, counted_by, kept),
            Fighter(None, None, given[you]),
            pool_of(Fighter(None, None, given[foe])),
            counters=tuple(
                Counter(Effect(use), count, spaced(use)) for use, count in counts.items()
            ),
            play=play,
            first=YOU if first == "you" else FIRST_FOE,
        )

    questions = choices_offered(played(Play(), check_all(inputs, {})), with_any_uses=True)
    read = design.names_read | names_in_the_code([your_turn, foes_turn])
    for each in (name for name in remembers if name not in read):
        told = f"No turn reads given.{each}, so remembering it changes nothing."
        raise RuleError(told, design.vetter.line_of(each))
    plays = _plays(questions)
    options = [Option(name, play.label, partial(played, play.play)) for name, play in plays.items()]
    return FightCalculator[Any](
        name,
        question,
        inputs=inputs,
        options=options,
        figures=(Chance("win", "Win"),),
        course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Points left")),
        aims=(Aim("win", "win", ("win",)),),
        voice=Voice(partial(_tell, played, plays), featured=lambda _: "best"),
        pictures=Pictures(
            (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across=you, down=foe
        ),
        advisor=best_play_map(partial(played, Play())) if questions else None,
    )


class _Way(NamedTuple):
    label: str
    play: Play
    trick: str = ""
    """The one that it goes without."""


def _plays(questions: Mapping[str, Sequence[str]]) -> dict[str, _Way]:
    """Best play; that without each trick, which is an action that comes first in no choice; and
    that without any."""
    firsts = tuple(dict.fromkeys(actions[0] for actions in questions.values()))
    tricks = dict.fromkeys(a for actions in questions.values() for a in actions if a not in firsts)
    # A trick's name may be any part of speech.
    quoted = {name: f"“{sentence_start(spaced(name))}”" for name in tricks}
    plays = {
        f"no_{n}": _Way(f"Without {told}", Play(frozenset([n])), told) for n, told in quoted.items()
    }
    plain = {"plain": _Way("No tricks", Play(frozenset(tricks)))} if len(tricks) > 1 else {}
    return {"best": _Way("Best play", Play()), **plays, **plain}


def _tell(
    played: Callable[[Play, Given], Fight],
    plays: Mapping[str, _Way],
    given: Given,
    odds: Odds,
    _: Aim,
) -> Verdict:
    wins = {option.name: odds.figures[option.name]["win"] for option in odds.contenders}
    best = wins.pop("best")
    worths = [
        worth_of_a_trick(plays[name].trick, best, win)
        if plays[name].trick
        else f"with no tricks it is {percent(win)}"
        for name, win in wins.items()
    ]
    told = said(f"{'with best play ' * bool(wins)}{how_often('you', 'win', best)}", *worths)
    return told._replace(rule_of_thumb=rule_of_thumb(played(Play(), given)) if best else "")


def _check(
    design: Design,
    inputs: Sequence[Input],
    you: str,
    foe: str,
    first: str,
    uses: Mapping[str, int | str],
    remembers: Sequence[str],
) -> None:
    require_names(uses=uses, remembers=remembers)
    if not (isinstance(inputs, Sequence) and all(isinstance(each, Input) for each in inputs)):
        raise RuleError(f"inputs={shown(inputs)} is not allowed: give a list of inputs.")
    whole = {
        e.name: e for e in inputs if isinstance(e, Number) and e.step == 1 and not e.between_steps
    }
    counts = {
        f"uses[{use!r}]": (n, 0) for use, n in uses.items() if not (type(n) is int and n >= 0)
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
    own = [DEALT.name, TAKEN.name, REGAINED.name, *uses, *remembers]
    read = [*remembers, *(f"{n}_{end}" for n in (you, foe, *uses) for end in ("full", "left"))]
    for name in (*own, *read):
        if own.count(name) > 1 or (name in read and any(e.name == name for e in inputs)):
            raise RuleError(f"The name {name!r} is used for two things. Rename one of them.")
