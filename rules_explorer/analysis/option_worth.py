"""Is each option ever worth taking? How often best play takes it, and what is lost without it."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.lineup import Fights, Pair
from rules_explorer.errors import RuleError, TooLarge
from rules_explorer.fight.engine import solved_ahead, state_space
from rules_explorer.fight.model import Fight
from rules_explorer.question.fights import FightCalculator, chance_in, coach_for
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import problems_of


class WorthRow(NamedTuple):
    pair: Pair
    choice: str
    share: Fraction
    """Of the decisions that make a difference."""
    loss: Fraction
    """In the chance to win, if it is forbidden."""


def worth_rows(calculator: FightCalculator[Any], fights: Fights) -> list[WorthRow]:
    """A fight that is too large to solve has no rows."""

    def rows(pair: Pair) -> list[WorthRow]:
        try:
            shares, losses = _shares(calculator, fights[pair]), losses_in(calculator, fights[pair])
        except TooLarge:
            return []
        return [WorthRow(pair, choice, shares[choice], loss) for choice, loss in losses.items()]

    return [row for found in progress.in_stages(rows, list(fights)) for row in found]


@lru_cache(maxsize=4096)
def losses_in(calculator: FightCalculator[Any], given: Given) -> dict[str, Fraction]:
    """For each choice that the hero has in this fight, and could do without."""
    assert calculator.trial
    losses = {}
    for fight in _under_the_text(calculator, given):
        restricted = {}
        for label, names in calculator.trial.choices.items():
            if not state_space(fight).actions.isdisjoint(names):
                play = fight.play._replace(without=fight.play.without.union(names))
                with suppress(RuleError):  # at some point it is all that he can do
                    restricted[label] = state_space(replace(fight, play=play)).fight
        with solved_ahead([[fight], *([each] for each in restricted.values())]):
            best = chance_in(fight)
            losses = {c: max(Fraction(0), best - chance_in(f)) for c, f in restricted.items()}
    return losses


@lru_cache(maxsize=256)
def _shares(calculator: FightCalculator[Any], given: Given) -> dict[str, Fraction]:
    assert calculator.trial
    shares = dict.fromkeys(calculator.trial.choices, Fraction(0))
    for fight in _under_the_text(calculator, given):
        made, choices = coach_for(fight).shares(), calculator.trial.choices.items()
        taken = {label: sum(made.get(name, 0) for name in names) for label, names in choices}
        shares |= {c: Fraction(f"{n / sum(taken.values()):.10g}") for c, n in taken.items() if n}
    return shares


def _under_the_text(calculator: FightCalculator[Any], given: Given) -> list[Fight]:
    """The fight, unless it is over before it begins."""
    assert calculator.trial
    found = problems_of([calculator.option(calculator.trial.text.option)], calculator.facts(given))
    return [each for each in found if isinstance(each, Fight)]
