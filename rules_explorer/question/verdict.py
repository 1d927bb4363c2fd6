"""The answer in words, and the parts that each question's own wording is made of."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.errors import BadInput, Forbidden
from rules_explorer.fight.model import Fight
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.fights import FightCalculator, chances_in
from rules_explorer.question.figures import CLOSE_CHANCE, Aim
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.odds import Odds, Weapons
from rules_explorer.question.presentation import Verdict
from rules_explorer.words import listed, percent, points, sentence, sentence_start

_MUCH_BETTER = Fraction(3, 100)


class Contest(NamedTuple):
    """How the options stand for an aim."""

    best: AnyOption
    others: list[AnyOption]
    """From the next best down."""
    tied: list[AnyOption]
    close: list[AnyOption]
    """Behind on the aim's own figure, but only just."""


def contest(odds: Odds, aim: Aim) -> Contest:
    (best, *tied), *lower = odds.ranked(aim)
    others = [*tied, *(option for rank in lower for option in rank)]
    figure = odds.calculator.figure(aim.figures[0])
    top, *values = (odds.figures[option.name][figure.name] for option in (best, *others))
    close = [
        option
        for option, value in zip(others, values, strict=True)
        if value != top and figure.is_close(value, top)
    ]
    return Contest(best, others, tied, close)


def closeness(found: Contest) -> str:
    if found.tied:
        verb = "does" if len(found.tied) == 1 else "do"
        return f"{listed(option.label for option in found.tied)} {verb} just as well."
    return f"It is close between this and {found.close[0].label}." if found.close else ""


def worth_of_a_trick(trick: str, best: Fraction, without: Fraction) -> str:
    if (gap := best - without) < CLOSE_CHANCE:
        return f"{trick} adds {'next to ' * bool(gap)}nothing"
    return f"{trick} is worth {points(gap)} ({percent(without)} without it)"


def to_the_aim(odds: Odds, aim: Aim, play: str) -> str:
    """A headline. It names an aim that the user picked, and not the question's own."""
    return sentence(play if aim == odds.calculator.aim() else f"to {aim.label}, {play}")


def said(headline: str, *sentences: str) -> Verdict:
    return Verdict(sentence(headline), tuple(map(sentence, filter(None, sentences))))


def verdict(odds: Odds, aim: Aim) -> Verdict:
    calculator, told = odds.calculator, _told(odds, aim)
    idle = {rule.name for rule in calculator.idle_rules(odds.facts)}
    dials = (each for each in calculator.dials if idle.isdisjoint((each.name, each.of_rule)))
    rounded = [
        "This fight is too large for fractions, so its figures are rounded, and good to 1e-10."
    ]
    caveats = *odds.caveats.sentences(), *rounded * odds.is_too_large_for_fractions
    turned = turned_in_words(dials, vars(odds.given))
    if better := better_weapon(calculator, odds.given, odds.weapons):
        told = told._replace(sentences=(better, *told.sentences))
    return told._replace(house_rule=turned, caveats=caveats, asks=odds.caveats.asks)


def better_weapon(calculator: AnyCalculator, given: Given, weapons: Weapons) -> str:
    """For a whole fight: another of the hero's own that would do much better, if he has one."""
    if not (weapons and isinstance(calculator, FightCalculator) and calculator.voice.featured):
        return ""
    option, fights = calculator.option(calculator.voice.featured(calculator.facts(given))), {}
    for label, inputs in (("", Given({})), *weapons):
        with suppress(BadInput, Forbidden):
            if isinstance(fight := option.rule(calculator.facts(given | vars(inputs))), Fight):
                fights[label] = fight
    chances = chances_in(fights)
    best = max(chances, key=chances.__getitem__, default="")
    if "" not in chances or chances[best] - chances[""] < _MUCH_BETTER:
        return ""
    return f"With {best} you would do much better: {percent(chances[best])}."


def turned_in_words(dials: Iterable[Input], values: Mapping[str, Value]) -> str:
    """With all the dials of a user's own rule, since the text has none of them."""
    turned = []
    for each in dials:
        told = f"{each.label}: {each.show(value := values.get(each.name, each.default))}"
        if each.of_rule and values.get(each.of_rule, True):
            turned.append(told)
        elif not each.of_rule and value != each.in_the_text:
            turned.append(f"{told} (text: {each.show(each.in_the_text)})")
    return sentence("; ".join(turned)) if turned else ""


def _told(odds: Odds, aim: Aim) -> Verdict:
    if not odds.contenders:
        return said("None of these is allowed", *dict.fromkeys(odds.unavailable.values()))
    tell = odds.calculator.voice.tell
    return tell(odds.facts, odds, aim) if tell else _in_general_terms(odds, aim)


def _in_general_terms(odds: Odds, aim: Aim) -> Verdict:
    """For a user's own rule."""
    found = contest(odds, aim)
    best = found.best
    if not found.others:
        only = f"Only “{best.label}” is allowed" if odds.unavailable else best.label
        return said(only, _account(odds, best))
    if trade := _trade(odds, aim, best):
        other_aim, rival = trade
        comparison = f"But to {other_aim.label}: {rival.label}. {_account(odds, rival)}"
    else:
        comparison = f"Next best: {found.others[0].label}. {_account(odds, found.others[0])}"
    headline = f"To {aim.label}: {best.advice or best.label}"
    return said(headline, _account(odds, best), closeness(found), comparison)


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
        return sentence_start(calculator.describe(figures))
    return ", ".join(f"{f.label} {f.show(figures[f.name])}" for f in calculator.figures)
