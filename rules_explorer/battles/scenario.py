"""A lineup under one table's rules, as the engine's day."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rules_explorer.battles.lineup import (
    GUARDS,
    MOST_HEROES,
    NOT_IN_A_BATTLE,
    Assignment,
    Lineup,
    Member,
    encounters_in,
    fight_of,
    guard_inputs,
    kinds_in,
    named,
    party_play_of,
)
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.characters.character import HERO
from rules_explorer.errors import BadInput
from rules_explorer.fight.battle.day import Hero, Line, PartyDay
from rules_explorer.fight.model import Fight
from rules_explorer.fight.turns import Guarding
from rules_explorer.lazy import lazy
from rules_explorer.question.calculator import given_for
from rules_explorer.question.caveats import Caveats, LeftOut
from rules_explorer.question.fights import FIRST, Contender
from rules_explorer.question.inputs import Given, Input, Side, Value
from rules_explorer.question.records import read

_OWN_RULINGS = "a character's own rulings", "The whole battle is under the table's."


def table_inputs(game: Game) -> list[Input]:
    inputs = dict.fromkeys((*fight_of(game).inputs, *guard_inputs(game)))
    return [each for each in inputs if each.side is Side.TABLE or each.name == FIRST]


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
        for nth, battle in enumerate(encounters_in(self.lineup)):
            if not any(assignment.groups for assignment in battle):
                which = f"Encounter {nth + 1}" if self.is_a_day else "This lineup"
                raise BadInput(f"{which} has no foes: give at least one hero some to fight.")
        for place, (hero, *_) in enumerate(self.lineup, start=1):
            if hero.guards == place or hero.guards > len(self.lineup):
                raise BadInput(
                    f"{hero.name}: guards={hero.guards} is not allowed: give the place of another"
                    f" hero, from 1 to {len(self.lineup)}.",
                    GUARDS.name,
                )

    @lazy
    def names(self) -> list[str]:
        """The heroes', of which a repeated one is numbered."""
        names = [assignment.hero.name for assignment in self.lineup]
        return [
            f"{name} ({names[: place + 1].count(name)})" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]

    @lazy
    def called(self) -> list[str]:
        """The same, within a sentence."""
        return [named(self.game, HERO, Member(name, Given({}))) for name in self.names]

    @property
    def is_a_day(self) -> bool:
        return any(assignment.later for assignment in self.lineup)

    @property
    def ours(self) -> str:
        """The option that the table plays by."""
        return party_play_of(self.game).ours(self.table)

    def lined_up(self, lineup: Lineup) -> "Scenario":
        return replace(self, lineup=lineup)

    def day(self, rules: Contender | None = None, kinds: Sequence[Member] = ()) -> PartyDay:
        """By default under the table's own rules. Lineups with the same `kinds` share tables."""
        table = self.table | (rules.rulings if rules else {})
        cast = partial(_hero, self.game, table, rules.option if rules else self.ours)
        kinds = tuple(kinds or kinds_in(self.lineup))
        heroes = [cast(each.hero, kinds)._replace(rest=each.rest) for each in self.lineup]
        numbers = list(zip(*(hero.foes for hero in heroes), strict=True))

        def line(groups: Sequence[Member]) -> Line:
            """Foes with the same numbers are of one kind, whatever they are called."""
            of_groups = ([numbers.index(numbers[kinds.index(g.kind)])] * g.number for g in groups)
            foes = [kind for group in of_groups for kind in group]
            joins = heroes[0].fight.rules.like_foes_join
            return tuple(sorted(foes, key=foes.index) if joins else foes)

        battles = encounters_in(self.lineup)
        return PartyDay(
            tuple(heroes), tuple(tuple(line(e.groups) for e in each) for each in battles)
        )

    def values(self, hero: Member, group: Member | None = None) -> dict[str, Value]:
        """The inputs of his fight with one group, as though he were alone."""
        values = _values(self.game, hero, group, self.table)
        return {name: value for name, value in values.items() if name in self.game.inputs}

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
        kinds: Sequence[Member | None] = kinds_in((assignment,))
        for group in kinds or [None]:
            cast = gaps_among(assignment.hero, group)
            yield self.game.caveats(fight_of(self.game), self.values(assignment.hero, group), cast)

    def _left_out(self, assignment: Assignment) -> Iterator[LeftOut]:
        game, table = self.game, vars(self.table)
        for member in (assignment.hero, *kinds_in((assignment,))):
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
def _hero(game: Game, table: Given, option: str, hero: Member, kinds: tuple[Member, ...]) -> Hero:
    calculator, party_play, fights = fight_of(game), party_play_of(game), []
    for kind in kinds:
        try:
            given = given_for(calculator, _values(game, hero, kind, table))
            facts = calculator.facts(given)
        except BadInput as error:
            raise BadInput(f"{hero.name} against {kind.name}: {error}", error.name) from None
        if not isinstance(fight := calculator.option(option).rule(facts), Fight):
            raise BadInput(f"{hero.name} is down already. Leave him out, or heal him.")
        fights.append(fight)
    guarding = None
    if hero.guards and party_play.guarding:
        how = read(party_play.guarding.inputs.kind, Given(_values(game, hero, None, table)))
        guarding = Guarding(hero.guards - 1, how)
    foes = tuple(each.foes.fighters[0] for each in fights)
    return Hero(fights[0], foes, 0, party_play.is_out_of_reach(given), guarding)
