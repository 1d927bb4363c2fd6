"""One printable page for the game master: the day, its odds, and each hero's numbers and plan."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.battles import tables, telling
from rules_explorer.battles.lineup import (
    Member,
    encounters_in,
    in_runs,
    kinds_in,
    named,
    number_of,
    party_play_of,
)
from rules_explorer.battles.moves import ORDINALS
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import TooLarge
from rules_explorer.fight.engine import seconds_for
from rules_explorer.fight.model import Fight
from rules_explorer.page.html import render
from rules_explorer.question.calculator import given_for
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.inputs import Input, Side
from rules_explorer.question.plans import rule_of_thumb
from rules_explorer.words import listed, sentence, sentence_start

_WHOSE = re.compile("^(Each foe's|Foe's|Your) ")
_SECONDS_FOR_A_PLAN, _MOST_IN_A_PLAN, _FEW_USES = 0.6, 4, 2
"""A rule of thumb is fitted to a fight of about that size. One that is larger is cut down."""


class Plan(NamedTuple):
    hero: str
    numbers: list[str]
    assumed: str
    orders: str
    advice: list[str]


def battle_handout(odds: BattleOdds) -> str:
    scenario = odds.scenario
    with progress.stage(0, 0.6):
        told = telling.verdict(odds)
    with progress.stage(0.6, 1):
        plans = progress.in_stages(lambda place: _plan(odds, place), range(len(odds.heroes)))
    heroes = {assignment.hero.name for assignment in scenario.lineup}
    of_the_foes = tuple(each for each in scenario.caveats.assumed if each.who not in heroes)
    return render(
        "battle/handout",
        game=odds.game,
        verdict=told._replace(caveats=scenario.caveats._replace(assumed=of_the_foes).of_a_party()),
        live=False,
        settings=telling.settings_told(scenario),
        party=tables.party_table(odds),
        heroes=tables.heroes_table(odds),
        costs=tables.costs_table(odds) if scenario.is_a_day else None,
        foes=[_foe(odds, kind) for kind in kinds_in(scenario.lineup)],
        plans=plans,
        method=telling.method(odds.ending),
        rulings=[*telling.RULINGS, party_play_of(odds.game).helping],
    )


def _numbers(odds: BattleOdds, role: str, member: Member) -> list[str]:
    """Those on his sheet's lines that his fights use, and any others that are not as usual."""
    game, scenario = odds.game, odds.scenario
    pair = (member, None) if role == HERO else (scenario.lineup[0].hero, member)
    given, side = (
        given_for(odds.calculator, scenario.values(*pair)),
        Side.YOU if role == HERO else Side.FOE,
    )
    facts = given | {n: e.default for n, e in game.inputs.items() if n not in vars(given)}
    lines = (line for line in game.lines if line.matters(odds.calculator.name, facts))
    usual = {line.input_for(is_foe=role == FOE) for line in lines} | {*party_play_of(game).postures}

    def is_shown(each: Input) -> bool:
        if each.side is not side or each.name in game.sheet.counts:
            return False
        value = given[each.name]
        return value != each.default or bool(value and each.name in usual)

    return [
        f"{sentence_start(_WHOSE.sub('', each.label))}: {each.show(given[each.name])}"
        for each in filter(is_shown, odds.calculator.inputs)
    ]


def _foe(odds: BattleOdds, kind: Member) -> tuple[str, list[str]]:
    everyone = kind._replace(number=number_of(kind, odds.scenario.lineup))
    return named(odds.game, FOE, everyone), _numbers(odds, FOE, kind)


def _plan(odds: BattleOdds, place: int) -> Plan:
    scenario = odds.scenario
    hero = scenario.lineup[place].hero
    assumed = (each for each in scenario.caveats.assumed if each.who == hero.name)
    posture = ", ".join(telling.posture_told(odds.game, scenario.lineup, hero))
    orders = [*filter(None, [posture]), *_orders(odds, place), *_thrift(odds, place)]
    return Plan(
        odds.heroes[place],
        _numbers(odds, HERO, hero),
        Caveats(tuple(assumed)).what_is_assumed(),
        " ".join(map(sentence, orders)),
        list(_advice(odds, place)),
    )


def _orders(odds: BattleOdds, place: int) -> Iterator[str]:
    scenario = odds.scenario
    for nth, battle in enumerate(encounters_in(scenario.lineup)):
        groups = [
            named(odds.game, FOE, group, is_known=True) for group in in_runs(battle[place].groups)
        ]
        others = [scenario.called[at] for at, e in enumerate(battle) if e.groups and at != place]
        when = f"in the {ORDINALS[nth]} encounter, " * scenario.is_a_day
        if groups:
            yield f"{when}attack {', then '.join(groups)}"
        if others:
            yield f"{'once free, ' if groups else when}help {', then '.join(others)}"


def _thrift(odds: BattleOdds, place: int) -> Iterator[str]:
    """How he spreads his Hope, or the like, over a day."""
    counters = odds.day.heroes[place].fight.counters if odds.scenario.is_a_day else ()
    for at, counter in enumerate(counters):
        spent = (
            f"{cost.spent[place][at]:.0f} in the {ORDINALS[nth]} encounter"
            for nth, cost in enumerate(odds.costs)
        )
        if counter.start:
            yield f"{counter.called}: of {counter.start}, expect to use about {listed(spent)}"


def _advice(odds: BattleOdds, place: int) -> Iterator[str]:
    """A rule of thumb against each kind that he meets. A helper gets one for the first foe."""
    hero, kinds = odds.day.heroes[place], kinds_in(odds.scenario.lineup)
    own = {g.kind: g for each in odds.scenario.lineup[place].encounters for g in each}
    for group in list(own.values()) or kinds[:1]:
        whole, two, one = (
            hero.against((kinds.index(group.kind),) * min(most, group.number)).fight
            for most in (_MOST_IN_A_PLAN, 2, 1)
        )
        few = tuple(min(_FEW_USES, each) for each in whole.start.counters)
        with suppress(TooLarge):
            small = filter(_is_small, (whole, two.joined(counters=few)))
            fight = next(small, one.joined(counters=few))
            if told := rule_of_thumb(fight, with_its_figure=False):
                yield f"Against {named(odds.game, FOE, group, is_known=True)}: {told}"


def _is_small(fight: Fight) -> bool:
    with suppress(TooLarge):
        return seconds_for([fight], exact=False) <= _SECONDS_FOR_A_PLAN
    return False
