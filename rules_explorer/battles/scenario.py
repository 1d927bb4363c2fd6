"""A lineup under one table's rules, as the engine's battles."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from rules_explorer.battles.lineup import (
    FIRST,
    MOST_HEROES,
    Assignment,
    Lineup,
    Member,
    fight_of,
    party_play_of,
)
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.errors import BadInput
from rules_explorer.fight.battle.model import Battle, HerosFight, against_them_all
from rules_explorer.fight.model import Fight
from rules_explorer.lazy import lazy
from rules_explorer.question.calculator import given_for
from rules_explorer.question.caveats import Caveats, LeftOut
from rules_explorer.question.inputs import Given, Input, Side, Value

NOT_IN_A_BATTLE = {
    "hold_out": ("holding out", "A battle is fought to the finish."),
    "fights": ("the day's later fights", "A battle is one fight."),
    "allies": ("other allies", "Only the heroes of the lineup help."),
}
_OWN_RULINGS = "a character's own rulings", "The whole battle is under the table's."


def table_inputs(game: Game) -> list[Input]:
    return [each for each in fight_of(game).inputs if each.side is Side.TABLE or each.name == FIRST]


@dataclass(frozen=True)
class Scenario:
    game: Game
    lineup: Lineup
    table: Given
    """Every ruling and dial, and who is first."""

    def require_a_battle(self) -> None:
        if not 1 <= len(self.lineup) <= MOST_HEROES:
            raise BadInput(
                f"A lineup of {len(self.lineup)} is not allowed: give 1 to {MOST_HEROES} heroes."
            )
        if not any(assignment.groups for assignment in self.lineup):
            raise BadInput("This lineup has no foes: give at least one hero some to fight.")

    @property
    def ours(self) -> str:
        """The option that the table plays by."""
        return party_play_of(self.game).ours(self.table)

    def lined_up(self, lineup: Lineup) -> "Scenario":
        return replace(self, lineup=lineup)

    def battle(self, option: str = "", rulings: Mapping[str, Value] | None = None) -> Battle:
        table = self.table | (rulings or {})
        return tuple(
            _heros_fight(self.game, assignment, table, option or self.ours)
            for assignment in self.lineup
        )

    def heros_fight(self, assignment: Assignment) -> HerosFight:
        return _heros_fight(self.game, assignment, self.table, self.ours)

    def values(self, hero: Member, group: Member | None = None) -> dict[str, Value]:
        """The inputs of his fight with one group, as though he were alone."""
        return _values(self.game, hero, group, self.table)

    def is_out_of_reach(self, hero: Member) -> bool:
        given = given_for(fight_of(self.game), self.values(hero))
        return party_play_of(self.game).is_out_of_reach(given)

    @lazy
    def caveats(self) -> Caveats:
        return Caveats.of_all(
            each for assignment in self.lineup for each in self._caveats(assignment)
        )

    def _caveats(self, assignment: Assignment) -> Iterator[Caveats]:
        yield Caveats(left_out=tuple(self._left_out(assignment)))
        for group in assignment.groups or [None]:
            cast = gaps_among(assignment.hero, group)
            yield self.game.caveats(fight_of(self.game), self.values(assignment.hero, group), cast)

    def _left_out(self, assignment: Assignment) -> Iterator[LeftOut]:
        game, table = self.game, vars(self.table)
        for member in (assignment.hero, *assignment.groups):
            for name, value in member.values(game).items():
                if name in NOT_IN_A_BATTLE and value != game.inputs[name].default:
                    yield LeftOut(name, *NOT_IN_A_BATTLE[name])
                elif table.get(name, value) != value:
                    yield LeftOut(name, *_OWN_RULINGS)


def gaps_among(*members: Member | None) -> tuple[Gaps, ...]:
    """As they stand in this battle."""
    return tuple(
        each.gaps.without(vars(each.changes))._replace(who=each.name)
        for each in members
        if each and each.gaps
    )


def _values(game: Game, hero: Member, group: Member | None, table: Given) -> dict[str, Value]:
    theirs = {**group.values(game), COUNT: group.number} if group else {}
    values = {**hero.values(game), **theirs, **vars(table)}
    return {name: value for name, value in values.items() if name not in NOT_IN_A_BATTLE}


@lru_cache(maxsize=512)
def _heros_fight(game: Game, assignment: Assignment, table: Given, option: str) -> HerosFight:
    calculator, fights = fight_of(game), []
    for group in assignment.groups or [None]:
        try:
            facts = calculator.facts(
                given_for(calculator, _values(game, assignment.hero, group, table))
            )
        except BadInput as error:
            against = f" against {group.name}" if group else ""
            raise BadInput(f"{assignment.hero.name}{against}: {error}", error.name) from None
        if not isinstance(fight := calculator.option(option).rule(facts), Fight):
            raise BadInput(f"{assignment.hero.name} is down already. Leave him out, or heal him.")
        fights.append(fight)
    return against_them_all(fights) if assignment.groups else HerosFight(fights[0].joined(foes=0))
