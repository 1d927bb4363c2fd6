"""A user's own fight, in any game: two sides, and each one's turn as a tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple, Self

from rules_explorer.errors import RuleError, shown
from rules_explorer.fight.memory import Kept
from rules_explorer.fight.model import Fight, TurnInPlay
from rules_explorer.fight.pools import AnyFighter, Counter, Fighter, can_spend, pool_of
from rules_explorer.fight.tables import table_of
from rules_explorer.fight.turns import FIRST_FOE, YOU, Change, Order, Play, Turn, Whose, bound
from rules_explorer.lazy import lazy
from rules_explorer.question.calculator import Option
from rules_explorer.question.checking import check_all
from rules_explorer.question.combat import Combat
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.inputs import Given, Input, Number
from rules_explorer.question.maps import best_play_map
from rules_explorer.question.odds import Odds
from rules_explorer.question.plans import questions_of, rule_of_thumb
from rules_explorer.question.presentation import Pictures, Verdict, Voice
from rules_explorer.question.verdict import said, worth_of_a_trick
from rules_explorer.rolls.tree import Effect, Outcome
from rules_explorer.rolls.vetting import Rule, Vetter, require_names, start_of
from rules_explorer.words import how_often, percent, spaced

DEALT, TAKEN, REGAINED = Effect("dealt"), Effect("taken"), Effect("regained")


@dataclass(frozen=True, eq=False)
class Design:
    your_turn: Rule
    foes_turn: Rule
    uses: Mapping[str, int | str]
    remembers: Sequence[str]
    vetter: Vetter = field(default_factory=Vetter)


@dataclass(frozen=True)
class OwnCombat(Combat):
    design: Design
    given: Given

    shrink = "Use fewer points, or remember less."
    most_slots = 2_000

    @lazy
    def kept(self) -> tuple[Kept, ...]:
        return _kept(self.design)

    def recalling(self, remembered: Mapping[str, int]) -> Self:
        return replace(self, given=self.given | remembered)

    def your_turn(self, you: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        return _turn(self, is_foe=False)

    def foes_turn(self, foe: AnyFighter, you: AnyFighter, order: Order) -> Turn:
        return _turn(self, is_foe=True)


@lru_cache(maxsize=32)
def _kept(design: Design) -> tuple[Kept, ...]:
    return tuple(Kept(name, line=partial(design.vetter.line_of, name)) for name in design.remembers)


@lru_cache(maxsize=512)
def _turn(combat: OwnCombat, *, is_foe: bool) -> Turn:
    design = combat.design
    rule = design.foes_turn if is_foe else design.your_turn
    read = [DEALT.name, TAKEN.name, REGAINED.name, *design.uses, *design.remembers]
    tree, change = design.vetter.tree(rule, combat.given, read), bound(_scored, design, is_foe)
    turn = Turn("acts", tree, change, who="the foe") if is_foe else Turn("act", tree, change)
    nobody = Fighter(None, None)
    alone = Fight(combat, nobody, pool_of(nobody), first=Whose(is_foe))
    _require_uses_to_be_chosen(alone.opening_with(turn).turn, design, rule)
    return turn


def _scored(design: Design, is_foe: bool, outcome: Outcome, by: None, on: None) -> Change:
    """A user writes both turns from your side."""
    line_of, uses = design.vetter.line_of, design.uses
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
    yours, theirs = outcome[TAKEN] - outcome[REGAINED], outcome[DEALT]
    return Change(by, on, yours, theirs) if is_foe else Change(by, on, theirs, yours)


def _require_uses_to_be_chosen(turn: TurnInPlay, design: Design, rule: Rule) -> None:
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
    design = Design(your_turn, foes_turn, dict(uses or {}), remembers)
    _check(design, inputs, you, foe, first)

    def played(play: Play, given: Given) -> Fight:
        counts = {use: given[n] if isinstance(n, str) else n for use, n in design.uses.items()}
        return Fight(
            OwnCombat(design, given),
            Fighter(None, None, given[you]),
            pool_of(Fighter(None, None, given[foe])),
            counters=tuple(
                Counter(Effect(use), count, spaced(use)) for use, count in counts.items()
            ),
            play=play,
            first=YOU if first == "you" else FIRST_FOE,
        )

    questions = questions_of(played(Play(), check_all(inputs, {})))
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
    plays = {f"no_{n}": _Way(f"No {spaced(n)}", Play(frozenset([n])), spaced(n)) for n in tricks}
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


def refuse_a_stalemate(calculator: FightCalculator[Any], given: Given) -> None:
    from rules_explorer.fight.engine import solve_rounded

    fight = calculator.option("best").rule(given)
    assert isinstance(fight, Fight)
    if isinstance(fight.rules, OwnCombat) and solve_rounded(fight)[0].may_never_end:
        raise RuleError(
            "This fight cannot always end: it comes to a point where no turn can hurt anyone. Give"
            " a turn an Outcome with dealt or taken.",
            start_of(fight.rules.design.your_turn),
        )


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
