"""Find a rule: search up to three dials for a goal, and apply one of the best settings."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple
from urllib.parse import urlencode

from rules_explorer import progress
from rules_explorer.analysis.lineup import Pair, in_the_text
from rules_explorer.analysis.search import (
    GOALS,
    MAX_DIALS,
    Found,
    Search,
    TargetValue,
    best_settings,
    goals_of,
    measured,
    refuse_if_too_large,
    steps_from_the_text,
)
from rules_explorer.errors import BadInput
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.tabs.tab import AUTOMATIC, Panel, Rows, Scene, Tab, cell, option_setting
from rules_explorer.page.tabs.who_gains import reversals
from rules_explorer.page.tabs.workshop import fights_in, lineup_html, lineup_settings, trial_of
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Chance
from rules_explorer.question.inputs import Choice, Given, Input, Number, Switch, Value, as_text
from rules_explorer.words import counted, points

MOST_SHOWN, NONE = 5, "none"
SEARCHING = Switch("searching", "Searching", False)
_REACHES = {"2": "2 steps", "4": "4 steps", "all": "Any"}
_FOR_A_TARGET = ("option", "target_figure", "target_value")


class Shown(NamedTuple):
    title: str
    values: list[str]
    measures: list[str]
    request: str
    """What applies it; nothing if it is in force."""


def settings(calculator: AnyCalculator) -> list[Input]:
    dials = {dial.name: dial.label for dial in calculator.dials}
    goals = {name: GOALS[name].label for name in goals_of(calculator)}
    figures = {figure.name: figure.label for figure in calculator.all_figures}
    more = range(2, min(MAX_DIALS, len(dials)) + 1)
    return [
        Choice("goal", "Goal", next(iter(goals)), goals),
        option_setting(calculator),
        Choice("target_figure", "Figure", calculator.aim().figures[0], figures),
        Number("target_value", "To (% for a chance)", 50, -10, 1000, between_steps=True, step=0.5),
        Choice("dial_1", "Turn", next(iter(dials)), dials),
        *(Choice(f"dial_{n}", "and", NONE, {NONE: "no other dial", **dials}) for n in more),
        Choice("reach", "From the text", "4", _REACHES),
        SEARCHING,
        *lineup_settings(calculator),
    ]


def hidden(chosen: dict[str, Value]) -> tuple[str, ...]:
    return SEARCHING.name, *(() if chosen["goal"] == "target" else _FOR_A_TARGET)


def draw(scene: Scene) -> Panel:
    try:
        panel = _searched(scene, _search(scene))
    except BadInput as error:  # the lineup stays, since it may be the way out
        panel = Panel(None, paragraph(str(error), "rx-notice"))
    return panel._replace(lead=lineup_html(scene)) if trial_of(scene.calculator) else panel


def _searched(scene: Scene, search: Search) -> Panel:
    refuse_if_too_large(search)
    size = counted(search.size, "setting")
    if search.trial:
        size += f" over {counted(len(search.fights), 'fight')}"
    if not scene.settings.searching:
        return Panel(None, render("find", size=size, rows=[]))
    dials = [scene.calculator.input(name) for name, _ in search.dials]
    with progress.stage(0, 0.8):
        found = best_settings(search, MOST_SHOWN)
    as_written = in_the_text(scene.calculator.table_inputs)
    fights = tuple((pair, given | as_written) for pair, given in search.fights)
    text = measured(replace(search, fights=fights), tuple(dial.in_the_text for dial in dials))

    def sheet() -> Rows:
        measures = [GOALS[goal].measure for goal in search.goals]
        yield *(dial.name for dial in dials), "change", *measures
        for each in found:
            yield *each.setting, each.change, *(cell(each.measures.get(m)) for m in measures)

    rows = [_shown(scene, search, str(place), each, {}) for place, each in enumerate(found, 1)]
    notes = render(
        "find",
        size=size,
        dials=dials,
        goals={goal: _heading(scene, search, goal) for goal in search.goals},
        goal=search.goal,
        turns_on=_turns_on(scene, search, found[0]),
        rows=[*rows, _shown(scene, search, "Text", text, as_written)],
    )
    return Panel(None, notes, sheet)


def _turns_on(scene: Scene, search: Search, best: Found) -> list[str]:
    if search.trial is None:
        return []
    text = in_the_text(scene.calculator.dials)
    setting = dict(zip((name for name, _ in search.dials), best.setting, strict=True))
    ours = search.trial.text._replace(rulings=setting)
    book = search.trial.book._replace(rulings={**text, **search.trial.book.rulings})
    with progress.stage(0.8, 1):
        return reversals(scene, ours, book, "the first of these")


def _search(scene: Scene) -> Search:
    calculator, chosen = scene.calculator.as_written, vars(scene.settings)
    names = dict.fromkeys(chosen.get(f"dial_{n}", NONE) for n in range(1, MAX_DIALS + 1))
    dials = [calculator.input(name) for name in names if name != NONE]
    tried = tuple((dial.name, _within(dial, chosen["reach"])) for dial in dials)
    fights = fights_in(scene) if trial_of(calculator) else {Pair("", ""): scene.odds.given}
    # Without the searched dials' own values, applying a setting does not start the search again.
    text = {dial.name: dial.default for dial in dials}
    target = _target(scene) if chosen["goal"] == "target" else None
    return Search(
        calculator, tuple((p, g | text) for p, g in fights.items()), tried, chosen["goal"], target
    )


def _within(dial: Input, reach: str) -> tuple[Value, ...]:
    values = dial.values(Given({}))
    return tuple(v for v in values if reach == "all" or steps_from_the_text(dial, v) <= int(reach))


def _target(scene: Scene) -> TargetValue:
    figure, trial = (
        scene.calculator.figure(scene.settings.target_figure),
        trial_of(scene.calculator),
    )
    option = (
        trial.text.option if trial and scene.settings.option == AUTOMATIC else scene.option.name
    )
    value = Fraction(str(scene.settings.target_value))
    if isinstance(figure, Chance) and not 0 <= value <= 100:
        raise BadInput(f"A chance of {scene.settings.target_value}% is not allowed: give 0 to 100.")
    return TargetValue(option, figure.name, value / 100 if isinstance(figure, Chance) else value)


def _heading(scene: Scene, search: Search, goal: str) -> str:
    if goal != "target" or search.target is None:
        return GOALS[goal].heading
    option, figure, _ = search.target
    return f"{scene.calculator.option(option).label}: {scene.calculator.figure(figure).label}"


def _shown(
    scene: Scene, search: Search, title: str, found: Found, more: Mapping[str, Value]
) -> Shown:
    """`more` are the other inputs that it stands for."""
    calculator = scene.calculator
    setting = dict(zip((name for name, _ in search.dials), found.setting, strict=True))
    measures = []
    for goal in search.goals:
        value = found.measures.get(GOALS[goal].measure)
        if value is not None and goal == "target" and search.target:
            measures.append(calculator.figure(search.target.figure).show(value))
        else:
            measures.append("–" if value is None else points(value).removesuffix(" points"))
    wanted = {**more, **setting}.items()
    request = urlencode({n: as_text(v) for n, v in wanted if scene.odds.given[n] != v})
    return Shown(
        title, [calculator.input(n).show(v) for n, v in setting.items()], measures, request
    )


TAB = Tab(
    "find",
    "Find a rule",
    draw,
    settings,
    suits=lambda calculator: bool(calculator.dials),
    wordy=True,
    has_chart=False,
    is_workshop=True,
    hidden=hidden,
)
