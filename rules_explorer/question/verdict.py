"""The answer in words: the best legal option for an aim, and its price."""

from typing import NamedTuple

from rules_explorer.question.calculator import AnyOption
from rules_explorer.question.figures import Aim
from rules_explorer.question.odds import Odds
from rules_explorer.words import listed, sentence

_MOST_TIES_NAMED = 3


class Verdict(NamedTuple):
    headline: str
    sentences: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join((self.headline, *self.sentences))


def verdict(odds: Odds, aim: Aim) -> Verdict:
    voice, ranks = odds.calculator.voice, list(odds.ranked(aim))
    if not ranks:
        return Verdict("None of these is allowed.", tuple(dict.fromkeys(odds.unavailable.values())))
    remark = voice.remark(odds.facts, odds.figures) if voice.remark else ""
    if voice.headline:
        return Verdict(voice.headline(odds.facts, odds.figures), (remark,) if remark else ())
    best = ranks[0][0]
    trade = _trade(odds, aim, best)
    if trade:
        other_aim, rival = trade
        comparison = f"But to {other_aim.label}: {rival.label}. {_account(odds, rival)}"
    elif len(ranks) > 1:
        comparison = f"Next best: {ranks[1][0].label}. {_account(odds, ranks[1][0])}"
    else:
        comparison = ""
    headline, why = _headline(odds, aim, ranks)
    sentences = (f"{why} {_account(odds, best)}".strip(), comparison, remark)
    return Verdict(headline, tuple(filter(None, sentences)))


def _headline(odds: Odds, aim: Aim, ranks: list[list[AnyOption]]) -> tuple[str, str]:
    """The headline goes by the aim's own figure. A tie on it is told, with what breaks it."""
    best, decides = ranks[0][0], aim.figures[0]
    options = [option for rank in ranks for option in rank]
    level = [
        o for o in options if odds.figures[o.name][decides] == odds.figures[best.name][decides]
    ]
    if len(options) == 1:
        return (f"Only “{best.label}” is allowed." if odds.unavailable else f"{best.label}."), ""
    if len(level) == 1:
        return f"To {aim.label}: {best.advice or best.label}.", ""
    if len(level) == len(options):
        headline = f"To {aim.label}, it makes no difference."
    elif len(level) > _MOST_TIES_NAMED:
        headline = f"To {aim.label}: {best.label} ties with {len(level) - 1} others."
    else:
        headline = f"To {aim.label}: {listed(option.label for option in level)} tie."
    if len(level) == len(ranks[0]):
        return headline, f"The simplest is {best.label}."
    rival = odds.figures[ranks[1][0].name]
    breaks_tie = next(name for name in aim.figures if rival[name] != odds.figures[best.name][name])
    return headline, f"On “{odds.calculator.figure(breaks_tie).label}”, {best.label} does best."


def _trade(odds: Odds, aim: Aim, advised: AnyOption) -> tuple[Aim, AnyOption] | None:
    """Another aim for which a different option is strictly better than the advised one."""
    for other in odds.calculator.aims:
        if other == aim:
            continue
        rival, decides = odds.best(other)[0], other.figures[0]
        if odds.figures[rival.name][decides] != odds.figures[advised.name][decides]:
            return other, rival
    return None


def _account(odds: Odds, option: AnyOption) -> str:
    calculator, figures = odds.calculator, odds.figures[option.name]
    if calculator.describe:
        return sentence(calculator.describe(figures))
    return sentence(", ".join(f"{f.label} {f.show(figures[f.name])}" for f in calculator.figures))
