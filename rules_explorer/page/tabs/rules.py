"""Rules: the rules in play, where each comes from, and what the other reading would change."""

from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.what_if import sample
from rules_explorer.games.catalog import game_of
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Scene, Tab
from rules_explorer.question.inputs import as_text
from rules_explorer.rolls.notes import Note

_MOST_CHANGES_TOLD = 4


class OtherReading(NamedTuple):
    label: str
    request: str
    in_use: bool
    """The table has switched away from the reading that the note describes."""
    changes: list[str]


def draw(scene: Scene) -> Panel:
    notes = [note for note in scene.calculator.notes if note.when(scene.odds.given)]
    readings = progress.in_stages(lambda note: note.switch and _other_reading(scene, note), notes)
    credits = game_of(scene.calculator).credits
    return Panel(None, render("rules", notes=zip(notes, readings, strict=True), credits=credits))


def _other_reading(scene: Scene, note: Note) -> OtherReading:
    calculator, given = scene.calculator, scene.odds.given
    switch = calculator.input(note.switch)
    (other,) = (value for value in switch.values(given) if value != given[switch.name])
    figures = tuple(dict.fromkeys([*scene.aim.figures, *(f.name for f in calculator.figures)]))
    switched = sample(calculator, given | {switch.name: other}, figures).values
    changes = []
    for option in (option for option in calculator.options if option.in_play(given)):
        now, then = scene.odds.figures.get(option.name), switched.get(option.name)
        if now and then:
            for figure in [calculator.figure(f) for f in figures if now[f] != then[f]][:1]:
                old, new = now[figure.name], then[figure.name]
                changes.append(
                    f"{option.label}, {figure.label.lower()}: {figure.show(old)} to"
                    f" {figure.show(new)} ({figure.show_gap(new - old)})"
                )
        elif now or then:
            changes.append(f"{option.label}: {'no longer' if now else 'then'} allowed")
    return OtherReading(
        f"{switch.label}: {switch.show(other)}",
        f"{switch.name}={as_text(other)}",
        in_use=other == switch.default,
        changes=changes[:_MOST_CHANGES_TOLD],
    )


TAB = Tab("rules", "Rules", draw, suits=lambda calculator: bool(calculator.notes), wordy=True)
