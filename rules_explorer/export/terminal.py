"""Odds and lists as text for a terminal."""

import shutil
from collections.abc import Iterable, Sequence
from io import StringIO

from rich import box
from rich.console import Console
from rich.table import Table

from rules_explorer.page.table import OptionRow, figures_table
from rules_explorer.question.figures import Aim
from rules_explorer.question.odds import Odds
from rules_explorer.question.presentation import Verdict
from rules_explorer.question.verdict import verdict


def odds_text(odds: Odds, aim: Aim, *, exact: bool) -> str:
    headings, rows = figures_table(odds, aim)
    cells = [
        [
            _marked(row),
            *(f"{e.shown}\n{e.fraction}".strip() if exact else e.shown for e in row.entries),
        ]
        for row in rows
        if not row.reason
    ]
    notes = [f"{row.label}: {row.price}" for row in rows if row.price and row.in_play]
    notes += [f"Not allowed: {row.label}. {row.reason}" for row in rows if row.reason]
    if not all(row.in_play for row in rows):
        notes.append("* Under another rule set.")
    table = [text_table(["Option", *headings], cells)] if cells else []
    told = verdict(odds, aim)
    return wrapped(odds.calculator.question, "", verdict_text(told), *table, *told.details, *notes)


def verdict_text(told: Verdict) -> str:
    """Without its details."""
    points = (f"- {point}" for point in told.points)
    return "\n".join(filter(None, (told.headline, *points, told.small_print)))


def _marked(row: OptionRow) -> str:
    if row.best:
        return f"{row.label} ({row.best})"
    return row.label if row.in_play else f"{row.label} *"


def text_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def wrapped(*parts: str | Table) -> str:
    """Wrapped to the terminal. Nothing in the parts is taken as markup."""
    width = shutil.get_terminal_size((120, 24)).columns
    text = StringIO()
    console = Console(
        file=text, width=width, markup=False, emoji=False, color_system=None, force_jupyter=False
    )
    for part in parts:
        console.print(part)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines()).rstrip()
