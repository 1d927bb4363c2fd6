"""Is each option ever worth taking? How often best play takes it, and what is lost without it."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.lineup import Fights, Pair
from rules_explorer.errors import RuleError, TooLarge
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.model import Play
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import fights_of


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
    for fight in fights_of(
        [calculator.option(calculator.trial.text.option)], calculator.facts(given)
    ):
        best = solve_rounded(fight)
        for label, names in calculator.trial.choices.items():
            if best.board.choices.isdisjoint(names):
                continue
            play = Play(tuple(name for name in fight.play.choices if name not in names))
            try:
                without = solve_rounded(replace(fight, play=play))
            except RuleError:  # at some point it is all that he can do
                continue
            losses[label] = max(Fraction(0), best.chance("win") - without.chance("win"))
    return losses


@lru_cache(maxsize=256)
def _shares(calculator: FightCalculator[Any], given: Given) -> dict[str, Fraction]:
    assert calculator.trial
    shares = dict.fromkeys(calculator.trial.choices, Fraction(0))
    for fight in fights_of(
        [calculator.option(calculator.trial.text.option)], calculator.facts(given)
    ):
        made = solve_rounded(fight).choices_made()
        for label, names in calculator.trial.choices.items():
            if taken := sum(made.get(name, 0) for name in names):
                shares[label] = Fraction(f"{taken / sum(made.values()):.10g}")
    return shares
