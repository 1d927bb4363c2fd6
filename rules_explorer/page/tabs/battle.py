"""The views of a battle: its odds, who takes whom, how many of a foe, and who gains from a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.battles import tables, telling
from rules_explorer.battles.lineup import kinds_in, party_play_of
from rules_explorer.battles.odds import BattleOdds, as_shown, figures_of
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.search import BY, FoundLineups, how_many, who_takes_whom
from rules_explorer.battles.tables import TextTable
from rules_explorer.battles.written import as_query
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Chart, Key
from rules_explorer.charts.panels import panels
from rules_explorer.fight.battle.day import Estimate
from rules_explorer.page.html import render
from rules_explorer.page.tabs import phones
from rules_explorer.page.tabs.find import SEARCHING
from rules_explorer.page.tabs.tab import Panel, Pressed, Rows, Tab, as_fight, as_table
from rules_explorer.page.tabs.workshop import BenchChip
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Tone
from rules_explorer.question.inputs import Given, Number

MOST_COLUMNS, NEARLY_OVER = 30, 0.005
_KEYS = (
    Key("Down", palette.TONES[Tone.BAD]),
    Key("Fighting", palette.TONES[Tone.POOR]),
    Key("Free, or it is over", palette.TONES[Tone.GOOD]),
)


class BattleScene(NamedTuple):
    odds: BattleOdds
    settings: Given
    in_full: bool = True
    """Without it, only what the table's own battle gives."""


def standings(odds: BattleOdds) -> dict[str, list[tuple[float, ...]]]:
    """For each hero and column of the chart, the chance of each of its keys."""
    rounds = _rounds_shown(odds)
    return {
        name: [
            (round(down[at], 12), round(fighting[at], 12), round(1 - down[at] - fighting[at], 12))
            for down, fighting, _ in (odds.by_round[min(n, len(odds.by_round)) - 1] for n in rounds)
        ]
        for at, name in enumerate(odds.heroes)
    }


