"""Rules: the rules in play, where each comes from, and what the other reading would change."""

from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.comparisons import ChangeRow, changes
from rules_explorer.catalog.games import game_of
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab
from rules_explorer.question.inputs import as_text
from rules_explorer.rolls.notes import Note
from rules_explorer.words import mid_sentence


class OtherReading(NamedTuple):
    label: str
    request: str
    in_use: bool
    """The table has switched away from the reading that the note describes."""
    changes: list[str] | None
    """None where the fight would be too large to solve."""


def draw(scene: Scene) -> Panel:
    notes = scene.calculator.notes_in_play(scene.odds.given)
    readings = progress.in_stages(lambda note: note.switch and _other_reading(scene, note), notes)
    credits = game_of(scene.calculator).credits
    stated = list(zip(notes, readings, strict=True))

    def sheet() -> Rows:
        yield "rule", "origin", "in force"
        for note, other in stated:
            is_switched = other and other.in_use
            origin = "your table's reading" if is_switched else note.origin.value
            yield note.title, origin, note.otherwise if is_switched else note.text

    return Panel(None, render("rules", notes=stated, credits=credits), sheet)


def _other_reading(scene: Scene, note: Note) -> OtherReading:
    calculator, given = scene.calculator, scene.odds.given
    switch = calculator.input(note.switch)
    (other,) = (value for value in switch.values(given) if value != given[switch.name])
    rows = changes(calculator, given, given | {switch.name: other}, scene.aim)
    return OtherReading(
        f"{switch.label}: {switch.show(other)}",
        f"{switch.name}={as_text(other)}",
        in_use=other == switch.default,
        changes=None if rows is None else [_told(row) for row in rows],
    )


def _told(change: ChangeRow) -> str:
    option, figure, old, new = change
    if old is None or new is None:
        return f"{option.label}: {'then' if old is None else 'no longer'} allowed"
    return (
        f"{option.label}, {mid_sentence(figure.label)}: {figure.show(old)} to {figure.show(new)}"
        f" ({figure.show_gap(new - old)})"
    )


TAB = Tab(
    "rules",
    "In play",
    draw,
    suits=lambda calculator: bool(calculator.notes),
    wordy=True,
    has_chart=False,
)
