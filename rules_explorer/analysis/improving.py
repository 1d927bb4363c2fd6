"""What each change is worth to a hero, against one foe or as the mean over several."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.changes import Improvement, kits, outfit_of, purchases, single_changes
from rules_explorer.analysis.rule_sets import mean_of, rule_sets
from rules_explorer.analysis.samples import Request, samples
from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import Contender, FightCalculator
from rules_explorer.question.figures import CLOSE_CHANCE
from rules_explorer.question.inputs import Given, Number
from rules_explorer.question.odds import Odds, Weapons
from rules_explorer.words import percent

QUESTION = "What should I carry, and what should I raise?"
BUDGET = Number("budget", "To spend", 10, 0, 100)
MOST_PURCHASES = 2_000
_DIGITS = 10
"""Of a rounded chance. Those that agree so far are a tie."""


class Gain(NamedTuple):
    change: Improvement
    win: Fraction
    gain: Fraction

    @property
    def for_each_point(self) -> Fraction | None:
        return self.gain / self.change.cost if self.change.cost else None

    @property
    def from_now(self) -> str:
        return f"{percent(self.win)}, from {percent(self.win - self.gain)}"


def can_improve(calculator: AnyCalculator) -> bool:
    """Whether it is a whole fight, and has something to try."""
    if not isinstance(calculator, FightCalculator) or not calculator.voice.featured:
        return False
    names = set(filter(None, outfit_of(calculator).names))
    is_whole = any(each.name == "win" for each in calculator.figures)
    return is_whole and bool(names) and names <= {each.name for each in calculator.inputs}


def has_prices(calculator: AnyCalculator) -> bool:
    return any(each.price for each in outfit_of(calculator).upgrades)


class Improver:
    """The hero is the same in all of the `fights`. Each list has the best first."""

    def __init__(
        self, calculator: AnyCalculator, fights: Sequence[Given], weapons: Weapons = ()
    ) -> None:
        self.calculator, self._fights, self._weapons = calculator, fights, weapons
        self._hero, self.outfit = fights[0], outfit_of(calculator)
        assert calculator.voice.featured
        self._ours = Contender("", calculator.voice.featured(calculator.facts(self._hero)))

    def changes(self) -> list[Gain]:
        """Without any number that this fight does not read."""
        found = single_changes(self.calculator, self._hero, self._weapons)
        return [e for e in self._ranked(found) if e.gain or e.change.cost is not None]

    def kits(self, rules: Contender | None = None) -> list[Gain]:
        if not self.outfit.slots:
            raise BadInput("This game lists no gear, so it has no kit to find.", "kit")
        return self._ranked(kits(self.calculator, self._hero), rules)

    def purchases(self, budget: int) -> list[Gain]:
        if not has_prices(self.calculator):
            raise BadInput(f"budget={budget} is not allowed: this game has no prices.", BUDGET.name)
        if not (found := self._purchases(budget)):
            most = next(less for less in range(budget + 1) if not self._purchases(less + 1))
            raise BadInput(
                f"budget={budget} is not allowed: it can be spent in too many ways to try them all."
                f" Give up to {most}, and spend the rest in a second search.",
                BUDGET.name,
            )
        return self._ranked(sorted(found, key=lambda each: each.cost or 0))

    def best_kits(self) -> Mapping[str, Gain]:
        """Under the table's rules, and the book; or the text, where the table plays the book."""
        calculator, hero, sides = self.calculator, self._hero, {"your table's rules": self._ours}
        if isinstance(calculator, FightCalculator) and calculator.trial:
            written = {each.label: each for each in rule_sets(calculator, hero, calculator.dials)}
            for each in (
                written[side.label] for side in (calculator.trial.book, calculator.trial.text)
            ):
                if len(sides) < 2 and (each.option, hero | each.rulings) != (
                    self._ours.option,
                    hero,
                ):
                    sides[f"“{each.label}”"] = each
        found = progress.in_stages(self.kits, list(sides.values()))
        return {label: ranked[0] for label, ranked in zip(sides, found, strict=True)}

    def headline(self, changes: Sequence[Gain]) -> list[str]:
        """The best change, and the best that is bought."""
        if not changes or changes[0].gain < CLOSE_CHANCE:
            return ["No one change adds as much as half a point."]
        told = [f"{changes[0].change.told}: you win {changes[0].from_now}."]
        priced = [each for each in changes if each.change.cost and each.gain > 0]
        if priced:
            best = max(priced, key=lambda each: each.for_each_point or 0)
            price = f"for {best.change.cost} {self.outfit.currency}"
            is_another = (
                f"For its price, the best buy is {best.change.name}, {price}: {percent(best.win)}."
            )
            told.append(f"It is the best buy, {price}." if best is changes[0] else is_another)
        return told

    def kit_told(self, rules: str, best: Gain) -> str:
        told = f"{best.change.name}: {best.from_now}"
        if not best.change.inputs:
            told = f"the one that you have, with {percent(best.win)}"
        return f"The best kit under {rules} is {told}."

    def purchase_told(self, budget: int, best: Gain) -> str:
        told = f"buy {best.change.name}: {best.from_now}"
        if not best.change.inputs:
            told = "you can buy nothing that helps"
        return f"With {budget} {self.outfit.currency}, {told}."

    @property
    def provisos(self) -> list[str]:
        outfit = self.outfit
        load = outfit.load and self.calculator.input(outfit.load).label
        weighed = [f"The weight of gear is counted in {load}."] if load else []
        return [*weighed, *(slot.proviso for slot in outfit.slots if slot.proviso)]

    def _purchases(self, budget: int) -> list[Improvement]:
        """None if they are too many."""
        most = MOST_PURCHASES // len(self._fights)
        found = list(islice(purchases(self.calculator, self._hero, budget), most + 1))
        return found if len(found) <= most else []

    def _ranked(self, changes: Sequence[Improvement], rules: Contender | None = None) -> list[Gain]:
        """A change that makes a fight too large to solve is left out."""
        _, option, rulings = rules or self._ours
        inputs, fights = [{}, *(each.inputs for each in changes)], self._fights
        requests = [Request(f | rulings | each, (option,)) for each, f in product(inputs, fights)]
        found = [each.of(option, "win") for each in samples(self.calculator, requests, ("win",))]
        for request, win in zip(requests[: len(fights)], found, strict=False):
            if win is None:  # so that it raises the reason
                Odds(self.calculator, request.given, [self.calculator.option(option)], exact=False)
        rows = (found[at : at + len(fights)] for at in range(0, len(found), len(fights)))
        now, *wins = (None if None in e else mean_of([w or Fraction(0) for w in e]) for e in rows)
        gains = [
            Gain(change, win, round(win - (now or 0), _DIGITS))
            for change, win in zip(changes, wins, strict=True)
            if win is not None
        ]
        return sorted(gains, key=lambda each: -each.gain)
