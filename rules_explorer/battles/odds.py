"""A battle's figures under the table's rules, and under others when they are asked for."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.rule_sets import rule_sets
from rules_explorer.battles.lineup import fight_of
from rules_explorer.battles.scenario import Scenario
from rules_explorer.errors import BadInput
from rules_explorer.fight.battle.day import Cost, Ending, Estimate, PartyDay, Standings
from rules_explorer.lazy import lazy
from rules_explorer.question.fights import Contender


class RuleSetEnding(NamedTuple):
    label: str
    ending: Ending
    is_ours: bool


class BattleOdds:
    def __init__(self, scenario: Scenario) -> None:
        scenario.require_a_battle()
        self.scenario, self.game, self.calculator = scenario, scenario.game, fight_of(scenario.game)
        self.day = scenario.day()
        for name, hero in zip(scenario.names, self.day.heroes, strict=True):
            if hero.guarding and not hero.can_guard:
                raise BadInput(
                    f"{name} cannot guard in that way: he has no such defense against any of these"
                    " foes. Choose another, or let him guard nobody."
                )
        self.ending = ending_of(self.day)

    @lazy
    def costs(self) -> list[Cost]:
        from rules_explorer.fight.played.tally import played_out

        return played_out(self.day).costs

    @lazy
    def by_round(self) -> list[Standings]:
        from rules_explorer.fight.battle.ending import by_round

        return by_round(self.day)

    @lazy
    def rule_sets(self) -> list[RuleSetEnding]:
        """The book, the text and any dialed rule."""
        days = {each.label: self.scenario.day(each) for each in contenders_of(self.scenario)}
        matching = [label for label, day in days.items() if day == self.day]
        ours = matching[-1] if matching else "Your table"
        days[ours] = self.day
        endings = progress.in_stages(ending_of, list(days.values()))
        return [RuleSetEnding(n, e, n == ours) for n, e in zip(days, endings, strict=True)]

    @property
    def heroes(self) -> list[str]:
        return self.scenario.names


def ending_of(day: PartyDay) -> Ending:
    from rules_explorer.fight.battle import ending  # the phone starts without NumPy

    return ending.ending_of(day)


def contenders_of(scenario: Scenario) -> list[Contender]:
    calculator = fight_of(scenario.game)
    return rule_sets(calculator, scenario.table, calculator.dials)


def figures_of(ending: Ending) -> dict[str, Estimate]:
    def by_place(name: str, figures: tuple[Estimate, ...]) -> dict[str, Estimate]:
        return {f"{name}_{place}": each for place, each in enumerate(figures, start=1)}

    return {
        "all_stand": ending.all_stand,
        **by_place("falls", ending.falls),
        **by_place("wounded", ending.wounded),
        "rounds": ending.rounds,
        "party_wins": ending.party_wins,
        **by_place("down", ending.down),
        "stalemate": ending.stalemate,
    }


class ByOption(dict[str, dict[str, float]]):
    """A dict whose rows are worked out when they are first read."""

    def __init__(self, options: list[str], row: Callable[[str], dict[str, float]]) -> None:
        super().__init__((option, {}) for option in options)
        self._row = row

    def __getitem__(self, option: str) -> dict[str, float]:
        if not (row := super().__getitem__(option)):
            row.update(self._row(option))
        return row

    def get(self, option: Any, default: Any = None) -> Any:
        return self[option] if option in self else default  # noqa: SIM401

    def __iter__(self) -> Any:
        """Overridden, or else `dict` and `**` would copy the rows without reading them."""
        return super().__iter__()

    def copy(self) -> dict[str, dict[str, float]]:
        return {option: self[option] for option in self}

    def items(self) -> Any:
        return self.copy().items()

    def values(self) -> Any:
        return self.copy().values()

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __ne__(self, other: object) -> bool:
        return self.copy() != other

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> Any:
        return dict, (self.copy(),)


def as_shown(chance: float) -> Fraction:
    """For `words`. Sums of floats may stray just outside of 0 to 1."""
    return min(max(Fraction(chance), Fraction(0)), Fraction(1))
