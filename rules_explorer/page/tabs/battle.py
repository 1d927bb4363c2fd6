"""The views of a battle: its odds, who takes whom, and how many of a foe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.battles import telling
from rules_explorer.battles.lineup import kinds_in, party_play_of
from rules_explorer.battles.odds import BattleOdds, as_shown
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.search import FoundLineups, how_many, who_takes_whom
from rules_explorer.battles.telling import TextTable
from rules_explorer.battles.written import as_query
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Chart, Key
from rules_explorer.charts.panels import panels
from rules_explorer.page.html import render
from rules_explorer.page.tabs.find import SEARCHING
from rules_explorer.page.tabs.tab import Panel, Pressed, Rows, Tab, as_fight, as_table
from rules_explorer.page.tabs.workshop import BenchChip
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Tone
from rules_explorer.question.inputs import Given, Number

MOST_ROUNDS, NEARLY_OVER = 30, 0.005
_KEYS = (
    Key("Down", palette.TONES[Tone.BAD]),
    Key("Fighting", palette.TONES[Tone.POOR]),
    Key("Free", palette.TONES[Tone.GOOD]),
    Key("Not followed: another is down", palette.TONES[Tone.NEUTRAL]),
)


class BattleScene(NamedTuple):
    odds: BattleOdds
    settings: Given
    in_full: bool = True
    """Without it, only what the table's own battle gives."""


def standings(odds: BattleOdds) -> dict[str, list[tuple[float, ...]]]:
    """For each hero and round, the chance of each of the chart's keys."""
    found: dict[str, list[tuple[float, ...]]] = {name: [] for name in odds.heroes}
    for fighting, fallen, someone_fallen, won in odds.course.by_round[:MOST_ROUNDS]:
        for line, fights, fell in zip(found.values(), fighting, fallen, strict=True):
            shares = fell, fights, 1 - someone_fallen - fights, someone_fallen - fell
            line.append(tuple(round(share, 12) for share in shares))
        if someone_fallen + won > 1 - NEARLY_OVER:
            break
    return found


def chart_of(odds: BattleOdds) -> Chart:
    shown = {n: [list(map(as_shown, each)) for each in line] for n, line in standings(odds).items()}
    return panels(shown, _KEYS, "After round", of="hero")


def figures_html(odds: BattleOdds, *, in_full: bool = True) -> Markup:
    return render(
        "battle/figures",
        heroes=telling.heroes_table(odds),
        rule_sets=telling.rule_sets_table(odds) if in_full else None,
        rulings=[*telling.RULINGS, party_play_of(odds.game).helping],
    )


def _draw_the_odds(scene: BattleScene) -> Panel:
    odds = scene.odds
    rows = [(n, r, each) for n, line in standings(odds).items() for r, each in enumerate(line, 1)]
    table = as_table(
        ["Hero", "After round", *(key.label for key in _KEYS)],
        ([name, str(count), *map(telling.shown, shares)] for name, count, shares in rows),
    )

    def sheet() -> Rows:
        yield "hero", "round", "down", "fighting", "free", "another_is_down"
        for name, count, shares in rows:
            yield [name, count, *shares]

    return Panel(chart_of(odds), figures_html(odds, in_full=scene.in_full) + table, sheet)


_HANDING_OUT = (
    "The search moves one foe or group at a time, trades two heroes' foes, and changes the order of"
    " help and of attack. Your lineup stays as it is until you apply another."
)
_DEALING = (
    "Each one more goes to the first hero with the fewest foes, and each one fewer comes from the"
    " last with the most. The other foes stay as they are."
)


def _draw_handouts(scene: BattleScene) -> Panel:
    scenario = scene.odds.scenario
    if not (scene.settings.searching and scene.in_full):
        return Panel(None, render("battle/found", kinds=[], table=None, about=_HANDING_OUT))
    found = who_takes_whom(scenario)
    told, table = telling.handouts_told(scenario, found), telling.handouts_table(scenario, found)
    return _found(scenario, found, told, table, _HANDING_OUT)


@dataclass(frozen=True, eq=False)
class _Place(Pressed, Number):
    pass


_OF, _RISK = (
    _Place("of_foe", "Of", 0, 0, 99),
    Number("risk", "Risk of a fall, in %", 20, 1, 99, between_steps=True),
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
    found = how_many(scenario, kind, risk)
    told = telling.numbers_told(scenario, kind, risk, found)
    return _found(
        scenario, found, told, telling.numbers_table(scenario, kind, found), _DEALING, chips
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
        yield "lineup", "someone_falls", "all_stand", "rounds"
        for lineup, course in found.solved:
            words = telling.lineup_told(scenario.game, lineup)
            yield words, course.someone_falls, course.all_stand, course.rounds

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
        settings=lambda _: [SEARCHING],
        hidden=lambda _: [SEARCHING.name],
    ),
    ODDS._replace(
        name="how_many", label="How many?", draw=_draw_numbers, settings=lambda _: [_OF, _RISK]
    ),
)