def _rounds_shown(odds: BattleOdds) -> range:
    """Until it is nearly always over. A long battle has a column for every few rounds."""
    going_on = [each.going_on - odds.by_round[-1].going_on for each in odds.by_round]
    last = next(count for count, each in enumerate(going_on, start=1) if each < NEARLY_OVER)
    step = -(-last // MOST_COLUMNS)
    return range(step, last + step, step)


def chart_of(odds: BattleOdds) -> Chart:
    shown = {n: [list(map(as_shown, each)) for each in line] for n, line in standings(odds).items()}
    across = "After round" + " of the day" * odds.scenario.is_a_day
    return panels(shown, _KEYS, across, of="hero", step=_rounds_shown(odds).step)


def figures_html(odds: BattleOdds) -> Markup:
    return render(
        "battle/figures",
        party=tables.party_table(odds),
        heroes=tables.heroes_table(odds),
        costs=tables.costs_table(odds) if odds.scenario.is_a_day else None,
        method=telling.method(odds.ending),
        rulings=[*telling.RULINGS, party_play_of(odds.game).helping],
    )


def _draw_the_odds(scene: BattleScene) -> Panel:
    odds, margin = scene.odds, scene.odds.ending.party_wins.margin
    rows = [
        (name, count, shares)
        for name, line in standings(odds).items()
        for count, shares in zip(_rounds_shown(odds), line, strict=True)
    ]
    table = as_table(
        ["Hero", "After round", *(key.label for key in _KEYS)],
        (
            [n, str(r), *(telling.shown(Estimate(e, margin)) for e in shares)]
            for n, r, shares in rows
        ),
    )

    def sheet() -> Rows:
        yield "hero", "round", "down", "fighting", "free"
        for name, count, shares in rows:
            yield [name, count, *shares]

    return Panel(chart_of(odds), figures_html(odds) + table, sheet)


def _draw_the_gains(scene: BattleScene) -> Panel:
    if not scene.in_full:
        return Panel(None, Markup())
    odds = scene.odds
    told, table = telling.gains_told(odds), tables.rule_sets_table(odds)
    about = telling.method(*(each.ending for each in odds.rule_sets))

    def sheet() -> Rows:
        yield "rule set", "figure", "value", "margin"
        for label, ending, _ in odds.rule_sets:
            yield from ((label, name, *figure) for name, figure in figures_of(ending).items())

    notes = render("battle/found", kinds=[], told=told, table=table, requests=(), about=about)
    return Panel(None, notes, sheet)


_HANDING_OUT = (
    "The search hands foes over, changes the order of help and of attack, and tries any stances and"
    " guards that the game has. Your lineup stays as it is until you apply another."
)
_DEALING = (
    "Each number is handed out afresh: evenly, or all on one hero, whichever is safer. The other"
    " foes stay as they are."
)


def _draw_handouts(scene: BattleScene) -> Panel:
    scenario = scene.odds.scenario
    if not (scene.settings.searching and scene.in_full):
        return Panel(None, render("battle/found", kinds=[], table=None, about=_HANDING_OUT))
    found = who_takes_whom(scenario, scene.settings.by)
    told, table = telling.handouts_told(scenario, found), tables.handouts_table(scenario, found)
    return _found(scenario, found, told, table, _HANDING_OUT)


@dataclass(frozen=True, eq=False)
class _Place(Pressed, Number):
    pass


_OF, _RISK = (
    _Place("of_foe", "Of", 0, 0, 99),
    Number("risk", "Risk, in %", 20, 1, 99, between_steps=True),
)


def _draw_numbers(scene: BattleScene) -> Panel:
    scenario, risk = scene.odds.scenario, scene.settings.risk / 100
    if not scene.in_full:
        return Panel(None, Markup())
    kinds, nouns = kinds_in(scenario.lineup), scenario.game.nouns
    kind = kinds[min(scene.settings.of_foe, len(kinds) - 1)]
    chips = [
        BenchChip(
            nouns[each.name][1] if each.name in nouns else each.name,
            each == kind,
            f"{_OF.name}={place}",
        )
        for place, each in enumerate(kinds)
    ]
    found = how_many(scenario, kind, risk, scene.settings.by)
    told = telling.numbers_told(scenario, kind, risk, found)
    return _found(
        scenario, found, told, tables.numbers_table(scenario, kind, found), _DEALING, chips
    )


def _found(
    scenario: Scenario,
    found: FoundLineups,
    told: str,
    table: TextTable,
    about: str,
    kinds: Sequence[BenchChip] = (),
) -> Panel:
    requests = [
        "" if each.lineup == scenario.lineup else as_query(scenario.game, each.lineup)
        for each in found.solved
    ]

    def sheet() -> Rows:
        yield "lineup", "someone_falls", "all_stand", "rounds", "party_wins", "margin"
        for lineup, ending in found.solved:
            figures = ending.someone_falls, ending.all_stand, ending.rounds, ending.party_wins
            margin = max(ending.all_stand.margin, ending.party_wins.margin)
            yield telling.lineup_told(scenario.game, lineup), *(e.value for e in figures), margin

    about = f"{about} {telling.method(*(each.ending for each in found.solved))}"
    notes = render(
        "battle/found", kinds=kinds, told=told, table=table, requests=requests, about=about
    )
    return Panel(None, notes, sheet)


def has_battles(calculator: AnyCalculator) -> bool:
    fight = as_fight(calculator)
    return bool(fight and fight.party_play)


ODDS = Tab("battle", "The battle", _draw_the_odds, suits=has_battles, is_battle=True)
TABS = (
    ODDS,
    ODDS._replace(
        name="who_takes_whom",
        label="Who takes whom",
        draw=_draw_handouts,
        settings=lambda _: [BY, SEARCHING],
        hidden=lambda _: [SEARCHING.name],
    ),
    ODDS._replace(
        name="how_many", label="How many?", draw=_draw_numbers, settings=lambda _: [_OF, BY, _RISK]
    ),
    ODDS._replace(name="battle_gains", label="Who gains", draw=_draw_the_gains),
    ODDS._replace(
        name="phones", label="To the phones", draw=phones.draw, settings=lambda _: [phones.ADDRESS]
    ),
)
