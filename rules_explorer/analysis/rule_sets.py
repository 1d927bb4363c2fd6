"""The book, the text and the table's own version side by side, to see who gains and who loses."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.lineup import Fights, Pair, in_the_text, off_the_text
from rules_explorer.analysis.samples import Request, sample, samples
from rules_explorer.errors import TooLarge
from rules_explorer.fight.solution import ROUNDS
from rules_explorer.question.fights import Contender, FightCalculator, most_beaten
from rules_explorer.question.inputs import Given, Input, Value

YOURS = "Your rule"


class RuleSetRow(NamedTuple):
    pair: Pair
    rule_set: str
    win: Fraction | None
    rounds: Fraction | None
    """Both are None where the fight is too large to solve."""


class CrowdRow(NamedTuple):
    pair: Pair
    rule_set: str
    most: int
    """Of that foe, against whom the hero is still the favorite."""
    is_the_limit: bool
    """False if it may be more than can be asked or solved."""


def rule_sets(
    calculator: FightCalculator[Any], table: Given, inputs: Sequence[Input]
) -> list[Contender]:
    """The book first, with these inputs as written. If the table changes any, its version last."""
    trial, text = calculator.trial, in_the_text(inputs)
    assert trial
    contenders = {each.label: each for each in (trial.book, *trial.others, trial.text)}.values()
    written = [each._replace(rulings={**text, **each.rulings}) for each in contenders]
    return [*written, yours(calculator, table)] if off_the_text(inputs, table) else written


def yours(calculator: FightCalculator[Any], table: Given, **but: Value) -> Contender:
    """The rule set that the table plays, with all of its dials and rulings."""
    assert calculator.party_play
    return Contender(YOURS, calculator.party_play.ours(table | but), but)


def rule_set_rows(
    calculator: FightCalculator[Any], fights: Fights, contenders: Sequence[Contender]
) -> list[RuleSetRow]:
    cells = list(product(fights, contenders))
    requests = [Request(fights[pair] | rulings, (option,)) for pair, (_, option, rulings) in cells]
    found = samples(calculator, requests, ("win", ROUNDS))
    return [
        RuleSetRow(pair, label, each.of(option, "win"), each.of(option, ROUNDS))
        for (pair, (label, option, _)), each in zip(cells, found, strict=True)
    ]


def gains_over(
    calculator: FightCalculator[Any], fights: Fights, ours: Contender, theirs: Contender
) -> dict[Pair, Fraction]:
    """In the chance to win, without any fight that is too large to solve."""
    wins = [
        [each.of(option, "win") for each in samples(calculator, requests, ("win",))]
        for _, option, rulings in (ours, theirs)
        for requests in [[Request(given | rulings, (option,)) for given in fights.values()]]
    ]
    found = zip(fights, *wins, strict=True)
    return {pair: new - old for pair, new, old in found if new is not None and old is not None}


def crowd_rows(
    calculator: FightCalculator[Any], count: str, fights: Fights, contenders: Sequence[Contender]
) -> list[CrowdRow]:
    def row(cell: tuple[Pair, Contender]) -> CrowdRow:
        pair, (label, option, rulings) = cell
        given = fights[pair] | rulings

        def is_favorite(foes: int) -> bool:
            win = sample(calculator, given | {count: foes}, ("win",), (option,)).of(option, "win")
            if win is None:
                raise TooLarge(f"{foes} foes are too many to solve.")
            return 2 * win > 1

        limit = int(calculator.input(count).values(given)[-1])
        return CrowdRow(pair, label, *most_beaten(is_favorite, limit))

    return progress.in_stages(row, list(product(fights, contenders)))


def gains_by_hero(gains: Iterable[tuple[Pair, Fraction]]) -> dict[str, Fraction]:
    """Each hero's mean, over the foes."""
    each: dict[str, list[Fraction]] = {}
    for pair, gain in gains:
        each.setdefault(pair.hero, []).append(gain)
    return {hero: mean_of(found) for hero, found in each.items()}


def mean_of(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction(0)) / len(values)
