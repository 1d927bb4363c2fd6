"""Round by round: how the fight goes under two plays, side by side."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer import progress
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.panels import panels
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.solution import ROUNDS, Solution
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import (
    AUTOMATIC,
    Panel,
    Rows,
    Scene,
    Tab,
    as_table,
    if_allowed,
    option_setting,
)
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.figures import Tone
from rules_explorer.question.inputs import Choice, Input
from rules_explorer.words import counted, percent

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.timeline import Standing

MOST_ROUNDS = 60
NEARLY_OVER = 0.005


class AfterARound(NamedTuple):
    won: Fraction
    going_on: Fraction
    lost: Fraction


def timelines(solutions: Sequence[Solution]) -> list[list[AfterARound]]:
    """All of one length, from round 1 until nearly every fight is over."""
    from rules_explorer.fight.rounded.timeline import round_by_round

    rounded = solve_rounded(*(solution.fight for solution in solutions))
    found: list[list[AfterARound]] = [[] for _ in solutions]
    for done, standings in enumerate(zip(*map(round_by_round, rounded), strict=True), start=1):
        progress.report(done / MOST_ROUNDS)
        for line, solution, standing in zip(found, rounded, standings, strict=True):
            line.append(_tidied(solution, standing))
        if done == MOST_ROUNDS or all(each.going_on < NEARLY_OVER for each in standings):
            break
    return found


def _tidied(solution: Solution, standing: "Standing") -> AfterARound:
    """As shares of their sum, so that a sure thing is exactly 1."""
    parts = [Fraction(part) for part in standing]
    return AfterARound(*(solution.tidied(part / sum(parts)) for part in parts))


_KEYS = (
    Key("Won", palette.TONES[Tone.GOOD]),
    Key("Still fighting", palette.TONES[Tone.NEUTRAL]),
    Key("Lost", palette.TONES[Tone.BAD]),
)


def settings(calculator: AnyCalculator) -> tuple[Input, ...]:
    options = {option.name: option.label for option in calculator.options}
    rival = Choice("beside", "Beside", AUTOMATIC, {AUTOMATIC: "The most different", **options})
    return option_setting(calculator), rival


@if_allowed
def draw(scene: Scene) -> Panel:
    prospects = {each.label: scene.odds.prospects[each.name] for each in _compared(scene)}
    fights = {label: each for label, each in prospects.items() if isinstance(each, Solution)}
    if not fights:
        return Panel(None, paragraph("The fight is over before its first round.", "rx-notice"))
    shown = dict(zip(fights, timelines(list(fights.values())), strict=True))
    rows = [(label, n, m) for label, line in shown.items() for n, m in enumerate(line, start=1)]
    table = as_table(
        ["Option", "After round", *(key.label for key in _KEYS)],
        ([label, str(count), *map(percent, moment)] for label, count, moment in rows),
    )

    def sheet() -> Rows:
        yield "option", "round", "won", "still_fighting", "lost"
        for label, count, (won, going_on, lost) in rows:
            yield label, count, float(won), float(going_on), float(lost)

    told = " ".join(_in_words(label, line) for label, line in shown.items())
    return Panel(panels(shown, _KEYS, "After round"), paragraph(told) + table, sheet)


def _compared(scene: Scene) -> list[AnyOption]:
    odds, first = scene.odds, scene.option
    if scene.settings.beside in odds.prospects:
        return [first, scene.calculator.option(scene.settings.beside)]
    wins = {name: row[scene.aim.figures[0]] for name, row in odds.figures.items()}
    others = [option for option in odds.contenders if option.name != first.name]
    return [first, max(others, key=lambda o: abs(wins[o.name] - wins[first.name]), default=first)]


def _in_words(label: str, line: list[AfterARound]) -> str:
    halfway = next((n for n, moment in enumerate(line, 1) if 2 * moment.going_on <= 1), 0)
    told = f"half of the fights are over after {counted(halfway, 'round')}." if halfway else ""
    if line[-1].going_on >= NEARLY_OVER:
        told += f" {percent(line[-1].going_on)} are still going on after {len(line)} rounds."
    return f"{label}: {told.strip()}"


def _has_rounds(calculator: AnyCalculator) -> bool:
    return any(f.name == ROUNDS and f not in calculator.figures for f in calculator.all_figures)


TAB = Tab("rounds", "Round by round", draw, settings, _has_rounds)
