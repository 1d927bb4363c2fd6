"""One printable page for the game master: the encounter, its odds and each hero's plan."""

from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.battles import telling
from rules_explorer.battles.lineup import Member, kinds_in, named, party_play_of
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.battles.search import number_of
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import TooLarge
from rules_explorer.page.html import render
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import Side
from rules_explorer.question.verdict import verdict
from rules_explorer.words import sentence, sentence_start

_FOES = "Foe's "


class Plan(NamedTuple):
    hero: str
    orders: str
    advice: list[str]
    """For a fight with each of his groups alone."""


def battle_handout(odds: BattleOdds) -> str:
    scenario = odds.scenario
    with progress.stage(0, 0.7):
        told = telling.verdict(odds)
    with progress.stage(0.7, 1):
        plans = progress.in_stages(lambda place: _plan(odds, place), range(len(odds.heroes)))
    return render(
        "battle/handout",
        game=odds.game,
        verdict=told,
        live=False,
        settings=telling.settings_told(scenario),
        heroes=telling.heroes_table(odds),
        rule_sets=telling.rule_sets_table(odds),
        foes=[_foe(odds, kind) for kind in kinds_in(scenario.lineup)],
        plans=plans,
        rulings=[*telling.RULINGS, party_play_of(odds.game).helping],
    )


def _foe(odds: BattleOdds, kind: Member) -> tuple[str, list[str]]:
    values, all_of_them = kind.values(odds.game), number_of(kind, odds.scenario.lineup)
    facts = [
        f"{sentence_start(each.label.removeprefix(_FOES))}: {each.show(values[each.name])}"
        for each in odds.calculator.inputs
        if each.side is Side.FOE and each.name in values and (values[each.name] or each.default)
    ]
    return named(odds.game, FOE, kind._replace(number=all_of_them)), facts


def _plan(odds: BattleOdds, place: int) -> Plan:
    game, lineup = odds.game, odds.scenario.lineup
    assignment = lineup[place]
    groups = [named(game, FOE, group, is_known=True) for group in assignment.groups]
    others = [named(game, HERO, e.hero) for at, e in enumerate(lineup) if e.groups and at != place]
    orders = [f"attack {', then '.join(groups)}"] * bool(groups)
    if others:
        orders.append(f"{'once free, ' * bool(groups)}help {', then '.join(others)}")
    advice = list(
        filter(None, (_advice(odds, assignment.hero, group) for group in assignment.groups))
    )
    return Plan(odds.heroes[place], " ".join(map(sentence, orders)), advice)


def _advice(odds: BattleOdds, hero: Member, group: Member) -> str:
    try:
        alone = Setup(odds.calculator, odds.scenario.values(hero, group), foe=group.name).odds()
    except TooLarge:
        return ""
    told = verdict(alone, odds.calculator.aim())
    return f"{told.headline} {told.rule_of_thumb}".strip()
